//! The count of planar matchings, and their shares, in a race.

use num_bigint::BigUint;

use crate::engines::pfaffian::{Pfaffian, Progress};
use crate::model::{Entry, Matrix, Shares};
use crate::race::{Candidate, Candidates, Forecast, Odds, Prior, Status, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Strategy, TUNING};

const NAME: &str = "a Pfaffian";

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    enter(problem, setup, false, |count, _| count)
}

pub(super) fn by_option(problem: &Subproblem, setup: &Setup) -> Candidates<Shares> {
    enter(problem, setup, true, |total, pfaffian| Shares { total, by_option: pfaffian.shares() })
}

fn enter<T: 'static>(
    problem: &Subproblem,
    setup: &Setup,
    wants_shares: bool,
    answer: fn(BigUint, &Pfaffian) -> T,
) -> Candidates<T> {
    if !setup.uses(Strategy::Pfaffian) || !Pfaffian::may_apply(&problem.matrix) {
        return Vec::new();
    }
    let matrix = problem.matrix.clone();
    let Setup { memory, cores, .. } = *setup;
    let cost = TUNING.planarity_work * matrix.entry_count() as f64;
    let unseen = if is_narrow(&matrix) { TUNING.unseen_narrow_pfaffian } else { TUNING.unseen_pfaffian };
    let prior = Prior {
        name: NAME,
        engine: Engine::Sweep,
        cost,
        odds: Odds::until_set_up(unseen),
        ..Prior::default()
    };
    vec![prior.lazily(move |control| {
        let counter = Pfaffian::new(&matrix, wants_shares, memory, control)?
            .map(|pfaffian| PfaffianCounter { pfaffian, cores, answer });
        Ok(counter.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("it is no planar matching")))
    })]
}

/// Whether the items are declared in an order that keeps those of each option close.
fn is_narrow(matrix: &Matrix) -> bool {
    let is_close = |pair: &[Entry]| pair[0].item().0.abs_diff(pair[1].item().0) <= TUNING.narrow_band;
    matrix.options().all(|(_, entries)| entries.windows(2).all(is_close))
}

struct PfaffianCounter<T> {
    pfaffian: Pfaffian,
    cores: usize,
    answer: fn(BigUint, &Pfaffian) -> T,
}

impl<T> Candidate<T> for PfaffianCounter<T> {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<T>, Halt> {
        Ok(match self.pfaffian.run(time, executor, control)? {
            Progress::Paused => Turn::Paused,
            Progress::Counted(count) => Turn::Answered((self.answer)(count, &self.pfaffian)),
            Progress::TooLarge => Turn::Withdrawn(Withdrawal::Memory),
        })
    }
}

impl<T> Status for PfaffianCounter<T> {
    fn forecast(&self) -> Forecast {
        let step = self.pfaffian.step_work();
        let steps = self.pfaffian.moduli_left().div_ceil(self.cores as u64);
        let forecast = Forecast::new(self.pfaffian.work / self.cores as f64, step * steps as f64);
        Forecast { is_building: true, least_turn: forecast.least_turn.max(step), ..forecast }
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}
