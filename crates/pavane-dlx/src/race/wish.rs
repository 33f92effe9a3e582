//! Which solutions a search for one will take.

use std::sync::Arc;

use crate::model::OptionId;
use crate::reduce::Lift;

type Test = dyn Fn(&[OptionId]) -> bool + Send + Sync;

/// A test of a solution, whose options are ascending. The default takes any.
#[derive(Clone, Default)]
pub struct Wish(Option<Arc<Test>>);

impl Wish {
    /// The problem's symmetries must keep the solutions that pass, since only one of each family may be tried.
    pub fn new(test: impl Fn(&[OptionId]) -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(test)))
    }

    pub(crate) fn is_any(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn is_met_by(&self, solution: &[OptionId]) -> bool {
        self.0.as_ref().is_none_or(|test| test(solution))
    }

    /// The same wish, for a reduced problem.
    pub(crate) fn through(&self, lift: &Lift) -> Self {
        let lifted =
            |(test, lift): (Arc<Test>, Lift)| Self::new(move |solution| test(&lift.solution(solution)));
        self.0.clone().map(|test| (test, lift.clone())).map_or_else(Self::default, lifted)
    }
}
