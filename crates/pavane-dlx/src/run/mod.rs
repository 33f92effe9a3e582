//! What every long computation runs under: settings, limits, and an executor for its tasks.

mod control;
mod engine;
mod executor;
mod halt;
mod limits;
mod probe;
mod setup;
mod strategy;
mod task;
mod term;
mod tuning;

pub use control::{Budget, CHECK_WORK, Control, NAP, unlimited};
pub use engine::Engine;
pub use executor::{Executor, Job, OneThread};
pub use halt::Halt;
pub use limits::{Limits, Stopped};
pub use probe::{Effort, Findings, Guess, Prober};
pub use setup::Setup;
pub use strategy::Strategy;
pub(crate) use task::HORIZON;
pub use task::{Done, Event, Method, Runner, Task, Visitor};
pub use term::Term;
pub use tuning::TUNING;
