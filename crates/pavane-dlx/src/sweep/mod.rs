//! Counting without listing: cover the items in a fixed order, and merge equal frontiers.
//!
//! [`Search::count`](crate::Search::count) sweeps by itself where that pays. This module is for giving an
//! order of your own, and for samples. A [`Builder`] walks the frontiers under a memory limit, and ends in
//! a [`Sweep`], which counts. A [`Sampler`] draws uniform solutions.
//!
//! ```
//! use pavane_dlx::sweep::{Builder, Settings};
//! use pavane_dlx::{Entry, Kind, Matrix, Simd};
//!
//! let mut matrix = Matrix::new();
//! for _ in 0..100 {
//!     let item = matrix.add_item(Kind::ONCE)?;
//!     matrix.add_option([Entry::plain(item)])?;
//!     matrix.add_option([Entry::plain(item)])?;
//! }
//! let sweep = Builder::new(&matrix, &Settings::default())?.finish(&mut |_| true)?;
//! let count = sweep.count(Simd::Auto, &mut |_| true)?;
//! assert_eq!(count.to_string(), (1u128 << 100).to_string());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The data goes one way. `order` picks the order of the items, and `proof` the pieces that may go
// by inclusion–exclusion. `levels` and `layout` turn the matrix into moves and the bits of a state.
// `walk` goes level by level: its `expander`s look ahead through a `window`, and send `mail` to its `table`s. With no pieces it
// carries the counts along, and its `frontier` can be stored. Otherwise it records a `graph`, which `circuit` restates as
// sums. `passes` prunes those for each subset of the pieces, `program` turns them into steps, and `values` has the `lanes` take those.
// `entrant`, `building` and `runner` put all that in a race, with the forecasts of `growth` and `cost`.

mod builder;
mod building;
mod circuit;
mod cost;
mod entrant;
mod error;
mod expander;
mod frontier;
mod globals;
mod graph;
mod growth;
mod lanes;
mod layout;
mod levels;
mod mail;
mod memory;
mod order;
mod passes;
mod program;
mod proof;
mod recipe;
mod runner;
mod sample;
mod settings;
mod sight;
mod slots;
mod table;
mod trail;
mod values;
mod walk;
mod window;

pub use builder::Builder;
pub use error::SweepError;
pub use passes::Sweep;
pub use sample::Sampler;
pub use settings::Settings;
// For Pavane's drivers, as are the hidden methods. None of that is part of the stable API.
#[doc(hidden)]
pub use {
    builder::Cost,
    frontier::{Frontier, Sheet},
    passes::Scratch,
    recipe::Recipe,
    runner::Passes,
};
pub(crate) use {building::narrowest_order, entrant::Sweeping};

/// Called about once a millisecond with the share done, from 0 to 1. It returns whether to go on.
pub type Hook<'a> = &'a mut dyn FnMut(f64) -> bool;
