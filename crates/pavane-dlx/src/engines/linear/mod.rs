//! Linear arguments that there is no solution.
//!
//! Each item is an equation or an inequality. Give each a weight, and every option and every solution has a weight
//! too. `remainders` and `shortfall` look for weights under which those cannot agree. Whatever they find is
//! checked in integers, so a fault in either can cost time but no answer.

mod remainders;
mod shortfall;
mod system;

use crate::model::Refutation;
pub(crate) use remainders::Remainders;
pub(crate) use shortfall::Shortfall;
pub(crate) use system::{Row, System};

pub(crate) enum Outcome {
    Refuted(Refutation),
    /// There is no argument of its kind.
    Failed,
}

/// A search for one kind of argument.
pub(crate) trait Arguer: Send {
    /// Does a little, and returns the outcome once there is one.
    fn step(&mut self) -> Option<Outcome>;
    fn work(&self) -> u64;
}
