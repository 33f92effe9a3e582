//! The walk over the states, a level at a time.
//!
//! It goes in *rounds*. In each, the expanders make the children of some states, and then the shards take their
//! buffers. Threads share out first the one and then the other, so nothing is locked. Edges are named in order, in one
//! shard, so the graph is the same for any number of threads.

use num_bigint::BigUint;

use super::buffers::{Buffer, Delivery, Shard};
use super::error::{Result, SweepError};
use super::expander::{Expander, Level};
use super::frontier::meaning;
use super::growth::{Growth, Prediction, slowness};
use super::layout::Layout;
use super::memory::Memory;
use super::table::{Table, shard_of};
use super::trail::{Labels, Trail};
use super::window::Window;
use crate::model::{Frontier, Sheet};
use crate::run::{CHECK_WORK, Control, Executor, Job, TUNING};

/// Each expander has buffers for each shard, so there are at most so many.
const MOST_SHARDS: usize = 64;
/// The share that is built is worked out this often.
const SHARE_WORK: u64 = 20_000_000;

/// A walk that can be taken up again between any two rounds.
pub(super) struct Walk {
    pub layout: Layout,
    pub memory: Memory,
    /// The edges, if they are kept. A state's number is then its name in the trail, and otherwise
    /// the number of ways to reach it.
    pub trail: Option<Trail>,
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
    failure: Option<SweepError>,
    pub states: u64,
    pub edges: u64,
    /// All the time, and the work that the states would have taken had they all been in the cache.
    pub time: u64,
    pub work_on_states: u64,
}

impl Walk {
    pub fn new(layout: Layout, trail: Option<Trail>, memory: Memory) -> Result<Self> {
        let time = TUNING.layout_entry_work * layout.covers.values.len() as u64
            + TUNING.layout_level_work * layout.cells.len() as u64;
        let (window, growth, current, done, expanders, failure) = Default::default();
        let mut walk = Self {
            layout,
            memory,
            trail,
            window,
            growth,
            current,
            done,
            shards: vec![Shard::default()],
            next: 0,
            expanders,
            width: 1,
            slowness: 1.0,
            state_work: 1,
            share: 0.0,
            next_share: SHARE_WORK,
            failure,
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

    pub fn is_done(&self) -> bool {
        self.rows_left() == 0 && (self.waiting() == 0 || self.next == self.layout.cells.len())
    }

    /// The number of the last state, in which everything is covered, or 0 if it is out of reach.
    pub fn last_number(&self) -> BigUint {
        let last = self.shards.iter().filter_map(|shard| shard.tables.front()).find(|table| table.len() > 0);
        let limbs = last.map_or(&[][..], |table| table.row(0, self.layout.words).1);
        BigUint::from_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>())
    }

    /// What is still to come.
    pub fn predict(&self) -> Prediction {
        if self.is_done() {
            return Prediction { size: 0.0, work: 0.0, peak: 1.0 };
        }
        let done: usize = self.done.iter().sum();
        self.growth.predict(&self.layout, done as f64 / (done + self.rows_left()).max(1) as f64)
    }

    /// How many times faster threads make a level whose frontier is so many times the present one.
    pub fn speedup(&self, growth: f64) -> f64 {
        let level_work = growth
            * self.current.iter().map(Table::len).sum::<usize>().max(1) as f64
            * self.state_work as f64;
        self.speedup_of(self.threads_for(level_work as usize))
    }

    fn threads_for(&self, work: usize) -> usize {
        (work / TUNING.least_round_share).clamp(1, self.width)
    }

    fn speedup_of(&self, threads: usize) -> f64 {
        let serial = if self.trail.is_some() { TUNING.naming_share } else { 0.0 };
        1.0 / (serial + (1.0 - serial) / threads as f64)
    }

    /// About what the tables hold now: each state's words and number, and its room in an index.
    pub fn frontier_bytes(&self) -> f64 {
        self.waiting() as f64 * (size_of::<u64>() * (self.layout.words + 2)) as f64
    }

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
        self.trail.is_none().then(|| Frontier { layout: meaning(&self.layout), sheets: sheets.collect() })
    }

    /// Has a walk that is not begun go on from a frontier, if that fits it.
    pub fn restore(&mut self, frontier: &Frontier, width: usize, control: &mut Control) -> Result<()> {
        if self.trail.is_some() || !frontier.fits(&self.layout) {
            return Ok(());
        }
        self.next = frontier.sheets.iter().map(|sheet| sheet.level).min().unwrap_or(0);
        (0..self.next).for_each(|level| self.window.enter(&self.layout, level));
        self.replace_tables(frontier, width.min(MOST_SHARDS), control)
    }

    /// Between two levels, replaces the later tables with a frontier in so many shards.
    fn replace_tables(&mut self, frontier: &Frontier, shards: usize, control: &mut Control) -> Result<()> {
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
            self.replace_tables(&frontier, self.width, &mut crate::run::Budget::default().control())?;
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
        let has_lanes = self.trail.as_ref().is_some_and(|trail| matches!(trail.labels, Labels::Pieces));
        if has_lanes && rows > TUNING.sorted_level {
            let likeness = self.window.likeness(&self.layout);
            self.current[0].sort(self.layout.words, likeness, &self.memory)?;
            self.time += TUNING.sort_work * rows as u64;
        }
        Ok(())
    }

    /// Expands some of the rows that are left, in about so much time at most.
    fn round(&mut self, rows_left: usize, time: u64, executor: &mut dyn Executor) -> Result<()> {
        let threads = self.threads_for(rows_left * self.state_work);
        let longest = if threads > 1 { TUNING.shared_round } else { TUNING.lone_round };
        let rows = (longest.min(time) as usize * threads / self.state_work).max(1);
        let shards = self.shards.len();
        let parts = threads.max(self.shards.len());
        let each =
            if rows < rows_left || shards == 1 { rows.min(rows_left).div_ceil(parts) } else { rows_left };
        self.expanders.resize_with(self.expanders.len().max(parts), Expander::default);
        let expanders = &mut self.expanders[..parts];
        for (expander, table) in expanders.iter_mut().zip((0..shards).cycle()) {
            let end = self.current[table].len().min(self.done[table] + each);
            expander.table = table;
            expander.rows = std::mem::replace(&mut self.done[table], end)..end;
            expander.buffers.resize_with(shards, Buffer::default);
        }

        let layout = &self.layout;
        let window = &self.window;
        let current = &self.current;
        let memory = &self.memory;
        let level = Level { layout, window, tables: current, keeps_moves: self.trail.is_some() };
        share(executor, threads, expanders, |_, expander| {
            expander.run(level);
            Ok(())
        })?;
        let expanders = &*expanders;
        let delivery = Delivery { layout, memory, is_slow: self.slowness > 1.0 };
        match &mut self.trail {
            Some(trail) => expanders.iter().try_for_each(|it| {
                it.buffers[0].deliver_edges(&current[0], &mut self.shards[0], trail, delivery)
            })?,
            None => share(executor, threads, &mut self.shards, |at, shard| {
                expanders
                    .iter()
                    .try_for_each(|it| it.buffers[at].deliver_counts(&current[it.table], shard, delivery))
            })?,
        }

        let sum = |value: fn(&Expander) -> usize| expanders.iter().map(value).sum::<usize>();
        let rows = sum(|it| it.rows.len());
        let work = sum(|it| it.work);
        self.states += rows as u64;
        self.edges += sum(Expander::edges) as u64;
        if self.window.blocks > 0 {
            self.window.yields.looks += sum(|it| it.looks);
            self.window.yields.dropped += sum(|it| it.looks - it.edges());
        }
        self.state_work = work.div_ceil(rows);
        self.time += (work as f64 * self.slowness / self.speedup_of(threads)) as u64;
        self.work_on_states += work as u64;
        Ok(())
    }
}

/// Does something to each of some parts, which so many threads share out.
fn share<T: Send>(
    executor: &mut dyn Executor,
    threads: usize,
    parts: &mut [T],
    work: impl Fn(usize, &mut T) -> Result<()> + Sync,
) -> Result<()> {
    let run = |first: usize, parts: &mut [T]| (first..).zip(parts).try_for_each(|(at, part)| work(at, part));
    if threads == 1 {
        return run(0, parts);
    }
    let each = parts.len().div_ceil(threads);
    let run = &run;
    let mut outcomes = vec![Ok(()); threads];
    let mut seats = parts.chunks_mut(each).zip(&mut outcomes).zip((0..).step_by(each));
    let ((own, own_outcome), _) = seats.next().expect("a round has a part");
    let jobs = seats
        .map(|((parts, outcome), first)| Box::new(move || *outcome = run(first, parts)) as Job)
        .collect();
    // The executor keeps the reason why its threads could not start.
    executor.beside(jobs, &mut || *own_outcome = run(0, own)).map_err(|_| SweepError::Stopped)?;
    outcomes.into_iter().collect()
}
