//! A count in progress, as a sum of tasks.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Control, Done, Halt, Method, Runner, Setup, Task};
use crate::model::Frontier;

/// A sum of tasks. What is done, what waits and what the paused runners have left make up the whole.
pub struct Term {
    /// How its tasks are done.
    pub method: Arc<dyn Method>,
    /// The tasks that it started with.
    pub tasks: Vec<Task>,
    /// What is done.
    pub done: Done,
    /// The tasks not begun, the next one last.
    pub waiting: Vec<Task>,
    /// The runners that are in the middle of a task.
    pub paused: Vec<Box<dyn Runner>>,
    /// The runners that have none. They are kept because they have learnt the problem.
    pub idle: Vec<Box<dyn Runner>>,
    /// How far a file says that the only pass of a sweep has come.
    pub frontier: Option<Arc<Frontier>>,
}

impl Term {
    /// The tasks will be begun in this order.
    pub fn new(method: Arc<dyn Method>, sum: BigUint, tasks: Vec<Task>) -> Self {
        let waiting = tasks.iter().rev().cloned().collect();
        let done = Done { sum, ..Done::default() };
        Self { method, tasks, done, waiting, paused: Vec::new(), idle: Vec::new(), frontier: None }
    }

    /// Forgets its sum, and starts again on other tasks that make up the whole.
    pub fn restart(&mut self, tasks: Vec<Task>) {
        self.idle.append(&mut self.paused);
        self.waiting = tasks.iter().rev().cloned().collect();
        self.tasks = tasks;
        self.done.sum = BigUint::ZERO;
    }

    /// Whether no task is left.
    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty() && self.paused.is_empty()
    }

    /// The tasks that are left, with at most `most` from each runner.
    pub fn remaining(&self, most: usize) -> Vec<Task> {
        let begun = self.paused.iter().flat_map(|runner| runner.remaining(most));
        begun.chain(self.waiting.iter().rev().cloned()).collect()
    }

    /// The count, once it is finished.
    pub fn count(&self) -> BigUint {
        debug_assert!(self.is_finished());
        self.method.count(&self.done.sum)
    }

    /// A runner with a task, if any is left.
    pub(super) fn next_runner(
        &mut self,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Option<Box<dyn Runner>>, Halt> {
        if let Some(runner) = self.paused.pop() {
            return Ok(Some(runner));
        }
        let Some(task) = self.waiting.last() else { return Ok(None) };
        let mut runner = self.idle.pop().map_or_else(|| self.method.runner(setup, control), Ok)?;
        let rest = runner.start(task.clone())?;
        self.waiting.pop();
        self.waiting.extend(rest);
        Ok(Some(runner))
    }
}
