//! Augmenting paths in a race.

use std::sync::Arc;

use crate::engines::matching::Matching;
use crate::model::Matrix;
use crate::race::{Candidate, Candidates, Forecast, Found, Odds, Prior, Status, Traits, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "augmenting paths";

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    // Someone who asks for a random solution does not expect the same one for each seed.
    if !setup.uses(Strategy::Matching) || setup.seed.is_some() || !Matching::applies(&problem.matrix) {
        return Vec::new();
    }
    let matrix = problem.matrix.clone();
    let traits = Traits { repeats: true, most_solutions: Some(0), ..Traits::default() };
    let cost = (TUNING.matching_step_work * matrix.entry_count() as u64) as f64;
    let prior = Prior { name: NAME, traits, cost, odds: Odds::always(0.0), ..Prior::default() };
    vec![prior.lazily(move |control| {
        let matching = Matching::new(&matrix, control)?;
        Ok(Ok(Box::new(Matcher { matching, matrix: matrix.clone(), traits })))
    })]
}

struct Matcher {
    matching: Matching,
    matrix: Arc<Matrix>,
    traits: Traits,
}

impl Candidate<Found> for Matcher {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let last_work = self.matching.work().saturating_add(time as u64);
        while self.matching.work() < last_work {
            match self.matching.phase(control)? {
                None => {}
                Some(false) => return Ok(Turn::Answered(Found::default())),
                Some(true) => {
                    let solution = self.matching.solution(&self.matrix);
                    return Found::checked(&solution, &self.matrix).map(Turn::Answered);
                }
            }
        }
        Ok(Turn::Paused)
    }
}

impl Status for Matcher {
    /// It needs little more than linear time, so no rival is worth setting up.
    fn forecast(&self) -> Forecast {
        Forecast::new(self.matching.work() as f64, 0.0)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn traits(&self) -> Traits {
        self.traits
    }
}
