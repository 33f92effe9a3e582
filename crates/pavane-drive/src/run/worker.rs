//! What the threads do with a term, from one pause to the next.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Budget, Control, Done, Event, Halt, Method, Runner, Task, Visitor};
use rayon::Scope;

use super::Run;
use super::gauge::Gauge;
use super::ledger::{Assignment, Ending, Ledger};
use crate::Error;
use crate::plan::{Plan, State};

/// How often a worker publishes what it has done and what it has left.
const PUBLISH_EVERY: Duration = Duration::from_millis(40);
/// Where publishing is slow, a worker works this many times as long before it publishes again.
const WORK_TO_PUBLISHING: u32 = 200;

/// One stretch of work on a term, and what its workers share.
pub(super) struct Round<'a, 'w> {
    pub(super) run: &'a Run<'w>,
    pub(super) budget: &'a Budget,
    pub(super) method: &'a dyn Method,
    pub(super) ledger: Ledger<'a>,
    pub(super) visitor: Option<Visitor<'a>>,
    /// `None` if the run has no checkpoint and no progress callback, or if those follow another term.
    pub(super) baseline: Option<Baseline<'a>>,
    /// How many of its tasks a worker publishes, if there is a baseline.
    pub(super) detail: Option<usize>,
}

/// The whole count when the round began.
pub(super) struct Baseline<'a> {
    pub(super) plan: &'a Plan,
    pub(super) state: &'a State,
    /// The index of the running term in the plan.
    pub(super) term: usize,
    /// That term's work when the round began.
    pub(super) work_before: f64,
    /// The budget's nodes when the round began.
    pub(super) nodes_before: u64,
}

impl Round<'_, '_> {
    /// Works on this thread and, given a scope, on as many others as have something to do.
    pub(super) fn work<'s>(&'s self, scope: Option<&Scope<'s>>) {
        self.work_as(0, scope);
    }

    fn work_as<'s>(&'s self, worker: usize, scope: Option<&Scope<'s>>) {
        let _guard = EndOnPanic(&self.ledger);
        let mut go_on = |_| {
            self.save_and_report().unwrap_or_else(|error| self.ledger.end(Ending::Failed(error)));
            !self.ledger.has_ended()
        };
        let control = &mut self.budget.control().with_hook(&mut go_on);
        let start_idle_workers = || {
            let claimed = self.ledger.claim_idle_workers();
            let Some(scope) = scope else { return };
            for other in claimed {
                scope.spawn(move |scope| self.work_as(other, Some(scope)));
            }
        };
        while let Some(assignment) = self.ledger.take(worker, self.detail) {
            let runner = match assignment {
                Assignment::Continue(runner) => Ok(runner),
                Assignment::Start(task, idle) => self.start(worker, task, idle, control),
            };
            match runner {
                Ok(runner) => self.drive(worker, runner, &start_idle_workers, control),
                Err(halt) => self.ledger.end(Ending::Halted(halt)),
            }
        }
    }

    /// Sets a runner on a task. After an error the task waits again.
    fn start(
        &self,
        worker: usize,
        task: Task,
        idle: Option<Box<dyn Runner>>,
        control: &mut Control,
    ) -> Result<Box<dyn Runner>, Halt> {
        let runner = idle.map_or_else(|| self.method.runner(&self.run.setup, control), Ok);
        match runner.and_then(|mut runner| Ok((runner.start(task.clone())?, runner))) {
            Ok((rest, runner)) => {
                self.ledger.publish(worker, Done::default(), self.held_by(&*runner), rest);
                Ok(runner)
            }
            Err(halt) => {
                self.ledger.publish(worker, Done::default(), Vec::new(), Some(task));
                Err(halt)
            }
        }
    }

    /// Runs until the runner's task or the round is over.
    fn drive(
        &self,
        worker: usize,
        mut runner: Box<dyn Runner>,
        start_idle_workers: &dyn Fn(),
        control: &mut Control,
    ) {
        let mut done = Done::default();
        let mut publish_at = Instant::now() + PUBLISH_EVERY;
        start_idle_workers();
        let event = loop {
            // A slice can overrun by milliseconds, so idle threads are fed before it and not after.
            let given = self.ledger.has_idle_worker().then(|| runner.split()).flatten();
            let now = Instant::now();
            if given.is_some() || now >= publish_at {
                self.ledger.publish(worker, std::mem::take(&mut done), self.held_by(&*runner), given);
                publish_at = now + PUBLISH_EVERY.max(now.elapsed() * WORK_TO_PUBLISHING);
                start_idle_workers();
            }
            let event = runner.run(self.ledger.slice(), self.visitor, control);
            let slice = runner.collect();
            self.ledger.spend(slice.work);
            done.add(slice);
            if event != Ok(Event::Paused) || !self.ledger.goes_on() {
                break event;
            }
        };
        self.ledger.release(worker, done, runner, event == Ok(Event::Finished));
        match event {
            Ok(Event::Solution) => self.ledger.end(Ending::VisitorStopped),
            Ok(_) => {}
            Err(halt) => self.ledger.end(Ending::Halted(halt)),
        }
    }

    /// Listing what is left of a deep tree is costly, so it is done only for a checkpoint or for progress.
    fn held_by(&self, runner: &dyn Runner) -> Vec<Task> {
        self.detail.map(|most| runner.remaining(most)).unwrap_or_default()
    }

    /// Saves the state and reports progress, if that is due and no other worker is at it.
    fn save_and_report(&self) -> Result<(), Error> {
        let Ok(mut watch) = self.run.watch.try_lock() else { return Ok(()) };
        if let Some(baseline) = &self.baseline {
            watch.save_if_due(baseline.plan, || self.state(baseline));
        }
        if !watch.is_report_due() {
            return Ok(());
        }
        if let Some(baseline) = self.baseline.as_ref().filter(|_| !watch.is_leader_building) {
            let state = self.state(baseline);
            watch.gauge.take_if(|gauge| !gauge.is_for(baseline.plan, baseline.term));
            let gauge =
                watch.gauge.get_or_insert_with(|| Gauge::new(baseline.plan, baseline.term, state.work));
            match gauge.progress(baseline.plan, &state, &self.run.setup, &mut self.budget.control()) {
                Ok(progress) => watch.latest = progress,
                // The worker's own check is about to find that too.
                Err(Halt::Stopped(_)) => return Ok(()),
                Err(halt) => return Err(halt.into()),
            }
        }
        match watch.is_leader_building {
            true => watch.between_tasks(0.0, self.budget.nodes()),
            false => watch.report(),
        }
        Ok(())
    }

    /// The whole count as it was last published.
    fn state(&self, baseline: &Baseline) -> State {
        let (done, nodes, tasks) = self.ledger.snapshot(self.detail.unwrap_or(0));
        let mut state = baseline.state.clone();
        state.work += done.work - baseline.work_before;
        state.nodes = state.nodes.saturating_add(nodes - baseline.nodes_before);
        if baseline.plan.terms[baseline.term].in_total {
            state.engine = state.engine.max(done.engine);
        }
        state.update(baseline.term, done.sum, tasks);
        state
    }
}

/// Stops the other workers when a callback panics, so that the panic is passed on soon.
struct EndOnPanic<'a, 't>(&'a Ledger<'t>);

impl Drop for EndOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end(Ending::Halted(Halt::Inconsistent));
        }
    }
}
