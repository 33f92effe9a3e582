//! Counting without listing, by dynamic programming: cover the items in a fixed order, and merge equal partial solutions.
//!
//! Once the first so many items are covered, all that matters of a partial solution is what it has done to the later ones. That is
//! its *state*, and all partial solutions with one state go on in the same ways. So the sweep keeps each state once, with the number
//! of ways to reach it.
//!
//! A puzzle's *pieces* may lie anywhere, so keeping track of those that are used would multiply the states. Where that is proved
//! sound, the states leave them out. The sweep then records a graph, and counts its paths that use every piece by
//! inclusion–exclusion over the subsets of the pieces. Those subsets are shared out as *passes*.
//!
//! A [`SweepBuilder`] walks the states under a memory limit. It ends in a [`Sweep`], which counts, or in [`Tables`], which answer
//! the other questions. The data goes one way:
//!
//! | Stage | Modules |
//! |---|---|
//! | choose the order of the items, and the pieces | `order`, `proof`, `recipe` |
//! | turn the matrix into moves and the bits of a state | `levels`, `layout`, `slots` |
//! | find the states, level by level | `walk`, `expander`, `window`, `look_ahead`, `buffers`, `table` |
//! | with pieces, record a graph and restate it as sums | `edge_log`, `graph`, `circuit` |
//! | evaluate those sums for each subset of the pieces | `passes`, `program`, `values`, `lanes` |
//! | forecast all that | `growth`, `cost` |

mod buffers;
mod builder;
mod circuit;
mod cost;
mod edge_log;
mod error;
mod expander;
mod graph;
mod growth;
mod lanes;
mod layout;
mod levels;
mod look_ahead;
mod memory;
mod order;
mod passes;
mod program;
mod proof;
mod recipe;
mod runner;
mod settings;
mod slots;
mod table;
mod tables;
mod values;
mod walk;
mod window;

pub use builder::{BuildCost, SweepBuilder};
pub use edge_log::Equals;
pub use error::SweepError;
pub(crate) use order::choose as choose_order;
pub use passes::{Scratch, Sweep};
pub(crate) use recipe::check_items;
pub use runner::Passes;
pub use settings::Settings;
pub(crate) use tables::Paths;
pub use tables::{Sampler, Tables};
