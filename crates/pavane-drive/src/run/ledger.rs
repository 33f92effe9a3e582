//! The account of a term that its workers share.
//!
//! Whenever the lock is free, the term and what the workers hold make up the whole, with nothing twice. So any
//! moment can be estimated, or resumed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pavane_dlx::internal::{Budget, CHECK_WORK, Done, Halt, Runner, Task, Term};

use crate::Error;

/// Idle threads wait for the end of a slice of work, so while there are any it is one part in so many of the usual.
const HUNGRY_SLICES: u64 = 8;

pub(super) struct Ledger<'t> {
    books: Mutex<Books<'t>>,
    budget: &'t Budget,
    /// Whether a thread is free, and nothing waits for it.
    hungry: AtomicBool,
    ended: AtomicBool,
    /// The work done, settled or not, and how much of it ends the shift.
    work: AtomicU64,
    most_work: u64,
}

struct Books<'t> {
    term: &'t mut Term,
    /// The budget's nodes when work was last booked.
    nodes: u64,
    /// By seat, what its worker had left when it last settled.
    held: Vec<Vec<Task>>,
    free_seats: Vec<usize>,
    ending: Option<Ending>,
}

/// Why a shift ended early.
pub(super) enum Ending {
    /// A visitor broke off.
    Broken,
    Halted(Halt),
    Failed(Error),
}

/// What a worker does next.
pub(super) enum Assignment {
    Continue(Box<dyn Runner>),
    /// With a runner, if one is idle.
    Start(Task, Option<Box<dyn Runner>>),
}

impl<'t> Ledger<'t> {
    /// The first worker has seat 0.
    pub(super) fn new(term: &'t mut Term, work: f64, seats: usize, budget: &'t Budget) -> Self {
        let books = Books {
            term,
            nodes: budget.nodes(),
            held: vec![Vec::new(); seats],
            free_seats: (1..seats).collect(),
            ending: None,
        };
        let (hungry, ended) = Default::default();
        Self { books: books.into(), budget, hungry, ended, work: 0.into(), most_work: work.ceil() as u64 }
    }

    fn books(&self) -> MutexGuard<'_, Books<'t>> {
        super::lock(&self.books)
    }

    /// A worker's next assignment, of which it holds up to `detail` tasks. With none, it has left its seat.
    pub(super) fn take(&self, seat: usize, detail: Option<usize>) -> Option<Assignment> {
        let mut books = self.books();
        let Books { term, held, free_seats, .. } = &mut *books;
        if self.goes_on() {
            if let Some(runner) = term.paused.pop() {
                held[seat] = detail.map(|most| runner.remaining(most)).unwrap_or_default();
                return Some(Assignment::Continue(runner));
            }
            if let Some(task) = term.waiting.pop() {
                held[seat] = vec![task.clone()];
                return Some(Assignment::Start(task, term.idle.pop()));
            }
        }
        free_seats.push(seat);
        self.hungry.store(true, Relaxed);
        None
    }

    /// Takes the free seats for which there is work, so that workers can be started in them.
    pub(super) fn recruit(&self) -> Vec<usize> {
        let mut books = self.books();
        let left_free =
            books.free_seats.len().saturating_sub(books.term.waiting.len() + books.term.paused.len());
        self.hungry.store(left_free > 0, Relaxed);
        books.free_seats.split_off(left_free)
    }

    /// Books what a worker has done, what it still holds, and what it gives back.
    pub(super) fn settle(&self, seat: usize, done: Done, held: Vec<Task>, given: Option<Task>) {
        let mut books = self.books();
        books.term.done.add(done);
        books.nodes = self.budget.nodes();
        books.term.waiting.extend(given);
        books.held[seat] = held;
    }

    /// Books what a worker has done, and takes its runner back.
    pub(super) fn release(&self, seat: usize, done: Done, runner: Box<dyn Runner>, is_finished: bool) {
        let mut books = self.books();
        books.held[seat].clear();
        books.term.done.add(done);
        books.nodes = self.budget.nodes();
        if is_finished { &mut books.term.idle } else { &mut books.term.paused }.push(runner);
    }

    pub(super) fn spend(&self, work: f64) {
        self.work.fetch_add(work as u64, Relaxed);
    }

    /// The work of a worker's next slice.
    pub(super) fn slice(&self) -> u64 {
        let usual = if self.is_hungry() { CHECK_WORK / HUNGRY_SLICES } else { CHECK_WORK };
        usual.min(self.most_work.saturating_sub(self.work.load(Relaxed))).max(1)
    }

    pub(super) fn goes_on(&self) -> bool {
        !self.has_ended() && self.work.load(Relaxed) < self.most_work
    }

    pub(super) fn is_hungry(&self) -> bool {
        self.hungry.load(Relaxed)
    }

    /// Ends the shift early. The first reason is the one that is kept.
    pub(super) fn end(&self, ending: Ending) {
        self.books().ending.get_or_insert(ending);
        self.ended.store(true, Relaxed);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended.load(Relaxed)
    }

    /// What is done, the nodes that it took, and what is left.
    pub(super) fn snapshot(&self, detail: usize) -> (Done, u64, Vec<Task>) {
        let books = self.books();
        let held = books.held.iter().flatten().cloned();
        (books.term.done.clone(), books.nodes, held.chain(books.term.remaining(detail)).collect())
    }

    /// Gives the term back, once every worker has left.
    pub(super) fn close(self) -> Option<Ending> {
        let books = self.books.into_inner().unwrap_or_else(PoisonError::into_inner);
        debug_assert!(books.held.iter().all(Vec::is_empty), "every task is back in the term");
        books.ending
    }
}
