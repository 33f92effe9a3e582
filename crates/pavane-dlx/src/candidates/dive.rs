//! Dives in a race for the best. They prove nothing, but each solution that they offer lowers the cutoff of the others.

use std::sync::Arc;

use crate::candidates::Objective;
use crate::engines::incumbents::Incumbents;
use crate::engines::priced::Dive;
use crate::race::{Candidate, Candidates, Forecast, Found, Prior, Status, Turn, Withdrawal};
use crate::run::{Control, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "dives from the linear programme";

pub(super) fn optimisers(setup: &Setup, objective: &Objective) -> Candidates<Found> {
    if objective.round.is_some() || !setup.uses(Strategy::Dive) {
        return Vec::new();
    }
    let costing = objective.pricing.costing.clone();
    let incumbents = objective.incumbents.clone();
    let prior = Prior { name: NAME, odds: [0.0, 1.0], ..Prior::default() };
    vec![prior.lazily(move |_| {
        let diver = Dive::new(costing.clone()).map(|dive| Diver { dive, incumbents: incumbents.clone() });
        Ok(diver.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("the simplex has not ended")))
    })]
}

struct Diver {
    dive: Dive,
    incumbents: Arc<Incumbents>,
}

impl Candidate<Found> for Diver {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let last_work = self.dive.work().saturating_add(time as u64);
        while self.dive.work() < last_work {
            let before = self.dive.work();
            if let Some(solution) = self.dive.advance(self.incumbents.cutoff()) {
                self.incumbents.offer(&solution);
                break;
            }
            control.spend((self.dive.work() - before) as usize)?;
        }
        Ok(Turn::Paused)
    }
}

impl Status for Diver {
    /// The first dive is the likeliest to pay.
    fn forecast(&self) -> Forecast {
        let spent = self.dive.work() as f64;
        let odds = if self.dive.dives == 0 { TUNING.first_dive_odds } else { TUNING.dive_odds };
        Forecast::guess(spent).expecting(odds * spent)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }
}
