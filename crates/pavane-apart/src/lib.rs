//! Takes an assembly of puzzle pieces apart, or proves that it is locked. The crate is given the assemblies, and
//! knows no search for them. Only [`Building`], [`Move`] and [`Error`] are part of the stable API: use `pavane-solve`.
//!
//! A *part* is a piece where it lies. A *move* slides some parts together along an axis, by any whole number of steps.
//! Nothing is ever turned. The method is Bill Cutler's: how far each part can slide before it hits each other one says
//! which sets can move, and the positions that they reach are searched breadth first.
//!
//! ```
//! use pavane_apart::{Axis, Verdict, Workbench};
//!
//! // A ring of eight cubes, and a ninth in its hole.
//! let ring = (0..9).filter(|&cell| cell != 4).map(|cell| [cell % 3, cell / 3, 0]);
//! let mut bench = Workbench::new(&Axis::CUBES)?;
//! let assembly = [bench.add(0, ring)?, bench.add(1, [[1, 1, 0]])?];
//!
//! let Verdict::Apart(building) = bench.building(&assembly, &mut |_| true)? else { panic!("it lifts out") };
//! assert_eq!(building.level, [1]);
//! assert_eq!((&building.moves[0].parts[..], building.moves[0].by()), (&[1][..], [0, 0, -1]));
//! # Ok::<(), pavane_apart::Error>(())
//! ```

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
