//! Pieces and cells that no placement serves.

use pavane_place::Placements;

use super::Obstacle;
use crate::rest::{Rest, Stock};

/// For each piece, its placements on open cells. One with no copy in `stock` has none.
pub(super) fn fitting(rest: &Rest, stock: &[Stock], placements: &Placements) -> Vec<Vec<usize>> {
    let fits =
        |placement: &usize| placements.cells(*placement).iter().all(|&cell| rest.is_open[cell as usize]);
    let of_piece = |(piece, stock): (usize, &Stock)| match stock.most {
        0 => Vec::new(),
        _ => placements.of_piece(piece).filter(fits).collect(),
    };
    stock.iter().enumerate().map(of_piece).collect()
}

pub(super) fn find(rest: &Rest, placements: &Placements, fitting: &[Vec<usize>]) -> Option<Obstacle> {
    let homeless = rest.stock.iter().zip(fitting).position(|(stock, own)| stock.least > 0 && own.is_empty());
    if let Some(piece) = homeless {
        return Some(Obstacle::FitsNowhere(rest.name(piece)));
    }
    let mut unreached = rest.is_open.clone();
    for &placement in fitting.iter().flatten() {
        placements.cells(placement).iter().for_each(|&cell| unreached.set(cell as usize, false));
    }
    let cells = rest.cells(unreached.iter_ones().filter(|&cell| rest.must_cover(cell)));
    (!cells.is_empty()).then_some(Obstacle::Unreachable(cells))
}
