//! The beam for large sets of pieces in a race.

use std::sync::Arc;

use crate::engines::beam::PackingBeam;
use crate::model::Matrix;
use crate::race::{Candidate, Candidates, Forecast, Found, Odds, Prior, Status, Traits, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "a beam that lays awkward pieces first";
/// A search soon finds a solution of a problem with fewer entries, or else loses little by going first.
const LARGE: usize = 200_000;
/// The odds until the beam is set up. On a large board it goes first instead.
const UNSEEN_ODDS: f64 = 0.25;

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    let order = problem.orders.first();
    if !setup.uses(Strategy::Packing) || !PackingBeam::may_apply(&problem.matrix, order) {
        return Vec::new();
    }
    let entries = problem.matrix.entry_count();
    let unseen = if order.is_some() && entries >= LARGE { 0.0 } else { UNSEEN_ODDS };
    let traits = Traits { repeats: true, has_attempts: true, ..Traits::default() };
    let cost = TUNING.packing_layout_work * entries as f64;
    let prior = Prior { name: NAME, traits, cost, odds: Odds::until_set_up(unseen), ..Prior::default() };
    let Subproblem { matrix, orders, .. } = problem.clone();
    let setup = *setup;
    vec![prior.lazily(move |control| {
        let beam = PackingBeam::new(&matrix, orders.first(), setup.seed.unwrap_or(0), setup.memory, control)?;
        let packer = beam.map(|beam| Packer { beam, matrix: matrix.clone(), traits });
        Ok(packer.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("it is no large set of pieces")))
    })]
}

struct Packer {
    beam: PackingBeam,
    matrix: Arc<Matrix>,
    traits: Traits,
}

impl Candidate<Found> for Packer {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        // Setting its rivals up may take longer than it needs, so its first turn is long.
        let head_start = TUNING.packing_head_start * self.matrix.entry_count() as f64;
        match self.beam.run(time.max(head_start - self.beam.time), executor, control)? {
            Some(solution) => Found::checked(&solution, &self.matrix).map(Turn::Answered),
            None => Ok(Turn::Paused),
        }
    }
}

impl Status for Packer {
    /// The more pieces there are, the less likely its rivals are to finish.
    fn forecast(&self) -> Forecast {
        let spent = self.beam.time;
        let patience = TUNING.packing_patience * self.beam.pieces().pow(2) as f64;
        Forecast::guess(spent).expecting(spent * (TUNING.packing_odds + spent / patience))
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn traits(&self) -> Traits {
        self.traits
    }
}
