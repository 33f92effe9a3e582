//! The tasks of a term, as the workers of one round share them.
//!
//! Whenever the lock is free, the term's finished work, its waiting tasks and the tasks that the workers have published
//! make up the whole term, with nothing twice. So a snapshot at any moment can be estimated, or resumed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pavane_dlx::internal::{Budget, CHECK_WORK, Done, Halt, Runner, Task, Term};

use crate::Error;

/// An idle worker gets a task only when a busy one ends its slice of work, so slices are then this many times shorter.
const IDLE_SLICE_DIVISOR: u64 = 8;

pub(super) struct Ledger<'t> {
    shared: Mutex<Shared<'t>>,
    budget: &'t Budget,
    /// Whether a worker is idle, and no task waits for it.
    has_idle_worker: AtomicBool,
    has_ended: AtomicBool,
    /// The work done, published or not.
    work: AtomicU64,
    /// The work after which the round ends.
    most_work: u64,
}

struct Shared<'t> {
    term: &'t mut Term,
    /// The budget's nodes when work was last published.
    nodes: u64,
    /// By worker, the tasks that it had left when it last published.
    held: Vec<Vec<Task>>,
    idle_workers: Vec<usize>,
    ending: Option<Ending>,
}

/// Why a round ended early.
pub(super) enum Ending {
    VisitorStopped,
    Halted(Halt),
    Failed(Error),
}

/// What a worker does next.
pub(super) enum Assignment {
    Continue(Box<dyn Runner>),
    /// Starts a task, with a runner to reuse if there is one.
    Start(Task, Option<Box<dyn Runner>>),
}

impl<'t> Ledger<'t> {
    /// Worker 0 is the calling thread, and the others begin idle.
    pub(super) fn new(term: &'t mut Term, work: f64, workers: usize, budget: &'t Budget) -> Self {
        let shared = Shared {
            term,
            nodes: budget.nodes(),
            held: vec![Vec::new(); workers],
            idle_workers: (1..workers).collect(),
            ending: None,
        };

        Self {
            shared: shared.into(),
            budget,
            has_idle_worker: false.into(),
            has_ended: false.into(),
            work: 0.into(),
            most_work: work.ceil() as u64,
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared<'t>> {
        super::lock(&self.shared)
    }

    /// A worker's next assignment, of which up to `detail` tasks are published. With `None` the worker is now idle.
    pub(super) fn take(&self, worker: usize, detail: Option<usize>) -> Option<Assignment> {
        let mut shared = self.shared();
        let Shared { term, held, idle_workers, .. } = &mut *shared;
        if self.goes_on() {
            if let Some(runner) = term.paused.pop() {
                held[worker] = detail.map(|most| runner.remaining(most)).unwrap_or_default();
                return Some(Assignment::Continue(runner));
            }
            if let Some(task) = term.waiting.pop() {
                held[worker] = vec![task.clone()];
                return Some(Assignment::Start(task, term.idle.pop()));
            }
        }
        idle_workers.push(worker);
        self.has_idle_worker.store(true, Relaxed);
        None
    }

    /// Takes as many idle workers as there are tasks for. The caller must start them.
    pub(super) fn claim_idle_workers(&self) -> Vec<usize> {
        let mut shared = self.shared();
        let assignments = shared.term.waiting.len() + shared.term.paused.len();
        let still_idle = shared.idle_workers.len().saturating_sub(assignments);
        self.has_idle_worker.store(still_idle > 0, Relaxed);
        shared.idle_workers.split_off(still_idle)
    }

    /// Records what a worker has done, what it still holds, and what it gives back.
    pub(super) fn publish(&self, worker: usize, done: Done, held: Vec<Task>, given: Option<Task>) {
        let mut shared = self.shared();
        shared.term.done.add(done);
        shared.nodes = self.budget.nodes();
        shared.term.waiting.extend(given);
        shared.held[worker] = held;
    }

    /// Records what a worker has done, and takes its runner back.
    pub(super) fn release(&self, worker: usize, done: Done, runner: Box<dyn Runner>, is_finished: bool) {
        let mut shared = self.shared();
        shared.held[worker].clear();
        shared.term.done.add(done);
        shared.nodes = self.budget.nodes();
        let runners = if is_finished { &mut shared.term.idle } else { &mut shared.term.paused };
        runners.push(runner);
    }

    pub(super) fn spend(&self, work: f64) {
        self.work.fetch_add(work as u64, Relaxed);
    }

    /// The work of a worker's next slice.
    pub(super) fn slice(&self) -> u64 {
        let usual = if self.has_idle_worker() { CHECK_WORK / IDLE_SLICE_DIVISOR } else { CHECK_WORK };
        usual.min(self.most_work.saturating_sub(self.work.load(Relaxed))).max(1)
    }

    pub(super) fn goes_on(&self) -> bool {
        !self.has_ended() && self.work.load(Relaxed) < self.most_work
    }

    pub(super) fn has_idle_worker(&self) -> bool {
        self.has_idle_worker.load(Relaxed)
    }

    /// Ends the round early. The first reason is the one that is kept.
    pub(super) fn end(&self, ending: Ending) {
        self.shared().ending.get_or_insert(ending);
        self.has_ended.store(true, Relaxed);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended.load(Relaxed)
    }

    /// What is done, the nodes that it took, and what is left.
    pub(super) fn snapshot(&self, detail: usize) -> (Done, u64, Vec<Task>) {
        let shared = self.shared();
        let held = shared.held.iter().flatten().cloned();
        (shared.term.done.clone(), shared.nodes, held.chain(shared.term.remaining(detail)).collect())
    }

    /// Gives the term back, once every worker has left.
    pub(super) fn close(self) -> Option<Ending> {
        let shared = self.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        debug_assert!(shared.held.iter().all(Vec::is_empty), "every task is back in the term");
        shared.ending
    }
}
