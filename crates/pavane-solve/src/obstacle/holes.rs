//! A piece with a hole that is smaller than every piece.

use std::collections::HashSet;

use pavane_place::{Cell, Lattice, Shape};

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
    let is_holed = |shape: &Shape| has_hole(board.lattice(), shape.cells(), most);
    let mut pieces = rest.puzzle.pieces().iter().zip(&rest.stock);
    let piece = pieces.position(|(piece, stock)| stock.least > 0 && piece.shapes().all(is_holed))?;
    let is_stuck = rest.are_connected() && !has_hole(board.lattice(), &rest.cells(rest.open_cells()), most);
    is_stuck.then(|| Obstacle::Hole(rest.name(piece)))
}

/// Whether some cells, which ascend, shut in from 1 to `most` others.
fn has_hole(lattice: Lattice, cells: &[Cell], most: usize) -> bool {
    let beside = |cell| lattice.neighbours(cell).filter(|next| cells.binary_search(next).is_err());
    let mut outside = HashSet::new();
    cells.iter().flat_map(|&cell| beside(cell)).any(|start| {
        let mut flood = vec![start];
        let mut visited = 0;
        while let Some(&cell) = flood.get(visited) {
            if flood.len() > most || outside.contains(&cell) {
                outside.extend(flood);
                return false;
            }
            let fresh: Vec<_> = beside(cell).filter(|next| !flood.contains(next)).collect();
            flood.extend(fresh);
            visited += 1;
        }
        true
    })
}
