//! Solutions one after another, or one of each class.
//!
//! Each independent part is a [`Wheel`] of an odometer, on a [`Stream`] of its own. A symmetry may exchange parts, so classes come
//! from one stream for the whole problem.

mod sieve;
mod stream;
mod wheel;

use std::sync::Arc;

use super::plan::{Inquiry, Plan, compose};
use crate::model::{OptionId, Refutation};
use crate::race::{Candidate, Candidates, Forecast, Found, Order, Race, Status, Turn, handing_over_work};
use crate::reduce::{Lift, Simplified, Subproblem, Symmetric};
use crate::run::{Control, Event, Executor, Halt, Setup};
use crate::symmetry::{Cover, Group, Permutation};
use stream::Stream;
use wheel::Wheel;

/// A listing in progress.
pub struct Listing {
    source: Source,
    solution: Vec<OptionId>,
    /// The time that it has taken to hand solutions over, as a candidate.
    handing_over: f64,
    /// A short proof, if it has found that there is no solution.
    pub refutation: Option<Refutation>,
}

enum Source {
    /// The wheels are the plan's answers, the fastest first. `turning` is the one to move next, once all have a solution.
    Odometer {
        plan: Box<Plan<Wheel>>,
        turning: Option<usize>,
    },
    Whole(Box<Stream>, Lift),
    Nothing,
}

impl Listing {
    fn of(source: Source) -> Self {
        Self { source, solution: Vec::new(), handing_over: 0.0, refutation: None }
    }

    /// Every solution of a problem, whose `lift` leads back to the one that was asked about.
    pub fn new(problem: Subproblem, lift: Lift, order: Order, setup: &Setup) -> Self {
        Self::of(Source::Odometer { plan: Plan::new(problem, lift, order, setup).into(), turning: None })
    }

    /// One solution of each class under the problem's group, or every one if it has none.
    pub fn of_classes(
        symmetric: &Symmetric,
        order: Order,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let Symmetric { mut problem, mut lift, mirrored, .. } = symmetric.clone();
        let setup = &Setup { cores: 1, ..*setup };
        let moves_something = |group: &&Arc<Group>| !group.generators.iter().all(Permutation::moves_nothing);
        if mirrored.is_none() && problem.group.as_ref().filter(moves_something).is_none() {
            return Ok(Self::new(problem, lift, order, setup));
        }
        // The narrower problem of the reflections has the options as they were given.
        match if mirrored.is_none() { problem.simplified(setup, control)? } else { Simplified::Same } {
            Simplified::Refuted(proof) => {
                return Ok(Self { refutation: Some(lift.refutation(proof)), ..Self::of(Source::Nothing) });
            }
            Simplified::Smaller(smaller, inner) if smaller.group.is_some() => {
                problem = smaller;
                lift = lift.then(inner);
            }
            _ => {}
        }
        let group = problem.group.as_ref().ok_or(Halt::Inconsistent)?;
        // The cover and the marks have half of the memory each.
        let setup = &Setup { memory: setup.memory / 2, ..*setup };
        let cover = Arc::new(Cover::new(&problem.matrix, group, mirrored, setup, control)?);
        let mut race = Race::listing(&problem, Some(&cover), setup);
        if problem.components(control)?.len() > 1 {
            race.admit(vec![Box::new(Self::new(problem, Lift::default(), order, setup))]);
        }
        Ok(Self::of(Source::Whole(Stream::new(race, Some(cover), order, setup).into(), lift)))
    }

    /// The solutions that a race of these candidates finds.
    pub(crate) fn among(candidates: Candidates<Found>, setup: &Setup) -> Self {
        Self::of(Source::Whole(
            Stream::new(Race::new(candidates), None, Order::Any, setup).into(),
            Lift::default(),
        ))
    }

    /// Goes on to the next solution, or pauses. A pause comes before any search, so a caller can then flush what it has.
    pub fn step(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Event, Halt> {
        control.check()?;
        let event = match &mut self.source {
            Source::Nothing => Event::Finished,
            Source::Whole(stream, lift) => {
                let event = stream.step(executor, control)?;
                match event {
                    Event::Solution => {
                        compose(&lift.taken, [(&*lift, stream.solution())], &mut self.solution)
                    }
                    Event::Finished => {
                        self.refutation = stream.refutation(control).map(|proof| lift.refutation(proof))
                    }
                    Event::Paused => {}
                }
                event
            }
            Source::Odometer { plan, turning } => {
                let event = match turning {
                    Some(turning) => turn_wheels(&mut plan.answered, turning, executor, control)?,
                    None => match plan.turn(executor, control)? {
                        None => Event::Paused,
                        Some(Ok(())) => Event::Solution,
                        Some(Err(proof)) => {
                            self.refutation = proof;
                            Event::Finished
                        }
                    },
                };
                if event == Event::Solution {
                    *turning = Some(0);
                    let shown = plan.answered.iter().map(|(lift, wheel)| (lift, wheel.solution()));
                    compose(&plan.forced, shown, &mut self.solution);
                }
                event
            }
        };
        if event == Event::Finished {
            self.source = Source::Nothing;
        }
        Ok(event)
    }

    /// The solution at which it stands, with its options ascending.
    pub fn solution(&self) -> &[OptionId] {
        &self.solution
    }

    /// Goes on to the next solution, and says whether there is one.
    pub(crate) fn find_next(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<bool, Halt> {
        loop {
            match self.step(executor, control)? {
                Event::Paused => {}
                event => return Ok(event == Event::Solution),
            }
        }
    }

    /// How many solutions are left, or `limit` if there are more.
    pub fn count_up_to(
        &mut self,
        limit: u64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<u64, Halt> {
        let mut count = 0;
        while count < limit && self.find_next(executor, control)? {
            count += 1;
        }
        Ok(count)
    }
}

/// Moves the first wheel that is not at its end, and starts those before it again.
fn turn_wheels(
    wheels: &mut [(Lift, Wheel)],
    turning: &mut usize,
    executor: &mut dyn Executor,
    control: &mut Control,
) -> Result<Event, Halt> {
    while let Some((_, wheel)) = wheels.get_mut(*turning) {
        match wheel.step(executor, control)? {
            Event::Finished => *turning += 1,
            Event::Solution if *turning > 0 => {
                *turning -= 1;
                wheels[*turning].1.rewind();
            }
            event => return Ok(event),
        }
    }
    Ok(Event::Finished)
}

impl Candidate<Found> for Listing {
    fn advance(
        &mut self,
        _: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        Ok(match self.step(executor, control)? {
            Event::Paused => Turn::Paused,
            Event::Solution => {
                self.handing_over += handing_over_work(&self.solution);
                Turn::Answered(Found::one(&self.solution))
            }
            Event::Finished => Turn::Answered(Found::default()),
        })
    }
}

impl Status for Listing {
    fn forecast(&self) -> Forecast {
        let searching = match &self.source {
            Source::Odometer { plan, turning: None } => plan.spent,
            Source::Odometer { plan, .. } => plan.answered.iter().map(|(_, wheel)| wheel.spent()).sum(),
            Source::Whole(stream, _) => stream.spent,
            Source::Nothing => 0.0,
        };
        Forecast::guess(searching + self.handing_over)
    }

    fn share_listed(&self) -> Option<f64> {
        match &self.source {
            Source::Odometer { plan, .. } => {
                let (_, slowest) = plan.answered.iter().rev().find(|(_, wheel)| !wheel.has_one_solution())?;
                slowest.share()
            }
            Source::Whole(stream, _) => stream.share(),
            Source::Nothing => Some(1.0),
        }
    }

    fn refutation(&self) -> Option<&Refutation> {
        self.refutation.as_ref()
    }
}
