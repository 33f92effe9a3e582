//! Counts on their way to the tables of later levels.
//!
//! Adding to a large table misses the cache twice, in its index and in its row. So additions wait here, and the
//! memory of a whole batch is asked for before any of it is needed.

use std::collections::VecDeque;
use std::hint::black_box;

use super::error::Result;
use super::memory::Memory;
use super::table::Table;
use crate::tuning::TUNING;

#[derive(Default)]
pub(super) struct Mail {
    /// Which of the later tables each goes to, and the row of the level in hand whose number it adds.
    addresses: Vec<(usize, usize)>,
    /// Their states, end to end.
    states: Vec<u64>,
}

impl Mail {
    #[inline(always)]
    pub fn post(&mut self, table: usize, state: &[u64], from_row: usize) {
        self.addresses.push((table, from_row));
        self.states.extend_from_slice(state);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.addresses.len() >= TUNING.mail_batch
    }

    /// Makes the additions in order, and returns how many states were new.
    #[inline(always)]
    pub fn deliver(
        &mut self,
        words: usize,
        from: &Table,
        to: &mut VecDeque<Table>,
        memory: &mut Memory,
    ) -> Result<u64> {
        let letters = || self.addresses.iter().zip(self.states.chunks_exact(words));
        // The loops that read are kept bare, so that the processor has many misses under way at once.
        let slots: Vec<_> = letters().map(|(&(table, _), state)| to[table].first_slot(state)).collect();
        black_box(slots.iter().fold(0, |all, &&slot| all ^ slot));
        let rows = self.addresses.iter().zip(slots).map(|(&(table, _), &slot)| to[table].row_in(slot, words));
        black_box(black_box(rows.collect::<Vec<_>>()).iter().fold(0, |all, &&word| all ^ word));
        let mut new = 0;
        for (&(table, row), state) in letters() {
            new += u64::from(to[table].add(state, from.row(row, words).1, memory)?);
        }
        self.addresses.clear();
        self.states.clear();
        Ok(new)
    }
}
