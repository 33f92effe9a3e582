//! Subtrees as tasks.

use std::sync::Arc;

use num_bigint::BigUint;

use super::prober::TreeProber;
use crate::control::Control;
use crate::task::{Done, Method, Prober, Runner, Setup, Task, Visitor};
use crate::walk::{Event, Subtree, Tally, Walker};
use crate::{Halt, Matrix};

/// The method of a term whose tasks are subtrees of this problem.
pub struct Subtrees(pub Arc<Matrix>);

impl Method for Subtrees {
    fn runner(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Runner>, Halt> {
        Ok(Box::new(TreeRunner::new(Walker::set_up(&self.0, setup, control)?)))
    }

    fn prober(&self, setup: &Setup, control: &mut Control) -> Result<Box<dyn Prober>, Halt> {
        Ok(Box::new(TreeProber::new(&self.0, setup, control)?))
    }
}

/// A task's subtree and weight.
pub(super) fn subtree_of(task: &Task) -> Result<(&Subtree, u64), Halt> {
    if let Task::Search { subtree, weight } = task { Ok((subtree, *weight)) } else { Err(Halt::Inconsistent) }
}

pub(super) struct TreeRunner {
    walker: Walker,
    weight: u64,
    /// The walker's tally when it was last collected.
    collected: Tally,
    /// Whether its next task is a trial, which may well be tiny. Any other has been found to be large.
    is_trial: bool,
    /// Whether it has yet to run on a task that is no trial.
    is_fresh: bool,
}

impl TreeRunner {
    fn new(walker: Walker) -> Self {
        Self { collected: walker.tally(), walker, weight: 1, is_trial: false, is_fresh: false }
    }

    /// One whose first task is a trial.
    pub(super) fn for_trial(walker: Walker) -> Self {
        Self { is_trial: true, ..Self::new(walker) }
    }

    fn task(&self, subtree: Subtree) -> Task {
        Task::Search { subtree, weight: self.weight }
    }
}

impl Runner for TreeRunner {
    fn start(&mut self, task: Task) -> Result<Option<Task>, Halt> {
        debug_assert_eq!(self.collected.solutions, self.walker.tally().solutions, "they have the old weight");
        let (subtree, weight) = subtree_of(&task)?;
        (self.weight, self.is_fresh) = (weight, !std::mem::take(&mut self.is_trial));
        self.walker.start(subtree)?;
        Ok(None)
    }

    fn run(&mut self, work: u64, visitor: Option<Visitor>, control: &mut Control) -> Result<Event, Halt> {
        let walker = &mut self.walker;
        // Someone who lists wants the first solution soon, and `links` is quickest on the way down.
        if std::mem::take(&mut self.is_fresh) && visitor.is_none() {
            walker.expect_large();
        }
        let Some(visitor) = visitor else { return Ok(walker.count_for(work, control)?) };
        let last_work = walker.tally().work.saturating_add(work);
        loop {
            let event = walker.find_until(last_work, control)?;
            if event != Event::Solution || visitor(walker.solution()).is_break() {
                return Ok(event);
            }
        }
    }

    fn collect(&mut self) -> Done {
        let now = self.walker.tally();
        let before = std::mem::replace(&mut self.collected, now);
        let sum = BigUint::from(now.solutions - before.solutions) * self.weight;
        Done { sum, work: (now.work - before.work) as f64, engine: self.walker.engine_used() }
    }

    fn split(&mut self) -> Option<Task> {
        self.walker.split().map(|subtree| self.task(subtree))
    }

    fn remaining(&self, most: usize) -> Vec<Task> {
        self.walker.remaining().take(most).map(|subtree| self.task(subtree)).collect()
    }

    fn work_left(&self) -> f64 {
        self.walker.work_left()
    }
}
