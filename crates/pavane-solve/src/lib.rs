#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answer;
mod apart;
mod best;
mod by_pieces;
mod cards;
mod cells;
mod each;
mod error;
mod export;
mod input;
mod mirror;
mod mode;
mod model;
mod obstacle;
mod open;
mod packing;
mod problem;
mod read;
mod referee;
mod refusal;
mod rest;
mod series;
mod solve;

pub use answer::Answer;
pub use apart::Apart;
pub use best::Goal;
pub use by_pieces::PieceChoice;
pub use cards::{Card, Cards};
pub use cells::Cells;
pub use each::{Asked, Row, Rows};
pub use error::Error;
pub use export::{Export, Meshes};
pub use input::Input;
pub use mode::Mode;
pub use obstacle::Obstacle;
pub use open::source;
pub use open::{Format, Reading};
pub use packing::Packing;
pub use pavane_apart::{Building, Move};
pub use problem::TextProblem;
pub use refusal::{Refusal, RefusalKind};
pub use series::Lengths;
pub use series::{CountOf, Recurrence, Series};
pub use solve::Uniqueness;
