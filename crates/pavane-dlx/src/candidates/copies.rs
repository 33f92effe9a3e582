//! The race for one solution again, with the items that differ only in name [merged](Copies).

use crate::race::{
    Candidate, Candidates, Forecast, Found, Odds, Prior, Race, Status, Traits, Turn, Withdrawal,
};
use crate::reduce::{Copies, Subproblem};
use crate::run::{Control, Executor, Halt, OneThread, Setup, Strategy, TUNING};

const NAME: &str = "a search with equal items merged";

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    // It takes two names, and an item that they share.
    if !setup.uses(Strategy::Copies) || problem.matrix.item_count() < 3 {
        return Vec::new();
    }
    let problem = problem.clone();
    let setup = *setup;
    let traits = Traits { repeats: true, ..Traits::default() };
    let cost = TUNING.system_work * problem.matrix.entry_count() as f64;
    let prior = Prior { name: NAME, traits, cost, odds: Odds::always(1.0), ..Prior::default() };
    vec![prior.lazily(move |control| {
        let Some(copies) = Copies::of(&problem, &setup, control)? else {
            return Ok(Err(Withdrawal::DoesNotApply("no items are equal")));
        };
        let race = Race::finding(&copies.problem, &setup);
        Ok(Ok(Box::new(Merged { copies, race, traits, has_found: false })))
    })]
}

struct Merged {
    copies: Copies,
    race: Race<Found>,
    traits: Traits,
    has_found: bool,
}

impl Candidate<Found> for Merged {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        if self.has_found {
            return Ok(Turn::Withdrawn(Withdrawal::DoesNotApply("it finds only one solution")));
        }
        let found = self.race.search_for(time, &mut OneThread(executor.setup()), control)?;
        let Some(found) = found else { return Ok(Turn::Paused) };
        self.has_found = true;
        let lifted = found.solutions.iter().next().map(|solution| self.copies.lift(solution));
        Ok(Turn::Answered(lifted.map(|solution| Found::one(&solution)).unwrap_or_default()))
    }
}

impl Status for Merged {
    fn forecast(&self) -> Forecast {
        let spent = self.race.spent();
        Forecast::guess(spent).expecting(spent * TUNING.copies_odds / self.copies.namings.bits() as f64)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn traits(&self) -> Traits {
        self.traits
    }
}
