//! The race for solutions, in which a candidate hands over what it has found and goes on.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Candidate, Found, Race, Turn};
use crate::model::OptionId;
use crate::run::{Control, Executor, Halt, OneThread};

/// A race takes no turns side by side until it has had so long, since starting a thread would cost more.
const LONE_RACE: f64 = 1e6;

/// Whether the threads may affect which solution comes when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The order is the same for any number of threads, so only a candidate with tracks uses more than one.
    Fixed,
    /// Any order will do. A candidate with tasks or tracks has all the threads in its turn, and the others take their turns side by side.
    Any,
}

/// A turn that a candidate takes on a thread of its own, beside others.
struct ParallelTurn<'a> {
    at: usize,
    candidate: &'a mut dyn Candidate<Found>,
    outcome: Result<Turn<Found>, Halt>,
}

impl Race<Found> {
    /// Gives a turn to one candidate or to several, and returns what they have found, if anything.
    pub(crate) fn search(
        &mut self,
        order: Order,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Found>, Halt> {
        let found = self.take_turns(order, executor, control)?;
        if found.as_ref().is_none_or(|found| found.has_more) {
            self.go_on();
        }
        Ok(found)
    }

    /// Searches as for a listing in any order, but plans no turn beyond the first find.
    pub(crate) fn search_for_one(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Found>, Halt> {
        let found = self.take_turns(Order::Any, executor, control)?;
        if found.is_none() {
            self.go_on();
        }
        Ok(found)
    }

    /// Searches for one solution for about so long.
    pub(crate) fn search_for(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Found>, Halt> {
        let end = self.spent() + time;
        let mut found = None;
        while found.is_none() && self.spent() < end {
            found = self.search_for_one(executor, control)?;
        }
        Ok(found)
    }

    fn take_turns(
        &mut self,
        order: Order,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Found>, Halt> {
        control.check()?;
        let is_alone = executor.width() == 1 || self.spent() < LONE_RACE;
        let next = &mut self.candidates[self.next];
        let mut turns = if order == Order::Fixed && !next.traits().has_tracks {
            vec![(self.next, next.advance(self.next_time, &mut OneThread(executor.setup()), control)?)]
        } else if is_alone || uses_threads(next.as_ref()) {
            vec![(self.next, next.advance(self.next_time, executor, control)?)]
        } else {
            self.side_by_side(executor, control)?
        };

        // Those who leave go from the back, so that the others keep their places.
        turns.sort_by_key(|&(at, _)| std::cmp::Reverse(at));
        let mut all: Option<Found> = None;
        for (at, turn) in turns {
            let Some(found) = self.conclude(at, turn)? else { continue };
            self.accounts[at].handed_over += found.solutions.len() as u64;
            self.accounts[at].last_find = self.candidates[at].forecast().spent;
            match &mut all {
                None => all = Some(found),
                Some(all) => {
                    all.solutions.append(&found.solutions);
                    all.has_more &= found.has_more;
                }
            }
        }
        Ok(all)
    }

    /// Gives the next candidate its turn, and the best of the others one as long. They stop once any has an answer.
    fn side_by_side(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Vec<(usize, Turn<Found>)>, Halt> {
        let next = self.next;
        let time = self.next_time;
        let forecasts = self.forecasts();
        let mut turns = Vec::new();
        for (at, candidate) in self.candidates.iter_mut().enumerate() {
            if at == next || (!uses_threads(candidate.as_ref()) && forecasts[at].least_turn <= time) {
                turns.push(ParallelTurn { at, candidate: candidate.as_mut(), outcome: Ok(Turn::Paused) });
            }
        }
        let rank = |turn: &ParallelTurn| if turn.at == next { -1.0 } else { forecasts[turn.at].priority() };
        turns.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        turns.truncate(executor.width());

        let has_answer = AtomicBool::new(false);
        let setup = executor.setup();
        executor.each(&mut turns, control, |turn, control| {
            let budget = control.budget();
            let mut go_on = |_| !has_answer.load(Relaxed) && control.check().is_ok();
            turn.outcome = turn.candidate.advance(
                time,
                &mut OneThread(setup),
                &mut budget.control().with_hook(&mut go_on),
            );
            has_answer.fetch_or(matches!(turn.outcome, Ok(Turn::Answered(_))), Relaxed);
            Ok::<_, Halt>(())
        })??;
        if !has_answer.into_inner() {
            control.check()?;
        }
        let outcome = |turn: ParallelTurn| match turn.outcome {
            Err(Halt::Stopped(_)) => Ok((turn.at, Turn::Paused)),
            outcome => Ok((turn.at, outcome?)),
        };
        turns.into_iter().map(outcome).collect()
    }

    /// Notes that a solution from the latest turn was of no use. That counts against a candidate with no tracks, since such a one
    /// does not keep to a cover, and may go on like this for very long.
    pub(crate) fn reject(&mut self, solution: &[OptionId]) {
        if !self.latest().traits().has_tracks {
            self.accounts[self.last].rejected += 1;
            self.accounts[self.last].wasted += handing_over_work(solution);
        }
    }

    /// Leaves the race to one candidate that never repeats itself, and says whether it did so. Unless that is `urgent`, it waits until
    /// such a one has handed over the most solutions that were of use.
    pub(crate) fn settle(&mut self, urgent: bool) -> bool {
        let repeats = |at: usize| self.candidates[at].traits().repeats;
        let contenders = (0..self.candidates.len()).rev().filter(|&at| !(urgent && repeats(at)));
        let Some(chosen) = contenders
            .max_by_key(|&at| self.accounts[at].handed_over.saturating_sub(self.accounts[at].rejected))
            .filter(|&at| !repeats(at))
        else {
            return false;
        };
        (0..self.candidates.len()).rev().filter(|&at| at != chosen).for_each(|at| drop(self.remove(at)));
        self.schedule();
        true
    }
}

fn uses_threads(candidate: &dyn Candidate<Found>) -> bool {
    let traits = candidate.traits();
    candidate.term().is_some() || traits.has_tracks || traits.has_attempts
}

/// The work of handing a solution over to a race, and of sieving it there.
pub(crate) fn handing_over_work(solution: &[OptionId]) -> f64 {
    100.0 * (solution.len() + 10) as f64
}
