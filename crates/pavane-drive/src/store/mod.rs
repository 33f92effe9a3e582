//! Checkpoints, plans and results as bytes and as files.
//!
//! Every later release must read what this one writes. So the types in [`v1`] may only come to hold more, and are
//! kept apart from those that a run works with.

mod decode;
mod document;
mod encode;
mod file;
mod fingerprint;
mod saver;
pub(crate) mod v1;

use std::io;

pub(crate) use document::{Document, Draft, Kind};
pub(crate) use encode::version;
pub(crate) use file::{Claim, load, write_new};
pub(crate) use fingerprint::{fingerprint, is_fingerprint_of};
pub(crate) use saver::Saver;

/// What is wrong with a checkpoint, a plan or a result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file is not of the kind that was expected, which is named here.
    #[error("this is not a Pavane {0}")]
    WrongKind(&'static str),
    /// The file has this version of the format, which only a later release can read.
    #[error("it has format version {0}, which needs a newer Pavane")]
    Newer(u64),
    /// The file fails its checksum or makes no sense, for the reason given.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The checkpoint was made for another question.
    #[error("this checkpoint is for another problem, or for other counts of it, such as its total alone")]
    OtherQuestion,
    /// The folder holds a plan for another question, or with other shards.
    #[error("this folder already holds another plan")]
    OtherPlan,
    /// The result or checkpoint of the shard with this number was made for another plan.
    #[error("this work on shard {0} belongs to another plan")]
    Foreign(usize),
    /// Two results for the shard with this number differ.
    #[error("two results for shard {0} disagree")]
    Disagreement(usize),
    /// Another run holds the checkpoint.
    #[error("another process is using it")]
    InUse,
    /// The file could not be read.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// The file could not be written. What was there before is intact.
    #[error("cannot save it: {0}")]
    Write(io::Error),
}

/// Calls the data damaged unless the condition holds.
pub(crate) fn require(condition: bool, reason: &str) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(damaged(reason)) }
}

fn damaged(reason: impl ToString) -> Fault {
    Fault::Damaged(reason.to_string())
}
