#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod axis;
mod building;
mod contacts;
mod error;
mod groups;
mod packed;
mod parts;
mod positions;
mod search;
mod set;
mod workbench;

pub use axis::{Axis, Point};
pub use building::{Building, Move};
pub use error::Error;
pub use groups::Groups;
pub use parts::PartId;
pub use search::GoOn;
pub use workbench::{DEFAULT_POSITIONS, Verdict, Workbench};

/// The most parts in an assembly.
pub const MAX_PARTS: usize = set::Set::BITS as usize;
/// The most axes of a workbench.
pub const MAX_AXES: usize = 4;
/// How far along each coordinate a cell may lie from the first one that its workbench was given.
pub const MAX_SPAN: u32 = 1000;
