//! Ways to stop a search before it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why a search ended early. What it found until then is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Deadline,
    /// The budget of nodes is spent.
    #[error("the budget of nodes is spent")]
    Nodes,
    /// The cancel flag was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// [`Engine::Sweep`](crate::Engine::Sweep) was demanded, and needs more memory than it may have.
    #[error("the sweep needs more memory than it is allowed")]
    Memory,
}

/// When to give up. The default is never. Limits are checked every few milliseconds, whether or not
/// solutions turn up.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    cancel: Vec<Arc<AtomicBool>>,
}

impl Limits {
    /// No limits.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops at this time.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops when this much time has passed, counted from now.
    pub fn time(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Stops each question after this many nodes. The vector engine first finishes the subtree that it
    /// is in, which may have some hundred thousand more.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops once the flag is set, from any thread.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: vec![flag], ..self }
    }

    /// Stops as soon as either would. It is no part of the stable API.
    #[doc(hidden)]
    pub fn and(self, other: &Self) -> Self {
        Self {
            deadline: self.deadline.into_iter().chain(other.deadline).min(),
            nodes: self.nodes.into_iter().chain(other.nodes).min(),
            cancel: [self.cancel, other.cancel.clone()].concat(),
        }
    }

    /// Whether a search that has visited so many nodes may go on, and if so for how many more.
    pub fn check(&self, nodes: u64) -> Result<u64, Stopped> {
        if self.cancel.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stopped::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stopped::Deadline);
        }
        match self.nodes {
            Some(budget) => budget.checked_sub(nodes).filter(|&left| left > 0).ok_or(Stopped::Nodes),
            None => Ok(u64::MAX),
        }
    }
}
