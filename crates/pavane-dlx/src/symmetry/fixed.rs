//! The solutions that a symmetry maps to themselves, which Burnside's lemma asks for.

use rustc_hash::FxHashMap;

use super::Permutation;
use super::columns::columns;
use crate::model::{Entry, ItemId, Kind, Matrix};
use crate::run::{Control, Halt};

/// A fixed solution holds all of an orbit of options or none of it, so these are the solutions of a
/// problem with an option for each orbit. Items that then ask the same are merged, and the new id of
/// each item is returned too.
pub(crate) fn fixed_problem(
    matrix: &Matrix,
    symmetry: &Permutation,
    control: &mut Control,
) -> Result<(Matrix, Vec<ItemId>), Halt> {
    let mut orbits = Matrix::new();
    matrix.kinds().iter().try_for_each(|&kind| orbits.add_item(kind).map(drop))?;
    let mut unseen = vec![true; matrix.option_count()];
    let mut merged = vec![None; matrix.item_count()];
    let mut entries = Vec::new();
    for (mut option, _) in matrix.usable_options() {
        let mut fits = true;
        while std::mem::take(&mut unseen[option.index()]) {
            control.handle(matrix.option(option).len())?;
            for &entry in matrix.option(option) {
                let item = entry.item();
                match &mut merged[item.index()] {
                    Some(sum) => match merge(matrix.kinds()[item.index()], *sum, entry) {
                        Some(both) => *sum = both,
                        None => fits = false,
                    },
                    first => {
                        *first = Some(entry);
                        entries.push(item);
                    }
                }
            }
            option = symmetry.image(option);
        }
        if fits && !entries.is_empty() {
            orbits.add_option(entries.iter().filter_map(|item| merged[item.index()]))?;
        }
        entries.drain(..).for_each(|item| merged[item.index()] = None);
    }
    merge_equal_items(&orbits, control)
}

/// One entry that does what two do, if they can stand together.
pub(super) fn merge(kind: Kind, a: Entry, b: Entry) -> Option<Entry> {
    match kind {
        Kind::Secondary => (a.colour().is_some() && a == b).then_some(a),
        Kind::Primary { upper, .. } => {
            let weight = a.weight().saturating_add(b.weight());
            (weight <= upper).then(|| Entry::weighted(a.item(), weight))
        }
    }
}

fn merge_equal_items(matrix: &Matrix, control: &mut Control) -> Result<(Matrix, Vec<ItemId>), Halt> {
    let mut merged = Matrix::new();
    let mut known = FxHashMap::default();
    let mut ids = Vec::new();
    let mut is_first = Vec::new();
    for (column, &kind) in
        columns(matrix, matrix.options().map(|(option, _)| option), control)?.into_iter().zip(matrix.kinds())
    {
        let fresh = ItemId::new(merged.item_count());
        let id = *known.entry(column).or_insert(fresh);
        if id == fresh {
            merged.add_item(kind)?;
        }
        ids.push(id);
        is_first.push(id == fresh);
    }
    for (_, entries) in matrix.options() {
        control.handle(entries.len())?;
        let kept = entries.iter().filter(|entry| is_first[entry.item().index()]);
        merged.add_option(kept.map(|entry| entry.on(ids[entry.item().index()])))?;
    }
    Ok((merged, ids))
}
