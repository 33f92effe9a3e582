//! What one shard adds to a count.

use crate::plan::State;
use crate::store::{Document, Draft, Kind, v1};
use crate::{Error, Fault};

/// A finished shard. It is no count by itself: [`ShardPlan::merge`](crate::ShardPlan::merge) gives that.
#[derive(Clone, Debug)]
pub struct ShardResult {
    /// The checksum of its plan.
    pub(super) plan: String,
    pub(super) shard: usize,
    pub(super) state: State,
}

impl ShardResult {
    /// Reads and checks what [`Self::to_bytes`] gave, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::read(bytes)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let mut document = Document::open(bytes, Kind::Result)?;
        let v1::Shard { plan, shard } = document.record()?;
        Ok(Self { plan, shard, state: document.last_record::<v1::State>()?.decode_finished()? })
    }

    /// The result as bytes, to be stored or sent to another machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let owner = v1::Shard { plan: self.plan.clone(), shard: self.shard };
        Draft::new(Kind::Result, 1).record(&owner).record(&v1::State::from(&self.state)).finish()
    }

    /// The number of the shard, from 0.
    pub fn shard(&self) -> usize {
        self.shard
    }

    /// The nodes that were visited in counting the shard.
    pub fn nodes(&self) -> u64 {
        self.state.nodes
    }

    /// What the shard cost by the engines' own model, in units of roughly a nanosecond on one thread.
    pub fn work(&self) -> f64 {
        self.state.work
    }
}
