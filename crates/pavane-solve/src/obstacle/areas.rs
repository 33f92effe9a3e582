//! Arguments that count cells.

use std::collections::BTreeSet;

use pavane_place::Piece;

use super::Obstacle;
use super::sums::Sums;
use crate::rest::{self, Area, Rest};

/// The pieces must add up to the area of all the open cells.
pub(super) fn whole(rest: &Rest, board: Area) -> Option<Obstacle> {
    let pieces = rest.area_of_pieces();
    if pieces.least > board.most {
        return Some(Obstacle::Area { pieces: pieces.least, board: board.most });
    }
    if pieces.most < board.least {
        return Some(Obstacle::Area { pieces: pieces.most, board: board.least });
    }
    let least = board.least.saturating_sub(pieces.least);
    let most = board.most - pieces.least;
    let spare = Sums::new(most, rest.stock.iter().flat_map(|stock| stock.steps(stock.most - stock.least)));
    spare.within(least, most).next().is_none().then(|| {
        let sizes: BTreeSet<_> =
            rest.pieces().flat_map(Piece::shapes).map(|shape| shape.size() as u64).collect();
        Obstacle::Sum { sizes: sizes.into_iter().collect(), least: board.least, most: board.most }
    })
}

/// Some of the pieces must add up to each region, unless a piece can lie in two.
pub(super) fn regions(rest: &Rest) -> Option<Obstacle> {
    let mut regions = rest::regions(rest.puzzle.board(), rest.is_open.clone());
    if regions.len() < 2 || !rest.are_connected() {
        return None;
    }
    // The smallest is the easiest to see.
    regions.sort_by_key(Vec::len);
    let sums =
        Sums::new(regions.last()?.len() as u64, rest.stock.iter().flat_map(|stock| stock.steps(stock.most)));
    let wrong = regions.into_iter().find(|region| {
        let area = rest.area_of(region.iter().copied());
        sums.within(area.least, area.most).next().is_none()
    });
    wrong.map(|region| Obstacle::Region(rest.cells(region)))
}
