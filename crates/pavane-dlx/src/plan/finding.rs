//! The search for one solution.

use std::collections::VecDeque;

use crate::control::Control;
use crate::race::{Found, Race};
use crate::reduce::{Lift, Subproblem};
use crate::task::{Crew, Setup};
use crate::walk::Subtree;
use crate::{Halt, OptionId};

/// A search in progress. The parts of the problem take turns, since any one of them may have no solution.
pub struct Finding {
    position: Lift,
    setup: Setup,
    /// The parts that have had no turn. Most end in their first, so a race is made only then.
    untried: std::vec::IntoIter<(Subproblem, Lift)>,
    /// The others that have no solution yet, the next one first.
    racing: VecDeque<(Race<Found>, Lift)>,
    /// The solutions of the others.
    found: Vec<OptionId>,
    spent: f64,
}

impl Finding {
    /// For a solution within a subtree.
    pub fn new(
        problem: &Subproblem,
        subtree: &Subtree,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let (rest, position) = problem.at(subtree, control)?;
        // Planning for one core makes the turns the same however many there are.
        let setup = Setup { cores: 1, ..*setup };
        let untried = rest.components(control)?.into_iter();
        Ok(Self { position, setup, untried, racing: VecDeque::new(), found: Vec::new(), spent: 0.0 })
    }

    /// The work done so far.
    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Gives one part's race a turn, and returns the answer if that is then known.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Option<Found>, Halt> {
        let fresh = self.untried.next().map(|(part, lift)| (Race::finding(&part, &self.setup), lift));
        if let Some((mut race, lift)) = fresh.or_else(|| self.racing.pop_front()) {
            let before = race.spent();
            let outcome = race.turn(crew, control);
            self.spent += race.spent() - before;
            match outcome {
                Ok(Some(None)) => return Ok(Some(None)),
                Ok(Some(Some(solution))) => self.found.extend(lift.solution(&solution)),
                Ok(None) | Err(_) => {
                    self.racing.push_back((race, lift));
                    outcome?;
                }
            }
        }
        let is_solved = self.untried.len() == 0 && self.racing.is_empty();
        Ok(is_solved.then(|| Some(self.position.solution(&self.found))))
    }
}
