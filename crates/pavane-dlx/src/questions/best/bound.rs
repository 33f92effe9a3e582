//! A bound that takes one pass over the matrix, for a search that is stopped before it has prices.

use crate::model::{Entry, Kind, Matrix};

/// Prices count these parts of a unit of cost.
const PARTS: u128 = 1 << 32;

/// No solution costs less.
///
/// Each option with a negative cost charges its gain to some of its items. An item's price is the most that one unit of it is
/// charged, and no solution gains more than the price of all the units that there are.
pub(super) fn first_bound(matrix: &Matrix, costs: &[i64]) -> i128 {
    let capacity = |entry: &Entry| match entry.colour() {
        Some(_) => Kind::UNBOUNDED,
        None => matrix.kinds()[entry.item().index()].bounds().1,
    };
    let lengths = matrix.column_lengths();
    // In a puzzle those are a placement's cells, and its piece.
    let over_scarcest = most_gain(matrix, costs, |entry| capacity(entry).into());
    let on_commonest = most_gain(matrix, costs, |entry| match capacity(entry) {
        Kind::UNBOUNDED => u64::MAX,
        _ => u64::from(u32::MAX) - lengths[entry.item().index()] as u64,
    });
    let of_all: u128 = costs.iter().map(|&cost| u128::from(cost.min(0).unsigned_abs())).sum();
    -(of_all.min(over_scarcest).min(on_commonest) as i128)
}

/// The bound where each option charges its entries of the least rank, evenly. An option whose ranks are all `u32::MAX` or
/// more may always be added.
fn most_gain(matrix: &Matrix, costs: &[i64], rank: impl Fn(&Entry) -> u64) -> u128 {
    let mut prices = vec![0; matrix.item_count()];
    let mut unbounded = 0;
    for (option, entries) in matrix.usable_options().filter(|(option, _)| costs[option.index()] < 0) {
        let gain = u128::from(costs[option.index()].unsigned_abs());
        let Some(least) = entries.iter().map(&rank).min().filter(|&least| least < u32::MAX.into()) else {
            unbounded += gain;
            continue;
        };
        let charged = || entries.iter().filter(|entry| rank(entry) == least);
        let price = (gain * PARTS).div_ceil(charged().map(|entry| u128::from(entry.weight())).sum());
        for item in charged().map(|entry| entry.item().index()) {
            prices[item] = price.max(prices[item]);
        }
    }
    let worth =
        prices.iter().zip(matrix.kinds()).map(|(price, kind)| price.saturating_mul(kind.bounds().1.into()));
    unbounded + worth.fold(0, u128::saturating_add) / PARTS
}
