//! The walk over the states, a level at a time, in [rounds](round) that threads share.
//!
//! # Invariants
//!
//! - Every state that is found and not yet expanded is in a table of `current`, from row `done` on, or in a table of `shards`.
//! - A state's hash decides its shard, so equal states of a level meet in one table and are merged.
//! - A walk that keeps its edges has one shard. States are then named in order, so the graph is the same for any number of threads.

mod forecast;
mod frontier;
mod round;

use num_bigint::BigUint;

use super::buffers::Shard;
use super::edge_log::{EdgeLog, Labels};
use super::error::{Result, SweepError};
use super::expander::Expander;
use super::growth::{Growth, slowness};
use super::layout::SweepLayout;
use super::memory::Memory;
use super::table::{Table, shard_of};
use super::window::Window;
use crate::run::{Budget, CHECK_WORK, Control, Executor, TUNING};

/// Each expander has buffers for each shard, so there are at most so many.
const MOST_SHARDS: usize = 64;
/// The share that is built is worked out this often.
const SHARE_WORK: u64 = 20_000_000;

/// A walk that can be taken up again between any two rounds.
pub(super) struct Walk {
    pub layout: SweepLayout,
    pub memory: Memory,
    /// The edges, if they are kept. A state's number is then its name in the log, and otherwise
    /// the number of ways to reach it.
    pub edge_log: Option<EdgeLog>,
    window: Window,
    growth: Growth,
    /// By shard, the table of the level in hand, and how many of its rows are done.
    current: Vec<Table>,
    done: Vec<usize>,
    /// The later levels, of which the first is level `next`.
    shards: Vec<Shard>,
    next: usize,
    expanders: Vec<Expander>,
    /// The most threads that it may use.
    width: usize,
    /// See [`slowness`], and what a state is expected to cost. Both are those of the level in hand.
    slowness: f64,
    state_work: usize,
    /// The share of the states that are expanded, and the time at which it is next worked out.
    share: f64,
    next_share: u64,
    /// The error that broke a round off, after which the walk cannot go on.
    failure: Option<SweepError>,
    /// The states expanded, and the edges that came of them.
    pub states: u64,
    pub edges: u64,
    /// All the time, and the work that the states would have taken had they all been in the cache.
    pub time: u64,
    pub work_on_states: u64,
}

impl Walk {
    pub fn new(layout: SweepLayout, edge_log: Option<EdgeLog>, memory: Memory) -> Result<Self> {
        let time = TUNING.layout_entry_work * layout.covers.values.len() as u64
            + TUNING.layout_level_work * layout.cells.len() as u64;

        let mut walk = Self {
            layout,
            memory,
            edge_log,
            window: Window::default(),
            growth: Growth::default(),
            current: Vec::new(),
            done: Vec::new(),
            shards: vec![Shard::default()],
            next: 0,
            expanders: Vec::new(),
            width: 1,
            slowness: 1.0,
            state_work: 1,
            share: 0.0,
            next_share: SHARE_WORK,
            failure: None,
            states: 0,
            edges: 0,
            time,
            work_on_states: 0,
        };
        walk.add(0, &vec![0; walk.layout.words], &[1])?;
        Ok(walk)
    }

    fn add(&mut self, level: usize, state: &[u64], number: &[u64]) -> Result<()> {
        let table = level - self.next;
        let shard = shard_of(state, self.shards.len());
        let Shard { tables, found } = &mut self.shards[shard];
        tables.resize_with(tables.len().max(table + 1), Table::default);
        *found += u64::from(tables[table].add(state, number, &self.memory)?);
        Ok(())
    }

    /// The states that are found and not yet expanded.
    fn waiting(&self) -> u64 {
        self.shards.iter().map(|shard| shard.found).sum::<u64>() - self.states
    }

    fn rows_left(&self) -> usize {
        self.current.iter().zip(&self.done).map(|(table, done)| table.len() - done).sum()
    }

    fn is_done(&self) -> bool {
        self.rows_left() == 0 && (self.waiting() == 0 || self.next == self.layout.cells.len())
    }

    /// The number of the last state, in which everything is covered, or 0 if it is out of reach.
    pub fn last_number(&self) -> BigUint {
        let last = self.shards.iter().filter_map(|shard| shard.tables.front()).find(|table| table.len() > 0);
        let limbs = last.map_or(&[][..], |table| table.row(0, self.layout.words).1);
        BigUint::from_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>())
    }

    /// Goes on to the end, or until the time spent in all reaches `budget`.
    pub fn advance(&mut self, budget: u64, executor: &mut dyn Executor, control: &mut Control) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        self.width = executor.width().min(MOST_SHARDS);
        while !self.is_done() {
            if self.time >= budget {
                return Err(SweepError::OverBudget);
            }
            if self.time >= self.next_share {
                self.share = 1.0 / (1.0 + self.predict().size);
                self.next_share = self.time + SHARE_WORK;
            }
            control.share = self.share;
            control.check()?;
            let until = budget.min(self.time + CHECK_WORK);
            // A round left half done cannot be taken up again.
            self.failure = self.stretch(until, budget, executor).err();
            self.failure.clone().map_or(Ok(()), Err)?;
        }
        self.drop_level();
        Ok(())
    }

    /// Goes on until the time is `until`. A round may overrun that, but is sized to end by `budget`.
    fn stretch(&mut self, until: u64, budget: u64, executor: &mut dyn Executor) -> Result<()> {
        while self.time < until && !self.is_done() {
            match self.rows_left() {
                0 => self.enter_level()?,
                rows => self.round(rows, budget - self.time, executor)?,
            }
        }
        Ok(())
    }

    /// Frees the tables of the level in hand.
    fn drop_level(&mut self) {
        self.current.drain(..).for_each(|table| table.free(&self.memory));
        self.done.clear();
    }

    fn enter_level(&mut self) -> Result<()> {
        self.drop_level();
        let rows: usize = self.shards.iter().filter_map(|shard| shard.tables.front()).map(Table::len).sum();
        if self.shards.len() == 1
            && self.threads_for(rows * self.state_work) > 1
            && let Some(frontier) = self.frontier()
        {
            // The frontier is still small, so this is soon over.
            self.replace_tables(&frontier, self.width, &mut Budget::default().control())?;
        }
        self.current.extend(self.shards.iter_mut().map(|shard| shard.tables.pop_front().unwrap_or_default()));
        self.current.iter_mut().for_each(|table| table.seal(&self.memory));
        self.done.resize(self.current.len(), 0);
        self.window.enter(&self.layout, self.next);
        self.growth.enter(&self.layout, self.next, self.waiting());
        self.slowness = slowness(self.waiting() as f64);
        self.next += 1;
        if rows > 0 {
            self.time += self.window.prepare(&self.layout, rows, self.waiting(), &self.memory)? as u64;
            // A level may have far more moves than the last.
            self.state_work = self.state_work.max(self.window.masks.len() * TUNING.look_block_work);
        }
        // Like states lead to like states, which the lanes then find in cache.
        let has_lanes =
            self.edge_log.as_ref().is_some_and(|edge_log| matches!(edge_log.labels, Labels::Pieces));
        if has_lanes && rows > TUNING.sorted_level {
            let likeness = self.window.likeness(&self.layout);
            self.current[0].sort(self.layout.words, likeness, &self.memory)?;
            self.time += TUNING.sort_work * rows as u64;
        }
        Ok(())
    }
}
