//! A search that can be kept in a struct, since it owns its problem.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Search, SearchState};
use crate::api::Problem;

/// A [`Search`] together with its [`Problem`]. It borrows nothing, so it can be kept in a struct.
///
/// ```
/// use pavane_dlx::{OptionId, OwnedSearch, Problem};
///
/// struct Game {
///     solver: OwnedSearch<usize, usize>,
/// }
///
/// let mut game = Game { solver: OwnedSearch::new(Problem::from_rows([[1, 0], [0, 1], [1, 1]])?) };
/// game.solver.search().assume([OptionId::new(0)])?;
/// assert_eq!(game.solver.search().count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OwnedSearch<I, T> {
    problem: Arc<Problem<I, T>>,
    state: Box<SearchState>,
}

impl<I, T> OwnedSearch<I, T> {
    /// Takes a problem, or an `Arc` of one that others share.
    pub fn new(problem: impl Into<Arc<Problem<I, T>>>) -> Self {
        let problem = problem.into();
        Self { state: SearchState::new(&problem.matrix).into(), problem }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem<I, T> {
        &self.problem
    }

    /// The search, with all that was assumed, set and learnt before.
    pub fn search(&mut self) -> Search<'_, I, T> {
        Search { problem: &self.problem, state: Held::Lent(&mut self.state) }
    }
}

impl<I, T> fmt::Debug for OwnedSearch<I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnedSearch").finish_non_exhaustive()
    }
}

/// A search's own state, or that of an [`OwnedSearch`].
pub(super) enum Held<'s> {
    Own(Box<SearchState>),
    Lent(&'s mut SearchState),
}

impl Deref for Held<'_> {
    type Target = SearchState;

    fn deref(&self) -> &SearchState {
        match self {
            Self::Own(state) => state,
            Self::Lent(state) => state,
        }
    }
}

impl DerefMut for Held<'_> {
    fn deref_mut(&mut self) -> &mut SearchState {
        match self {
            Self::Own(state) => state,
            Self::Lent(state) => state,
        }
    }
}
