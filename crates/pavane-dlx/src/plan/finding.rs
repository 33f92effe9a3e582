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
    /// The parts that have no solution yet, the next one first.
    parts: VecDeque<(Race<Found>, Lift)>,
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
        let parts =
            rest.components(control)?.into_iter().map(|(part, lift)| (Race::finding(&part, &setup), lift));
        Ok(Self { position, parts: parts.collect(), found: Vec::new(), spent: 0.0 })
    }

    /// The work done so far.
    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Gives one part's race a turn, and returns the answer if that is then known.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Option<Found>, Halt> {
        if let Some((race, lift)) = self.parts.front_mut() {
            let before = race.spent();
            let outcome = race.turn(crew, control)?;
            self.spent += race.spent() - before;
            match outcome {
                Some(None) => return Ok(Some(None)),
                Some(Some(solution)) => {
                    self.found.extend(lift.solution(&solution));
                    self.parts.pop_front();
                }
                None => self.parts.rotate_left(1),
            }
        }
        Ok(self.parts.is_empty().then(|| Some(self.position.solution(&self.found))))
    }
}
