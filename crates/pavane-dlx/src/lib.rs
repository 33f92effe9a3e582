//! Exact cover with colours and multiplicities.

mod bits;
mod engine;
mod error;
mod id;
mod links;
mod matrix;
mod simd;
pub mod sweep;
pub mod walk;

pub use engine::Engine;
pub use error::Error;
pub use id::{ItemId, OptionId};
pub use matrix::{Entry, Kind, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix};
pub use simd::Simd;
