//! The crate as its users meet it: a problem in their own values, and the questions about it.

mod builder;
mod problem;
mod search;

pub use builder::Builder;
pub use problem::{Problem, Solution, problem_of};
pub use search::{OwnedSearch, Search, Solutions};
