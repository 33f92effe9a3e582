//! Short searches in random orders. They find a solution soonest where there are many.

use std::sync::Arc;

use crate::engines::walk::{Restarts, Tree, Walker, shortest_run};
use crate::model::Matrix;
use crate::race::{Candidate, Candidates, Forecast, Found, Status, Traits, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Event, Executor, Halt, Setup, Strategy, TUNING};

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    if !setup.uses(Strategy::Restarts) {
        return Vec::new();
    }
    vec![Box::new(Restarting { matrix: problem.matrix.clone(), setup: *setup, started: None })]
}

struct Restarting {
    matrix: Arc<Matrix>,
    setup: Setup,
    started: Option<(Walker, Restarts)>,
}

impl Candidate<Found> for Restarting {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let (walker, restarts) = match &mut self.started {
            Some(started) => started,
            none => {
                let mut walker = Walker::set_up(&self.matrix, &self.setup, control)?;
                walker.set_seed(Some(self.setup.seed.unwrap_or(0)));
                let restarts = Restarts::new(&self.matrix, &walker);
                none.insert((walker, restarts))
            }
        };
        let last_work = walker.tally().work.saturating_add(time as u64);
        Ok(match restarts.find_until(walker, last_work, control)? {
            Event::Solution => Turn::Answered(Found::one(walker.solution())),
            // One run has seen the whole tree.
            Event::Finished => Turn::Answered(Found::default()),
            Event::Paused => Turn::Paused,
        })
    }
}

impl Status for Restarting {
    fn forecast(&self) -> Forecast {
        let spent = self.started.as_ref().map_or(0, |(walker, _)| walker.tally().work);
        // Where a random order is asked for, this stands for the plain search, which goes first.
        let is_first = self.setup.seed.is_some();
        let least = if is_first { 0 } else { shortest_run(&self.matrix) };
        Forecast::guess(spent as f64).expecting(TUNING.restart_odds * spent.max(least) as f64)
    }

    fn describe(&self) -> String {
        "short searches in random orders".to_owned()
    }

    fn engine(&self) -> Engine {
        self.started.as_ref().map_or(Engine::Links, |(walker, _)| walker.engine_used())
    }

    fn traits(&self) -> Traits {
        Traits { repeats: true, ..Traits::default() }
    }
}
