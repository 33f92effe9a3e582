//! Counting without listing: cover the items in a fixed order, and merge equal frontiers.
//!
//! A [`SweepBuilder`] walks the frontiers under a memory limit, and ends in a [`Sweep`], which counts, or in a [`Tables`].
//!
//! The data goes one way. `order` picks the order of the items, and `proof` the pieces that may go by
//! inclusion–exclusion. `levels` and `layout` turn the matrix into moves and the bits of a state. `walk` goes level by
//! level: its `expander`s look ahead through a `window`, and fill `buffers` for its `table`s. With no pieces it carries the
//! counts along, and its `frontier` can be stored. Otherwise it records a `graph`, which `circuit` restates as sums.
//! `passes` prunes those for each subset of the pieces, `program` turns them into steps, and `values` has the `lanes`
//! take those. `growth` and `cost` forecast all that.

mod buffers;
mod builder;
mod circuit;
mod cost;
mod error;
mod expander;
mod frontier;
mod globals;
mod graph;
mod growth;
mod lanes;
mod layout;
mod levels;
mod memory;
mod order;
mod passes;
mod program;
mod proof;
mod recipe;
mod runner;
mod settings;
mod sight;
mod slots;
mod table;
mod tables;
mod trail;
mod values;
mod walk;
mod window;

pub use builder::{BuildCost, SweepBuilder};
pub use error::SweepError;
pub(crate) use order::choose as choose_order;
pub use passes::{Scratch, Sweep};
pub(crate) use recipe::check_items;
pub use runner::Passes;
pub use settings::Settings;
pub(crate) use tables::Paths;
pub use tables::{Sampler, Tables};
pub use trail::Equals;
