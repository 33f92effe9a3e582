//! A wheel of the odometer: the solutions of one part, which may be gone through again and again.

use super::stream::Stream;
use crate::model::OptionId;
use crate::questions::plan::{Inquiry, Verdict};
use crate::race::{Order, Race};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Event, Executor, Halt, Setup};
use crate::util::Lists;

/// A wheel remembers solutions of up to so many options together. One that has more is searched again for each revolution.
const MOST_REMEMBERED: usize = 1 << 20;

pub(super) struct Wheel {
    part: Subproblem,
    order: Order,
    setup: Setup,
    /// `None` before it is needed, and after its last solution.
    stream: Option<Box<Stream>>,
    /// Every solution that the stream has given, unless they are too many.
    remembered: Option<Lists<OptionId>>,
    /// Whether it remembers every solution that there is.
    is_complete: bool,
    /// How many solutions it has shown in this revolution.
    shown: usize,
    /// The time of the streams that it has dropped.
    spent: f64,
}

impl Wheel {
    /// Goes on to the next solution of this revolution.
    pub(super) fn step(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Event, Halt> {
        if self.remembered.as_ref().is_some_and(|remembered| self.shown < remembered.len()) {
            self.shown += 1;
            return Ok(Event::Solution);
        }
        if self.is_complete {
            return Ok(Event::Finished);
        }
        let Self { part, order, setup, .. } = self;
        let stream = self
            .stream
            .get_or_insert_with(|| Stream::new(Race::listing(part, None, setup), None, *order, setup).into());
        let event = stream.step(executor, control)?;
        if event == Event::Solution {
            self.shown += 1;
            self.remembered.take_if(|remembered| remembered.values.len() > MOST_REMEMBERED);
            if let Some(remembered) = &mut self.remembered {
                remembered.push(stream.solution().iter().copied());
            }
        }
        if event == Event::Finished && self.shown > 0 {
            self.is_complete = self.remembered.is_some();
            self.spent += stream.spent;
            self.stream = None;
        }
        Ok(event)
    }

    /// Starts a new revolution, once one is finished.
    pub(super) fn rewind(&mut self) {
        debug_assert!(self.stream.is_none());
        self.shown = 0;
    }

    /// The part of this revolution that is done, if that can be told.
    pub(super) fn share(&self) -> Option<f64> {
        let shown = self
            .remembered
            .as_ref()
            .map_or(1.0, |remembered| self.shown as f64 / remembered.len().max(1) as f64);
        Some(shown * self.stream.as_ref().and_then(|stream| stream.share()).unwrap_or(1.0))
            .filter(|_| shown > 0.0)
    }

    pub(super) fn has_one_solution(&self) -> bool {
        self.is_complete && self.remembered.as_ref().is_some_and(|remembered| remembered.len() == 1)
    }

    /// The solution that it shows.
    pub(super) fn solution(&self) -> &[OptionId] {
        match (&self.remembered, &self.stream) {
            (Some(remembered), _) => &remembered[self.shown - 1],
            (None, stream) => stream.as_ref().expect("it stands at a solution").solution(),
        }
    }
}

impl Inquiry for Wheel {
    type Question = Order;
    type Answer = Self;

    fn begin(part: &Subproblem, _: &Lift, order: &mut Order, setup: &Setup) -> Self {
        let remembered = Some(Lists::default());
        Self {
            part: part.clone(),
            order: *order,
            setup: *setup,
            stream: None,
            remembered,
            is_complete: false,
            shown: 0,
            spent: 0.0,
        }
    }

    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        Ok(match self.step(executor, control)? {
            Event::Paused => None,
            Event::Solution => Some(Ok(())),
            Event::Finished => Some(Err(self.stream.as_mut().and_then(|stream| stream.refutation(control)))),
        })
    }

    fn spent(&self) -> f64 {
        self.spent + self.stream.as_ref().map_or(0.0, |stream| stream.spent)
    }

    fn into_answer(self) -> Self {
        self
    }
}
