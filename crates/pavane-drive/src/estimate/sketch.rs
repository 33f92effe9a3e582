//! A stand-in for a plan that would take too long to make, as one that builds a large sweep does.
//!
//! It leaves out the symmetric solutions, which cost little beside the total. It builds each sweep for a
//! moment, and goes by the forecast.

use std::time::{Duration, Instant};

use pavane_dlx::strategy::{Settings, Survey};
use pavane_dlx::sweep::{self, Forecast, SweepError};
use pavane_dlx::walk::{Subtree, Walker};
use pavane_dlx::{Engine, Stopped};

use super::{BUILD_NODES, Interval, MODEL_DOUBT, PASS_NODES, on_cores};
use crate::plan::{Formula, Job, Plan, State, Task, Term};
use crate::run::Watch;
use crate::{Error, Question};
use pavane_dlx::control::{Budget, unlimited};
use pavane_dlx::reduce::Subproblem;
use pavane_dlx::reduce::symmetry::{Group, Pivots};

/// The time for all parts together: to rank the pivots, and to build sweeps.
const PROBE_TIME: Duration = Duration::from_millis(150);
const BUILD_TIME: Duration = Duration::from_millis(650);
const MOST_PIVOTS: usize = 4;
/// The work of a build between two looks at its forecast.
const INSTALMENT: u64 = 20_000_000;

pub(super) struct Sketch {
    /// A term that would be swept has no tasks.
    pub(super) plan: Plan,
    pub(super) state: State,
    /// What those terms would cost.
    pub(super) sweeps: Cost,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) nodes: Interval,
    pub(super) seconds: Interval,
}

struct Part(Subproblem);

pub(super) fn sketch(question: &Question, settings: &Settings, watch: &mut Watch) -> Result<Sketch, Error> {
    let parts = parts(question)?;
    let (mut terms, mut factors) = (Vec::new(), Vec::new());
    let (mut state, mut sweeps) = (State::default(), Cost::default());
    let count = parts.len() as u32;
    for part in parts {
        let term = Term::new(part.0.matrix.clone(), None, true);
        let (subtrees, work) = part.search(&mut term.prober(settings)?, PROBE_TIME / count, watch)?;
        let mut factor = Formula::Term(terms.len());
        match part.sweep(work, settings, BUILD_TIME / count, watch)? {
            Some((cost, counted)) => {
                sweeps =
                    Cost { nodes: sweeps.nodes.plus(cost.nodes), seconds: sweeps.seconds.plus(cost.seconds) };
                (state.engine, factor) = (Engine::Sweep, counted.unwrap_or(factor));
            }
            None => {
                state.tasks.extend(subtrees.into_iter().map(|(subtree, weight)| Task {
                    term: terms.len(),
                    job: Job::Search { subtree, weight },
                }))
            }
        }
        terms.push(term);
        factors.push(factor);
    }
    state.sums = vec![Default::default(); terms.len()];
    let plan = Plan { terms, total: Formula::Product(factors), classes: None, choices: Vec::new() };
    Ok(Sketch { plan, state, sweeps })
}

fn parts(question: &Question) -> Result<Vec<Part>, Error> {
    let (rest, _) = question.whole.at(&question.subtree, &mut Budget::default().control())?;
    Ok(unlimited(|control| rest.components(control)).into_iter().map(|(part, _)| Part(part)).collect())
}

impl Part {
    /// The subtrees of the search that looks shortest, and its work.
    fn search(
        &self,
        walker: &mut Walker,
        time: Duration,
        watch: &mut Watch,
    ) -> Result<(Vec<(Subtree, u64)>, f64), Error> {
        let reducer = self
            .0
            .group
            .as_ref()
            .map(|group| unlimited(|control| Pivots::new(&self.0.matrix, group, control)));
        let pivots =
            reducer.iter().flat_map(|it| it.best_first().into_iter().map(|pivot| it.subtrees(Some(pivot))));
        let mut searches: Vec<_> = pivots.take(MOST_PIVOTS).collect();
        if searches.is_empty() {
            searches.push(reducer.map_or(vec![(Subtree::default(), 1)], |reducer| reducer.subtrees(None)));
        }
        let (time, mut best) = (time / searches.len() as u32, None);
        for subtrees in searches {
            let (mut survey, started) = (Survey::new(subtrees.clone(), 0), Instant::now());
            while !subtrees.is_empty() && (survey.probes() == 0 || started.elapsed() < time) {
                watch.planning(0.0, 0)?;
                survey.probe(walker)?;
            }
            let work = survey.mean().work * (subtrees.len() as f64 / survey.probes() as f64).max(1.0);
            if best.as_ref().is_none_or(|&(_, least)| work < least) {
                best = Some((subtrees, work));
            }
        }
        Ok(best.unwrap_or_default())
    }

    /// The cost of the sweep, if it would be chosen, and the count if the build has found it.
    fn sweep(
        &self,
        search_work: f64,
        settings: &Settings,
        time: Duration,
        watch: &mut Watch,
    ) -> Result<Option<(Cost, Option<Formula>)>, Error> {
        if matches!(settings.engine, Engine::Links | Engine::Bits) {
            return Ok(None);
        }
        let mut hints = sweep::Settings::default();
        (hints.orders, hints.memory) = (self.0.orders.clone(), settings.memory);
        hints.symmetries = self.0.group.as_deref().map(Group::some_reflections).unwrap_or_default();

        let (started, threads, demanded) =
            (Instant::now(), settings.threads as f64, settings.engine == Engine::Sweep);
        let loses = |forecast: &Forecast| {
            let too_large = forecast.bytes > settings.memory as f64;
            !demanded && (too_large || forecast.build + forecast.passes / threads > search_work / threads)
        };
        let outcome = watch.sweeping(0, |hook| {
            let mut builder = sweep::Builder::new(&self.0.matrix, &hints)?;
            loop {
                let built = builder.advance(
                    builder.forecast().spent + INSTALMENT,
                    &mut Budget::default().control().with_hook(hook),
                );
                let forecast = builder.forecast();
                match built {
                    Ok(()) if forecast.passes == 0.0 => {
                        let count = builder.finish(hook)?.count(settings.simd, hook)?;
                        return Ok((forecast, Some(Formula::Constant(count))));
                    }
                    Err(SweepError::OverBudget) if started.elapsed() < time && !loses(&forecast) => {}
                    Ok(()) | Err(SweepError::OverBudget) => return Ok((forecast, None)),
                    Err(error) => return Err(error),
                }
            }
        });
        match outcome {
            Ok((forecast, None)) if loses(&forecast) => Ok(None),
            Ok((forecast, count)) => Ok(Some((cost(&forecast, started.elapsed(), settings), count))),
            Err(Error::Sweep(SweepError::TooLarge)) if demanded => Err(Stopped::Memory.into()),
            Err(Error::Sweep(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn cost(forecast: &Forecast, taken: Duration, settings: &Settings) -> Cost {
    // A forecast rises until the frontier has crossed the board a few times.
    let doubt = MODEL_DOUBT / forecast.share.clamp(0.01, 1.0);
    let interval = |value| Interval::new(value, value / MODEL_DOUBT, value * doubt);
    let work = forecast.build + forecast.passes / on_cores(settings.threads);
    Cost {
        nodes: interval(BUILD_NODES * forecast.build + PASS_NODES * forecast.passes),
        seconds: interval(work * taken.as_secs_f64() / forecast.spent.max(1) as f64),
    }
}
