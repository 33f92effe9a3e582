//! One call of a driver: its settings, its limits, its threads and those who look on.

mod gauge;
mod ledger;
mod one_pass;
mod pool;
mod watch;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pavane_dlx::internal::{Budget, Control, Crew, Setup, Visitor};

use crate::Error;
use crate::plan::{Plan, State};
pub(crate) use pool::Pool;
pub(crate) use watch::Watch;

pub(crate) struct Run<'w> {
    pub(crate) setup: Setup,
    pub(crate) threads: usize,
    /// Whether the threads are started for this run, or are those of the current rayon pool.
    pub(crate) has_own_threads: bool,
    pub(crate) budget: Budget,
    /// Whichever thread finds a report or a save due makes it, so that no thread is kept for that.
    pub(crate) watch: Mutex<Watch<'w>>,
}

/// A panic in a callback is passed on, so what a poisoned lock guards is never part of an answer.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'w> Run<'w> {
    pub(crate) fn watch(&self) -> MutexGuard<'_, Watch<'w>> {
        lock(&self.watch)
    }

    /// Does the tasks of a plan that has no rivals. If a limit stops that, `state` says what remains, and is saved.
    pub(crate) fn finish_tasks(
        &self,
        plan: &Arc<Plan>,
        state: &mut State,
        visitor: Option<Visitor>,
        control: &mut Control,
    ) -> Result<(), Error> {
        let (mut pool, first) = (Pool::new(self), state.clone());
        for (index, mut term) in plan.resume(&first).enumerate().filter(|(_, term)| !term.is_finished()) {
            let detail = self.watch().detail();
            pool.scene = detail.map(|_| (plan.clone(), state.clone()));
            let outcome = if term.method.recipe().is_some_and(|(recipe, _)| recipe.is_all_build()) {
                self.sweep_in_turns(plan, state, index, &mut term, &mut pool, control)
            } else {
                let outcome = pool.run(&mut term, f64::INFINITY, visitor, control);
                outcome.map(drop).map_err(|halt| pool.error(halt))
            };
            state.update(index, term.done.sum.clone(), term.remaining(detail.unwrap_or(0)));
            (state.nodes, state.work) =
                (first.nodes.saturating_add(self.budget.nodes()), first.work + pool.work);
            if plan.terms[index].in_total {
                state.engine = state.engine.max(term.done.engine);
            }
            match outcome {
                Err(Error::Stopped(mut partial)) => {
                    self.watch().save(plan, state)?;
                    (partial.at_least, partial.nodes) = (plan.at_least(&state.sums), state.nodes);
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

    /// The same for a stage with a budget of its own.
    pub(crate) fn controlled_by<T>(&self, budget: &Budget, work: impl FnOnce(&mut Control) -> T) -> T {
        let mut report = |share| {
            self.watch().between_tasks(share, budget.nodes());
            true
        };
        work(&mut budget.control().with_hook(&mut report))
    }
}
