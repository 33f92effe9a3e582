//! The account of a run that its threads share.
//!
//! Whenever the lock is free, the sums, the waiting tasks and the tasks that the workers hold make up
//! the whole plan, with nothing twice. So any moment's [`State`] can be estimated, or resumed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use pavane_dlx::Engine;

use crate::Error;
use crate::plan::{Job, State, Task};

pub(super) struct Ledger {
    books: Mutex<Books>,
    changed: Condvar,
    /// Whether more workers are idle than tasks are waiting.
    hungry: AtomicBool,
    halted: AtomicBool,
    /// The nodes visited in this run, settled or not.
    pub(super) nodes: AtomicU64,
}

struct Books {
    /// Its tasks are those waiting, the next one last.
    state: State,
    /// By worker, what it had left when it last settled.
    held: Vec<Vec<Task>>,
    idle: usize,
    failure: Option<Error>,
}

/// A worker's work since it last settled.
#[derive(Default)]
pub(super) struct Settlement {
    pub(super) term: usize,
    pub(super) sum: BigUint,
    pub(super) nodes: u64,
    pub(super) work: f64,
    pub(super) engine: Engine,
    pub(super) kept: Vec<Task>,
    pub(super) given: Option<Task>,
}

impl Ledger {
    pub(super) fn new(mut state: State, workers: usize) -> Self {
        state.tasks.reverse();
        Self {
            books: Mutex::new(Books { state, held: vec![Vec::new(); workers], idle: 0, failure: None }),
            changed: Condvar::new(),
            hungry: false.into(),
            halted: false.into(),
            nodes: 0.into(),
        }
    }

    /// A panic halts the run and is passed on, so what a poisoned lock guards is never an answer.
    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The worker's next task, of at most one pass. It waits while others may yet give one away.
    pub(super) fn take(&self, worker: usize) -> Option<Task> {
        let mut books = self.books();
        loop {
            if self.is_halted() {
                return None;
            }
            if let Some(mut task) = books.state.tasks.pop() {
                if let Job::Passes(passes) = &mut task.job
                    && passes.end > passes.start + 1
                {
                    books
                        .state
                        .tasks
                        .push(Task { term: task.term, job: Job::Passes(passes.start + 1..passes.end) });
                    passes.end = passes.start + 1;
                }
                books.held[worker] = vec![task.clone()];
                self.hungry.store(books.idle > books.state.tasks.len(), Relaxed);
                return Some(task);
            }
            if books.held.iter().all(Vec::is_empty) {
                self.changed.notify_all();
                return None;
            }
            books.idle += 1;
            self.hungry.store(true, Relaxed);
            books = self.changed.wait(books).unwrap_or_else(PoisonError::into_inner);
            books.idle -= 1;
        }
    }

    pub(super) fn settle(&self, worker: usize, settlement: Settlement) {
        let mut books = self.books();
        books.held[worker] = settlement.kept;
        let state = &mut books.state;
        state.sums[settlement.term] += settlement.sum;
        state.nodes = state.nodes.saturating_add(settlement.nodes);
        state.work += settlement.work;
        state.engine = state.engine.max(settlement.engine);
        if let Some(task) = settlement.given {
            state.tasks.push(task);
            self.hungry.store(books.idle > books.state.tasks.len(), Relaxed);
            self.changed.notify_one();
        }
    }

    pub(super) fn is_hungry(&self) -> bool {
        self.hungry.load(Relaxed)
    }

    /// Ends the run early. The first failure is the one that is kept.
    pub(super) fn halt(&self, failure: Option<Error>) {
        let mut books = self.books();
        if !self.halted.swap(true, Relaxed) {
            books.failure = failure;
        }
        self.changed.notify_all();
    }

    pub(super) fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    pub(super) fn snapshot(&self) -> State {
        let books = self.books();
        let mut state = books.state.clone();
        state.tasks.extend(books.held.iter().flatten().cloned());
        state.tasks.reverse();
        state
    }

    pub(super) fn take_failure(&self) -> Option<Error> {
        self.books().failure.take()
    }
}
