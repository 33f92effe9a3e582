//! Children on their way to the tables of later levels.
//!
//! They wait here so that threads can make them side by side. It also hides that a large table misses the cache
//! twice, in its index and in its row: the memory of a whole batch is asked for before any of it is needed.

use std::collections::VecDeque;
use std::hint::black_box;

use super::edge_log::EdgeLog;
use super::error::Result;
use super::layout::SweepLayout;
use super::memory::Memory;
use super::table::Table;
use crate::util::Lists;

/// The memory of so many children is asked for together. It sizes an array, so it is not in the tuning table.
const PREFETCH_BATCH: usize = 128;

/// Which of the later tables a child goes to, and the row of its parent.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub table: u32,
    pub parent: u32,
}

/// The children that one expander has made for one shard, in the order of their parents.
#[derive(Default)]
pub(super) struct Buffer {
    addresses: Vec<Address>,
    /// Their states, end to end.
    states: Vec<u64>,
    /// Where edges are kept, the moves that lead to each.
    pub moves: Lists<u32>,
    /// How many later tables they need.
    tables: usize,
}

/// The states of the later levels that have some hashes.
#[derive(Default)]
pub(super) struct Shard {
    /// By level, from the next.
    pub tables: VecDeque<Table>,
    /// How many it has ever had.
    pub found: u64,
}

/// What all deliveries of one round share.
#[derive(Clone, Copy)]
pub(super) struct Delivery<'a> {
    pub layout: &'a SweepLayout,
    pub memory: &'a Memory,
    /// Whether the tables have outgrown the cache.
    pub is_slow: bool,
}

impl Buffer {
    pub fn len(&self) -> usize {
        self.addresses.len()
    }

    pub fn clear(&mut self) {
        self.addresses.clear();
        self.states.clear();
        self.moves.clear();
        self.tables = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, address: Address, state: &[u64]) {
        self.addresses.push(address);
        self.states.extend_from_slice(state);
        self.tables = self.tables.max(address.table as usize + 1);
    }

    /// Adds the number of each child's parent to its own.
    pub fn deliver_counts(&self, from: &Table, to: &mut Shard, delivery: Delivery) -> Result<()> {
        self.deliver(
            to,
            delivery,
            #[inline(always)]
            |table, state, parent| table.add(state, from.row(parent, state.len()).1, delivery.memory),
        )
    }

    /// Names each child, and keeps the edge to it.
    pub fn deliver_edges(
        &self,
        from: &Table,
        to: &mut Shard,
        edge_log: &mut EdgeLog,
        delivery: Delivery,
    ) -> Result<()> {
        let mut child = 0;
        self.deliver(
            to,
            delivery,
            #[inline(always)]
            |table, state, parent| {
                let name = table.number(state, delivery.memory)?;
                let is_new = *name == 0;
                edge_log.add_edge(name, delivery.layout, &self.moves[child], delivery.memory)?;
                child += 1;
                if self.addresses.get(child).is_none_or(|next| next.parent as usize != parent) {
                    edge_log.end_state(from.row(parent, state.len()).1[0] as u32, delivery.memory)?;
                }
                Ok(is_new)
            },
        )
    }

    /// `enter` puts a child in its table, and says whether it is new.
    #[inline(always)]
    fn deliver(
        &self,
        to: &mut Shard,
        delivery: Delivery,
        enter: impl FnMut(&mut Table, &[u64], usize) -> Result<bool>,
    ) -> Result<()> {
        to.tables.resize_with(to.tables.len().max(self.tables), Table::default);
        let tables = to.tables.make_contiguous();
        // Narrow states get code of their own.
        to.found += match delivery.layout.words {
            1 => self.enter_all(1, tables, delivery.is_slow, enter),
            2 => self.enter_all(2, tables, delivery.is_slow, enter),
            words => self.enter_all(words, tables, delivery.is_slow, enter),
        }?;
        Ok(())
    }

    #[inline(always)]
    fn enter_all(
        &self,
        words: usize,
        tables: &mut [Table],
        is_slow: bool,
        mut enter: impl FnMut(&mut Table, &[u64], usize) -> Result<bool>,
    ) -> Result<u64> {
        let mut new = 0;
        for (addresses, states) in
            self.addresses.chunks(PREFETCH_BATCH).zip(self.states.chunks(PREFETCH_BATCH * words))
        {
            let children = || addresses.iter().zip(states.chunks_exact(words));
            if is_slow {
                // The loops are kept bare, so that the processor has many misses under way at once.
                let mut slots = [0; PREFETCH_BATCH];
                children()
                    .zip(&mut slots)
                    .for_each(|((to, state), slot)| *slot = tables[to.table as usize].first_slot(state));
                let rows = addresses
                    .iter()
                    .zip(slots)
                    .map(|(to, slot)| tables[to.table as usize].row_in(slot, words));
                black_box(rows.fold(0, |all, word| all ^ word));
            }
            for (address, state) in children() {
                new += u64::from(enter(&mut tables[address.table as usize], state, address.parent as usize)?);
            }
        }
        Ok(new)
    }
}
