//! Running a term's tasks on many threads.
//!
//! Subtrees differ in size by orders of magnitude, so the work is split while it runs: whenever a thread is
//! free, a busy worker gives away half of its untried branches nearest the root, and starts another worker.
//! No worker ever waits for another, so a visitor may itself wait on rayon.

use std::sync::Arc;

use pavane_dlx::Stopped;
use pavane_dlx::internal::{Control, Event, Executor, Halt, Job, Setup, Term, Visitor};

use super::Run;
use super::ledger::{Ending, Ledger};
use super::worker::{Baseline, Round};
use crate::Error;
use crate::plan::{Plan, State};

/// The first work of a run, up to this much, is done on the calling thread alone.
const LONE_WORK: f64 = 1e6;

/// The executor that gives the core a driver's threads.
pub(crate) struct Pool<'r, 'w> {
    run: &'r Run<'w>,
    /// The whole count as it is now, if a checkpoint or a progress callback needs it. The running term's part is kept
    /// up to date in a copy.
    pub(crate) baseline: Option<(Arc<Plan>, State)>,
    /// The work done on all terms.
    pub(crate) work: f64,
    /// An error that [`Halt`] cannot hold. The core sees a cancellation, and [`Self::error`] gives this in its place.
    failure: Option<Error>,
}

impl<'r, 'w> Pool<'r, 'w> {
    pub(crate) fn new(run: &'r Run<'w>) -> Self {
        Self { run, baseline: None, work: 0.0, failure: None }
    }

    /// The error that a halt of this pool's work stands for.
    pub(crate) fn error(&mut self, halt: Halt) -> Error {
        self.failure.take().unwrap_or_else(|| halt.into())
    }

    fn fail(&mut self, error: Error) -> Halt {
        self.failure = Some(error);
        Stopped::Cancelled.into()
    }

    /// Runs a term on some workers until it is finished, `work` is spent, or something stops it.
    fn round(
        &mut self,
        term: &mut Term,
        work: f64,
        workers: usize,
        visitor: Option<Visitor>,
        control: &Control,
    ) -> Result<Event, Halt> {
        let method = term.method.clone();
        let work_before = term.done.work;
        let nodes_before = control.budget().nodes();
        let baseline = self.baseline.as_ref().and_then(|(plan, state)| {
            let running = plan.terms.iter().position(|planned| Arc::ptr_eq(&planned.method, &method))?;
            Some(Baseline { plan, state, term: running, work_before, nodes_before })
        });
        let detail = baseline.as_ref().and_then(|_| self.run.watch().detail());
        let ledger = Ledger::new(term, work, workers, control.budget());
        let budget = control.budget();
        let round = Round { run: self.run, budget, method: &*method, ledger, visitor, baseline, detail };
        let started = if workers == 1 {
            round.work(None);
            Ok(())
        } else {
            self.run.threads.in_scope(|scope| round.work(Some(scope)))
        };
        let ending = round.ledger.close();
        started.map_err(|error| self.fail(error.into()))?;

        self.work += term.done.work - work_before;
        if let Some((_, state)) = &mut self.baseline {
            state.work += term.done.work - work_before;
            state.nodes = state.nodes.saturating_add(budget.nodes() - nodes_before);
        }
        match ending {
            Some(Ending::VisitorStopped) => Ok(Event::Solution),
            Some(Ending::Failed(error)) => Err(self.fail(error)),
            // The last task may end just as a limit is reached.
            None | Some(Ending::Halted(Halt::Stopped(_))) if term.is_finished() => Ok(Event::Finished),
            Some(Ending::Halted(halt)) => Err(halt),
            None => Ok(Event::Paused),
        }
    }
}

impl Executor for Pool<'_, '_> {
    fn setup(&self) -> Setup {
        self.run.setup
    }

    fn beside(&mut self, jobs: Vec<Job>, own: &mut dyn FnMut()) -> Result<(), Halt> {
        let started = self.run.threads.in_scope(|scope| {
            jobs.into_iter().for_each(|job| scope.spawn(|_| job()));
            own();
        });
        started.map_err(|error| self.fail(error.into()))
    }

    fn width(&self) -> usize {
        self.run.setup.cores
    }

    fn run(
        &mut self,
        term: &mut Term,
        work: f64,
        visitor: Option<Visitor>,
        control: &mut Control,
    ) -> Result<Event, Halt> {
        if term.is_finished() {
            return Ok(Event::Finished);
        }
        let workers = term.method.prepare(self, control)?.min(self.run.threads.count());
        // A short run is over before another thread would be of help.
        let is_short =
            term.waiting.iter().all(|task| term.method.work_of(task).is_none_or(|work| work < LONE_WORK));
        let done = self.work.max(term.done.work);
        let alone = if workers > 1 && is_short { (LONE_WORK - done).clamp(0.0, work) } else { 0.0 };
        if alone > 0.0 {
            let event = self.round(term, alone, 1, visitor, control)?;
            if event != Event::Paused || alone == work {
                return Ok(event);
            }
        }
        self.round(term, work - alone, workers, visitor, control)
    }
}
