//! Bucket elimination in a race.

use num_bigint::BigUint;

use crate::candidates::Entrant;
use crate::engines::buckets::Elimination;
use crate::race::{Candidate, Field, Forecast, Late, Turn, Withdrawal, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Halt, Setup, TUNING};

const NAME: &str = "a sweep along a tree";

pub(crate) struct Eliminating;

impl Entrant for Eliminating {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        if setup.engine != Engine::Auto || setup.needs_tasks {
            return Vec::new();
        }
        let (matrix, memory) = (problem.matrix.clone(), setup.memory);
        let (cost, odds) =
            (TUNING.layout_work * matrix.entry_count() as f64, TUNING.unseen_buckets * breadth(&matrix));
        let late = Late::new(NAME, Engine::Sweep, cost, odds, move |control| {
            let elimination = Elimination::new(&matrix, memory, control)?;
            Ok(elimination.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("it is too dense")))
        });
        vec![Box::new(late.then_trusted(1.0))]
    }
}

impl Candidate<BigUint> for Elimination {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<BigUint>, Halt> {
        Ok(self.run(time, control)?.map_or(Turn::Paused, Turn::Finished))
    }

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
