//! Work in pieces that can be paused, shared among threads and stored.
//!
//! A [`Term`](super::Term) is a problem's count as a sum of [`Task`]s. Its [`Method`] makes the [`Runner`]s that do them,
//! and the [`Prober`]s that guess at them. Whoever runs a term needs to know nothing else of its engine.

use std::ops::{ControlFlow, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};

use num_bigint::BigUint;

use crate::model::{OptionId, Recipe, Subtree};
use crate::run::{Control, Engine, Executor, Halt, Prober, Setup};

/// Nothing longer will be waited for: it is thirty years.
pub(crate) const HORIZON: f64 = 1e18;

/// A piece of a count. A task means the same on every CPU, and in every release.
#[derive(Clone, Debug)]
pub enum Task {
    /// The solutions in a subtree.
    Search {
        /// Which solutions.
        subtree: Subtree,
        /// How many each stands for.
        weight: BigUint,
    },
    /// These passes of a sweep.
    Passes(Range<u64>),
}

impl Task {
    /// A search of everything.
    pub fn whole() -> Self {
        Self::Search { subtree: Subtree::default(), weight: 1_u8.into() }
    }

    /// How many options it has taken. Deeper tasks are most often smaller.
    pub fn depth(&self) -> usize {
        if let Self::Search { subtree, .. } = self { subtree.taken.len() } else { 0 }
    }
}

/// What finished work has come to.
#[derive(Clone, Debug, Default)]
pub struct Done {
    /// The sum of its values.
    pub sum: BigUint,
    /// What it cost, on all threads together.
    pub work: f64,
    /// The most specialised engine that took part.
    pub engine: Engine,
}

impl Done {
    /// Adds more.
    pub fn add(&mut self, more: Self) {
        self.sum += more.sum;
        self.work += more.work;
        self.engine = self.engine.max(more.engine);
    }
}

/// Why a search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It is at a solution.
    Solution,
    /// Its budget is spent. It can go on.
    Paused,
    /// Nothing is left of the subtree.
    Finished,
}

/// Is shown each solution, with its options ascending, until it breaks off.
pub type Visitor<'a> = &'a (dyn Fn(&[OptionId]) -> ControlFlow<()> + Sync);

/// How the tasks of one term are done. Threads share it.
pub trait Method: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Builds what all runners share, unless that is done, and says how many of them the memory allows.
    fn prepare(&self, _executor: &mut dyn Executor, _control: &mut Control) -> Result<usize, Halt> {
        Ok(usize::MAX)
    }

    /// A runner with no task. The method must be prepared.
    fn runner(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Runner>, Halt>;

    /// A prober. The method need not be prepared.
    fn prober(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Prober>, Halt>;

    /// The work of a task, if that is known before it is begun.
    fn work_of(&self, _task: &Task) -> Option<f64> {
        None
    }

    /// The count, from the sum of all tasks.
    fn count(&self, sum: &BigUint) -> BigUint {
        sum.clone()
    }

    /// A lower bound on the count, from the sum of some tasks.
    fn at_least(&self, sum: &BigUint) -> BigUint {
        sum.clone()
    }

    /// What a file must hold besides the matrix: the recipe and the work of a pass, or nothing for a search.
    fn recipe(&self) -> Option<(&Recipe, f64)> {
        None
    }
}

/// One thread's engine for the tasks of a term.
///
/// After any call, an error included, what it has given to `collect` and `split`, what it has yet to give to
/// `collect`, and what is `remaining` make up its task, with nothing twice.
pub trait Runner: Send {
    /// Drops its task, and takes this one or a first part of it. Returns the rest.
    fn start(&mut self, task: Task) -> Result<Option<Task>, Halt>;

    /// Does about so much work, or the least that it can. `Solution` means that the visitor broke off.
    fn run(&mut self, work: u64, visitor: Option<Visitor>, control: &mut Control) -> Result<Event, Halt>;

    /// What it has done since the last call.
    fn collect(&mut self) -> Done;

    /// Gives away about half of what is left, if it can.
    fn split(&mut self) -> Option<Task>;

    /// What is left. Of more than `most` tasks it gives the largest, which is enough for a forecast.
    fn remaining(&self, most: usize) -> Vec<Task>;

    /// A forecast of the work that is left, which costs next to nothing.
    fn work_left(&self) -> f64;

    /// How far that forecast can be trusted, from 0 to 1.
    fn trust(&self) -> f64 {
        1.0
    }
}
