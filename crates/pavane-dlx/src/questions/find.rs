//! The search for one solution.

use std::collections::VecDeque;

use crate::model::{OptionId, Refutation, Subtree};
use crate::race::{Found, Race, Wish};
use crate::reduce::{Lift, Simplified, Subproblem};
use crate::run::{Control, Crew, Halt, Setup};

/// A solution with its options ascending, or else that there is none, with a short proof if one was found.
pub type Verdict = Result<Vec<OptionId>, Option<Refutation>>;

/// A search in progress. The parts of the problem take turns, since any one of them may have no solution.
pub struct Finding {
    setup: Setup,
    wish: Wish,
    /// The parts that have had no turn, the next one last. Most end in their first, so a race is made only then.
    untried: Vec<(Subproblem, Lift)>,
    /// The others that have no solution yet, the next one first.
    racing: VecDeque<Entry>,
    /// The options that are forced, and the solutions of the other parts.
    found: Vec<OptionId>,
    spent: f64,
}

struct Entry {
    problem: Subproblem,
    lift: Lift,
    race: Race<Found>,
    /// Whether it has had searches added for more threads.
    is_widened: bool,
    /// The time of its race after which it is simplified, unless it has been.
    simplify_at: Option<f64>,
}

impl Finding {
    /// For a solution within a subtree that meets a wish.
    pub fn new(
        problem: &Subproblem,
        subtree: &Subtree,
        wish: Wish,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        // Planning for one core makes the turns the same however many there are.
        let setup = Setup { cores: 1, ..*setup };
        let mut finding =
            Self { setup, wish, untried: Vec::new(), racing: VecDeque::new(), found: Vec::new(), spent: 0.0 };
        let (rest, position) = problem.at(subtree, control)?;
        finding.add(rest, position, control)?;
        Ok(finding)
    }

    fn add(&mut self, problem: Subproblem, mut lift: Lift, control: &mut Control) -> Result<(), Halt> {
        // A wish is about the whole solution, so it cannot be put to a part.
        if !self.wish.is_any() {
            self.untried.push((problem, lift));
            return Ok(());
        }
        let parts = problem.components(control)?;
        self.found.append(&mut lift.taken);
        self.untried.extend(parts.into_iter().rev().map(|(part, inner)| (part, lift.then(inner))));
        Ok(())
    }

    /// The work done so far.
    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Gives one part's race a turn, and returns the answer if that is then known. After an error it cannot go on.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Option<Verdict>, Halt> {
        let fresh = self.untried.pop().map(|(problem, lift)| {
            let race = Race::finding(&problem, &self.setup, &self.wish.through(&lift));
            Entry { simplify_at: Some(problem.simplifying_work()), problem, lift, race, is_widened: false }
        });
        if let Some(mut entry) = fresh.or_else(|| self.racing.pop_front()) {
            if crew.width() > 1 && !std::mem::replace(&mut entry.is_widened, true) {
                entry.race.widen(&entry.problem, &self.setup, &self.wish.through(&entry.lift), crew.width());
            }
            let before = entry.race.spent();
            let outcome = entry.race.turn_together(crew, control)?;
            self.spent += entry.race.spent() - before;
            match outcome {
                Some(Some(solution)) => self.found.extend(entry.lift.solution(&solution)),
                Some(None) => {
                    return Ok(Some(Err(entry.race.refutation(control).map(|it| entry.lift.refutation(it)))));
                }
                None if entry.simplify_at.take_if(|due| entry.race.spent() >= *due).is_none() => {
                    self.racing.push_back(entry)
                }
                None => match entry.problem.simplified(&self.setup, control)? {
                    Simplified::Same => self.racing.push_back(entry),
                    Simplified::Smaller(smaller, inner) => {
                        self.add(smaller, entry.lift.then(inner), control)?
                    }
                    Simplified::Refuted(proof) => return Ok(Some(Err(Some(entry.lift.refutation(proof))))),
                },
            }
        }
        let is_solved = self.untried.is_empty() && self.racing.is_empty();
        Ok(is_solved.then(|| Ok(Lift::default().solution(&self.found))))
    }

    /// Runs to the end.
    pub fn finish(mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Verdict, Halt> {
        loop {
            if let Some(verdict) = self.turn(crew, control)? {
                return Ok(verdict);
            }
        }
    }
}
