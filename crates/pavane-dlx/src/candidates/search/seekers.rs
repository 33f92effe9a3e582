//! The searches for one solution.
//!
//! Short runs in random orders find a solution soonest where there are many. One search in order proves soonest
//! that there is none. Neither can tell when it will meet a solution, so each expects to need as long again as it
//! has had, and they take turns.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::searcher::Searcher;
use crate::engines::walk::{Restarts, Tree, Walker, shortest_run};
use crate::model::{Matrix, OptionId};
use crate::race::{Candidate, Forecast, Found, Turn, Wish};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Event, Halt, Setup, TUNING, Term};

pub(crate) struct InOrder(pub Searcher, pub Wish);

impl Candidate<Found> for InOrder {
    fn advance(
        &mut self,
        time: f64,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let first = OnceLock::new();
        let keep = |solution: &[OptionId]| {
            if !self.1.is_met_by(solution) {
                return ControlFlow::Continue(());
            }
            first.get_or_init(|| solution.to_vec());
            ControlFlow::Break(())
        };
        let event = self.0.search(time, Some(&keep), crew, control);
        Ok(match first.into_inner() {
            None if event? == Event::Paused => Turn::Paused,
            found => Turn::Finished(found),
        })
    }

    fn forecast(&self) -> Forecast {
        let whole = self.0.forecast();
        if whole.left < whole.spent {
            Forecast::new(whole.spent, whole.left)
        } else {
            Forecast::blind(whole.spent)
        }
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn engine(&self) -> Engine {
        self.0.engine()
    }

    fn term(&self) -> Option<&Term> {
        self.0.term()
    }
}

/// A search for the best, which must see all of its tree. One whose ceiling falls cannot forecast that, and has odds.
pub(crate) struct Offering(pub InOrder, pub Option<f64>);

impl Candidate<Found> for Offering {
    fn advance(
        &mut self,
        time: f64,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        self.0.advance(time, crew, control)
    }

    fn forecast(&self) -> Forecast {
        let whole = self.0.0.forecast();
        self.1.map_or(whole, |odds| Forecast::blind(whole.spent).expecting(odds * whole.spent))
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn engine(&self) -> Engine {
        self.0.engine()
    }

    fn term(&self) -> Option<&Term> {
        self.0.term()
    }

    fn prunes(&self) -> bool {
        self.1.is_some()
    }
}

pub(super) struct Shuffled {
    matrix: Arc<Matrix>,
    setup: Setup,
    wish: Wish,
    /// Whether it branches by weights, which it keeps from run to run.
    is_weighted: bool,
    started: Option<(Walker, Restarts)>,
}

impl Shuffled {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, wish: &Wish, is_weighted: bool) -> Self {
        Self { matrix: problem.matrix.clone(), setup: *setup, wish: wish.clone(), is_weighted, started: None }
    }
}

impl Candidate<Found> for Shuffled {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<Found>, Halt> {
        let (walker, restarts) = match &mut self.started {
            Some(started) => started,
            none => {
                let mut walker = match self.is_weighted {
                    true => Walker::weighted(&self.matrix, control)?,
                    false => Walker::set_up(&self.matrix, &self.setup, control)?,
                };
                walker.set_seed(Some(self.setup.seed.unwrap_or(0)));
                let restarts = Restarts::new(&self.matrix, &walker);
                none.insert((walker, restarts))
            }
        };
        let last_work = walker.tally().work.saturating_add(time as u64);
        loop {
            match restarts.find_until(walker, last_work, control)? {
                Event::Solution if !self.wish.is_met_by(walker.solution()) => {}
                Event::Solution => return Ok(Turn::Finished(Some(walker.solution().to_vec()))),
                Event::Finished => return Ok(Turn::Finished(None)),
                Event::Paused => return Ok(Turn::Paused),
            }
        }
    }

    fn forecast(&self) -> Forecast {
        let spent = self.started.as_ref().map_or(0, |(walker, _)| walker.tally().work);
        let odds = if self.is_weighted { TUNING.weighted_restart_odds } else { TUNING.restart_odds };
        let odds = odds * if self.wish.is_any() { 1.0 } else { TUNING.second_solution_odds };
        Forecast::blind(spent as f64).expecting(odds * spent.max(shortest_run(&self.matrix)) as f64)
    }

    fn describe(&self) -> String {
        if self.is_weighted { "short searches by weights" } else { "short searches in random orders" }
            .to_owned()
    }

    fn engine(&self) -> Engine {
        self.started.as_ref().map_or(Engine::Links, |(walker, _)| walker.engine_used())
    }
}
