//! The solutions that some symmetries map to themselves. Burnside's lemma counts them, and they are often the easiest to find.

use rustc_hash::FxHashMap;

use super::Permutation;
use super::columns::columns;
use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Halt};
use crate::util::Lists;

/// A fixed solution holds all of an orbit of options or none of it, so these are the solutions of a problem with an option for each orbit.
pub(crate) struct Fixed {
    pub matrix: Matrix,
    /// Items that ask the same are merged. This is the new id of each.
    pub ids: Vec<ItemId>,
    /// What each option stands for.
    pub orbits: Lists<OptionId>,
}

impl Fixed {
    pub fn new(matrix: &Matrix, symmetries: &[&Permutation], control: &mut Control) -> Result<Self, Halt> {
        let mut folded = Matrix::new();
        matrix.kinds().iter().try_for_each(|&kind| folded.add_item(kind).map(drop))?;
        let mut unseen = vec![true; matrix.option_count()];
        let mut is_new = |option: &OptionId| std::mem::take(&mut unseen[option.index()]);
        let mut orbits = Lists::default();
        let mut orbit = Vec::new();
        let mut merged = vec![None; matrix.item_count()];
        let mut items = Vec::new();
        for (first, _) in matrix.usable_options() {
            let mut fits = true;
            let mut next = 0;
            orbit.extend(Some(first).filter(&mut is_new));
            while let Some(&option) = orbit.get(next) {
                control.handle(matrix.option(option).len())?;
                for &entry in matrix.option(option) {
                    let item = entry.item();
                    match &mut merged[item.index()] {
                        Some(sum) => match merge(matrix.kinds()[item.index()], *sum, entry) {
                            Some(both) => *sum = both,
                            None => fits = false,
                        },
                        none => {
                            *none = Some(entry);
                            items.push(item);
                        }
                    }
                }
                orbit.extend(symmetries.iter().map(|symmetry| symmetry.image(option)).filter(&mut is_new));
                next += 1;
            }
            if fits && !items.is_empty() {
                folded.add_option(items.iter().filter_map(|item| merged[item.index()]))?;
                orbits.push(orbit.iter().copied());
            }
            orbit.clear();
            items.drain(..).for_each(|item| merged[item.index()] = None);
        }
        let (matrix, ids) = merge_equal_items(&folded, control)?;
        Ok(Self { matrix, ids, orbits })
    }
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
