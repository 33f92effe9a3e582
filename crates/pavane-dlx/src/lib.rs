#![doc = include_str!("../README.md")]

// Each of these imports only those above it. `docs/architecture.md` is the map.

mod util;

mod model;

mod run;

mod engines;

mod symmetry;

mod reduce;

mod race;

mod candidates;

mod questions;

mod api;

#[cfg(feature = "text")]
pub mod text;

#[doc(hidden)]
pub mod internal;

pub use api::{Builder, OwnedSearch, Problem, Search, Solution, Solutions};
pub use model::{
    Certificate, Conflict, Cost, Costs, Count, Entry, Error, ItemId, Kind, MAX_ENTRIES, MAX_ITEMS,
    MAX_OPTIONS, Matrix, OptionId, ParseCostError, Refutation, Shares, Simd,
};
pub use questions::{Aim, Ranked, Unproven, Verdict};
pub use run::{Engine, Limits, Stopped};
