#![doc = include_str!("../README.md")]

mod bits;
mod builder;
mod count;
mod engine;
mod error;
mod id;
mod limits;
mod links;
mod matrix;
mod ones;
mod problem;
mod search;
mod simd;
#[doc(hidden)]
pub mod strategy;
pub mod sweep;
pub mod text;
#[doc(hidden)]
pub mod walk;

pub use builder::Builder;
pub use count::Count;
pub use engine::Engine;
pub use error::Error;
pub use id::{ItemId, OptionId};
pub use limits::{Limits, Stopped};
pub use matrix::{Entry, Kind, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix};
pub use problem::{Problem, Solution};
pub use search::Search;
pub use simd::Simd;
