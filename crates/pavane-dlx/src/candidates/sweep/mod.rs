//! The sweep in a race.

mod building;
mod tables;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::candidates::Objective;
use crate::engines::incumbents::Incumbents;
use crate::engines::sweep::{Equals, Passes, SweepError, Tables};
use crate::model::{Frontier, Polynomial, Shares};
use crate::race::{Candidate, Candidates, Draw, Forecast, Found, Prior, Samples, Status, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Event, Executor, Halt, Setup, Strategy, TUNING, Task, Term};
pub(super) use building::narrowest_order;
use building::{Building, Purpose, turn_of};
use tables::{Read, TablePaths, TableReader};

/// A sweep that can only show that there is none has these odds.
const REFUTATION_ODDS: f64 = 4.0;

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    if setup.uses(Strategy::Sweep) { vec![Box::new(Counter::new(problem, setup))] } else { Vec::new() }
}

/// The one that goes on with a stored sweep.
pub(super) fn resumed(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Candidates<BigUint>, Halt> {
    let tasks = term.remaining(0);
    if !tasks.iter().all(|task| matches!(task, Task::Passes(_))) {
        return Err(Halt::Inconsistent);
    }
    let is_unbegun = term.done.sum.is_zero() && tasks.len() == 1;
    let only_pass = term.method.recipe().filter(|(recipe, _)| recipe.is_all_build() && is_unbegun);
    let purpose = only_pass
        .map_or(Purpose::Count, |(recipe, _)| Purpose::Resume(recipe.clone(), term.frontier.clone()));
    Ok(vec![Box::new(Counter {
        building: Building::new(problem, setup, purpose),
        term: Some(Term::new(term.method.clone(), term.done.sum.clone(), tasks)),
        is_built: only_pass.is_none(),
    })])
}

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    if !setup.uses(Strategy::Sweep) {
        return Vec::new();
    }
    let tables = setup.uses(Strategy::Tables).then(|| TablePaths::new(problem, setup, None));
    vec![Box::new(Decider { counter: Counter::new(problem, setup), is_solvable: false, tables })]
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
        odds: [TUNING.unseen_sweep, 1.0],
        ..Prior::default()
    };
    prior.lazily(move |control| {
        let Some(matrix) = costing.rationed(&problem.matrix, cutoff, control)? else {
            return Ok(Err(Withdrawal::DoesNotApply("no cost binds")));
        };
        let problem = Subproblem { matrix: matrix.into(), group: None, ..problem.clone() };
        Ok(Ok(Box::new(Decider {
            counter: Counter::new(&problem, &setup),
            is_solvable: false,
            tables: None,
        })))
    })
}

fn table_readers<T: 'static>(
    problem: &Subproblem,
    setup: &Setup,
    equals: Equals,
    read: impl Read<T> + 'static,
) -> Candidates<T> {
    if setup.uses(Strategy::Tables) {
        vec![Box::new(TableReader::new(problem, setup, equals, read))]
    } else {
        Vec::new()
    }
}

pub(super) fn samplers(problem: &Subproblem, setup: &Setup, draw: Draw) -> Candidates<Samples> {
    table_readers(
        problem,
        setup,
        Equals::Merge,
        move |tables: Tables, executor: &mut dyn Executor, control: &mut Control| {
            let sampler = tables.into_sampler(executor, control)?;
            let mut samples = Vec::new();
            for sample in sampler.samples(draw.seed).take(draw.count) {
                control.handle(sample.len())?;
                samples.push(sample);
            }
            Ok(samples)
        },
    )
}

pub(super) fn by_option(problem: &Subproblem, setup: &Setup) -> Candidates<Shares> {
    let options = problem.matrix.option_count();
    table_readers(
        problem,
        setup,
        Equals::Stay,
        move |tables: Tables, executor: &mut dyn Executor, control: &mut Control| {
            tables.shares(options, executor, control)
        },
    )
}

pub(super) fn by_exponent(
    problem: &Subproblem,
    setup: &Setup,
    exponents: &Arc<[i128]>,
) -> Candidates<Polynomial> {
    let exponents = exponents.clone();
    table_readers(
        problem,
        setup,
        Equals::Merge,
        move |tables: Tables, executor: &mut dyn Executor, control: &mut Control| {
            tables.polynomial(&exponents, executor, control)
        },
    )
}

/// It builds, and then runs the passes.
struct Counter {
    building: Building,
    /// A sweep of one pass has its term before it is built, so that a file can hold it.
    term: Option<Term>,
    is_built: bool,
}

impl Counter {
    fn new(problem: &Subproblem, setup: &Setup) -> Self {
        Self { building: Building::new(problem, setup, Purpose::Count), term: None, is_built: false }
    }

    fn set_passes(&mut self, passes: Passes, count: u64) {
        self.term = Some(Term::new(Arc::new(passes), BigUint::ZERO, vec![Task::Passes(0..count)]));
    }

    fn build(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, SweepError> {
        let matrix = self.building.problem.matrix.clone();
        let outcome = self.building.advance(time, executor, control);
        // With its frontier lost, it must not replace what a file holds.
        self.term.take_if(|_| matches!(outcome, Err(SweepError::TooLarge)));
        let Some(builder) = outcome? else {
            if let Some((recipe, work)) = self.building.only_pass() {
                self.set_passes(Passes::new(matrix, recipe, work), 1);
            }
            return Ok(Turn::Paused);
        };
        let sweep = builder.finish(executor, control)?;
        if let Some(count) = sweep.counted() {
            return Ok(Turn::Answered(count.clone()));
        }
        let count = sweep.recipe().passes;
        self.set_passes(Passes::built(matrix, sweep), count);
        self.is_built = true;
        Ok(Turn::Paused)
    }

    fn passes(&self) -> u64 {
        self.term.as_ref().and_then(|term| term.method.recipe()).map_or(1, |(recipe, _)| recipe.passes)
    }

    fn cores(&self) -> f64 {
        (self.building.setup.cores as f64).min(self.passes() as f64)
    }
}

impl Candidate<BigUint> for Counter {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        let work = time * self.cores();
        let (Some(term), true) = (&mut self.term, self.is_built) else {
            return turn_of(self.build(time, executor, control), control);
        };
        Ok(match executor.run(term, work, None, control)? {
            Event::Finished => Turn::Answered(term.count()),
            _ => Turn::Paused,
        })
    }
}

impl Status for Counter {
    fn forecast(&self) -> Forecast {
        let build = self.building.forecast();
        let (Some(term), true) = (&self.term, self.is_built) else { return build };
        let waiting = term.waiting.iter().filter_map(|task| term.method.work_of(task));
        let left: f64 = waiting.chain(term.paused.iter().map(|runner| runner.work_left())).sum();
        let forecast = Forecast::new(build.spent + term.done.work / self.cores(), left / self.cores());
        Forecast { node_rate: TUNING.pass_node_rate * self.cores(), ..forecast }
    }

    fn describe(&self) -> String {
        match self.passes() {
            1 => "a sweep".to_owned(),
            passes => format!("a sweep in {passes} passes"),
        }
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }

    fn term(&self) -> Option<&Term> {
        self.term.as_ref()
    }

    fn frontier(&self) -> Option<Arc<Frontier>> {
        self.building.frontier()
    }
}

/// It counts first, which needs far less memory than tables do. A count of 0 proves that there is no solution.
struct Decider {
    counter: Counter,
    is_solvable: bool,
    /// What then finds the solutions.
    tables: Option<TablePaths>,
}

impl Candidate<Found> for Decider {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        if self.is_solvable {
            let cannot_show =
                Turn::Withdrawn(Withdrawal::DoesNotApply("there are solutions, and it cannot show one"));
            return self
                .tables
                .as_mut()
                .map_or(Ok(cannot_show), |tables| tables.advance(time, executor, control));
        }
        Ok(self.counter.advance(time, executor, control)?.and_then(|count| {
            self.is_solvable = !count.is_zero();
            if self.is_solvable { Turn::Paused } else { Turn::Answered(Found::default()) }
        }))
    }
}

impl Status for Decider {
    fn inner(&self) -> Option<&dyn Status> {
        self.tables.as_ref().filter(|_| self.is_solvable).map_or(Some(&self.counter), |tables| Some(tables))
    }

    /// Without tables it is of no use where there is a solution, so it must look that much better.
    fn forecast(&self) -> Forecast {
        let count = self.counter.forecast();
        match &self.tables {
            Some(tables) if self.is_solvable => {
                let Forecast { spent, left, .. } = tables.forecast();
                // Until the tables tell otherwise, they take as long as the count did.
                let left = if spent == 0.0 { left.min(count.spent) } else { left };
                Forecast { spent: count.spent + spent, ..tables.forecast() }
                    .expecting(left * TUNING.deciding_odds)
            }
            Some(_) if count.spent == 0.0 => count.expecting(count.least_turn * TUNING.unseen_decider),
            Some(_) => count.expecting(count.left * TUNING.deciding_odds),
            None => count.expecting(count.left * REFUTATION_ODDS),
        }
    }

    fn solutions(&self) -> u64 {
        self.is_solvable.into()
    }
}
