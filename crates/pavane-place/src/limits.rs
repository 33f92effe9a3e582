//! How large a puzzle may be. Input beyond a limit is refused before memory is taken for it.

use crate::error::{Result, error};

/// The most cells in a board or shape.
pub const CELLS: usize = 1_000_000;
/// The most positions in the smallest box around a board or shape, by its coordinates or as it is drawn.
pub const BOX_VOLUME: usize = 16_000_000;
/// The largest absolute value of a coordinate.
pub const COORDINATE: i32 = 1_000_000;
/// The most pieces in a puzzle, not counting copies.
pub const PIECES: usize = 20_000;
/// The most shapes of one piece.
pub const SHAPES: usize = 64;
/// The most cells in all of a puzzle's pieces together, not counting copies.
pub const PIECE_CELLS: usize = CELLS;
/// The most placements of all pieces together.
pub const PLACEMENTS: usize = 10_000_000;
/// The most cells in all placements together.
pub const PLACEMENT_CELLS: usize = 100_000_000;
/// The most times that a piece's cell is tried on a board's cell in finding the placements.
pub const PLACEMENT_TRIALS: usize = 1_000_000_000;
/// The most bytes in a puzzle file or a picture, after inflating it if it is gzipped.
pub const FILE_BYTES: usize = 32 << 20;

/// Refuses a count above its limit. `what` is the plural of the thing counted.
pub(crate) fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit { Err(error!(Limit, "too many {what}: the limit is {limit}")) } else { Ok(()) }
}
