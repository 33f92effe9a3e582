//! Why work ended without an answer, inside Pavane. The public functions each turn it into their own error.

use crate::model::Error;
use crate::run::Stopped;

/// Why work ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A position, a task or a backend was refused.
    #[error(transparent)]
    Refused(#[from] Error),
    /// A stored sweep does not fit its problem, for this reason.
    #[error("the sweep does not apply: {0}")]
    Misfit(&'static str),
    /// Parts of the work contradict each other.
    #[error("the parts of the count do not fit together")]
    Inconsistent,
}

/// Nothing but a limit halts a search whose backend and subtree are checked, unless Pavane has a fault.
impl From<Halt> for Stopped {
    fn from(halt: Halt) -> Self {
        if let Halt::Stopped(stopped) = halt { stopped } else { Self::Inconsistent }
    }
}
