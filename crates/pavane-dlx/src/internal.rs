//! What Pavane's other crates and its tests need beyond the public API. Any release may change it.

pub use crate::api::problem_of;
pub use crate::engines::branching::Branching;
pub use crate::engines::learn::Learner;
pub use crate::engines::strip::{Period, REACH, Strip, Unbuilt};
pub use crate::engines::subtrees::Subtrees;
pub use crate::engines::sweep::Passes;
pub use crate::engines::walk::{Depth, Tree, Walker};
pub use crate::model::{Frontier, Polynomial, Recipe, Sheet, Subtree};
pub use crate::questions::{
    Blame, ByExponent, ByOption, Counting, Explaining, Finding, Formula, Formulas, Listing, Optimising, Slot,
    SlotState, Summarising, Summary, finish,
};
pub use crate::race::{Candidate, Draw, Forecast, Found, Order, Race, Status, Turn};
pub use crate::reduce::{Copies, Lift, Simplified, Subproblem, Symmetric};
pub use crate::run::{
    Budget, CHECK_WORK, Control, Done, Effort, Event, Executor, Findings, Guess, Halt, Job, Method, NAP,
    OneThread, Prober, Runner, Setup, Strategy, TUNING, Task, Term, Visitor, unlimited,
};
pub use crate::symmetry::{Group, GroupError, Mirrored, OrbitFrontier, Permutation};
pub use crate::util::lock;

/// The stages of a sweep, which the tests hold to brute force one by one.
pub mod sweep {
    pub use crate::engines::sweep::{Equals, Sampler, Scratch, Settings, Sweep, SweepBuilder, SweepError};
}
