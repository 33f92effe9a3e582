//! The beam for the best in a race.

use super::sweep::narrowest_order;
use crate::candidates::Objective;
use crate::engines::beam::{BeamOutcome, CheapestBeam};
use crate::race::{Candidate, Candidates, Forecast, Found, Odds, Prior, Status, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "a beam search";

pub(super) fn optimisers(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Candidates<Found> {
    if objective.round.is_some() || !setup.uses(Strategy::Beam) {
        return Vec::new();
    }
    let problem = problem.clone();
    let memory = setup.memory;
    let incumbents = objective.incumbents.clone();
    let costing = objective.pricing.costing.clone();
    let cost = TUNING.unordered_setup_work * problem.matrix.entry_count() as f64;
    let prior = Prior {
        name: NAME,
        engine: Engine::Sweep,
        cost,
        odds: Odds::always(TUNING.beam_odds),
        ..Prior::default()
    };
    vec![prior.lazily(move |control| {
        let order = narrowest_order(&problem, memory, control)?;
        let beam = CheapestBeam::new(&problem.matrix, &order, &costing, incumbents.clone(), memory, control)?;
        Ok(beam.map(|beam| Box::new(beam) as _).ok_or(Withdrawal::DoesNotApply("its frontiers are too wide")))
    })]
}

impl Candidate<Found> for CheapestBeam {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        Ok(match self.run(time as u64, control)? {
            BeamOutcome::Paused => Turn::Paused,
            BeamOutcome::Proved => Turn::Answered(Found::default()),
            BeamOutcome::TooNarrow => Turn::Withdrawn(Withdrawal::Memory),
        })
    }
}

impl Status for CheapestBeam {
    fn forecast(&self) -> Forecast {
        Forecast::guess(self.work() as f64)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}
