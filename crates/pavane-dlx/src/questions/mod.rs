//! From a problem to its answer: reductions make smaller problems, a race answers each, and the answers are lifted back.
//!
//! | Question | A part's race ends with | The parts' answers combine as |
//! |---|---|---|
//! | [`Counting`] | its count | a product, within Burnside's sum |
//! | [`Finding`] | a solution | their union |
//! | [`Listing`] | a first solution, and goes on when another is wanted | the wheels of an odometer |
//! | [`Summarising`] | its samples, shares or polynomial | one from each, or a product |
//! | [`Optimising`] | its best solutions | the least sums |
//!
//! The last four share a [`plan::Plan`]. A count keeps its parts as the terms of formulas instead, since files hold those.
//! [`Explaining`] is many searches for one solution.
//!
//! Each question goes a turn at a time, so that a driver can look on, save, or stop early.

mod best;
mod conflict;
mod count;
mod find;
mod list;
mod plan;
mod summary;

pub use best::{Aim, Optimising, Ranked, Unproven};
pub use conflict::{Blame, Explaining};
pub use count::{Counting, Formula, Formulas, Slot, SlotState};
pub use find::Finding;
pub use list::Listing;
pub use plan::{Verdict, finish};
pub use summary::{ByExponent, ByOption, Summarising, Summary};
