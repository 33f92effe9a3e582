//! A search in tasks that looks at its solutions: to take the first, or to offer each to the incumbents.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::Searcher;
use crate::engines::incumbents::Incumbents;
use crate::model::OptionId;
use crate::race::{Candidate, Forecast, Found, Status, Traits, Turn};
use crate::run::{Control, Event, Executor, Halt};

/// A search for one solution. It may pass over the images of a solution, so it is of no use after its first.
/// It proves soonest that there is none.
pub(crate) struct Finder(pub Searcher);

impl Candidate<Found> for Finder {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let first = OnceLock::new();
        let keep = |solution: &[OptionId]| {
            first.get_or_init(|| Found::one(solution));
            ControlFlow::Break(())
        };
        let event = self.0.search(time, Some(&keep), executor, control);
        Ok(match first.into_inner() {
            None if event? == Event::Paused => Turn::Paused,
            found => Turn::Answered(found.unwrap_or_default()),
        })
    }
}

impl Status for Finder {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&self.0)
    }

    /// It cannot tell when it will meet a solution, unless the end of its tree is near.
    fn forecast(&self) -> Forecast {
        let Forecast { spent, left, .. } = self.0.forecast();
        if left < spent { Forecast::new(spent, left) } else { Forecast::guess(spent) }
    }
}

/// A search that offers each solution to the incumbents.
pub(crate) struct Optimiser {
    searcher: Searcher,
    incumbents: Arc<Incumbents>,
    /// One that prunes by a falling cutoff cannot forecast its tree, and has these odds.
    pruning_odds: Option<f64>,
}

impl Optimiser {
    pub(crate) fn pruning(searcher: Searcher, incumbents: Arc<Incumbents>, odds: f64) -> Self {
        Self { searcher, incumbents, pruning_odds: Some(odds) }
    }

    pub(super) fn enumerating(searcher: Searcher, incumbents: Arc<Incumbents>) -> Self {
        Self { searcher, incumbents, pruning_odds: None }
    }
}

impl Candidate<Found> for Optimiser {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let offer = |solution: &[OptionId]| {
            self.incumbents.offer(solution);
            ControlFlow::Continue(())
        };
        Ok(match self.searcher.search(time, Some(&offer), executor, control)? {
            Event::Finished => Turn::Answered(Found::default()),
            _ => Turn::Paused,
        })
    }
}

impl Status for Optimiser {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&self.searcher)
    }

    fn forecast(&self) -> Forecast {
        let whole = self.searcher.forecast();
        self.pruning_odds.map_or(whole, |odds| Forecast::guess(whole.spent).expecting(odds * whole.spent))
    }

    fn traits(&self) -> Traits {
        Traits { ignores_cutoff: self.pruning_odds.is_none(), ..Traits::default() }
    }
}
