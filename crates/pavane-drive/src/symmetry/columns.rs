//! Items as the rules that they put on options, without their names.

use pavane_dlx::{Matrix, OptionId};
use rustc_hash::FxHashMap;

/// Two items with equal columns ask the same of a solution.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Column {
    bounds: (u32, u32),
    is_primary: bool,
    /// Each option that has the item, with its weight or, if negative, its colour. Colours are numbered
    /// as they first appear.
    entries: Vec<(u32, i64)>,
}

/// The columns of the matrix whose options are those listed, in that order.
pub(super) fn columns(matrix: &Matrix, options: impl Iterator<Item = OptionId>) -> Vec<Column> {
    let empty = |kind: &pavane_dlx::Kind| Column {
        bounds: kind.bounds(),
        is_primary: kind.is_primary(),
        entries: Vec::new(),
    };
    let mut columns: Vec<_> = matrix.kinds().iter().map(empty).collect();
    let mut colours = FxHashMap::default();
    for (row, option) in (0..).zip(options) {
        for entry in matrix.option(option) {
            let entries = &mut columns[entry.item().index()].entries;
            let tag = match entry.colour() {
                Some(colour) => *colours.entry((entry.item(), colour)).or_insert(-1 - entries.len() as i64),
                None => entry.weight().into(),
            };
            entries.push((row, tag));
        }
    }
    columns
}
