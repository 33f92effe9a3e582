//! What a search for one solution finds.

use crate::Obstacle;

/// Whether there is a solution.
///
/// A search that its limits stop gives no answer, but an error for which [`Error::stopped`](crate::Error::stopped)
/// names the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    /// There is a solution.
    Solved(T),
    /// There is no solution. The reason is given, unless it took a full search to show that.
    Unsolvable(Option<Obstacle>),
}

impl<T> Answer<T> {
    /// What was found, if there is a solution.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(found) => Some(found),
            Self::Unsolvable(_) => None,
        }
    }

    pub(crate) fn try_map<U, E>(self, convert: impl FnOnce(T) -> Result<U, E>) -> Result<Answer<U>, E> {
        Ok(match self {
            Self::Solved(found) => Answer::Solved(convert(found)?),
            Self::Unsolvable(reason) => Answer::Unsolvable(reason),
        })
    }
}
