//! What is left of a problem when all but some items are struck from it.

use rustc_hash::FxHashMap;

use crate::model::{Entry, ItemId, Matrix};
use crate::run::{Control, Halt};

/// The problem of these items alone, numbered in this order. It has a solution just if that would with all the options.
///
/// An option that no item needs is left out, and so is the third of equal options that clash. The second stays, so that
/// the item on which they clash is seen to bind.
pub(super) fn keeping(whole: &Matrix, items: &[ItemId], control: &mut Control) -> Result<Matrix, Halt> {
    let mut matrix = Matrix::new();
    let mut ids = vec![None; whole.item_count()];
    for item in items {
        ids[item.index()] = Some(matrix.add_item(whole.kinds()[item.index()])?);
    }
    let mut seen = FxHashMap::default();
    let mut kept = Vec::new();
    for (_, entries) in whole.options() {
        control.handle(entries.len())?;
        kept.clear();
        kept.extend(entries.iter().filter_map(|entry| Some(entry.on(ids[entry.item().index()]?))));
        let bounds = |entry: &Entry| matrix.kinds()[entry.item().index()].bounds();
        let is_needed = kept.iter().any(|entry| bounds(entry).0 > 0);
        let excludes_equal = |entry: &Entry| entry.colour().is_none() && entry.weight() > bounds(entry).1 / 2;
        let mut is_spare = || {
            let copies = seen.entry(kept.clone()).or_insert(0_usize);
            *copies += 1;
            *copies > 2
        };
        if is_needed && !(kept.iter().any(excludes_equal) && is_spare()) {
            matrix.add_option(kept.iter().copied())?;
        }
    }
    Ok(matrix)
}

/// By item, whether some choice of the options could break its bounds.
pub(super) fn can_bind(matrix: &Matrix) -> Vec<bool> {
    let loads = matrix.loads(matrix.options().map(|(option, _)| option));
    matrix.kinds().iter().zip(loads).map(|(kind, load)| !kind.admits(0) || !kind.admits(load)).collect()
}
