//! The driver's counts, visits, symmetries and samples.

mod problems;
mod questions;
mod sampling;
mod symmetry;
mod threads;
