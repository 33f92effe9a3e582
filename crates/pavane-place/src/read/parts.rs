//! A board and pieces that come from elsewhere than the puzzle's own text.

use super::Overrides;
use super::draft::{DraftPiece, Freedoms};
use super::host::Host;
use super::named::looks_like_named_board;
use super::outline::Outline;
use super::size::looks_like_size;
use crate::error::{Result, error};
use crate::{Board, Error, Lattice, Piece, Puzzle};

/// The text of a board or of some pieces that [replace](Overrides) a puzzle's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What messages call the text, such as the name of its file. For a text that was typed in place of a file's name,
    /// it is the text itself.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Part {
    /// Whether the text itself was typed in place of a file's name.
    fn is_inline(&self) -> bool {
        self.name == self.text
    }

    /// The error's position is in this text, and must not pass for one in the puzzle's own.
    pub(super) fn blame(&self, error: Error) -> Error {
        if self.is_inline() { error } else { Error::new(error.kind(), format!("{}: {error}", self.name)) }
    }

    /// The lattice that its pieces need, unless any would do.
    fn lattice_of_pieces(&self) -> Result<Option<Lattice>> {
        if self.is_inline() { Ok(self.outline()?.implied_lattice()) } else { super::toml::lattice_of(self) }
    }

    /// The piece in its picture, named by the first letter that is free.
    fn piece(&self, others: &[DraftPiece], host: Host) -> Result<DraftPiece> {
        let outline = self.outline()?;
        let shape = outline.region(outline.lattice_of_piece(host)?)?.into_piece_shape()?;
        let mut names = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("P{number}")));
        let name = names.find(|name| others.iter().all(|other| other.piece.name() != name));
        Ok(DraftPiece::new(Piece::new(name.unwrap_or_default(), shape), Freedoms::default()))
    }

    fn outline(&self) -> Result<Outline> {
        super::text::tidy(&self.text)
            .and_then(|text| Outline::board(&text))
            .and_then(|outline| outline.refuse_two_symbols().map(|()| outline))
            .map_err(|error| self.blame(error))
    }
}

impl Overrides {
    /// The lattice that the board in place of the puzzle's needs.
    pub(super) fn board_lattice(&self) -> Result<Option<Lattice>> {
        Ok(self.board.as_ref().map(Part::outline).transpose()?.and_then(|board| board.implied_lattice()))
    }

    /// The [dots](Outline::dots) of the board in place of the puzzle's.
    pub(super) fn board_dots(&self) -> Option<usize> {
        Some(self.board.as_ref()?.outline().ok()?.dots())
    }

    /// The board in place of the puzzle's.
    pub(super) fn board_on(&self, lattice: Lattice) -> Result<Option<Board>> {
        let board =
            |part: &Part| Ok(part.outline()?.region(lattice).map_err(|it| part.blame(it))?.into_board());
        self.board.as_ref().map(board).transpose()
    }

    /// A lattice that the files of pieces need. Squares need none.
    pub(super) fn lattice_of_files(&self) -> Result<Option<Lattice>> {
        let of_files = self.piece_files.iter().map(Part::lattice_of_pieces).collect::<Result<Vec<_>>>()?;
        Ok(of_files.into_iter().flatten().find(|&lattice| lattice != Lattice::Square))
    }

    /// Adds the pieces of all the files of pieces.
    pub(super) fn add_pieces_of_files(&self, pieces: &mut Vec<DraftPiece>, lattice: Lattice) -> Result<()> {
        for file in &self.piece_files {
            let own = file.lattice_of_pieces()?;
            if let Some(own) = own.filter(|_| self.lattice.is_none())
                && !lattice.takes(own)
            {
                return Err(file.blame(error!(Lattice, "{own} cells do not fit the {lattice} lattice")));
            }
            let host = Host::new(lattice, own);
            match file.is_inline() {
                true => pieces.push(file.piece(pieces, host)?),
                false => pieces.extend(super::toml::pieces_of(file, host)?),
            }
        }
        Ok(())
    }
}

impl Puzzle {
    /// These pieces and rules on a board such as `6x10` or `aztec-4`. Its cells may stay empty if all of this
    /// board's may, and it wraps if this one does.
    pub fn on_board(&self, name: &str) -> Result<Self> {
        if !looks_like_size(name) && !looks_like_named_board(name) {
            return Err(error!(
                Size,
                "`{}` is neither a size nor a named board",
                crate::spelling::excerpt(name)
            ));
        }
        let board = Outline::size_or_name(name)?.region(self.lattice())?.into_board();
        let board = self.board.wrap().into_iter().try_fold(board, Board::with_wrap)?;
        let mut puzzle = self.clone();
        puzzle.board = if self.board.optional.all() { board.with_gaps() } else { board };
        Ok(puzzle)
    }
}
