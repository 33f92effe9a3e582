//! One thread's share of a run.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use pavane_dlx::Engine;
use pavane_dlx::sweep::{Scratch, SweepError};
use pavane_dlx::walk::{Event, Subtree, Walker};

use super::Run;
use super::ledger::Settlement;
use crate::Error;
use crate::plan::{Job, SweepTerm, Task};
use pavane_dlx::tuning::TUNING;

/// A worker settles at least this often, unless that would take more than a small share of its time.
const SETTLE_EVERY: Duration = Duration::from_millis(40);
const SETTLE_SHARE: u32 = 200;

pub(super) struct Worker<'a, 'w> {
    run: &'a Run<'a, 'w>,
    index: usize,
    /// The walker of the term last searched.
    walker: Option<(usize, Walker)>,
    scratch: Scratch,
}

impl<'a, 'w> Worker<'a, 'w> {
    pub(super) fn new(run: &'a Run<'a, 'w>, index: usize) -> Self {
        Self { run, index, walker: None, scratch: Scratch::default() }
    }

    pub(super) fn work(mut self) {
        while let Some(Task { term, job }) = self.run.ledger.take(self.index) {
            let outcome = match (job, &self.run.plan.terms[term].sweep) {
                (Job::Search { subtree, weight }, None) => self.search(term, &subtree, weight),
                (Job::Passes(passes), Some(sweep)) => self.sweep(term, sweep, passes),
                _ => Err(Error::Inconsistent),
            };
            if let Err(error) = outcome {
                self.run.ledger.halt(Some(error));
            }
        }
    }

    fn search(&mut self, term: usize, subtree: &Subtree, weight: u64) -> Result<(), Error> {
        let run = self.run;
        let (_, walker) = match &mut self.walker {
            Some(known) if known.0 == term => known,
            other => other.insert((term, run.walker(term)?)),
        };
        walker.start(subtree)?;
        let task = |subtree| Task { term, job: Job::Search { subtree, weight } };
        let (mut settled, mut settle_at) = (walker.tally(), Instant::now() + SETTLE_EVERY);
        loop {
            let before = walker.tally().nodes;
            let finished =
                run.allowance().is_some_and(|nodes| Self::slice(run, walker, nodes) == Event::Finished);
            run.ledger.nodes.fetch_add(walker.tally().nodes - before, Relaxed);

            let last = finished || run.ledger.is_halted();
            let given = (!last && run.ledger.is_hungry()).then(|| walker.split()).flatten();
            let now = Instant::now();
            if last || given.is_some() || now >= settle_at {
                let tally = walker.tally();
                let settlement = Settlement {
                    term,
                    sum: BigUint::from(tally.solutions - settled.solutions) * weight,
                    nodes: tally.nodes - settled.nodes,
                    work: (tally.work - settled.work) as f64,
                    engine: if run.plan.terms[term].in_total { walker.engine_used() } else { Engine::Auto },
                    kept: walker.remaining().into_iter().map(task).collect(),
                    given: given.map(task),
                };
                run.ledger.settle(self.index, settlement);
                (settled, settle_at) = (tally, now + SETTLE_EVERY.max(now.elapsed() * SETTLE_SHARE));
            }
            if last {
                return Ok(());
            }
            run.attend();
        }
    }

    fn slice(run: &Run, walker: &mut Walker, nodes: u64) -> Event {
        // Idle threads wait for the end of a slice, so slices are short while there are any.
        let work = if run.ledger.is_hungry() { TUNING.check_work / 8 } else { TUNING.check_work };
        let Some(visitor) = run.visitor else { return walker.count(work, nodes) };
        let last_work = walker.tally().work + work;
        loop {
            match walker.find(last_work.saturating_sub(walker.tally().work), nodes) {
                Event::Solution if visitor(walker.solution()) == ControlFlow::Break(()) => {
                    run.ledger.halt(None)
                }
                Event::Solution => {}
                event => return event,
            }
            if run.allowance().is_none() {
                return Event::Paused;
            }
        }
    }

    fn sweep(&mut self, term: usize, sweep: &SweepTerm, passes: Range<u64>) -> Result<(), Error> {
        let run = self.run;
        let work = sweep.pass_work * (passes.end - passes.start) as f64;
        let mut go_on = |_| {
            run.attend();
            run.allowance().is_some()
        };
        if !go_on(0.0) {
            return Ok(());
        }
        let built = sweep.built.get().ok_or(Error::Inconsistent)?;
        let sum = match built.run(
            passes,
            run.settings.simd,
            &mut self.scratch,
            &mut pavane_dlx::control::Budget::default().control().with_hook(&mut go_on),
        ) {
            Err(SweepError::Stopped) => return Ok(()),
            outcome => outcome.map_err(Error::Sweep)?,
        };
        let nodes = self.scratch.take_nodes();
        run.ledger.nodes.fetch_add(nodes, Relaxed);
        run.ledger.settle(self.index, Settlement { term, sum, nodes, work, ..Settlement::default() });
        Ok(())
    }
}

impl Drop for Worker<'_, '_> {
    /// The others would wait for ever for the tasks of a worker whose callback has panicked.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.run.ledger.halt(Some(Error::Inconsistent));
        }
    }
}
