//! Why a run gave no answer.

use pavane_dlx::sweep::SweepError;
use pavane_dlx::{Count, Stopped};

/// Why a run gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit ended it.
    #[error("{}", .0.reason)]
    Stopped(Partial),
    /// The assumptions or the backend were refused.
    #[error(transparent)]
    Problem(#[from] pavane_dlx::Error),
    /// The symmetry with this index, counted from 0, does not map the problem onto itself.
    #[error("symmetry {0} does not map the problem onto itself")]
    NotASymmetry(usize),
    /// The symmetries generate too many others.
    #[error("the symmetries generate more than {0} others")]
    TooManySymmetries(usize),
    /// A sweep that was planned could not run.
    #[error(transparent)]
    Sweep(SweepError),
    /// The solutions are too many to count by search, and too varied for a sweep's tables.
    #[error(
        "a uniform sample is out of reach: a sweep outgrows its memory, and a search would take too long"
    )]
    NoUniformSample,
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// The parts of a count contradict each other, so no count is given.
    #[error("the parts of the count do not fit together")]
    Inconsistent,
}

/// What is known of a run that was stopped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Partial {
    /// Which limit ended it.
    pub reason: Stopped,
    /// A lower bound on the total, unless nothing is known.
    pub at_least: Option<Count>,
    /// The nodes visited.
    pub nodes: u64,
}

impl From<Stopped> for Error {
    fn from(reason: Stopped) -> Self {
        Self::Stopped(Partial { reason, at_least: None, nodes: 0 })
    }
}
