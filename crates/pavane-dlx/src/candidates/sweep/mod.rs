//! The sweep in a race.

mod building;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::candidates::{Entrant, Quest};
use crate::engines::sweep::{Passes, SweepError};
use crate::model::Frontier;
use crate::race::{Candidate, Draw, Field, Forecast, Found, Late, Samples, Turn, Wish, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Event, Halt, Setup, TUNING, Task, Term};
pub(super) use building::narrowest_order;
use building::{Building, Purpose, turn_of};

pub(crate) struct Sweeping;

fn applies(setup: &Setup) -> bool {
    matches!(setup.engine, Engine::Auto | Engine::Sweep)
}

impl Entrant for Sweeping {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        if applies(setup) { vec![Box::new(Counter::new(problem, setup))] } else { Vec::new() }
    }

    fn finders(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        if applies(setup) && wish.is_any() {
            vec![Box::new(Refuter(Counter::new(problem, setup)))]
        } else {
            Vec::new()
        }
    }

    /// It looks further ahead than the sweep with costs does, and so often shows far sooner that a round is empty.
    fn optimisers(&self, problem: &Subproblem, setup: &Setup, quest: &Quest) -> Field<Found> {
        let Some(ceiling) = quest.round.filter(|_| applies(setup)) else { return Vec::new() };
        let (problem, setup, costing) = (problem.clone(), *setup, quest.pricing.costing.clone());
        let cost = TUNING.system_work * problem.matrix.entry_count() as f64;
        let late = Late::new("a sweep", Engine::Sweep, cost, TUNING.unseen_sweep, move |control| {
            let rationed = costing
                .rationed(&problem.matrix, ceiling, control)?
                .ok_or(Withdrawal::DoesNotApply("no cost binds"));
            let problem =
                rationed.map(|matrix| Subproblem { matrix: matrix.into(), group: None, ..problem.clone() });
            Ok(problem.map(|problem| Box::new(Refuter(Counter::new(&problem, &setup))) as _))
        });
        vec![Box::new(late.then_trusted(1.0))]
    }

    fn samplers(&self, problem: &Subproblem, setup: &Setup, draw: Draw) -> Field<Samples> {
        let tables = || Tables { building: Building::new(problem, setup, Purpose::Samples), draw };
        if applies(setup) { vec![Box::new(tables())] } else { Vec::new() }
    }

    fn resume(&self, problem: &Subproblem, setup: &Setup, term: &Term) -> Option<Field<BigUint>> {
        let tasks = Some(term.remaining(0))
            .filter(|tasks| tasks.iter().all(|task| matches!(task, Task::Passes(_))))?;
        let only_pass = term
            .method
            .recipe()
            .filter(|(recipe, _)| recipe.is_all_build() && term.done.sum.is_zero() && tasks.len() == 1);
        let purpose = only_pass
            .map_or(Purpose::Count, |(recipe, _)| Purpose::Resume(recipe.clone(), term.frontier.clone()));
        let (is_built, term) =
            (only_pass.is_none(), Term::new(term.method.clone(), term.done.sum.clone(), tasks));
        Some(vec![Box::new(Counter {
            building: Building::new(problem, setup, purpose),
            term: Some(term),
            is_built,
        })])
    }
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
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, SweepError> {
        let matrix = self.building.problem.matrix.clone();
        let outcome = self.building.advance(time, crew, control);
        // With its frontier lost, it must not replace what a file holds.
        self.term.take_if(|_| matches!(outcome, Err(SweepError::TooLarge)));
        let Some(builder) = outcome? else {
            if let Some((recipe, work)) = self.building.only_pass() {
                self.set_passes(Passes::new(matrix, recipe, work), 1);
            }
            return Ok(Turn::Paused);
        };
        let sweep = builder.finish(crew, control)?;
        if let Some(count) = sweep.counted() {
            return Ok(Turn::Finished(count.clone()));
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
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        let work = time * self.cores();
        let (Some(term), true) = (&mut self.term, self.is_built) else {
            return turn_of(self.build(time, crew, control), control);
        };
        Ok(match crew.run(term, work, None, control)? {
            Event::Finished => Turn::Finished(term.count()),
            _ => Turn::Paused,
        })
    }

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

/// A count of 0 proves that there is no solution, often far sooner than a search would.
struct Refuter(Counter);

impl Candidate<Found> for Refuter {
    fn advance(
        &mut self,
        time: f64,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        Ok(self.0.advance(time, crew, control)?.map(|count| match count.is_zero() {
            true => Turn::Finished(None),
            false => Turn::Withdrawn(Withdrawal::DoesNotApply("there are solutions, and it cannot show one")),
        }))
    }

    /// It is of no use where there is a solution, so it must look that much better.
    fn forecast(&self) -> Forecast {
        let count = self.0.forecast();
        Forecast { left: count.left * TUNING.refutation_odds, ..count }
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}

/// It keeps every state with its number of solutions, and draws from those.
struct Tables {
    building: Building,
    draw: Draw,
}

impl Candidate<Samples> for Tables {
    fn advance(
        &mut self,
        time: f64,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<Samples>, Halt> {
        let mut draw = || {
            let Some(builder) = self.building.advance(time, crew, control)? else { return Ok(Turn::Paused) };
            let (sampler, mut samples) = (builder.into_sampler(control)?, Vec::new());
            for sample in sampler.samples(self.draw.seed).take(self.draw.count) {
                control.handle(sample.len())?;
                samples.push(sample);
            }
            Ok(Turn::Finished(samples))
        };
        turn_of(draw(), control)
    }

    fn forecast(&self) -> Forecast {
        self.building.forecast()
    }

    fn describe(&self) -> String {
        "a sweep".to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }
}
