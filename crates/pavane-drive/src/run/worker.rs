//! What the threads do with a term, from one pause to the next.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Budget, Control, Done, Event, Halt, Method, Runner, Task, Visitor};
use rayon::Scope;

use super::Run;
use super::gauge::Gauge;
use super::ledger::{Assignment, Ending, Ledger};
use crate::Error;
use crate::plan::{Plan, State};

/// A worker tells what it has left at least this often, if anyone looks on.
const SETTLE_EVERY: u64 = 40;
/// A worker spends at most one part in so many of its time on telling what it has left.
const SETTLE_PARTS: u32 = 200;

/// What the workers share.
pub(super) struct Shift<'a, 'w> {
    pub(super) run: &'a Run<'w>,
    pub(super) budget: &'a Budget,
    pub(super) method: &'a dyn Method,
    pub(super) ledger: Ledger<'a>,
    pub(super) visitor: Option<Visitor<'a>>,
    /// None if nobody looks on, or if this term is only a rival of the one that they see.
    pub(super) scene: Option<Scene<'a>>,
    /// How many tasks a worker tells of, if there is a scene.
    pub(super) detail: Option<usize>,
}

/// The whole count when the shift began.
pub(super) struct Scene<'a> {
    pub(super) plan: &'a Plan,
    pub(super) state: &'a State,
    /// Which term is running, its work then, and the budget's nodes then.
    pub(super) index: usize,
    pub(super) work_before: f64,
    pub(super) nodes_before: u64,
}

impl Shift<'_, '_> {
    /// Works on this thread and, given a scope, on as many others as have something to do.
    pub(super) fn work<'s>(&'s self, scope: Option<&Scope<'s>>) {
        self.work_in_seat(0, scope);
    }

    fn work_in_seat<'s>(&'s self, seat: usize, scope: Option<&Scope<'s>>) {
        let _guard = EndOnPanic(&self.ledger);
        let mut go_on = |_| {
            self.attend().unwrap_or_else(|error| self.ledger.end(Ending::Failed(error)));
            !self.ledger.has_ended()
        };
        let control = &mut self.budget.control().with_hook(&mut go_on);
        let recruit = || {
            for (seat, scope) in self.ledger.recruit().into_iter().zip(scope.into_iter().cycle()) {
                scope.spawn(move |scope| self.work_in_seat(seat, Some(scope)));
            }
        };
        while let Some(assignment) = self.ledger.take(seat, self.detail) {
            let runner = match assignment {
                Assignment::Continue(runner) => Ok(runner),
                Assignment::Start(task, idle) => self.start(seat, task, idle, control),
            };
            match runner {
                Ok(runner) => self.drive(seat, runner, &recruit, control),
                Err(halt) => self.ledger.end(Ending::Halted(halt)),
            }
        }
    }

    /// After an error the task waits again.
    fn start(
        &self,
        seat: usize,
        task: Task,
        idle: Option<Box<dyn Runner>>,
        control: &mut Control,
    ) -> Result<Box<dyn Runner>, Halt> {
        let runner = idle.map_or_else(|| self.method.runner(&self.run.setup, control), Ok);
        match runner.and_then(|mut runner| Ok((runner.start(task.clone())?, runner))) {
            Ok((rest, runner)) => {
                self.ledger.settle(seat, Done::default(), self.held_by(&*runner), rest);
                Ok(runner)
            }
            Err(halt) => {
                self.ledger.settle(seat, Done::default(), Vec::new(), Some(task));
                Err(halt)
            }
        }
    }

    /// Runs until the runner's task or the shift is over.
    fn drive(&self, seat: usize, mut runner: Box<dyn Runner>, recruit: &dyn Fn(), control: &mut Control) {
        let settle_every = Duration::from_millis(SETTLE_EVERY);
        let mut done = Done::default();
        let mut settle_at = Instant::now() + settle_every;
        recruit();
        let event = loop {
            // A slice can overrun by milliseconds, so idle threads are fed before it and not after.
            let given = self.ledger.is_hungry().then(|| runner.split()).flatten();
            let now = Instant::now();
            if given.is_some() || now >= settle_at {
                self.ledger.settle(seat, std::mem::take(&mut done), self.held_by(&*runner), given);
                settle_at = now + settle_every.max(now.elapsed() * SETTLE_PARTS);
                recruit();
            }
            let event = runner.run(self.ledger.slice(), self.visitor, control);
            let slice = runner.collect();
            self.ledger.spend(slice.work);
            done.add(slice);
            if event != Ok(Event::Paused) || !self.ledger.goes_on() {
                break event;
            }
        };
        self.ledger.release(seat, done, runner, event == Ok(Event::Finished));
        match event {
            Ok(Event::Solution) => self.ledger.end(Ending::Broken),
            Ok(_) => {}
            Err(halt) => self.ledger.end(Ending::Halted(halt)),
        }
    }

    /// Naming what is left of a deep tree is costly, so it is done only for those who look on.
    fn held_by(&self, runner: &dyn Runner) -> Vec<Task> {
        self.detail.map(|most| runner.remaining(most)).unwrap_or_default()
    }

    /// Saves the state and reports progress, if that is due and no other worker is at it.
    fn attend(&self) -> Result<(), Error> {
        let Ok(mut watch) = self.run.watch.try_lock() else { return Ok(()) };
        if let Some(scene) = &self.scene {
            watch.save_if_due(scene.plan, || self.state(scene));
        }
        if !watch.is_report_due() {
            return Ok(());
        }
        if let Some(scene) = self.scene.as_ref().filter(|_| !watch.leader_builds) {
            let state = self.state(scene);
            let gauge = watch.gauge.take().filter(|gauge| gauge.is_for(scene.plan, scene.index));
            let gauge =
                watch.gauge.insert(gauge.unwrap_or_else(|| Gauge::new(scene.plan, scene.index, state.work)));
            match gauge.progress(scene.plan, &state, &self.run.setup, &mut self.budget.control()) {
                Ok(progress) => watch.latest = progress,
                // The worker's own check is about to find that too.
                Err(Halt::Stopped(_)) => return Ok(()),
                Err(halt) => return Err(halt.into()),
            }
        }
        match watch.leader_builds {
            true => watch.between_tasks(0.0, self.budget.nodes()),
            false => watch.report(),
        }
        Ok(())
    }

    /// The whole count as it was last settled.
    fn state(&self, scene: &Scene) -> State {
        let (done, nodes, tasks) = self.ledger.snapshot(self.detail.unwrap_or(0));
        let mut state = scene.state.clone();
        state.work += done.work - scene.work_before;
        state.nodes = state.nodes.saturating_add(nodes - scene.nodes_before);
        if scene.plan.terms[scene.index].in_total {
            state.engine = state.engine.max(done.engine);
        }
        state.update(scene.index, done.sum, tasks);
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
