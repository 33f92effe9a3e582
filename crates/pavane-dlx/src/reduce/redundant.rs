//! Items that go together with another, and so say nothing of their own.
//!
//! Take two items that are each covered at most once, with no colours. If all options of the first have the second,
//! the first can never be covered twice. It is redundant if it need not be covered at all, or if the two have the
//! same options and the second must be.

use std::cmp::Reverse;

use crate::engines::columns::Columns;
use crate::model::{ItemId, Matrix, Part};
use crate::run::{Control, Halt};

/// The most steps, for each entry, in finding redundant items.
const REDUNDANCY_STEPS: usize = 8;

/// An item gives way only to one of a higher rank, so the last of any chain stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    options: usize,
    lower: u32,
    is_primary: bool,
    item: Reverse<usize>,
}

/// The problem without its redundant items, if that is much smaller.
pub(super) fn without_redundant_items(
    matrix: &Matrix,
    columns: &Columns,
    control: &mut Control,
) -> Result<Option<Part>, Halt> {
    let rank = |item: usize| {
        let kind = matrix.kinds()[item];
        let column = &columns[item];
        let is_plain = kind.bounds().1 == 1 && column.iter().all(|(_, entry)| entry.colour().is_none());
        is_plain.then_some(Rank {
            options: column.len(),
            lower: kind.bounds().0,
            is_primary: kind.is_primary(),
            item: Reverse(item),
        })
    };
    let ranks: Vec<_> = (0..matrix.item_count()).map(rank).collect();
    let mut items = Vec::new();
    let mut saved = 0;
    let mut steps = 0;
    let most_steps = REDUNDANCY_STEPS * matrix.entry_count();
    for (item, column) in columns.iter().enumerate() {
        let before = steps;
        let mut absorbs = |other: usize| {
            let (Some(own), Some(theirs)) = (ranks[item], ranks[other]) else {
                return false;
            };
            let has = |&(option, _): &_| {
                steps += 1;
                steps < most_steps && columns[other].binary_search_by_key(&option, |&(it, _)| it).is_ok()
            };
            // An option must keep a primary item, or it would never be chosen.
            own < theirs
                && (own.lower == 0 || own.options == theirs.options)
                && (theirs.is_primary || !own.is_primary)
                && column.iter().rev().all(has)
        };
        let others = column.get(column.len() / 2).map_or(&[][..], |&(option, _)| matrix.option(option));
        if before < most_steps && others.iter().any(|entry| absorbs(entry.item().index())) {
            saved += column.len();
        } else {
            items.push(ItemId::new(item));
        }
        steps += others.len() / 8;
        control.handle(steps - before)?;
    }
    if !super::is_worth_rebuilding(saved, matrix) {
        return Ok(None);
    }

    let mut smaller = Matrix::new();
    let mut ids = vec![None; matrix.item_count()];
    let mut options = Vec::new();
    for item in &items {
        ids[item.index()] = Some(smaller.add_item(matrix.kinds()[item.index()])?);
    }
    for (option, entries) in matrix.usable_options() {
        control.handle(entries.len())?;
        smaller.add_option(entries.iter().filter_map(|entry| Some(entry.on(ids[entry.item().index()]?))))?;
        options.push(option);
    }
    Ok(Some(Part { matrix: smaller, items, options }))
}
