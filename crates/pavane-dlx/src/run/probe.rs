//! Guesses at what tasks will come to, from random probes.

use num_bigint::BigUint;

use crate::run::{Control, Halt, Task};

/// Guesses at tasks without doing them. The nodes that it visits do not count.
pub trait Prober: Send {
    /// Probes some tasks for as long as `wants_more` says so.
    fn survey(
        &mut self,
        tasks: &[Task],
        seed: u64,
        wants_more: &mut dyn FnMut(&Effort) -> bool,
        control: &mut Control,
    ) -> Result<Findings, Halt>;

    /// The work of one task, roughly, found with about `allowance` of work at most.
    fn size(&mut self, task: &Task, seed: u64, allowance: f64, control: &mut Control) -> Result<f64, Halt>;

    /// Smaller tasks and a sum that together make up this one, unless it cannot be cut.
    fn cut(&mut self, task: &Task, control: &mut Control) -> Result<Option<(Vec<Task>, BigUint)>, Halt>;
}

/// A guess at what a search will come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// Its solutions.
    pub solutions: f64,
    /// Its nodes.
    pub nodes: f64,
    /// Its work.
    pub work: f64,
}

impl Guess {
    /// Adds a multiple of another guess.
    pub fn add(&mut self, times: f64, other: Self) {
        self.solutions += times * other.solutions;
        self.nodes += times * other.nodes;
        self.work += times * other.work;
    }

    /// Applies a function to each figure.
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self { solutions: f(self.solutions), nodes: f(self.nodes), work: f(self.work) }
    }
}

/// How far a survey has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The probes made.
    pub probes: u64,
    /// The work that they took.
    pub work: u64,
    /// Whether every task has had one.
    pub is_complete: bool,
}

/// What a survey found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Findings {
    /// What the tasks would come to.
    pub mean: Guess,
    /// The standard error of that.
    pub error: Guess,
    /// Whether a probe was cut short or a task had none, so that the truth may be any amount more.
    pub is_too_low: bool,
    /// What it took.
    pub effort: Effort,
}
