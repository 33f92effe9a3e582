//! A matrix by items.

use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// Looking for tables of colours reads at most so many times the entries of the matrix.
const TABLE_ENTRIES: usize = 4;

/// For each item, the usable options that have it, ascending, each with its entry.
pub(crate) type Columns = Lists<(OptionId, Entry)>;

impl Matrix {
    pub(crate) fn columns(&self, control: &mut Control) -> Result<Columns, Stopped> {
        let mut usable = Vec::with_capacity(self.option_count());
        for (option, entries) in self.usable_options() {
            control.handle(entries.len())?;
            usable.push(option);
        }
        let entries = usable.iter().flat_map(|&option| {
            self.option(option).iter().map(move |&entry| (entry.item().index(), (option, entry)))
        });
        let columns = Lists::grouped(self.item_count(), entries);
        control.handle(columns.values.len())?;
        Ok(columns)
    }

    /// The *scope* of an item that is covered once is the items to which all its options give a colour, ascending.
    /// Its options are then a table of the colours that those may have together. Other items have none, and nor do
    /// the later tables once all together would be several times the size of the matrix.
    pub(crate) fn scopes(&self, columns: &Columns, control: &mut Control) -> Result<Lists<u32>, Stopped> {
        let mut scopes = Lists::default();
        let mut scope = Vec::new();
        let mut coloured_by = vec![None; self.item_count()];
        let mut room = TABLE_ENTRIES * self.entry_count();
        for (kind, column) in self.kinds().iter().zip(columns.iter()) {
            let coloured = |option| self.option(option).iter().filter(|entry| entry.colour().is_some());
            if let (&Kind::ONCE, Some(&(first, _))) = (kind, column.first().filter(|_| room > 0)) {
                scope.extend(coloured(first).map(|entry| entry.item().0));
                scope.sort_unstable();
            }
            for &(option, _) in column {
                if room == 0 || scope.is_empty() {
                    scope.clear();
                    break;
                }
                room = room.saturating_sub(self.option(option).len());
                control.handle(self.option(option).len())?;
                coloured(option).for_each(|entry| coloured_by[entry.item().index()] = Some(option));
                scope.retain(|&item| coloured_by[item as usize] == Some(option));
            }
            scopes.push(scope.drain(..));
        }
        Ok(scopes)
    }
}

/// The colour that a usable option gives an item.
pub(crate) fn colour_in(columns: &Columns, item: ItemId, option: OptionId) -> Option<u32> {
    let column = &columns[item.index()];
    column[column.binary_search_by_key(&option, |&(other, _)| other).ok()?].1.colour()
}
