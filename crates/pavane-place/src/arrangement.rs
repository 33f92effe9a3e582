//! Pieces lying on a board.

use crate::Cell;

/// A solution or a partial position. Nothing here checks it against a puzzle.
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
}

impl Arrangement {
    /// An empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays a copy of a piece on these cells.
    pub fn push(&mut self, piece: usize, cells: impl IntoIterator<Item = Cell>) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        self.pieces.push(PlacedPiece { piece, cells });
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
