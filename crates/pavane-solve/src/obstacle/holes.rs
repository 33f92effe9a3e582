//! A piece with a hole that is smaller than every piece.

use pavane_place::Shape;

use super::Obstacle;
use crate::rest::Rest;

/// Larger holes are not looked for, since each cell of a piece may start a flood of so many.
const LARGEST_HOLE: u64 = 12;

/// The hole must stay empty wherever the piece lies, so it would have to fall on a hole of the board's own.
pub(super) fn find(rest: &Rest) -> Option<Obstacle> {
    let board = rest.puzzle.board();
    let smallest = rest.stock.iter().filter(|stock| stock.most > 0).map(|stock| stock.smallest).min()?;
    let most = (smallest - 1).min(LARGEST_HOLE) as usize;
    // Around a small torus, a piece's hole can be one of its own cells.
    if most == 0 || board.wrap().is_some() || !rest.open_cells().all(|cell| rest.must_cover(cell)) {
        return None;
    }
    let is_holed = |shape: &Shape| shape.has_hole(most);
    let mut pieces = rest.puzzle.pieces().iter().zip(&rest.stock);
    let piece = pieces.position(|(piece, stock)| stock.least > 0 && piece.shapes().all(is_holed))?;
    let open = Shape::new(board.lattice(), rest.open_cells().map(|cell| board.cells()[cell]));
    let is_stuck = rest.are_connected() && !open.is_ok_and(|open| open.has_hole(most));
    is_stuck.then(|| Obstacle::Hole(rest.name(piece)))
}
