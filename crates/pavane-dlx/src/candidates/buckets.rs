//! Bucket elimination in a race.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::engines::buckets::{Counts, Elimination, Polynomials, Semiring};
use crate::model::{Matrix, Polynomial, Shares};
use crate::race::{Candidate, Candidates, Forecast, Odds, Prior, Status, Turn, Withdrawal, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Stopped, Strategy, TUNING};

const NAME: &str = "bucket elimination";

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    enter(problem, setup, |matrix, memory, control| Elimination::new(matrix, Counts, memory, control))
}

pub(super) fn by_exponent(
    problem: &Subproblem,
    setup: &Setup,
    exponents: &Arc<[i128]>,
) -> Candidates<Polynomial> {
    let semiring = Polynomials(exponents.clone());
    enter(problem, setup, move |matrix, memory, control| {
        Elimination::new(matrix, semiring.clone(), memory, control)
    })
}

pub(super) fn by_option(problem: &Subproblem, setup: &Setup) -> Candidates<Shares> {
    enter(problem, setup, |matrix, memory, control| {
        let elimination = Elimination::for_shares(matrix, memory, control)?;
        Ok(elimination.map(|elimination| ShareElimination { elimination, options: matrix.option_count() }))
    })
}

fn enter<T: 'static, C: Candidate<T> + 'static>(
    problem: &Subproblem,
    setup: &Setup,
    make: impl Fn(&Matrix, usize, &mut Control) -> Result<Option<C>, Stopped> + Send + 'static,
) -> Candidates<T> {
    if !setup.uses(Strategy::Buckets) {
        return Vec::new();
    }
    let matrix = problem.matrix.clone();
    let memory = setup.memory;
    let cost = TUNING.layout_work * matrix.entry_count() as f64;
    let odds = Odds::until_set_up(TUNING.unseen_buckets * breadth(&matrix));
    vec![Prior { name: NAME, engine: Engine::Sweep, cost, odds, ..Prior::default() }.lazily(move |control| {
        let candidate = make(&matrix, memory, control)?;
        Ok(candidate.map(|it| Box::new(it) as _).ok_or(Withdrawal::DoesNotApply("it is too dense")))
    })]
}

impl<S: Semiring> Candidate<S::Value> for Elimination<S> {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<S::Value>, Halt> {
        match self.run(time, control) {
            Err(Stopped::Memory) => Ok(Turn::Withdrawn(Withdrawal::Memory)),
            value => Ok(value?.map_or(Turn::Paused, Turn::Answered)),
        }
    }
}

impl<S: Semiring> Status for Elimination<S> {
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

/// Counts, and then goes back through the buckets for the shares.
struct ShareElimination {
    elimination: Elimination<Counts>,
    options: usize,
}

impl Candidate<Shares> for ShareElimination {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Shares>, Halt> {
        let Some(total) = self.elimination.run(time, control)? else { return Ok(Turn::Paused) };
        Ok(Turn::Answered(self.elimination.shares(total, self.options, control)?))
    }
}

impl Status for ShareElimination {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&self.elimination)
    }

    fn forecast(&self) -> Forecast {
        self.elimination.forecast()
    }
}
