//! Pieces lying on a board.

use rustc_hash::FxHashMap;

use crate::{Cell, Colour};

/// Pieces lying on a board: a solution or a partial position. Nothing here checks it against a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arrangement {
    pieces: Vec<PlacedPiece>,
}

/// One copy of a piece, where it lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PlacedPiece {
    /// The index of the piece in its puzzle.
    pub piece: usize,
    /// The cells that it covers, in the board's coordinates and in reading order.
    pub cells: Vec<Cell>,
    /// The piece's colour on each of its cells, if it could lie on them with its colours in several ways, and
    /// otherwise empty. In a position, an empty list stands for all of those ways.
    pub colours: Vec<Colour>,
}

impl PlacedPiece {
    /// A copy of a piece on these cells, in any order. `colours` has one for each in that order, or is empty.
    pub fn new(piece: usize, cells: impl IntoIterator<Item = Cell>, mut colours: Vec<Colour>) -> Self {
        let mut cells = Vec::from_iter(cells);
        if colours.len() == cells.len() {
            let mut pairs = Vec::from_iter(cells.iter().copied().zip(colours));
            pairs.sort_unstable();
            colours = pairs.into_iter().map(|(_, colour)| colour).collect();
        }
        cells.sort_unstable();
        Self { piece, cells, colours }
    }
}

impl Arrangement {
    /// An empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays a copy of a piece on these cells.
    pub fn push(&mut self, piece: usize, cells: impl IntoIterator<Item = Cell>) {
        self.pieces.push(PlacedPiece::new(piece, cells, Vec::new()));
    }

    /// The pieces of this arrangement, followed by those of `other` that it lacks. A piece that is in both takes the
    /// colours that either has.
    pub fn merged(&self, other: &Self) -> Self {
        let places: FxHashMap<_, _> = self.pieces.iter().map(|it| (it.piece, &it.cells)).zip(0..).collect();
        let mut pieces = self.pieces.clone();
        for added in &other.pieces {
            match places.get(&(added.piece, &added.cells)).map(|&place: &usize| &mut pieces[place].colours) {
                Some(colours) if colours.is_empty() => colours.clone_from(&added.colours),
                Some(colours) if added.colours.is_empty() || *colours == added.colours => {}
                _ => pieces.push(added.clone()),
            }
        }
        Self { pieces }
    }

    /// The pieces, in the order in which they were laid.
    pub fn pieces(&self) -> &[PlacedPiece] {
        &self.pieces
    }
}

impl<Cells: IntoIterator<Item = Cell>> FromIterator<(usize, Cells)> for Arrangement {
    fn from_iter<I: IntoIterator<Item = (usize, Cells)>>(pieces: I) -> Self {
        let mut arrangement = Self::new();
        for (piece, cells) in pieces {
            arrangement.push(piece, cells);
        }
        arrangement
    }
}

impl FromIterator<PlacedPiece> for Arrangement {
    fn from_iter<I: IntoIterator<Item = PlacedPiece>>(pieces: I) -> Self {
        Self { pieces: pieces.into_iter().collect() }
    }
}
