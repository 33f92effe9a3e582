//! Branching on orbits, where each subtree has symmetries of its own and equal subtrees merge.

mod examine;
mod frontier;
mod options;

pub use frontier::OrbitFrontier;
pub(crate) use options::OptionOrbits;
