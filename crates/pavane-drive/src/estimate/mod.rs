//! What a count will come to and what it will cost, in about two seconds.
//!
//! An estimate is a count that is stopped early. That shows which engine leads and how fast this machine works.
//! Random probes then measure the searches, and the candidates' own forecasts stand for the rest.

mod interval;
mod outlook;
mod probes;

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Budget, Slot};
use pavane_dlx::{Engine, Limits, Stopped};

use crate::count::RunningCount;
use crate::plan::State;
use crate::run::Run;
use crate::{Counts, Driver, Error, Question};
pub use interval::Interval;
use outlook::Outlook;

/// A term of symmetric solutions has this much of the time of one in the total.
const SYMMETRIC_TERM_TIME: f64 = 0.05;
/// A time may be out by this factor even once the pace is known.
const TIMING_DOUBT: f64 = 1.5;
/// The time for the count itself, and then for the probes.
const RACE_TIME: Duration = Duration::from_millis(1000);
const PROBE_TIME: Duration = Duration::from_millis(900);
const SECONDS_IN_A_YEAR: f64 = 31_557_600.0;

/// What a count is likely to come to, and to cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions. If no random probe met one, the value is 0 and the range has no upper end.
    pub total: Interval,
    /// The nodes that the count will report.
    pub nodes: Interval,
    /// The seconds that the count will take, on this machine and with this driver's threads.
    pub seconds: Interval,
    /// The engine that the count is likely to use.
    pub engine: Engine,
    /// The answer, if the count ended while it was being estimated.
    pub exact: Option<Counts>,
}

impl Estimate {
    /// Whether every engine would take over a year at the least, or outgrow the memory.
    pub fn is_out_of_reach(&self) -> bool {
        self.seconds.low > SECONDS_IN_A_YEAR
    }
}

/// How a race went while it ran.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// The seconds of the turns that ended, and their modelled time.
    seconds: f64,
    time: f64,
}

impl Driver<'_> {
    /// Estimates in about two seconds what [`count`](Self::count) would find, and how long it would take.
    pub fn estimate(&self, question: impl Into<Question>) -> Result<Estimate, Error> {
        let question = question.into();
        let started = Instant::now();
        let run = Run::new(self)?;
        let counting = run.controlled(|control| question.counting(&run.setup, control))?;
        let mut count = RunningCount::new(&run, counting, State::default());
        let mut paces = Vec::new();
        let weights: Vec<_> = count.counting.slots.iter().map(weight).collect();
        for (slot, until) in deadlines(&weights, RACE_TIME).enumerate() {
            paces.push(race_until(&run, &mut count, slot, until)?);
        }

        let (plan, state) = count.snapshot(0);
        let so_far = started.elapsed().as_secs_f64();
        let mut nodes = Interval::exactly(state.nodes as f64);
        let mut seconds = Interval::exactly(so_far);
        let mut totals = Vec::new();
        let mut engine = count.counting.engine;
        let slots = &count.counting.slots;
        let weights: Vec<_> = slots.iter().map(weight).collect();
        for ((slot, pace), until) in slots.iter().zip(paces).zip(deadlines(&weights, PROBE_TIME)) {
            let outlook = Outlook::of(slot, pace, until, &run)?;
            nodes = nodes.plus(outlook.nodes);
            seconds = seconds.plus(outlook.seconds);
            if slot.in_total {
                engine = engine.max(outlook.engine);
            }
            totals.push(outlook.count);
        }
        let total = |end: fn(&Interval) -> f64| {
            plan.formulas.total.roughly(&totals.iter().map(end).collect::<Vec<_>>())
        };
        let is_over = count.counting.current().is_none();
        Ok(Estimate {
            total: Interval::new(total(|it| it.value), total(|it| it.low), total(|it| it.high)),
            nodes,
            seconds: seconds.widened(TIMING_DOUBT),
            engine,
            exact: is_over.then(|| plan.report(&state)).transpose()?.map(|report| report.counts),
        })
    }
}

/// A slot's claim on the time.
fn weight(slot: &Slot) -> f64 {
    match (slot.race(), slot.in_total) {
        (None, _) => 0.0,
        (_, true) => 1.0,
        (_, false) => SYMMETRIC_TERM_TIME,
    }
}

/// When each of some stages should end, to share a time by their weights. Each is worked out as its stage
/// begins, so that what one leaves goes to the others.
fn deadlines(weights: &[f64], time: Duration) -> impl Iterator<Item = Instant> {
    let end = Instant::now() + time;
    let mut later = weights.iter().sum::<f64>();
    weights.iter().map(move |&weight| {
        let now = Instant::now();
        let share = if weight > 0.0 { weight / later.max(weight) } else { 0.0 };
        later -= weight;
        now + end.saturating_duration_since(now).mul_f64(share)
    })
}

/// Runs one race until a time, unless the caller's own limits end the estimate first.
fn race_until(run: &Run, count: &mut RunningCount, slot: usize, until: Instant) -> Result<Pace, Error> {
    let stage = Budget::new(&Limits::none().deadline(until).and(run.budget.limits()));
    let mut pace = Pace::default();
    let spent = |count: &RunningCount| count.counting.slots[slot].race().map(|race| race.spent());
    let outcome = run.controlled_by(&stage, |control| {
        while let Some(before) = spent(count) {
            let started = Instant::now();
            count.turn(slot, control)?;
            pace.seconds += started.elapsed().as_secs_f64();
            pace.time += spent(count).unwrap_or(before) - before;
        }
        Ok(())
    });
    let mut control = run.budget.control();
    control.visited(stage.nodes());
    control.check()?;
    match outcome {
        Err(Error::Stopped(partial)) if partial.reason == Stopped::Deadline => Ok(pace),
        outcome => outcome.map(|()| pace),
    }
}
