#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answer;
mod apart;
mod best;
mod by_cell;
mod by_pieces;
mod cards;
mod cells;
mod each;
mod error;
mod export;
mod input;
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
mod sizes;
mod solve;

pub use answer::Answer;
pub use apart::Apart;
pub use best::Goal;
pub use by_cell::CellShares;
pub use by_pieces::PieceChoice;
pub use cards::{Card, Cards};
pub use cells::Cells;
pub use each::{Asked, Row, Rows};
pub use error::Error;
pub use export::{Export, Meshes};
pub use input::Input;
pub use mode::Mode;
pub use obstacle::Obstacle;
pub use open::{Format, Reading, source};
pub use packing::Packing;
pub use pavane_apart::{Building, Move};
pub use problem::TextProblem;
pub use refusal::{Refusal, RefusalKind};
pub use series::{CountOf, Lengths, Recurrence, Series};
pub use sizes::{BoxSolver, Size};
pub use solve::{Explanation, Uniqueness};
