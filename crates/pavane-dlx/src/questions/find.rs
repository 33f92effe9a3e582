//! The search for one solution.

use super::plan::{Inquiry, Plan, Verdict, compose};
use crate::model::OptionId;
use crate::race::{Found, Race};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Executor, Halt, OneThread, Setup};

/// The search for one solution keeps to one thread for so long, so that a quick answer is the same in every run.
const LONE_FINDING: f64 = 5e8;

/// A search for one solution, in progress.
pub struct Finding(Plan<First>);

impl Finding {
    /// The search of a problem that lifts in this way.
    pub fn new(problem: Subproblem, lift: Lift, setup: &Setup) -> Self {
        Self(Plan::new(problem, lift, (), setup))
    }

    /// The work done so far.
    pub fn spent(&self) -> f64 {
        self.0.spent
    }

    /// Takes a turn, and returns the verdict if that is then known. It keeps to one thread at first, so that a quick answer is the
    /// same in every run.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict>, Halt> {
        let verdict = match self.spent() < LONE_FINDING {
            true => self.0.turn(&mut OneThread(executor.setup()), control)?,
            false => self.0.turn(executor, control)?,
        };
        Ok(verdict.map(|verdict| verdict.map(|()| self.solution())))
    }

    fn solution(&self) -> Vec<OptionId> {
        let mut solution = Vec::new();
        compose(
            &self.0.forced,
            self.0.answered.iter().map(|(lift, first)| (lift, &first[..])),
            &mut solution,
        );
        solution
    }
}

struct First {
    race: Race<Found>,
    /// What it takes to add searches for more threads, until that is done.
    to_widen: Option<(Subproblem, Setup)>,
    solution: Vec<OptionId>,
}

impl Inquiry for First {
    type Question = ();
    type Answer = Vec<OptionId>;

    const SIMPLIFIES_FIRST: bool = false;

    fn begin(part: &Subproblem, _: &Lift, _: &mut (), setup: &Setup) -> Self {
        Self {
            race: Race::finding(part, setup),
            to_widen: Some((part.clone(), *setup)),
            solution: Vec::new(),
        }
    }

    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        if let Some((part, setup)) = self.to_widen.take_if(|_| executor.width() > 1) {
            self.race.widen(&part, &setup, executor.width());
        }
        let Some(found) = self.race.search_for_one(executor, control)? else { return Ok(None) };
        let Some(solution) = found.solutions.iter().next() else {
            return Ok(Some(Err(self.race.refutation(control))));
        };
        self.solution = solution.to_vec();
        Ok(Some(Ok(())))
    }

    fn spent(&self) -> f64 {
        self.race.spent()
    }

    fn into_answer(self) -> Vec<OptionId> {
        self.solution
    }
}
