//! Why a sweep gave no answer.

use crate::model::{Error, Simd};
use crate::run::{Control, Halt, Stopped};

/// Why a sweep gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// The tables outgrew the memory limit, or their 32-bit indices.
    #[error("the sweep's tables outgrow the memory limit")]
    TooLarge,
    /// The budget of work is spent.
    #[error("the sweep has spent its budget of work")]
    OverBudget,
    /// The control said to stop.
    #[error("the sweep was stopped")]
    Stopped,
    /// An order, a recipe or a range of passes does not fit the problem, for the reason given.
    #[error("the sweep does not apply: {0}")]
    DoesNotApply(&'static str),
    /// The processor lacks the instructions of this backend.
    #[error("this CPU lacks the instructions of the {0} backend")]
    Unsupported(Simd),
}

impl SweepError {
    /// What the error means to those who run the sweep under this control.
    pub(crate) fn into_halt(self, control: &Control) -> Halt {
        match (control.stopped(), self) {
            (Some(stopped), _) => stopped.into(),
            (None, Self::TooLarge) => Stopped::Memory.into(),
            (None, Self::DoesNotApply(reason)) => Halt::Misfit(reason),
            (None, Self::Unsupported(simd)) => Error::Unsupported(simd).into(),
            (None, Self::OverBudget | Self::Stopped) => Halt::Inconsistent,
        }
    }
}

impl From<Stopped> for SweepError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(super) type Result<T> = std::result::Result<T, SweepError>;

/// Refuses with `reason` unless the condition holds.
pub(super) fn require(condition: bool, reason: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(SweepError::DoesNotApply(reason)) }
}
