//! Why a run gave no answer.

use std::path::{Path, PathBuf};

use pavane_dlx::internal::{GroupError, Halt};
use pavane_dlx::{Count, Stopped, Unproven};

use crate::{Fault, MAX_SHARDS};

/// Why a run gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit ended the run. This holds what was known by then.
    #[error("{}", .0.reason)]
    Stopped(Partial),
    /// A limit ended a search for the best. This holds the best solutions so far, and a bound.
    #[error(transparent)]
    Unproven(#[from] Unproven),
    /// The question or a setting was refused, such as assumptions that clash, or vector instructions that the CPU
    /// lacks.
    #[error(transparent)]
    Problem(#[from] pavane_dlx::Error),
    /// The symmetry with this index, counted from 0, does not map the problem onto itself.
    #[error("symmetry {0} does not map the problem onto itself")]
    NotASymmetry(usize),
    /// A sweep that was planned does not fit its problem, for this reason.
    #[error("the sweep does not apply: {0}")]
    Sweep(&'static str),
    /// The solutions are too many to count by search, and too varied for a sweep's tables.
    #[error(
        "a uniform sample is out of reach: a sweep outgrows its memory, and a search would take too long"
    )]
    NoUniformSample,
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// The parts of a count contradict each other, so no count is given. This points to a fault in Pavane, or in a
    /// stored file.
    #[error("the parts of the count do not fit together")]
    Inconsistent,
    /// A checkpoint, a plan or a result could not be used or saved.
    #[error("{}{fault}", .path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
    #[non_exhaustive]
    Stored {
        /// The file or folder, unless the bytes came from elsewhere.
        path: Option<PathBuf>,
        /// What is wrong.
        fault: Fault,
    },
    /// These shards, in ascending order, have no result.
    #[error("{}", missing(.0))]
    MissingShards(Vec<usize>),
    /// The plan has no shard with this number.
    #[error("there is no shard {shard}: the plan's shards are 0 to {}", .shards - 1)]
    #[non_exhaustive]
    NoSuchShard {
        /// The number asked for.
        shard: usize,
        /// How many shards the plan has.
        shards: usize,
    },
    /// A plan cannot have this many shards.
    #[error("a plan has 1 to {MAX_SHARDS} shards, not {0}")]
    ShardCount(usize),
}

/// What is known of a run that was stopped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Partial {
    /// The limit that ended the run.
    pub reason: Stopped,
    /// A lower bound on the total, unless nothing is known.
    pub at_least: Option<Count>,
    /// Whether `at_least` is the exact total, and only the classes of symmetric solutions were still to be counted.
    pub is_exact: bool,
    /// The nodes visited.
    pub nodes: u64,
    /// Whether tables were being built that no checkpoint holds, such as a sweep's graph.
    pub was_building: bool,
}

impl From<Stopped> for Error {
    fn from(reason: Stopped) -> Self {
        if reason == Stopped::Inconsistent {
            return Self::Inconsistent;
        }
        Self::Stopped(Partial { reason, at_least: None, is_exact: false, nodes: 0, was_building: false })
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stopped) => stopped.into(),
            Halt::Refused(error) => Self::Problem(error),
            Halt::Misfit(reason) => Self::Sweep(reason),
            Halt::Inconsistent => Self::Inconsistent,
        }
    }
}

impl From<GroupError> for Error {
    fn from(error: GroupError) -> Self {
        match error {
            GroupError::NotASymmetry(index) => Self::NotASymmetry(index),
            GroupError::Stopped(stopped) => stopped.into(),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Stored { path: None, fault }
    }
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error::Stored { path: Some(path.to_owned()), fault: self }
    }
}

/// The numbers are written as Slurm's `--array` takes them.
fn missing(shards: &[usize]) -> String {
    let runs = shards.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let list = runs.collect::<Vec<_>>().join(",");
    match shards.len() {
        1 => format!("1 shard is missing: {list}"),
        count => format!("{count} shards are missing: {list}"),
    }
}
