//! Colours in a linear programme.
//!
//! Each colour of an item gets a column, which is 1 if a solution gives the item that colour. It counts once in the item's row. Options
//! that give the colour and exclude each other add up to no more than that column, and each such *group* has a row to say so.
//!
//! An item needs none of this if only tables that have it in their scope colour it, since a [`System`] has those agree.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::engines::linear::{Row, System};
use crate::model::{ItemId, Kind, Matrix, OptionId, Subject};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// The item that an option shares with the rest of its group, or else the option itself.
fn group_of(matrix: &Matrix, option: OptionId) -> Result<ItemId, OptionId> {
    let items = || matrix.option(option).iter().filter(|it| it.colour().is_none()).map(|it| it.item());
    let kind = |item: &ItemId| matrix.kinds()[item.index()];
    let once = items().find(|item| kind(item) == Kind::ONCE);
    once.or_else(|| items().find(|item| kind(item).bounds().1 == 1)).ok_or(option)
}

/// Adds the columns and the rows.
pub(super) fn bound_by_colours(
    matrix: &Matrix,
    system: &mut System,
    control: &mut Control,
) -> Result<(), Stopped> {
    let by_item = matrix.columns(control)?;
    let scopes = matrix.scopes(&by_item, control)?;
    let groups: Vec<_> = matrix.options().map(|(option, _)| group_of(matrix, option)).collect();
    let mut added = Vec::new();
    let mut columns = system.columns.len();
    for (item, uses) in (0..).map(ItemId).zip(by_item.iter()) {
        control.handle(uses.len())?;
        let coloured = || uses.iter().filter_map(|&(option, entry)| Some((option, entry.colour()?)));
        let is_of_table = |(option, _): (OptionId, u32)| {
            groups[option.index()].is_ok_and(|table| scopes[table.index()].binary_search(&item.0).is_ok())
        };
        if coloured().all(is_of_table) {
            continue;
        }
        let mut column_of = IndexMap::<_, _, FxBuildHasher>::default();
        let mut row_of = IndexMap::<_, _, FxBuildHasher>::default();
        for (option, colour) in coloured() {
            let column = *column_of.entry(colour).or_insert_with(|| {
                added.push((columns, (item.0, 1)));
                columns += 1;
                columns - 1
            });
            let row = *row_of.entry((colour, groups[option.index()])).or_insert_with(|| {
                let row = system.rows.len() as u32;
                system.rows.push(Row { subject: Subject::Colour(item), lower: -1, upper: 0 });
                added.push((column, (row, -1)));
                row
            });
            added.push((option.index(), (row, 1)));
        }
    }
    let old =
        system.columns.iter().enumerate().flat_map(|(column, rows)| rows.iter().map(move |&it| (column, it)));
    system.columns = Lists::grouped(columns, old.chain(added.iter().copied()));
    Ok(())
}
