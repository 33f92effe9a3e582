//! The crate as its users meet it: a problem in their own values, and the questions about it.

mod builder;
mod problem;
mod search;
mod solution;

pub use builder::Builder;
pub use problem::{Problem, problem_of};
pub use search::{OwnedSearch, Search, Solutions};
pub use solution::Solution;
