//! One round of a walk.
//!
//! The expanders make the children of some states, and then the shards take their buffers. Threads share out first the one and
//! then the other, so nothing is locked.

use super::Walk;
use crate::engines::sweep::buffers::{Buffer, Delivery};
use crate::engines::sweep::error::{Result, SweepError};
use crate::engines::sweep::expander::{Expander, LevelView};
use crate::run::{Executor, Job, TUNING};

impl Walk {
    /// Expands some of the rows that are left, in about so much time at most.
    pub(super) fn round(&mut self, rows_left: usize, time: u64, executor: &mut dyn Executor) -> Result<()> {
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
        let level = LevelView { layout, window, tables: current, keeps_moves: self.edge_log.is_some() };
        share_out(executor, threads, expanders, |_, expander| {
            expander.run(level);
            Ok(())
        })?;
        let expanders = &*expanders;
        let delivery = Delivery { layout, memory, is_slow: self.slowness > 1.0 };
        match &mut self.edge_log {
            Some(edge_log) => expanders.iter().try_for_each(|it| {
                it.buffers[0].deliver_edges(&current[0], &mut self.shards[0], edge_log, delivery)
            })?,
            None => share_out(executor, threads, &mut self.shards, |at, shard| {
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
fn share_out<T: Send>(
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
    let mut shares = parts.chunks_mut(each).zip(&mut outcomes).zip((0..).step_by(each));
    let ((own, own_outcome), _) = shares.next().expect("a round has a part");
    let jobs = shares
        .map(|((parts, outcome), first)| Box::new(move || *outcome = run(first, parts)) as Job)
        .collect();
    // The executor keeps the reason why its threads could not start.
    executor.beside(jobs, &mut || *own_outcome = run(0, own)).map_err(|_| SweepError::Stopped)?;
    outcomes.into_iter().collect()
}
