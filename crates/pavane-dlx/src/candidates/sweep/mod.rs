//! The sweep in a race.

mod building;
mod counter;
mod decider;
mod tables;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::candidates::Objective;
use crate::engines::incumbents::Incumbents;
use crate::engines::sweep::{Equals, SweepError, Tables};
use crate::model::{Polynomial, Shares};
use crate::race::{Candidate, Candidates, Draw, Found, Odds, Prior, Samples, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Strategy, TUNING, Term};
pub(super) use building::narrowest_order;
use counter::SweepCounter;
use decider::Decider;
use tables::{TablePaths, TableReader};

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    if setup.uses(Strategy::Sweep) { vec![Box::new(SweepCounter::new(problem, setup))] } else { Vec::new() }
}

/// The counter that goes on with a stored sweep.
pub(super) fn resumed(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Candidates<BigUint>, Halt> {
    Ok(vec![Box::new(SweepCounter::resume(problem, setup, term)?)])
}

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    if !setup.uses(Strategy::Sweep) {
        return Vec::new();
    }
    let tables = setup.uses(Strategy::Tables).then(|| TablePaths::new(problem, setup, None));
    vec![Box::new(Decider::new(problem, setup, tables))]
}

/// The tables offer the incumbents all the best solutions. They need no prices, and so enter no race.
pub(crate) fn best_by_tables(
    problem: &Subproblem,
    setup: &Setup,
    incumbents: &Arc<Incumbents>,
) -> Option<Box<dyn Candidate<Found>>> {
    setup
        .uses(Strategy::Tables)
        .then(|| Box::new(TablePaths::new(problem, setup, Some(incumbents.clone()))) as _)
}

/// In a round, a count of the solutions within its cutoff often shows soon that it is empty.
pub(super) fn optimisers(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Candidates<Found> {
    match objective.round {
        Some(cutoff) if setup.uses(Strategy::Rationing) => {
            vec![rationed(problem.clone(), *setup, objective, cutoff)]
        }
        _ => Vec::new(),
    }
}

fn rationed(
    problem: Subproblem,
    setup: Setup,
    objective: &Objective,
    cutoff: i128,
) -> Box<dyn Candidate<Found>> {
    let costing = objective.pricing.costing.clone();
    let cost = TUNING.system_work * problem.matrix.entry_count() as f64;
    let prior = Prior {
        name: "a sweep",
        engine: Engine::Sweep,
        cost,
        odds: Odds::until_set_up(TUNING.unseen_sweep),
        ..Prior::default()
    };
    prior.lazily(move |control| {
        let Some(matrix) = costing.rationed(&problem.matrix, cutoff, control)? else {
            return Ok(Err(Withdrawal::DoesNotApply("no cost binds")));
        };
        let problem = Subproblem { matrix: matrix.into(), group: None, ..problem.clone() };
        Ok(Ok(Box::new(Decider::new(&problem, &setup, None))))
    })
}

fn table_readers<T: 'static>(
    problem: &Subproblem,
    setup: &Setup,
    equals: Equals,
    read: impl Fn(Tables, &mut dyn Executor, &mut Control) -> Result<T, SweepError> + Send + 'static,
) -> Candidates<T> {
    if setup.uses(Strategy::Tables) {
        vec![Box::new(TableReader::new(problem, setup, equals, Box::new(read)))]
    } else {
        Vec::new()
    }
}

pub(super) fn samplers(problem: &Subproblem, setup: &Setup, draw: Draw) -> Candidates<Samples> {
    table_readers(problem, setup, Equals::Merge, move |tables, executor, control| {
        let sampler = tables.into_sampler(executor, control)?;
        let mut samples = Vec::new();
        for sample in sampler.samples(draw.seed).take(draw.count) {
            control.handle(sample.len())?;
            samples.push(sample);
        }
        Ok(samples)
    })
}

pub(super) fn by_option(problem: &Subproblem, setup: &Setup) -> Candidates<Shares> {
    let options = problem.matrix.option_count();
    table_readers(problem, setup, Equals::Stay, move |tables, executor, control| {
        tables.shares(options, executor, control)
    })
}

pub(super) fn by_exponent(
    problem: &Subproblem,
    setup: &Setup,
    exponents: &Arc<[i128]>,
) -> Candidates<Polynomial> {
    let exponents = exponents.clone();
    table_readers(problem, setup, Equals::Merge, move |tables, executor, control| {
        tables.polynomial(&exponents, executor, control)
    })
}
