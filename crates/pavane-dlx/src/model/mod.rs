//! A problem as numbers, and the plain data that describes its solutions and its stored counts.

mod conflict;
mod cost;
mod count;
mod error;
mod frontier;
mod id;
mod matrix;
mod polynomial;
mod recipe;
mod refutation;
mod shares;
mod simd;
mod subtree;

pub use conflict::{Certificate, Conflict};
#[cfg(feature = "text")]
pub(crate) use cost::MOST_COST_DIGITS;
pub use cost::{Cost, Costs, ParseCostError};
pub use count::Count;
pub use error::Error;
pub use frontier::{Frontier, Sheet};
pub use id::{ItemId, OptionId};
pub use matrix::{Entry, Kind, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Matrix};
pub use polynomial::Polynomial;
pub use recipe::Recipe;
pub use refutation::Refutation;
pub(crate) use refutation::{Argument, Subject};
pub use shares::Shares;
pub use simd::Simd;
pub use subtree::{Part, Subtree};
