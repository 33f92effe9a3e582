//! What a count will come to and what it will cost, in about two seconds.
//!
//! The count is planned and begun as usual, which shows how fast this machine works, and random probes
//! measure what is left. Where even the plan takes too long, [`sketch`] stands in for it.

mod interval;
mod probes;
mod sketch;

use std::time::{Duration, Instant};

use num_traits::Zero;
use pavane_dlx::Engine;

use crate::driver::execute;
use crate::plan::{Plan, Planner, State, Term};
use crate::run::build_sweeps;
use crate::{Counts, Driver, Error, Question};
pub use interval::Interval;
use probes::Findings;
use sketch::{Cost, Sketch};

/// The time for all of an estimate, and the most for its stages.
const TIME: Duration = Duration::from_millis(1900);
const PLAN_TIME: Duration = Duration::from_millis(600);
const TRIAL_TIME: Duration = Duration::from_millis(250);

/// The factors by which a time may be out, if the rate was measured and if it was not.
const TIMING_DOUBT: f64 = 1.3;
const MODEL_DOUBT: f64 = 2.0;

/// The nodes of a sweep for each unit of its work: in the build, and in the passes.
const BUILD_NODES: f64 = 0.02;
const PASS_NODES: f64 = 0.2;

/// What a count is likely to come to, and to cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions. It is 0 if no probe met one, and the range then means little.
    pub total: Interval,
    /// The nodes that the count will report.
    pub nodes: Interval,
    /// The time that it will take, on this machine and with these threads.
    pub seconds: Interval,
    /// The engine that it is likely to use.
    pub engine: Engine,
    /// The answer, if the count ended while it was being estimated.
    pub exact: Option<Counts>,
}

impl Driver<'_> {
    /// Estimates a count in about two seconds.
    pub fn estimate(&mut self, question: impl Into<Question>) -> Result<Estimate, Error> {
        let (question, started) = (question.into(), Instant::now());
        let (settings, own_pool, mut watch) = self.prepare()?;
        // The planner's probes of an endless tree may each outlast the whole estimate.
        let whole = Term::new(question.whole.matrix.clone(), None, true);
        let planned = match !question.is_restricted() && whole.is_endless(&settings)? {
            true => None,
            false => watch.for_at_most(PLAN_TIME, |watch| Planner::new(settings, watch).plan(&question))?,
        };
        let (planning, is_planned) = (started.elapsed().as_secs_f64(), planned.is_some());
        let Sketch { plan, state: first, sweeps } = match planned {
            Some((plan, state)) => Sketch { plan, state, sweeps: Cost::default() },
            None => sketch::sketch(&question, &settings, &mut watch)?,
        };

        let (mut state, trial_started) = (first.clone(), Instant::now());
        watch.for_at_most(TRIAL_TIME, |watch| execute(&plan, &mut state, settings, own_pool, watch, None))?;
        let trial = trial_started.elapsed().as_secs_f64();
        if state.tasks.is_empty() && is_planned {
            let report = plan.report(&state)?;
            return Ok(Estimate {
                total: Interval::exactly(report.counts.total.to_f64()),
                nodes: Interval::exactly(report.nodes as f64),
                seconds: Interval::exactly(planning + trial).widened(TIMING_DOUBT),
                engine: report.engine,
                exact: Some(report.counts),
            });
        }

        let until = (started + TIME).max(Instant::now() + TRIAL_TIME);
        let findings = probes::probe(&plan, &first.tasks, &settings, until, &watch.limits)?;
        let total = |pick: fn(&Interval) -> f64| {
            plan.total.roughly(&findings.iter().map(|term| pick(&term.solutions)).collect::<Vec<_>>())
        };
        let total = Interval::new(total(|it| it.value), total(|it| it.low), total(|it| it.high));

        let workers = build_sweeps(&plan, &state, settings, &mut watch)?.min(settings.threads);
        let (nodes, work) = cost(&plan, &first, &state, &findings);
        let tasks = work.at_least(state.work);
        // A pass that has not ended counts for nothing, so a few of them say little about the rate.
        let pass = plan.terms.iter().flat_map(|term| &term.sweep).map(|it| it.pass_work).fold(1.0, f64::max);
        let tasks = match state.work >= 3.0 * workers as f64 * pass {
            true => tasks.times(trial / state.work).widened(TIMING_DOUBT),
            false => tasks.times(1e-9 / on_cores(workers)).widened(MODEL_DOUBT),
        };
        let planning = if sweeps.seconds.value > 0.0 { sweeps.seconds } else { Interval::exactly(planning) };
        Ok(Estimate {
            total: total.at_least(plan.at_least(&state.sums).map_or(0.0, |count| count.to_f64())),
            nodes: nodes.plus(sweeps.nodes).at_least(state.nodes as f64),
            seconds: tasks.plus(planning),
            engine: state.engine.max(Engine::Links),
            exact: None,
        })
    }
}

/// The nodes and the work of a plan, from its state before and after the trial.
fn cost(plan: &Plan, first: &State, tried: &State, findings: &[Findings]) -> (Interval, Interval) {
    let (mut nodes, mut work) = (Interval::exactly(first.nodes as f64), Interval::default());
    for (index, (term, findings)) in plan.terms.iter().zip(findings).enumerate() {
        let (more_nodes, more_work) = match &term.sweep {
            Some(sweep) => {
                let is_tried = !tried.sums[index].is_zero();
                let density =
                    if is_tried { (tried.nodes - first.nodes) as f64 / tried.work } else { PASS_NODES };
                let work =
                    Interval::exactly(sweep.pass_work * sweep.recipe.passes as f64).widened(TIMING_DOUBT);
                (work.times(density), work)
            }
            None => (findings.nodes, findings.work),
        };
        (nodes, work) = (nodes.plus(more_nodes), work.plus(more_work));
    }
    (nodes, work)
}

/// How many of these threads can run at once.
fn on_cores(threads: usize) -> f64 {
    std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get())) as f64
}
