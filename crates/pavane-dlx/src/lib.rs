#![doc = include_str!("../README.md")]

mod bits;
mod builder;
#[doc(hidden)]
pub mod control;
mod count;
mod engine;
mod error;
mod halt;
mod id;
mod limits;
mod links;
mod lists;
mod matrix;
mod ones;
#[doc(hidden)]
pub mod plan;
mod problem;
#[doc(hidden)]
pub mod race;
#[doc(hidden)]
pub mod reduce;
mod search;
#[doc(hidden)]
pub mod searching;
mod simd;
pub mod sweep;
#[doc(hidden)]
pub mod task;
pub mod text;
#[doc(hidden)]
pub mod tuning;
#[doc(hidden)]
pub mod walk;

pub use builder::Builder;
pub use count::Count;
pub use engine::Engine;
pub use error::Error;
#[doc(hidden)]
pub use halt::Halt;
pub use id::{ItemId, OptionId};
pub use limits::{Limits, Stopped};
pub use matrix::{Entry, Kind, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix};
pub use problem::{Problem, Solution};
pub use search::Search;
pub use simd::Simd;
