//! The sweep with costs in a race for the best.

use super::sweep::narrowest_order;
use crate::candidates::{Entrant, Quest};
use crate::engines::beam::{Beam, Outcome};
use crate::race::{Candidate, Field, Forecast, Found, Late, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Halt, Setup, TUNING};

const NAME: &str = "a sweep with costs";

pub(crate) struct Beaming;

impl Entrant for Beaming {
    fn optimisers(&self, problem: &Subproblem, setup: &Setup, quest: &Quest) -> Field<Found> {
        if quest.round.is_some() || !matches!(setup.engine, Engine::Auto | Engine::Sweep) {
            return Vec::new();
        }
        let (problem, memory, podium, costing) =
            (problem.clone(), setup.memory, quest.podium.clone(), quest.pricing.costing.clone());
        let cost = TUNING.unordered_setup_work * problem.matrix.entry_count() as f64;
        vec![Box::new(Late::new(NAME, Engine::Sweep, cost, TUNING.beam_odds, move |control| {
            let order = narrowest_order(&problem, memory, control)?;
            let beam = Beam::new(&problem.matrix, &order, &costing, podium.clone(), memory, control)?;
            Ok(beam
                .map(|beam| Box::new(beam) as _)
                .ok_or(Withdrawal::DoesNotApply("its frontiers are too wide")))
        }))]
    }
}

impl Candidate<Found> for Beam {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<Found>, Halt> {
        Ok(match self.run(time as u64, control)? {
            Outcome::Paused => Turn::Paused,
            Outcome::Proved => Turn::Finished(None),
            Outcome::TooNarrow => Turn::Withdrawn(Withdrawal::Memory),
        })
    }

    fn forecast(&self) -> Forecast {
        Forecast::blind(self.work() as f64)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}
