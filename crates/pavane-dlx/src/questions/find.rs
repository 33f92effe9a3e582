//! The search for one solution.

use super::plan::{Inquiry, Plan, PlannedPart, Verdict, compose};
use crate::engines::walk::{Tree, Walker, trial_work};
use crate::model::OptionId;
use crate::race::{Found, Race};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Engine, Event, Executor, Halt, OneThread, Setup};

/// The search for one solution keeps to one thread for so long, so that a quick answer is the same in every run.
const LONE_FINDING: f64 = 5e8;
/// A problem with more entries goes straight to the race, which then costs little to set up beside the problem itself.
const SMALL_ENTRIES: usize = 10_000;

/// A search for one solution, in progress.
pub struct Finding {
    plan: Plan<First>,
    /// Whether a small problem is yet to have its plain search alone, which answers most before a race would be set up.
    is_due_a_try: bool,
}

impl Finding {
    /// Begins on a problem, whose `lift` leads back to the one that was asked about.
    pub fn new(problem: Subproblem, lift: Lift, setup: &Setup) -> Self {
        let is_plain = setup.engine == Engine::Auto && setup.seed.is_none() && problem.orders.is_empty();
        let is_due_a_try = is_plain && problem.matrix.entry_count() <= SMALL_ENTRIES;
        Self { plan: Plan::new(problem, lift, (), setup), is_due_a_try }
    }

    /// The work done so far.
    pub fn spent(&self) -> f64 {
        self.plan.spent
    }

    /// Gives the plain search a short try before any turn, and returns the verdict if that is enough. It finds no proof.
    pub(super) fn try_alone(&mut self, control: &mut Control) -> Result<Option<Verdict>, Halt> {
        let was_due = std::mem::take(&mut self.is_due_a_try);
        let Plan { waiting, forced, setup, spent, .. } = &mut self.plan;
        let PlannedPart { problem, lift, .. } = &waiting[0];
        let mut walker = Walker::set_up(&problem.matrix, setup, control)?;
        let event = walker.find_until(trial_work(&problem.matrix), control)?;
        // A try that only the caller wanted must not use up a large problem's time.
        if was_due {
            *spent += walker.tally().work as f64;
        }
        Ok(match event {
            Event::Solution => {
                let mut solution = Vec::new();
                compose(forced, [(lift, walker.solution())], &mut solution);
                Some(Ok(solution))
            }
            Event::Finished => Some(Err(None)),
            Event::Paused => None,
        })
    }

    /// Takes a turn, and returns the verdict if that is then known. It keeps to one thread at first, so that a quick answer is the
    /// same in every run.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict>, Halt> {
        if self.is_due_a_try {
            // If there is no solution the race still runs, to find a reason.
            return Ok(self.try_alone(control)?.filter(Result::is_ok));
        }
        let verdict = match self.spent() < LONE_FINDING {
            true => self.plan.turn(&mut OneThread(executor.setup()), control)?,
            false => self.plan.turn(executor, control)?,
        };
        Ok(verdict.map(|verdict| verdict.map(|()| self.solution())))
    }

    fn solution(&self) -> Vec<OptionId> {
        let mut solution = Vec::new();
        compose(
            &self.plan.forced,
            self.plan.answered.iter().map(|(lift, first)| (lift, &first[..])),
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
