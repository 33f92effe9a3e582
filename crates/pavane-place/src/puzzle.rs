//! A board, its pieces and its rules.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, error};
use crate::renumbering::BurrToolsParts;
use crate::{Board, Cell, Colour, Lattice, NEUTRAL, Piece, Rule, colour_letter, limits};

/// A packing puzzle. It is checked when it is built, and does not change afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    title: Option<String>,
    pub(crate) board: Board,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) rules: BTreeSet<Rule>,
    pub(crate) max_holes: Option<u32>,
    pub(crate) colour_pairs: Option<BTreeSet<(Colour, Colour)>>,
    pub(crate) reading_notes: Vec<Note>,
    pub(crate) burrtools_parts: Option<BurrToolsParts>,
}

/// Something about a puzzle that its author may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The pieces with these names have one shape, so swapping them gives another solution.
    SameShape(Vec<String>),
    /// A BurrTools file has this many problems, and the first was read because none was chosen.
    SeveralProblems(usize),
    /// The board's picture has this many dots, and the pieces have as many cells. A dot is no cell, so `#` may have
    /// been meant.
    Dots(usize),
    /// The BurrTools piece with this name has variable cells, which are left out.
    VariableCells(String),
}

impl Puzzle {
    /// The puzzle of packing these pieces into this board. Flat pieces serve where [`Shape::on`](crate::Shape::on) takes them.
    pub fn new(board: Board, pieces: Vec<Piece>) -> Result<Self> {
        if pieces.is_empty() {
            return Err(error!(Empty, "the puzzle has no pieces"));
        }
        limits::check(pieces.len(), limits::PIECES, "pieces")?;
        limits::check(
            pieces.iter().map(Piece::drawn_size).sum(),
            limits::PIECE_CELLS,
            "cells in the pieces",
        )?;
        pieces.iter().try_for_each(|piece| {
            limits::check(piece.shapes().len(), limits::SHAPES, "shapes of one piece")
        })?;
        let mut names = FxHashSet::default();
        if let Some(piece) = pieces.iter().find(|piece| !names.insert(piece.name())) {
            return Err(error!(Duplicate, "two pieces are named `{}`", piece.name()));
        }
        let pieces = pieces.into_iter().map(|piece| piece.on(board.lattice())).collect::<Result<_>>()?;
        let letters = board.colours.iter().filter(|&&colour| colour_letter(colour).is_some());
        let pairs: BTreeSet<_> = letters.map(|&colour| (colour, colour)).collect();
        Ok(Self {
            title: None,
            board,
            pieces,
            rules: BTreeSet::new(),
            max_holes: None,
            colour_pairs: Some(pairs).filter(|pairs| !pairs.is_empty()),
            reading_notes: Vec::new(),
            burrtools_parts: None,
        })
    }

    /// The puzzle of filling some of this board's cells with other pieces. It keeps the board's colours and wrap, and
    /// which colour may lie on which, but has no rules and no gaps.
    pub fn part(&self, cells: impl IntoIterator<Item = Cell>, pieces: Vec<Piece>) -> Result<Self> {
        let part = Self::new(self.board.part(cells)?, pieces)?;
        Ok(Self { colour_pairs: self.colour_pairs.clone(), ..part })
    }

    /// Gives the puzzle a title.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// A copy in which every piece that may turn may flip too. `None` if that would give no
    /// piece a new orientation.
    pub fn with_flips(&self) -> Option<Self> {
        let pieces: Vec<_> = self.pieces.iter().map(|piece| piece.clone().with_flips(true)).collect();
        let gains = |(old, new): (&Piece, &Piece)| old.forms().len() < new.forms().len();
        self.pieces.iter().zip(&pieces).any(gains).then(|| Self { pieces, ..self.clone() })
    }

    /// A copy in which any copy of any piece may be left out.
    pub fn with_optional_pieces(&self) -> Self {
        let optional = |piece: &Piece| piece.clone().with_copies(piece.copies().or_fewer());
        Self { pieces: self.pieces.iter().map(optional).collect(), ..self.clone() }
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The lattice of the board and the pieces.
    pub fn lattice(&self) -> Lattice {
        self.board.lattice()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces, in the order given. A piece's *index* is its place here.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The index of the piece with this name or, failing that, of the only one that differs from it
    /// in letter case alone.
    pub fn piece_named(&self, name: &str) -> Option<usize> {
        crate::spelling::find(name, self.pieces.iter().map(Piece::name))
    }

    /// The most cells that a solution may leave empty, where a BurrTools file bounds that.
    pub fn max_holes(&self) -> Option<u32> {
        self.max_holes
    }

    /// Which colour of a piece may lie on which of the board, besides neutral ones. `None` if colours
    /// restrict nothing.
    pub fn colour_pairs(&self) -> Option<&BTreeSet<(Colour, Colour)>> {
        self.colour_pairs.as_ref()
    }

    /// Whether the colours of a piece, as it lies and moved by `step`, agree with those under it.
    pub fn colours_suit(&self, piece: &Piece, step: Cell) -> bool {
        let board = &self.board;
        let under =
            |cell| board.index_of(board.fold(cell + step)).map_or(NEUTRAL, |index| board.colour(index));
        let mut cells = piece.shape().cells().iter().enumerate();
        cells.all(|(index, &cell)| self.colours_agree(piece.colour(index), under(cell)))
    }

    pub(crate) fn colours_agree(&self, piece: Colour, board: Colour) -> bool {
        piece == NEUTRAL
            || board == NEUTRAL
            || self.colour_pairs.as_ref().is_none_or(|pairs| pairs.contains(&(piece, board)))
    }

    /// What the user should be told about the puzzle.
    pub fn notes(&self) -> Vec<Note> {
        let mut places = FxHashMap::default();
        let mut classes: Vec<Vec<String>> = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            // Pieces can stand in for each other if they have the same orientations and rules.
            let mut orientations = piece.forms();
            orientations.sort_unstable();
            let place = *places.entry((orientations, self.keeps_to_edge(index))).or_insert(classes.len());
            if place == classes.len() {
                classes.push(Vec::new());
            }
            classes[place].push(piece.name().to_owned());
        }
        let same_shapes = classes.into_iter().filter(|names| names.len() > 1).map(Note::SameShape);
        self.reading_notes.iter().cloned().chain(same_shapes).collect()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SameShape(names) => write!(
                f,
                "pieces {} have one shape, and swapping them counts as another solution; \
                 copies of one piece would be interchangeable",
                crate::spelling::list(names, "and")
            ),
            Self::SeveralProblems(count) => write!(f, "the file has {count} problems, and this is the first"),
            Self::Dots(count) => write!(
                f,
                "the dots number {count}, as the pieces' cells do, but a dot is no cell: write `#` where a piece may lie"
            ),
            Self::VariableCells(name) => {
                write!(f, "piece `{name}` has variable cells, which occupy nothing, as in BurrTools")
            }
        }
    }
}
