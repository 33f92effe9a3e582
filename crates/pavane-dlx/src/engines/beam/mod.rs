//! Beam search: cover the cells in a fixed order, and keep only the cheapest few paths at each level.
//!
//! A [`pass`] keeps the paths. What a path costs is up to its user: [`cheapest`] has the problem's own costs, and [`packing`]
//! makes up costs that lead to a solution.

mod cheapest;
mod packing;
mod pass;

pub(crate) use cheapest::{BeamOutcome, CheapestBeam};
pub(crate) use packing::PackingBeam;
