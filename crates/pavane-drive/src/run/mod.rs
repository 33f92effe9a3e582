//! Running a plan's tasks on many threads.
//!
//! Subtrees differ in size by orders of magnitude, so the work is split while it runs: whenever a worker
//! is idle, a busy one gives away half of its untried branches nearest the root.

mod gauge;
mod ledger;
mod watch;
mod worker;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use pavane_dlx::strategy::Settings;
use pavane_dlx::sweep;
use pavane_dlx::walk::Walker;
use pavane_dlx::{Limits, OptionId};

use crate::Error;
use crate::plan::{Plan, State};
use gauge::Gauge;
use ledger::Ledger;
pub(crate) use watch::Watch;
use worker::Worker;

pub(crate) type Visitor<'a> = &'a (dyn Fn(&[OptionId]) -> ControlFlow<()> + Sync);

/// What the workers share.
struct Run<'a, 'w> {
    plan: &'a Plan,
    settings: Settings,
    limits: Limits,
    visitor: Option<Visitor<'a>>,
    ledger: Ledger,
    /// Whichever worker finds a report due makes it, so that no thread is kept for that.
    reporter: Mutex<(&'a mut Watch<'w>, Gauge)>,
}

/// Runs the state's tasks in the current rayon pool. If that ends early, `state` says what remains.
pub(crate) fn run(
    plan: &Plan,
    state: &mut State,
    settings: Settings,
    watch: &mut Watch,
    visitor: Option<Visitor>,
) -> Result<(), Error> {
    let workers = build_sweeps(plan, state, settings, watch)?.min(settings.threads);
    let (limits, reporter) = (watch.limits.clone(), Mutex::new((watch, Gauge::new(state.work))));
    let run = Run { plan, settings, limits, visitor, ledger: Ledger::new(state.clone(), workers), reporter };
    if workers == 1 || state.tasks.is_empty() {
        Worker::new(&run, 0).work();
    } else {
        let run = &run;
        rayon::scope(|scope| {
            (0..workers).for_each(|index| scope.spawn(move |_| Worker::new(run, index).work()))
        });
    }
    *state = run.ledger.snapshot();
    match run.ledger.take_failure() {
        // The last task may end just as a limit is reached.
        Some(Error::Stopped(_)) if state.tasks.is_empty() && visitor.is_none() => Ok(()),
        Some(Error::Stopped(mut partial)) => {
            (partial.at_least, partial.nodes) = (plan.at_least(&state.sums), state.nodes);
            Err(Error::Stopped(partial))
        }
        failure => failure.map_or(Ok(()), Err),
    }
}

/// Builds the sweeps that have tasks and are not yet built. Returns how many workers the memory allows.
pub(crate) fn build_sweeps(
    plan: &Plan,
    state: &State,
    settings: Settings,
    watch: &mut Watch,
) -> Result<usize, Error> {
    let mut workers = usize::MAX;
    for term in state.tasks.iter().map(|task| &plan.terms[task.term]) {
        let Some(sweep) = &term.sweep else { continue };
        let built = match sweep.built.get() {
            Some(built) => built,
            None => {
                let builder = sweep::Builder::from_recipe(
                    &term.matrix,
                    &sweep.recipe,
                    settings.memory,
                    &mut pavane_dlx::control::Budget::default().control(),
                );
                let built = watch.sweeping(0, |hook| builder?.finish(hook))?;
                sweep.built.get_or_init(|| built)
            }
        };
        let spare = settings.memory.saturating_sub(built.peak_bytes());
        workers = workers.min(1 + spare / built.scratch_bytes().max(1));
    }
    Ok(workers)
}

impl Run<'_, '_> {
    fn walker(&self, term: usize) -> Result<Walker, Error> {
        let term = &self.plan.terms[term];
        let spare = term.spare.lock().ok().and_then(|mut spare| spare.take());
        spare.map_or_else(|| term.walker(&self.settings), Ok)
    }

    /// The nodes that may still be visited, or `None` once the run is halted.
    fn allowance(&self) -> Option<u64> {
        let nodes = self.limits.check(self.ledger.nodes.load(Relaxed));
        nodes
            .map_err(|stopped| self.ledger.halt(Some(stopped.into())))
            .ok()
            .filter(|_| !self.ledger.is_halted())
    }

    /// Saves the state and reports progress, if that is due and no other worker is at it.
    fn attend(&self) {
        let Ok(mut reporter) = self.reporter.try_lock() else { return };
        let (watch, gauge) = &mut *reporter;
        if let Some(saver) = watch.saver.as_mut().filter(|saver| saver.is_due())
            && let Err(error) = saver.save(&self.ledger.snapshot())
        {
            return self.ledger.halt(Some(error));
        }
        if watch.is_due() {
            match gauge.progress(self, &self.ledger.snapshot()) {
                Ok(progress) if !self.ledger.is_halted() => watch.report(&progress),
                Ok(_) => {}
                Err(error) => self.ledger.halt(Some(error)),
            }
        }
    }
}
