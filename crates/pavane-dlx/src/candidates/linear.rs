//! The linear arguments in a race. They can only show that there is no solution.

use crate::engines::linear::{Arguer, Outcome, Remainders, Shortfall, System};
use crate::model::Refutation;
use crate::race::{Candidate, Candidates, Forecast, Odds, Prior, Status, Traits, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Stopped, Strategy, TUNING};

/// A candidate for each kind of argument. One that finds its proof answers with `T`'s default.
pub(super) fn refuters<T: Default + 'static>(
    problem: &Subproblem,
    setup: &Setup,
    odds: f64,
) -> Candidates<T> {
    type MakeArguer = fn(System, usize) -> Box<dyn Arguer>;
    let kinds: [(_, _, MakeArguer); 2] = [
        (Strategy::Remainders, "an argument by remainders", |system, memory| {
            Box::new(Remainders::new(system, memory))
        }),
        (Strategy::Shortfall, "an argument by weights", |system, _| Box::new(Shortfall::new(system))),
    ];
    let enter = |(_, name, make): (_, &'static str, MakeArguer)| {
        let matrix = problem.matrix.clone();
        let memory = setup.memory;
        let entry_work = if matrix.has_colours() { TUNING.coloured_system_work } else { TUNING.system_work };
        let cost = entry_work * matrix.entry_count() as f64;
        let traits = Traits { is_argument: true, most_solutions: Some(0), ..Traits::default() };
        let prior =
            Prior { name, engine: Engine::Links, traits, cost, odds: Odds::always(odds), least_time: 0.0 };
        prior.lazily(move |control| {
            let arguer = make(System::new(&matrix, control)?, memory);
            Ok(Ok(Box::new(Refuter { name, traits, arguer, refutation: None })))
        })
    };
    kinds.into_iter().filter(|&(strategy, ..)| setup.uses(strategy)).map(enter).collect()
}

/// Lets an arguer go on until it has an outcome, or its work in all has reached `last_work`.
pub(crate) fn argue_until(
    arguer: &mut dyn Arguer,
    last_work: u64,
    control: &mut Control,
) -> Result<Option<Outcome>, Stopped> {
    while arguer.work() < last_work {
        let before = arguer.work();
        if let Some(outcome) = arguer.step() {
            return Ok(Some(outcome));
        }
        control.spend((arguer.work() - before) as usize)?;
    }
    Ok(None)
}

struct Refuter {
    name: &'static str,
    traits: Traits,
    arguer: Box<dyn Arguer>,
    refutation: Option<Refutation>,
}

impl<T: Default> Candidate<T> for Refuter {
    fn advance(&mut self, time: f64, _: &mut dyn Executor, control: &mut Control) -> Result<Turn<T>, Halt> {
        let last_work = self.arguer.work().saturating_add(time as u64);
        Ok(match argue_until(&mut *self.arguer, last_work, control)? {
            None => Turn::Paused,
            Some(Outcome::Failed) => Turn::Withdrawn(Withdrawal::DoesNotApply("there is none")),
            Some(Outcome::Refuted(refutation)) => {
                self.refutation = Some(refutation);
                Turn::Answered(T::default())
            }
        })
    }
}

impl Status for Refuter {
    fn forecast(&self) -> Forecast {
        // Most arguments that exist are found soon.
        let spent = self.arguer.work() as f64;
        Forecast::guess(spent)
            .expecting(spent * (1.0 + spent / TUNING.quick_argument).min(TUNING.slow_argument_odds))
    }

    fn describe(&self) -> String {
        self.name.to_owned()
    }

    fn traits(&self) -> Traits {
        self.traits
    }

    fn refutation(&self) -> Option<&Refutation> {
        self.refutation.as_ref()
    }
}
