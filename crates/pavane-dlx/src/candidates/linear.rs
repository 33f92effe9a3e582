//! The linear arguments in a race. They can only show that there is no solution.

use num_bigint::BigUint;

use crate::candidates::Entrant;
use crate::engines::linear::{Arguer, Outcome, Remainders, Shortfall, System};
use crate::model::Refutation;
use crate::race::{Candidate, Field, Forecast, Found, Late, Turn, Wish, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Halt, Setup, TUNING};

pub(crate) struct Arguing;

impl Entrant for Arguing {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        refuters(problem, setup, TUNING.counting_argument_odds)
    }

    fn finders(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        if wish.is_any() { refuters(problem, setup, TUNING.argument_odds) } else { Vec::new() }
    }
}

/// `T`'s default is the answer where there is no solution.
fn refuters<T: Default + 'static>(problem: &Subproblem, setup: &Setup, odds: f64) -> Field<T> {
    type Maker = fn(System, usize) -> Option<Box<dyn Arguer>>;
    let kinds: [(_, Maker); 2] = [
        ("an argument by remainders", |system, memory| Some(Box::new(Remainders::new(system, memory)?))),
        ("an argument by weights", |system, _| Some(Box::new(Shortfall::new(system)))),
    ];
    let enter = |(name, make): (&'static str, Maker)| {
        let (matrix, memory) = (problem.matrix.clone(), setup.memory);
        let cost = TUNING.system_work * matrix.entry_count() as f64;
        let late = Late::new(name, Engine::Links, cost, odds, move |control| {
            let arguer = make(System::new(&matrix, control)?, memory).ok_or(Withdrawal::Memory);
            Ok(arguer.map(|arguer| Box::new(Refuter { name, arguer, refutation: None }) as _))
        });
        late.for_at_most(0)
    };
    kinds.into_iter().filter(|_| setup.engine == Engine::Auto).map(enter).collect()
}

struct Refuter {
    name: &'static str,
    arguer: Box<dyn Arguer>,
    refutation: Option<Refutation>,
}

impl<T: Default> Candidate<T> for Refuter {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<T>, Halt> {
        let last_work = self.arguer.work().saturating_add(time as u64);
        while self.arguer.work() < last_work {
            let before = self.arguer.work();
            match self.arguer.step() {
                None => control.spend((self.arguer.work() - before) as usize)?,
                Some(Outcome::Failed) => {
                    return Ok(Turn::Withdrawn(Withdrawal::DoesNotApply("there is none")));
                }
                Some(Outcome::Refuted(refutation)) => {
                    self.refutation = Some(refutation);
                    return Ok(Turn::Finished(T::default()));
                }
            }
        }
        Ok(Turn::Paused)
    }

    fn forecast(&self) -> Forecast {
        // Most arguments that exist are found soon.
        let spent = self.arguer.work() as f64;
        Forecast::blind(spent)
            .expecting(spent * (1.0 + spent / TUNING.quick_argument).min(TUNING.slow_argument_odds))
    }

    fn describe(&self) -> String {
        self.name.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Links
    }

    fn refutation(&self) -> Option<&Refutation> {
        self.refutation.as_ref()
    }
}
