#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answers;
mod checkpoint;
mod count;
mod driver;
mod error;
mod estimate;
mod examine;
mod files;
mod flat_lists;
#[doc(hidden)]
pub mod internal;
mod listing;
mod plan;
mod question;
mod report;
mod run;
mod shard;
mod store;
mod symmetry;

pub use driver::Driver;
pub use error::{Error, Partial};
pub use estimate::{Estimate, Interval};
pub use listing::Listing;
pub use question::Question;
pub use report::{Counts, Progress, Report};
pub use shard::{MAX_SHARDS, ShardFolder, ShardPlan, ShardResult};
pub use store::Fault;
pub use symmetry::Symmetry;
