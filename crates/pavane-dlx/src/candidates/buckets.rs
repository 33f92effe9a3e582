//! Bucket elimination in a race.

use num_bigint::BigUint;

use crate::engines::buckets::Elimination;
use crate::race::{Candidate, Candidates, Forecast, Prior, Status, Turn, Withdrawal, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "bucket elimination";

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    if !setup.uses(Strategy::Buckets) {
        return Vec::new();
    }
    let matrix = problem.matrix.clone();
    let memory = setup.memory;
    let cost = TUNING.layout_work * matrix.entry_count() as f64;
    let odds = [TUNING.unseen_buckets * breadth(&matrix), 1.0];
    vec![Prior { name: NAME, engine: Engine::Sweep, cost, odds, ..Prior::default() }.lazily(move |control| {
        let elimination = Elimination::new(&matrix, memory, control)?;
        Ok(elimination.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("it is too dense")))
    })]
}

impl Candidate<BigUint> for Elimination {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        Ok(self.run(time, control)?.map_or(Turn::Paused, Turn::Answered))
    }
}

impl Status for Elimination {
    fn forecast(&self) -> Forecast {
        Forecast { is_building: true, ..Forecast::new(self.work, (self.all_work - self.work).max(0.0)) }
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}
