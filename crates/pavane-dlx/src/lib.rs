//! Exact cover with colours and multiplicities.

mod error;
mod id;
mod matrix;
mod simd;
pub mod sweep;

pub use error::Error;
pub use id::{ItemId, OptionId};
pub use matrix::{Entry, Kind, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix};
pub use simd::Simd;
