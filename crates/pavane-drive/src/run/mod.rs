//! One call of a driver: its settings, limits, threads and callbacks.
//!
//! The core hands a term to the [`Pool`] for one turn. The pool runs it in a *round*, during which a worker on each
//! thread takes tasks from the [`ledger`]. Between slices of work, a worker lets the [`Watch`] save a checkpoint or
//! report progress, which the [`gauge`] estimates.

mod gauge;
mod ledger;
mod one_pass;
mod pool;
mod threads;
mod watch;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard};

pub(crate) use pavane_dlx::internal::lock;
use pavane_dlx::internal::{Budget, Control, Executor, Halt, Setup, finish};

use crate::plan::{Plan, State};
use crate::{Driver, Error, Progress};
pub(crate) use pool::Pool;
pub(crate) use threads::Threads;
pub use threads::recount_cores;
pub(crate) use watch::{Callback, Callbacks, Watch};

/// One question's settings, limits and threads.
pub struct Run<'w> {
    /// The driver's settings, with the backend and the cores filled in.
    pub setup: Setup,
    /// The run's limits, and the nodes that it has visited.
    pub budget: Budget,
    threads: Threads,
    /// Whichever thread finds a report or a save due makes it, so that no thread is kept for that.
    watch: Mutex<Watch<'w>>,
}

impl<'w> Run<'w> {
    /// A run that begins now.
    pub fn new(driver: &Driver<'w>) -> Result<Self, Error> {
        Ok(Self {
            setup: Setup {
                simd: driver.setup.simd.resolve()?,
                cores: driver.threads.cores(),
                ..driver.setup
            },
            budget: Budget::new(&driver.limits),
            threads: driver.threads.clone(),
            watch: Watch::new(driver.callbacks.clone()).into(),
        })
    }

    /// Passes a choice of method to the driver's [`choices`](Driver::choices) callback.
    pub fn tell(&self, choice: &str) {
        self.watch().tell(choice);
    }

    /// Calls `work` on each of `parts`, on the run's threads. After an error no further part is begun.
    pub fn each<T: Send, E: From<Error> + Send>(
        &self,
        parts: &mut [T],
        work: impl Fn(&mut T, &mut Control) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let mut pool = Pool::new(self);
        let outcome = self.controlled(|control| (&mut pool as &mut dyn Executor).each(parts, control, work));
        outcome.map_err(|halt| pool.error(halt))?
    }

    /// Takes turns on the run's threads until one has the answer.
    pub(crate) fn finish<T>(
        &self,
        mut turn: impl FnMut(&mut dyn Executor, &mut Control) -> Result<Option<T>, Halt>,
    ) -> Result<T, Error> {
        let mut pool = Pool::new(self);
        self.controlled(|control| finish(|| turn(&mut pool, control))).map_err(|halt| pool.error(halt))
    }

    pub(crate) fn watch(&self) -> MutexGuard<'_, Watch<'w>> {
        lock(&self.watch)
    }

    /// Brings the progress up to date if a report may soon need it. `progress` gives `None` if it has nothing new.
    pub(crate) fn refresh_progress(&self, progress: impl FnOnce() -> Option<Progress>) {
        let mut watch = self.watch();
        if watch.needs_fresh_progress()
            && let Some(progress) = progress()
        {
            watch.latest = Progress { nodes: self.budget.nodes(), ..progress };
        }
    }

    /// Does the tasks of a plan that has no rivals. If a limit stops that, `state` says what remains, and is saved.
    pub(crate) fn finish_tasks(
        &self,
        plan: &Arc<Plan>,
        state: &mut State,
        control: &mut Control,
    ) -> Result<(), Error> {
        let mut pool = Pool::new(self);
        let first = state.clone();
        for (index, mut term) in plan.resume(&first).enumerate().filter(|(_, term)| !term.is_finished()) {
            let detail = self.watch().detail();
            pool.baseline = detail.map(|_| (plan.clone(), state.clone()));
            let outcome = if term.method.recipe().is_some_and(|(recipe, _)| recipe.is_all_build()) {
                self.sweep_in_turns(plan, state, index, &mut term, &mut pool, control)
            } else {
                let outcome = pool.run(&mut term, f64::INFINITY, None, control);
                outcome.map(drop).map_err(|halt| pool.error(halt))
            };
            state.update(index, term.done.sum.clone(), term.remaining(detail.unwrap_or(0)));
            state.nodes = first.nodes.saturating_add(self.budget.nodes());
            state.work = first.work + pool.work;
            if plan.terms[index].in_total {
                state.engine = state.engine.max(term.done.engine);
            }
            match outcome {
                Err(Error::Stopped(mut partial)) => {
                    self.watch().save(plan, state)?;
                    partial.at_least = plan.at_least(&state.sums);
                    partial.nodes = state.nodes;
                    return Err(Error::Stopped(partial));
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Does work on the calling thread, which reports its progress while no tasks run.
    pub(crate) fn controlled<T>(&self, work: impl FnOnce(&mut Control) -> T) -> T {
        self.controlled_by(&self.budget, work)
    }

    /// Does a stage that has a budget of its own, as [`Self::controlled`] does.
    pub(crate) fn controlled_by<T>(&self, budget: &Budget, work: impl FnOnce(&mut Control) -> T) -> T {
        let mut report = |share| {
            self.watch().between_tasks(share, budget.nodes());
            true
        };
        work(&mut budget.control().with_hook(&mut report))
    }
}
