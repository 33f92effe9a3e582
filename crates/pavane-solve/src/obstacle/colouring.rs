//! The chequerboard argument.
//!
//! Where a board has a colouring that gives neighbours different colours, a piece covers the same number more
//! of one colour than of the other wherever it lies: its *excess*. The excesses, each with either
//! sign, must add up to the board's.

use std::collections::BTreeMap;

use super::Obstacle;
use super::sums::Sums;
use crate::rest::{Area, Rest};

/// Pieces whose excesses add up to more are not looked at: they reach nearly every sum.
const MOST_EXCESS: u64 = 1 << 22;

pub(super) fn find(rest: &Rest, area: Area) -> Option<Obstacle> {
    let board = rest.puzzle.board();
    let is_dark = board.chequer()?;
    let mut copies_by_excess = BTreeMap::new();
    for (piece, stock) in rest.puzzle.pieces().iter().zip(&rest.stock) {
        let excesses = piece.shapes().map(|shape| {
            let dark = shape.cells().iter().filter(|&&cell| is_dark(cell)).count();
            (2 * dark).abs_diff(shape.size()) as u64
        });
        let greatest = excesses.clone().max()?;
        // Shapes that differ in excess are taken to have any up to the greatest.
        let (excess, needed, allowed) = match excesses.min()? == greatest {
            true => (greatest, stock.least, stock.most),
            false => (1, 0, greatest * stock.most),
        };
        let (least, most) = copies_by_excess.entry(excess).or_insert((0, 0));
        *least += needed;
        *most += allowed;
    }
    copies_by_excess.remove(&0);

    // Sums are counted from `-reach`, where every piece favours the light cells. Turning a copy's sign
    // adds twice its excess, and leaving it out adds it once.
    let reach: u64 = copies_by_excess.iter().map(|(excess, (_, most))| excess * most).sum();
    if reach > MOST_EXCESS {
        return None;
    }
    let steps = copies_by_excess
        .iter()
        .map(|(&excess, &(least, most))| if least == most { (2 * excess, most) } else { (excess, 2 * most) });
    let sums = Sums::new(2 * reach, steps);

    let cells = |dark| rest.open_cells().filter(move |&cell| is_dark(board.cells()[cell]) == dark);
    let dark = rest.area_of(cells(true));
    let light = rest.area_of(cells(false));
    let pieces = rest.area_of_pieces();
    let both = Area { least: area.least.max(pieces.least), most: area.most.min(pieces.most) };
    let lowest = -greatest_lead(light, dark, both);
    let highest = greatest_lead(dark, light, both);
    let miss = |excess: &i64| (lowest - excess).max(excess - highest);
    let nearest = sums.within(0, 2 * reach).map(|sum| sum as i64 - reach as i64).min_by_key(miss)?;
    (miss(&nearest) > 0).then(|| Obstacle::Colouring {
        dark: cells(true).count() as u64,
        light: cells(false).count() as u64,
        nearest,
    })
}

/// How many more cells of one colour than of the other a solution may cover.
fn greatest_lead(one: Area, other: Area, both: Area) -> i64 {
    let most = one.most as i64;
    let least = other.least as i64;
    (most - least).min(2 * most - both.least as i64).min(both.most as i64 - 2 * least)
}
