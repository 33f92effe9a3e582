//! A problem as tables of colours, and the order in which to decide those.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engines::columns::{Columns, colour_in};
use crate::model::{Entry, ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// The most branches of a level, which are the bits of a word.
const MOST_BRANCHES: usize = 64;

pub(crate) struct TrieLayout {
    pub(super) tables: Vec<Table>,
    pub(super) levels: Vec<Level>,
    /// The places that each level moves on from. A table has a place for each column, and one for its end.
    pub(super) places: Lists<u32>,
    pub(super) place_count: usize,
    /// By option: its table, and its entries on the items that are neither that nor coloured.
    pub(super) table_of: Vec<Option<u32>>,
    pub(super) extras: Lists<Entry>,
    /// By item, its bounds. Tables and coloured items are taken to need nothing.
    pub(super) bounds: Vec<(u32, u32)>,
}

/// The options of an item that is covered once.
#[derive(Default)]
pub(super) struct Table {
    /// Its options, in the order of their rows.
    pub rows: Vec<Row>,
    pub first_place: usize,
    pub columns: usize,
}

pub(super) struct Row {
    /// The branch that it lies on, at each level of its table.
    pub branches: Vec<u8>,
    pub option: OptionId,
}

/// A level of the search. It decides one colour, or else picks one of a table's options that agree on all colours.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// One table that it bears on, and its column there.
    pub table: usize,
    pub column: usize,
    pub is_pick: bool,
}

impl TrieLayout {
    /// `None` unless the tables share the options out, and each option colours just its table's scope.
    pub(crate) fn new(matrix: &Matrix, control: &mut Control) -> Result<Option<Self>, Stopped> {
        let columns = matrix.columns(control)?;
        let all_scopes = matrix.scopes(&columns, control)?;
        let mut table_of = vec![None; matrix.option_count()];
        let mut items = Vec::new();
        let mut scopes = Lists::default();
        for (item, (scope, column)) in all_scopes.iter().zip(columns.iter()).enumerate() {
            if !scope.is_empty() && column.iter().all(|(option, _)| table_of[option.index()].is_none()) {
                column.iter().for_each(|(option, _)| table_of[option.index()] = Some(items.len() as u32));
                items.push(item);
                scopes.push(scope.iter().copied());
            }
        }
        let tables_of = scopes.transposed(matrix.item_count());
        let mut bounds: Vec<_> = matrix.kinds().iter().map(|kind| kind.bounds()).collect();
        items.iter().for_each(|&item| bounds[item].0 = 0);

        let mut extras = Lists::default();
        for (option, entries) in matrix.options() {
            control.handle(entries.len())?;
            let Some(table) = table_of[option.index()].map(|table| table as usize) else {
                if matrix.is_usable(option) {
                    return Ok(None);
                }
                extras.push([]);
                continue;
            };
            let is_extra =
                |entry: &&Entry| entry.colour().is_none() && tables_of[entry.item().index()].is_empty();
            extras.push(
                entries.iter().filter(is_extra).filter(|it| it.item().index() != items[table]).copied(),
            );
            if entries.len() != 1 + scopes[table].len() + extras[option.index()].len() {
                return Ok(None);
            }
        }

        let mut layout = Self {
            tables: Vec::new(),
            levels: Vec::new(),
            places: Lists::default(),
            place_count: 0,
            table_of,
            extras,
            bounds,
        };
        for (&item, scope) in items.iter().zip(scopes.iter()) {
            let rows =
                columns[item].iter().map(|&(option, _)| Row { branches: Vec::new(), option }).collect();
            layout.tables.push(Table { rows, first_place: layout.place_count, columns: 0 });
            layout.place_count += scope.len() + 2;
        }
        for item in order(&scopes, &tables_of) {
            control.handle(columns[item].len())?;
            let tables = tables_of[item].iter().map(|&table| table as usize);
            if !layout.add_colours(&columns, ItemId::new(item), tables.clone()) {
                return Ok(None);
            }
            for table in tables {
                if layout.tables[table].columns == scopes[table].len() && !layout.close(table) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(layout))
    }

    /// Adds the level of a coloured item, unless it has too many colours.
    fn add_colours(
        &mut self,
        columns: &Columns,
        item: ItemId,
        tables: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        let mut colours: Vec<_> = columns[item.index()].iter().map(|(_, entry)| entry.colour()).collect();
        colours.sort_unstable();
        colours.dedup();
        for table in tables.clone() {
            for row in &mut self.tables[table].rows {
                let colour = colour_in(columns, item, row.option);
                row.branches.push(colours.partition_point(|&other| other < colour) as u8);
            }
        }
        self.add_level(tables, false);
        colours.len() <= MOST_BRANCHES
    }

    /// Sorts a table whose colours are all decided, and adds a pick if that is needed. Says whether it could.
    fn close(&mut self, table: usize) -> bool {
        let rows = &mut self.tables[table].rows;
        rows.sort_by(|a, b| a.branches.cmp(&b.branches));
        let most_alike = rows.chunk_by(|a, b| a.branches == b.branches).map(<[_]>::len).max().unwrap_or(0);
        if most_alike > 1 || rows.iter().any(|row| !self.extras[row.option.index()].is_empty()) {
            for alike in rows.chunk_by_mut(|a, b| a.branches == b.branches) {
                alike.iter_mut().enumerate().for_each(|(branch, row)| row.branches.push(branch as u8));
            }
            self.add_level([table].into_iter(), true);
        }
        most_alike <= MOST_BRANCHES
    }

    fn add_level(&mut self, tables: impl Iterator<Item = usize> + Clone, is_pick: bool) {
        let table = tables.clone().next().expect("a level has a table");
        self.levels.push(Level { table, column: self.tables[table].columns, is_pick });
        self.places.push(tables.map(|table| {
            let table = &mut self.tables[table];
            table.columns += 1;
            (table.first_place + table.columns - 1) as u32
        }));
    }
}

/// The coloured items. Next is always the one whose tables have most colours decided, since fewest will fit it.
fn order(scopes: &Lists<u32>, tables_of: &Lists<u32>) -> Vec<usize> {
    let coloured = (0..tables_of.len()).filter(|&item| !tables_of[item].is_empty());
    let mut queue: BinaryHeap<_> = coloured.map(|item| (0, Reverse(item))).collect();
    let mut scores = vec![Some(0_u32); tables_of.len()];
    let mut order = Vec::new();
    while let Some((_, Reverse(item))) = queue.pop() {
        if scores[item].take().is_none() {
            continue;
        }
        order.push(item);
        // A table's first few colours say enough, and more would cost the square of its width.
        let neighbours =
            tables_of[item].iter().flat_map(|&table| scopes[table as usize].iter().take(MOST_BRANCHES));
        for &other in neighbours {
            if let Some(score) = &mut scores[other as usize] {
                *score += 1;
                queue.push((*score, Reverse(other as usize)));
            }
        }
    }
    order
}
