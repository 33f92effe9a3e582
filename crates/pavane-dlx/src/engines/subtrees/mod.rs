//! Subtrees as tasks.

mod prober;
mod survey;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::engines::branching::Branching;
use crate::engines::walk::{Tally, Tree};
use crate::model::{Matrix, Subtree};
use crate::run::{Control, Done, Event, Halt, Method, Prober, Runner, Setup, Task, Visitor};
use prober::TreeProber;
pub(crate) use survey::Survey;

/// The method of a term whose tasks are subtrees of this problem.
pub struct Subtrees {
    matrix: Arc<Matrix>,
    branching: Branching,
    /// Whether its tasks are long enough for `bits` to take them whole. Its runners share this.
    is_large: Arc<AtomicBool>,
}

impl Subtrees {
    /// The method of a search that is known to be long.
    pub fn new(matrix: Arc<Matrix>) -> Self {
        Self::untried(matrix, Branching::Plain, Arc::new(true.into()))
    }

    /// The method of a search that counts as long once `is_large` is set.
    pub(crate) fn untried(matrix: Arc<Matrix>, branching: Branching, is_large: Arc<AtomicBool>) -> Self {
        Self { matrix, branching, is_large }
    }
}

impl Method for Subtrees {
    fn runner(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Runner>, Halt> {
        let tree = self.branching.tree(&self.matrix, setup, control)?;
        let is_large = self.is_large.clone();
        Ok(Box::new(TreeRunner { collected: tree.tally(), tree, weight: BigUint::ZERO, is_large }))
    }

    fn prober(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Prober>, Halt> {
        Ok(Box::new(TreeProber::new(&self.matrix, &self.branching, setup, control)?))
    }
}

/// A task's subtree and weight.
fn subtree_of(task: &Task) -> Result<(&Subtree, &BigUint), Halt> {
    if let Task::Search { subtree, weight } = task { Ok((subtree, weight)) } else { Err(Halt::Inconsistent) }
}

struct TreeRunner {
    tree: Box<dyn Tree>,
    weight: BigUint,
    /// The tree's tally when it was last collected.
    collected: Tally,
    is_large: Arc<AtomicBool>,
}

impl TreeRunner {
    fn task(&self, subtree: Subtree) -> Task {
        Task::Search { subtree, weight: self.weight.clone() }
    }
}

impl Runner for TreeRunner {
    fn start(&mut self, task: Task) -> Result<Option<Task>, Halt> {
        debug_assert_eq!(self.collected.solutions, self.tree.tally().solutions, "they have the old weight");
        let (subtree, weight) = subtree_of(&task)?;
        self.weight.clone_from(weight);
        self.tree.start(subtree)?;
        if self.is_large.load(Relaxed) {
            self.tree.expect_large();
        }
        Ok(None)
    }

    fn run(&mut self, work: u64, visitor: Option<Visitor>, control: &mut Control) -> Result<Event, Halt> {
        let tree = &mut self.tree;
        let Some(visitor) = visitor else { return Ok(tree.count_for(work, control)?) };
        let last_work = tree.tally().work.saturating_add(work);
        loop {
            let event = tree.find_until(last_work, control)?;
            if event != Event::Solution || visitor(tree.solution()).is_break() {
                return Ok(event);
            }
        }
    }

    fn collect(&mut self) -> Done {
        let now = self.tree.tally();
        let before = std::mem::replace(&mut self.collected, now);
        let sum = &self.weight * (now.solutions - before.solutions);
        Done { sum, work: (now.work - before.work) as f64, engine: self.tree.engine_used() }
    }

    fn split(&mut self) -> Option<Task> {
        self.tree.split().map(|subtree| self.task(subtree))
    }

    fn remaining(&self, most: usize) -> Vec<Task> {
        self.tree.remaining(most).into_iter().map(|subtree| self.task(subtree)).collect()
    }

    fn work_left(&self) -> f64 {
        self.tree.work_left()
    }

    fn trust(&self) -> f64 {
        self.tree.trust()
    }
}
