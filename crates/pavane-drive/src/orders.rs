//! Orders of the items for a sweep, carried over to smaller problems.

use pavane_dlx::ItemId;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) type Orders = Vec<Vec<ItemId>>;

/// The orders over other ids. An item that has none, or that of an earlier one, is left out.
pub(crate) fn renamed(orders: &Orders, id: impl Fn(ItemId) -> Option<ItemId>) -> Orders {
    let rename = |order: &Vec<ItemId>| {
        let mut seen = FxHashSet::default();
        order.iter().filter_map(|&item| id(item)).filter(|&item| seen.insert(item)).collect()
    };
    orders.iter().map(rename).collect()
}

/// Gives an item its place in the list.
pub(crate) fn position_in(items: &[ItemId]) -> impl Fn(ItemId) -> Option<ItemId> {
    let positions: FxHashMap<_, _> = items.iter().copied().zip((0..).map(ItemId::new)).collect();
    move |item| positions.get(&item).copied()
}
