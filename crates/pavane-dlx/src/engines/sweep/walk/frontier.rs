//! Storing a walk as a [`Frontier`], and going on from one that means the same to this walk as to the one that stored it.

use super::{MOST_SHARDS, Walk};
use crate::engines::sweep::buffers::Shard;
use crate::engines::sweep::error::Result;
use crate::engines::sweep::layout::SweepLayout;
use crate::engines::sweep::slots::Change;
use crate::engines::sweep::table::hash;
use crate::model::{Frontier, Sheet};
use crate::run::Control;
use crate::util::has_bit;

impl Walk {
    /// A copy of all that it has yet to expand, if it carries counts.
    pub fn frontier(&self) -> Option<Frontier> {
        let current =
            self.current.iter().zip(&self.done).map(|(table, &done)| (self.window.level, table, done));
        let later = self
            .shards
            .iter()
            .flat_map(|shard| (self.next..).zip(&shard.tables).map(|(level, table)| (level, table, 0)));
        let sheets = current.chain(later).filter(|(_, table, done)| table.len() > *done).map(
            |(level, table, done)| {
                let (rows, limbs) = table.rows_from(done, self.layout.words);
                Sheet { level, limbs, rows: rows.to_vec() }
            },
        );
        self.edge_log
            .is_none()
            .then(|| Frontier { layout: fingerprint(&self.layout), sheets: sheets.collect() })
    }

    /// Has a walk that is not begun go on from a frontier, if that fits it.
    pub fn restore(&mut self, frontier: &Frontier, width: usize, control: &mut Control) -> Result<()> {
        if self.edge_log.is_some() || !frontier.fits(&self.layout) {
            return Ok(());
        }
        self.next = frontier.sheets.iter().map(|sheet| sheet.level).min().unwrap_or(0);
        (0..self.next).for_each(|level| self.window.enter(&self.layout, level));
        self.replace_tables(frontier, width.min(MOST_SHARDS), control)
    }

    /// Between two levels, replaces the later tables with a frontier in so many shards.
    pub(super) fn replace_tables(
        &mut self,
        frontier: &Frontier,
        shards: usize,
        control: &mut Control,
    ) -> Result<()> {
        self.shards.drain(..).flat_map(|shard| shard.tables).for_each(|table| table.free(&self.memory));
        self.shards.resize_with(shards, Shard::default);
        self.shards[0].found = self.states;
        for sheet in &frontier.sheets {
            for row in sheet.rows.chunks_exact(self.layout.words + sheet.limbs) {
                control.handle(row.len())?;
                let (state, number) = row.split_at(self.layout.words);
                self.add(sheet.level, state, number)?;
            }
        }
        Ok(())
    }
}

impl Frontier {
    fn fits(&self, layout: &SweepLayout) -> bool {
        let is_sound = |sheet: &Sheet| {
            let stride = layout.words.saturating_add(sheet.limbs);
            let is_at_level = |state: &[u64]| match layout.cells.get(sheet.level) {
                Some(cell) => !has_bit(state, cell.bit as usize),
                None => sheet.level == layout.cells.len(),
            };
            sheet.limbs > 0
                && sheet.rows.len().is_multiple_of(stride)
                && !sheet.rows.is_empty()
                && sheet.rows.chunks(stride).all(is_at_level)
        };
        self.layout == fingerprint(layout) && self.sheets.iter().all(is_sound)
    }
}

/// A hash of the words of a state, the bit of each level, and what each move does to the levels and the fields.
fn fingerprint(layout: &SweepLayout) -> u64 {
    let of_move = |at: usize| {
        let changes = layout.changes[at].iter().flat_map(|&(field, change)| {
            let (Change::Add { weight: amount, .. }
            | Change::Approach { weight: amount, .. }
            | Change::Paint(amount)) = change;
            [field.place, field.width, amount]
        });
        let option = layout.moves.values[at].option.map_or(0, |option| option.0 + 1);
        hash([option].into_iter().chain(layout.covers[at].iter().copied()).chain(changes).map(u64::from))
    };
    let bits = layout.cells.iter().map(|cell| cell.bit.into());
    hash([layout.words as u64].into_iter().chain(bits).chain((0..layout.covers.len()).map(of_move)))
}
