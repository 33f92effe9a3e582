//! The solutions of one part, each once, from a race whose candidates may all find the same ones.

use std::sync::Arc;

use super::sieve::Sieve;
use crate::model::{OptionId, Refutation};
use crate::race::{Found, Order, Race};
use crate::run::{Control, Event, Executor, Halt, Setup};
use crate::symmetry::Cover;

/// Once the marks take so many bytes, the race is left to the candidate that has found most, if that can do without them. More
/// would outgrow the cache, and each solution is looked up among them.
const MARKS_TO_SETTLE: usize = 2 << 20;

pub(super) struct Stream {
    /// The race is dropped once it has handed over the last of some solutions, since a problem may have very many small parts.
    race: Option<Race<Found>>,
    /// The time of that race.
    pub spent: f64,
    order: Order,
    sieve: Sieve,
    /// What the race last handed over, and how many of those have been sieved.
    found: Found,
    sieved: usize,
    /// Whether its caller has had a pause since the last solution.
    has_paused: bool,
}

impl Stream {
    pub(super) fn new(race: Race<Found>, cover: Option<Arc<Cover>>, order: Order, setup: &Setup) -> Self {
        Self {
            race: Some(race),
            spent: 0.0,
            order,
            sieve: Sieve::new(cover, setup.memory),
            found: Found::none_yet(),
            sieved: 0,
            has_paused: true,
        }
    }

    /// Goes on to the next solution that is at hand, or else gives the race a turn. It pauses before and after each such turn.
    pub(super) fn step(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Event, Halt> {
        while self.sieved < self.found.solutions.len() {
            let solution = &self.found.solutions[self.sieved];
            control.handle(solution.len())?;
            let passes = self.sieve.passes(solution, control)?;
            self.sieved += 1;
            if passes {
                self.has_paused = false;
                return Ok(Event::Solution);
            }
            if let Some(race) = &mut self.race {
                race.reject(solution);
            }
        }
        let Some(race) = self.race.as_mut().filter(|_| self.found.has_more) else {
            return Ok(Event::Finished);
        };
        if !std::mem::replace(&mut self.has_paused, true) {
            return Ok(Event::Paused);
        }
        let is_due = self.sieve.is_racing && (self.sieve.is_full() || self.sieve.bytes > MARKS_TO_SETTLE);
        if is_due && race.settle(self.sieve.is_full()) {
            self.sieve.settle();
        }
        let found = race.search(self.order, executor, control)?;
        self.spent = race.spent();
        if let Some(found) = found {
            self.race.take_if(|_| !found.has_more && found.solutions.len() > 0);
            self.found = found;
            self.sieved = 0;
        }
        Ok(Event::Paused)
    }

    /// The solution at which it stands.
    pub(super) fn solution(&self) -> &[OptionId] {
        &self.found.solutions[self.sieved - 1]
    }

    /// The part that is done, if a candidate can tell.
    pub(super) fn share(&self) -> Option<f64> {
        self.race.as_ref()?.candidates().filter_map(|candidate| candidate.share_listed()).reduce(f64::max)
    }

    /// A short proof, once it has finished without a solution.
    pub(super) fn refutation(&mut self, control: &mut Control) -> Option<Refutation> {
        self.race.as_mut()?.refutation(control)
    }
}
