//! Pieces as a file gives them, and the order in which their freedoms are settled.

use crate::error::{Result, error};
use crate::sets::{Selection, SetPiece};
use crate::{Board, Copies, Lattice, Note, Overrides, Piece, Puzzle, Rule, Wrap};

/// How many of a piece there are and how it may move, as one source states that: a piece, the top of a file, or the overrides.
#[derive(Clone, Copy, Default)]
pub(super) struct Freedoms {
    pub copies: Option<Copies>,
    pub flips: Option<bool>,
    pub turns: Option<bool>,
}

impl Freedoms {
    pub fn or(self, other: Self) -> Self {
        Self {
            copies: self.copies.or(other.copies),
            flips: self.flips.or(other.flips),
            turns: self.turns.or(other.turns),
        }
    }
}

/// A piece with the freedoms that are its own.
pub(super) struct DraftPiece {
    pub piece: Piece,
    pub freedoms: Freedoms,
    /// The freedoms at the top of the file that it was taken from, if that is not the puzzle's.
    pub inherited: Freedoms,
    pub note: Option<Note>,
}

impl DraftPiece {
    pub fn new(piece: Piece, freedoms: Freedoms) -> Self {
        Self { piece, freedoms, inherited: Freedoms::default(), note: None }
    }

    pub fn from_sets(selection: Selection, lattice: Lattice) -> Result<Vec<Self>> {
        let draft = |SetPiece { piece, is_one_sided }| {
            Self::new(piece, Freedoms { flips: is_one_sided.then_some(false), ..Freedoms::default() })
        };
        Ok(selection.into_pieces(lattice)?.into_iter().map(draft).collect())
    }
}

/// A puzzle as its file gives it.
pub(super) struct Draft {
    pub board: Board,
    pub pieces: Vec<DraftPiece>,
    pub freedoms: Freedoms,
    pub rules: Vec<Rule>,
    pub gaps: bool,
    pub wrap: Option<Wrap>,
    /// How many places the picture of its board marks as having no cell.
    pub dots: usize,
}

impl Draft {
    pub fn new(board: Board, pieces: Vec<DraftPiece>) -> Self {
        Self {
            board,
            pieces,
            freedoms: Freedoms::default(),
            rules: Vec::new(),
            gaps: false,
            wrap: None,
            dots: 0,
        }
    }

    /// A piece's own freedoms come first, then the overrides, then the file's, then the lattice's.
    pub fn finish(mut self, overrides: &Overrides) -> Result<Puzzle> {
        overrides.add_pieces_of_files(&mut self.pieces, self.board.lattice())?;
        let overriding =
            Freedoms { copies: overrides.copies, flips: overrides.flips, turns: overrides.turns };
        self.refuse_overruled("copies", overriding.copies, |own| own.copies)?;
        self.refuse_overruled("flips", overriding.flips, |own| own.flips)?;
        self.refuse_overruled("turns", overriding.turns, |own| own.turns)?;
        let mut notes = Vec::from_iter(self.pieces.iter_mut().filter_map(|draft| draft.note.take()));
        let flat = self.board.lattice().is_flat();
        let pieces = self.pieces.into_iter().map(|DraftPiece { piece, freedoms, inherited, .. }| {
            let Freedoms { copies, flips, turns } = freedoms.or(overriding).or(inherited).or(self.freedoms);
            piece
                .with_copies(copies.unwrap_or(Copies::ONE))
                .with_flips(flips.unwrap_or(flat))
                .with_turns(turns.unwrap_or(true))
        });
        let board = if overrides.gaps.unwrap_or(self.gaps) { self.board.with_gaps() } else { self.board };
        let board = overrides.wrap.or(self.wrap).into_iter().try_fold(board, Board::with_wrap)?;
        let mut rules = self.rules.iter().chain(&overrides.rules).copied();
        let mut puzzle = rules.try_fold(Puzzle::new(board, pieces.collect())?, Puzzle::with_rule)?;
        if overriding.flips == Some(true) && !puzzle.pieces().iter().any(Piece::flips) {
            return Err(error!(
                Overruled,
                "setting `flips` changes nothing: a piece that may not turn may not flip"
            ));
        }
        let dots = overrides.board_dots().unwrap_or(self.dots);
        notes.extend(is_drawn_in_dots(&puzzle, dots).then_some(Note::Dots(dots)));
        puzzle.reading_notes = notes;
        Ok(puzzle)
    }

    /// It is an error if every piece has its own value for a key, and not all are the one that was asked for.
    fn refuse_overruled<T: PartialEq>(
        &self,
        key: &str,
        asked: Option<T>,
        own: fn(Freedoms) -> Option<T>,
    ) -> Result<()> {
        let values = || self.pieces.iter().map(|draft| own(draft.freedoms));
        if asked.is_none() || values().any(|value| value.is_none()) || values().all(|value| value == asked) {
            return Ok(());
        }
        Err(error!(
            Overruled,
            "setting `{key}` changes nothing, since every piece has its own: leave it out, or take pieces that have none"
        ))
    }
}

/// Whether the pieces cannot fill the board, but have just the area of its dots.
fn is_drawn_in_dots(puzzle: &Puzzle, dots: usize) -> bool {
    let board = puzzle.board();
    let area: u64 =
        puzzle.pieces().iter().map(|piece| u64::from(piece.copies().min()) * piece.size() as u64).sum();
    let is_fixed = puzzle.pieces().iter().all(|piece| piece.copies().is_fixed());
    let has_room_to_spare = board.optional.any() || !board.groups().is_empty() || !is_fixed;
    dots > 0 && area == dots as u64 && (board.size() < dots || (board.size() > dots && !has_room_to_spare))
}
