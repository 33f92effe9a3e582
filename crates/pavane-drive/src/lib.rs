//! Counts, lists and optimises the solutions of exact-cover problems on all cores.
//!
//! A [`Driver`] has the methods of [`pavane_dlx::Search`], under the same names, and can report its progress.
//!
//! ```
//! use pavane_drive::Driver;
//!
//! let problem = pavane_dlx::text::read("a b c \n a \n b \n c \n a b \n b c")?;
//! let report = Driver::new().count(&problem)?;
//! assert_eq!(report.counts.total, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Driver`] runs in the caller's rayon pool, if it is called from one. A [`Question`] adds
//! assumptions or symmetries to a problem. Given symmetries, the driver searches only one of each
//! family of subtrees, and also counts the solutions up to symmetry.
//!
//! For a long count, [`Driver::estimate`] says what it will cost, [`Driver::count_with_checkpoint`] lets it
//! be stopped and resumed, and [`Driver::split`] spreads it over many machines.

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
