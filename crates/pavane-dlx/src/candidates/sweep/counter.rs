//! A count by a sweep, which builds and then runs its passes.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::building::{Building, Purpose, turn_of};
use crate::engines::sweep::{Passes, SweepError};
use crate::model::Frontier;
use crate::race::{Candidate, Forecast, Status, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Event, Executor, Halt, Setup, TUNING, Task, Term};

pub(super) struct SweepCounter {
    building: Building,
    /// A sweep of one pass has its term before it is built, so that a file can hold it.
    term: Option<Term>,
    is_built: bool,
}

impl SweepCounter {
    pub(super) fn new(problem: &Subproblem, setup: &Setup) -> Self {
        Self { building: Building::new(problem, setup, Purpose::Count), term: None, is_built: false }
    }

    /// Goes on with a stored term. A sweep whose build is its only pass builds on from the stored frontier.
    pub(super) fn resume(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Self, Halt> {
        let tasks = term.remaining(0);
        if !tasks.iter().all(|task| matches!(task, Task::Passes(_))) {
            return Err(Halt::Inconsistent);
        }
        let is_unbegun = term.done.sum.is_zero() && tasks.len() == 1;
        let only_pass = term.method.recipe().filter(|(recipe, _)| recipe.is_all_build() && is_unbegun);
        let purpose = only_pass
            .map_or(Purpose::Count, |(recipe, _)| Purpose::Resume(recipe.clone(), term.frontier.clone()));
        Ok(Self {
            building: Building::new(problem, setup, purpose),
            term: Some(Term::new(term.method.clone(), term.done.sum.clone(), tasks)),
            is_built: only_pass.is_none(),
        })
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

impl Candidate<BigUint> for SweepCounter {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        let work = time * self.cores();
        let Some(term) = self.term.as_mut().filter(|_| self.is_built) else {
            return turn_of(self.build(time, executor, control), control);
        };
        Ok(match executor.run(term, work, None, control)? {
            Event::Finished => Turn::Answered(term.count()),
            _ => Turn::Paused,
        })
    }
}

impl Status for SweepCounter {
    fn forecast(&self) -> Forecast {
        let build = self.building.forecast();
        let Some(term) = self.term.as_ref().filter(|_| self.is_built) else { return build };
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
