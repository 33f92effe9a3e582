//! How many copies of each piece and how many holes a solution may have, and which of those bounds need an item.

use pavane_dlx::Kind;
use pavane_place::{Piece, Puzzle};

/// The numbers of cells that bear on a puzzle's bounds.
pub(super) struct Areas {
    /// The fewest that the pieces cover.
    least_of_pieces: u64,
    /// The fewest and the most of the board's that a solution covers.
    least_of_board: u64,
    most_of_board: u64,
    /// The cells that may stay empty.
    pub(super) optional: u64,
}

impl Areas {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let most_of_board = puzzle.board().capacity() as u64;
        let optional = puzzle.board().optional_cells().count() as u64;
        Self {
            least_of_pieces: puzzle.pieces().iter().map(Piece::least_area).sum(),
            least_of_board: most_of_board - optional.min(puzzle.max_holes().map_or(u64::MAX, u64::from)),
            most_of_board,
            optional,
        }
    }

    pub(super) fn most_holes(&self) -> u64 {
        self.most_of_board.saturating_sub(self.least_of_board.max(self.least_of_pieces))
    }
}

/// The fewest and the most copies of a piece.
pub(super) struct CopyBounds {
    pub(super) lower: u32,
    /// [`Kind::UNBOUNDED`] if there is no limit.
    pub(super) upper: u32,
}

impl CopyBounds {
    pub(super) fn of(puzzle: &Puzzle, piece: usize) -> Self {
        let copies = puzzle.pieces()[piece].copies();
        Self { lower: copies.min(), upper: copies.max().unwrap_or(Kind::UNBOUNDED) }
    }

    /// The bounds within which a solution's mirror image has the right number of the piece's twin too.
    pub(super) fn mirrored(puzzle: &Puzzle, piece: usize, twin: Option<usize>) -> Self {
        let own = Self::of(puzzle, piece);
        let of_twin = twin.map_or(Self { lower: 0, upper: 0 }, |twin| Self::of(puzzle, twin));
        Self { lower: own.lower.max(of_twin.lower), upper: own.upper.min(of_twin.upper) }
    }
}

/// Whether a piece's bounds rule out anything that the board's area does not, for the puzzle or its mirror image.
pub(super) fn needs_item(puzzle: &Puzzle, areas: &Areas, piece: usize, twin: Option<usize>) -> bool {
    let (smallest, largest) = puzzle.pieces()[piece].sizes().into_inner();
    let most_that_fit = areas.most_of_board / smallest as u64;
    let fewest_that_fill =
        if puzzle.pieces().len() == 1 { areas.least_of_board.div_ceil(largest as u64) } else { 0 };
    let mirrored = CopyBounds::mirrored(puzzle, piece, twin);

    let lower_binds = u64::from(mirrored.lower) > fewest_that_fill;
    let upper_binds = u64::from(CopyBounds::of(puzzle, piece).upper) < most_that_fit;
    // With no twin, a reflection keeps only the solutions without the piece. A lone piece is in every one.
    let mirror_binds =
        if twin.is_some() { u64::from(mirrored.upper) < most_that_fit } else { fewest_that_fill == 0 };
    lower_binds || upper_binds || mirror_binds
}
