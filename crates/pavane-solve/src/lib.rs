//! From a packing puzzle to its answers: the one place where geometry meets search.
//!
//! ```
//! use pavane_drive::Driver;
//! use pavane_solve::{Input, Reading};
//!
//! let input = Input::open("3x20", &Reading::default())?;
//! let counts = Driver::new().count(input.question()?)?.counts;
//! assert_eq!(counts.total, 8);
//! assert_eq!(counts.distinct.unwrap(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod answer;
mod cells;
mod error;
mod export;
mod input;
mod model;
mod obstacle;
mod open;
mod packing;
mod problem;
mod read;
mod referee;
mod refusal;
mod rest;
mod solve;

pub use answer::Answer;
pub use cells::Cells;
pub use error::Error;
pub use input::Input;
pub use obstacle::Obstacle;
pub use open::{Format, Reading};
pub use packing::Packing;
pub use problem::TextProblem;
pub use refusal::{Refusal, RefusalKind};
pub use solve::Uniqueness;
