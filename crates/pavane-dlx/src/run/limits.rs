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
    /// Only a sweep could give the answer, and it needs more memory than it may have.
    #[error("the sweep needs more memory than it is allowed")]
    Memory,
    /// The search for the problem's symmetries needs more memory than it may have.
    #[error("the search for symmetries needs more memory than it is allowed")]
    SymmetryMemory,
    /// Parts of the work contradict each other, which is a fault in Pavane.
    #[error("the parts of the answer do not fit together")]
    Inconsistent,
}

/// When a search gives up. The default is never. Limits are checked every few milliseconds, whether or not
/// solutions turn up, and the first that is reached ends the question with [`Stopped`].
///
/// ```
/// use pavane_dlx::{Limits, Problem};
/// use std::time::Duration;
///
/// let problem = Problem::from_rows([[1, 0], [0, 1], [1, 1]])?;
/// let limits = Limits::none().time(Duration::from_secs(60)).nodes(1_000_000);
/// assert_eq!(problem.search().limits(limits).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    time: Option<Duration>,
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

    /// Stops each question when it has taken this long. To limit several questions together, set a [`deadline`](Self::deadline).
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// These limits for work that begins now: a limit of time becomes a deadline.
    pub fn started(&self) -> Self {
        let end = self.time.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline: self.deadline.into_iter().chain(end).min(), time: None, ..self.clone() }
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

    /// Combines two sets of limits, so that a search stops as soon as either would stop it.
    pub fn and(self, other: &Self) -> Self {
        Self {
            deadline: self.deadline.into_iter().chain(other.deadline).min(),
            time: self.time.into_iter().chain(other.time).min(),
            nodes: self.nodes.into_iter().chain(other.nodes).min(),
            cancel: [self.cancel, other.cancel.clone()].concat(),
        }
    }

    /// Whether a search that has visited so many nodes may go on, and if so for how many more. A limit of time counts only
    /// once it is [started](Self::started).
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
