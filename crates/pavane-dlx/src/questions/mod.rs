//! From a problem to its answer: reductions make smaller problems, a race answers each, and the answers are
//! lifted back. Each question goes a turn at a time, so that a driver can look on, save, or stop early.

mod best;
mod count;
mod find;
mod sample;

pub use best::{Aim, Optimising, Ranking, Unproven};
pub use count::{Counting, Formula, Formulas, Slot, Wanted};
pub use find::{Finding, Verdict};
pub use sample::sample;
