//! The share of a run that is done, by work and not by tasks.
//!
//! Now and then the subtrees that remain are probed. That and the work done give an estimate of the
//! whole, and the estimates so far are averaged by how precise they are. The error shrinks with what
//! remains, so the later ones count for more.

use std::time::{Duration, Instant};

use pavane_dlx::strategy::Survey;

use super::Run;
use crate::plan::{Job, State};
use crate::{Error, Progress};

/// The share of the work that goes on probes.
const PROBE_SHARE: f64 = 0.015;
const LEAST_PROBES: u64 = 24;
/// A thread that probes makes no report and no checkpoint, so it does not probe for long at a time.
const MOST_PROBE_WORK: f64 = 1e8;
/// Only so many subtrees of a term are probed. Those nearest the root hold nearly all the work.
const MOST_SUBTREES: usize = 512;

pub(super) struct Gauge {
    started: Instant,
    work_at_start: f64,
    /// The work done when the last survey was made.
    surveyed_at: f64,
    /// What the last survey cost.
    survey_work: f64,
    surveys: u64,
    /// The estimate of all the work, and its precision.
    whole: f64,
    precision: f64,
}

impl Gauge {
    pub(super) fn new(work_at_start: f64) -> Self {
        let started = Instant::now();
        Self {
            started,
            work_at_start,
            surveyed_at: work_at_start,
            survey_work: 0.0,
            surveys: 0,
            whole: 0.0,
            precision: 0.0,
        }
    }

    pub(super) fn progress(&mut self, run: &Run, state: &State) -> Result<Progress, Error> {
        let since = state.work - self.surveyed_at;
        if since * PROBE_SHARE >= self.survey_work
            || (state.work >= self.whole && since > 4.0 * self.survey_work)
        {
            let (left, probes) = self.survey(run, state, (since * PROBE_SHARE).min(MOST_PROBE_WORK))?;
            // The scale of the error must not come from this survey alone, or low ones would win.
            let scale = (left + (self.whole - state.work).max(0.0)).max(1.0);
            let precision = probes as f64 / (scale * scale);
            if state.work >= self.whole || probes == 0 {
                self.precision = 0.0;
            }
            self.precision += precision;
            let trust = if self.precision > 0.0 { precision / self.precision } else { 1.0 };
            (self.whole, self.surveyed_at) =
                (self.whole * (1.0 - trust) + (state.work + left) * trust, state.work);
        }

        let left = (self.whole - state.work).max(0.0);
        let seconds = self.started.elapsed().as_secs_f64() * left / (state.work - self.work_at_start);
        Ok(Progress {
            planning: false,
            share: if state.work > 0.0 { state.work / (state.work + left) } else { 0.0 },
            solutions: run.plan.at_least(&state.sums),
            nodes: state.nodes,
            time_left: Duration::try_from_secs_f64(seconds).ok(),
        })
    }

    /// The work that remains, and the number of probes behind that figure.
    fn survey(&mut self, run: &Run, state: &State, budget: f64) -> Result<(f64, u64), Error> {
        let (mut left, mut probes) = (0.0, 0);
        let mut subtrees = vec![Vec::new(); run.plan.terms.len()];
        for task in &state.tasks {
            match (&task.job, &run.plan.terms[task.term].sweep) {
                (Job::Passes(passes), Some(sweep)) => {
                    left += sweep.pass_work * (passes.end - passes.start) as f64
                }
                (Job::Search { subtree, .. }, _) => subtrees[task.term].push((subtree.clone(), 1)),
                (Job::Passes(_), None) => {}
            }
        }
        (self.surveys, self.survey_work) = (self.surveys + 1, 0.0);
        let searched = subtrees.iter().filter(|subtrees| !subtrees.is_empty()).count();
        for (term, mut subtrees) in
            subtrees.into_iter().enumerate().filter(|(_, subtrees)| !subtrees.is_empty())
        {
            subtrees.sort_by_key(|(subtree, _)| subtree.taken.len());
            subtrees.truncate(MOST_SUBTREES);
            let (mut survey, mut walker) = (Survey::new(subtrees, self.surveys), run.walker(term)?);
            let wants_more = |survey: &Survey| match survey.spent() as f64 {
                spent if spent > MOST_PROBE_WORK => false,
                spent => {
                    !survey.is_complete()
                        || survey.probes() < LEAST_PROBES
                        || spent < budget / searched as f64
                }
            };
            while wants_more(&survey) && run.allowance().is_some() {
                survey.probe(&mut walker)?;
            }
            left += survey.mean().work;
            probes += survey.probes();
            self.survey_work += survey.spent() as f64;
        }
        self.survey_work = self.survey_work.min(budget.max(MOST_PROBE_WORK / 8.0));
        Ok((left.min(f64::MAX.sqrt()), probes))
    }
}
