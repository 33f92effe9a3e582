//! Cheap proofs that a puzzle has no solution.

use pavane_place::Puzzle;

use crate::model::Areas;

/// A reason why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The pieces have too many cells for the board, or too few.
    Area {
        /// The pieces' cells.
        pieces: u64,
        /// The board's cells that may be covered, if the pieces have more, or else that must be.
        board: u64,
    },
}

impl Obstacle {
    pub(crate) fn find(puzzle: &Puzzle) -> Option<Self> {
        let areas = Areas::of(puzzle);
        if areas.least_of_pieces > areas.most_of_board {
            return Some(Self::Area { pieces: areas.least_of_pieces, board: areas.most_of_board });
        }
        let too_few = areas.most_of_pieces.filter(|&most| most < areas.least_of_board);
        too_few.map(|pieces| Self::Area { pieces, board: areas.least_of_board })
    }
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Area { pieces, board } => write!(f, "the pieces have {pieces} cells and the board {board}"),
        }
    }
}
