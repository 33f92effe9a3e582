//! What Pavane's other crates and its tests need beyond the public API. Any release may change it.

pub use crate::engines::learn::Learner;
pub use crate::engines::lister::Lister;
pub use crate::engines::strip::{Period, REACH, Strip, Unbuilt};
pub use crate::engines::subtrees::Subtrees;
pub use crate::engines::sweep::Passes;
pub use crate::engines::walk::{Depth, Tree, Walker};
pub use crate::model::{Frontier, Recipe, Refutation, Sheet, Subtree};
pub use crate::questions::{Counting, Finding, Formula, Formulas, Optimising, Slot, Verdict, Wanted, sample};
pub use crate::race::{Candidate, Draw, Forecast, Race, Turn, Wish};
pub use crate::reduce::{Lift, Simplified, Subproblem};
pub use crate::run::{
    Alone, Budget, Control, Crew, Done, Effort, Event, Findings, Guess, Halt, Job, Method, NAP, Prober,
    Runner, Setup, TUNING, Task, Term, Visitor, unlimited,
};
pub use crate::symmetry::{Classes, Group, GroupError, Mirrored, OrbitFrontier, Permutation};

/// The stages of a sweep, which the tests hold to brute force one by one.
pub mod sweep {
    pub use crate::engines::sweep::{Builder, Sampler, Scratch, Settings, Sweep, SweepError};
}
