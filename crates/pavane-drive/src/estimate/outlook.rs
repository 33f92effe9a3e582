//! What is left of one race that was stopped early.

use std::time::Instant;

use num_traits::ToPrimitive;
use pavane_dlx::Engine;
use pavane_dlx::internal::{Candidate, Findings, Forecast, Slot, SlotState, Subtrees, Task};

use super::probes::survey;
use super::{Interval, Pace};
use crate::Error;
use crate::run::Run;

/// The pace of a race is known once it has been timed for so long.
const LEAST_TIMING: f64 = 0.02;
/// The seconds that a unit of modelled time is taken to last, until the pace is known.
const NOMINAL_PACE: f64 = 1e-9;
/// Modelled work may be out by this much.
const MODEL_DOUBT: f64 = 2.0;
/// Nodes, which rivals visit too, may be out by this factor more.
const NODE_DOUBT: f64 = 1.2;
/// A forecast of more than so many times its priority has no upper end.
const MOST_FORECAST_DOUBT: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The whole count.
    pub(super) count: Interval,
    /// What is still to be spent.
    pub(super) nodes: Interval,
    pub(super) seconds: Interval,
    pub(super) engine: Engine,
}

/// What one candidate has still to spend. Its time is modelled.
struct Prospect {
    time: Interval,
    nodes: Interval,
    engine: Engine,
}

impl Outlook {
    /// Probes until the time given.
    pub(super) fn of(slot: &Slot, pace: Pace, until: Instant, run: &Run) -> Result<Self, Error> {
        let race = match &slot.state {
            SlotState::Counted(count) => {
                let count = Interval::exactly(count.to_f64().unwrap_or(f64::MAX));
                return Ok(Self { count, ..Self::default() });
            }
            SlotState::Racing(race) => race,
        };
        // Only a search can be probed for its solutions, so where none runs, one stands in.
        let searches = race.candidates().filter_map(|candidate| {
            let term = candidate.term().filter(|term| term.method.recipe().is_none())?;
            Some((candidate.forecast().priority(), term))
        });
        let search = searches.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, term)| term);
        let findings = match search {
            Some(term) => survey(&*term.method, &term.tasks, until, run)?,
            None => survey(&Subtrees::new(slot.matrix.clone()), &[Task::whole()], until, run)?,
        };
        let found = search.and_then(|term| term.done.sum.to_f64()).unwrap_or(0.0);
        let count = Interval::of_probes(&findings, |guess| guess.solutions).at_least(found);

        let prospect = |candidate: &dyn Candidate<_>| match candidate.term().zip(search) {
            Some((own, search)) if std::ptr::eq(own, search) => {
                Some(Prospect::probed(candidate, &findings, run))
            }
            // The probes of the search with the best priority say more than the paths of the others.
            Some((own, _)) if own.method.recipe().is_none() => None,
            _ => Prospect::forecast(candidate),
        };
        let prospects: Vec<_> = race.candidates().filter_map(prospect).collect();
        let Some(best) = prospects.iter().min_by(|a, b| a.time.value.total_cmp(&b.time.value)) else {
            let never = Interval::exactly(f64::MAX);
            return Ok(Self { count, nodes: never, seconds: never, engine: race.leader().engine() });
        };
        // The race ends with whichever is quickest, and the nodes are those of any that may be.
        let time = prospects.iter().fold(best.time, |time, other| time.or_sooner(other.time));
        let contenders = prospects.iter().filter(|other| other.time.low <= best.time.value);
        let nodes = contenders.fold(best.nodes, |nodes, other| nodes.or_else(other.nodes));
        let seconds = match pace.seconds >= LEAST_TIMING {
            true => time.times(pace.seconds / pace.time.max(1.0)),
            false => time.times(NOMINAL_PACE).widened(MODEL_DOUBT),
        };
        Ok(Self { count, nodes, seconds, engine: best.engine })
    }
}

impl Prospect {
    fn probed(search: &dyn Candidate<num_bigint::BigUint>, findings: &Findings, run: &Run) -> Self {
        let Forecast { spent, node_rate, .. } = search.forecast();
        let time = Interval::of_probes(findings, |guess| guess.work).times(1.0 / run.setup.cores as f64);
        let nodes = Interval::of_probes(findings, |guess| guess.nodes).widened(NODE_DOUBT);
        Self { time: time.less(spent), nodes: nodes.less(spent * node_rate), engine: search.engine() }
    }

    /// `None` if it is not expected to end.
    fn forecast(candidate: &dyn Candidate<num_bigint::BigUint>) -> Option<Self> {
        let forecast = candidate.forecast();
        // The race has set up no candidate that it had no need of.
        if forecast.lacks_memory || forecast.is_guess() || (forecast.spent == 0.0 && forecast.is_building) {
            return None;
        }
        // The forecast may be as much too low as its priority says that it may be too high.
        let Forecast { left, node_rate, .. } = forecast;
        let doubt = left / forecast.priority().max(1.0);
        let high =
            if forecast.is_open_ended || doubt > MOST_FORECAST_DOUBT { f64::MAX } else { left * doubt };
        let time = Interval::new(left, forecast.priority(), high).widened(MODEL_DOUBT);
        Some(Self { time, nodes: time.times(node_rate).widened(NODE_DOUBT), engine: candidate.engine() })
    }
}
