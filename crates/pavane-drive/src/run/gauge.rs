//! The share of a run that is done, by work and not by tasks.
//!
//! Now and then the subtrees that remain are probed. That and the work done give an estimate of the
//! whole, and the estimates so far are averaged by how precise they are. The error shrinks with what
//! remains, so the later ones count for more.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

use pavane_dlx::strategy::Survey;
use pavane_dlx::walk::Walker;
use rustc_hash::FxHashMap;

use super::Run;
use crate::plan::{Job, State};
use crate::{Error, Progress};

/// The share of the work that goes on probes.
const PROBE_SHARE: f64 = 0.01;
/// It is this instead while the work left has a relative error above `DOUBT`, in a run that is long enough to
/// be watched, until `EAGER_WORK` is spent.
const EAGER_SHARE: f64 = 0.12;
const DOUBT: f64 = 0.1;
const EAGER_AFTER: f64 = 1e8;
const EAGER_WORK: f64 = 1e9;
/// More work than this is as good as endless, and its square is still finite.
const HUGE: f64 = 1e150;
const MOST_READINGS: usize = 256;
const LEAST_PROBES: u64 = 24;
/// A thread that probes makes no report and no checkpoint, so it does not probe for long at a time.
const MOST_PROBE_WORK: f64 = 1e8;
/// Only so many subtrees of a term are probed. Those nearest the root hold nearly all the work.
const MOST_SUBTREES: usize = 512;

pub(super) struct Gauge {
    started: Instant,
    work_at_start: f64,
    /// What the last survey cost, and what all did.
    survey_work: f64,
    all_survey_work: f64,
    surveys: u64,
    /// By term. A walker that has learnt the tree works as the workers' do, and a new one does not.
    probers: FxHashMap<usize, Walker>,
    /// The latest surveys, the newest last.
    readings: VecDeque<Reading>,
    /// The estimate of all the work, and its standard error.
    whole: f64,
    error: f64,
}

/// What one survey found.
struct Reading {
    done: f64,
    left: f64,
    variance: f64,
    probes: f64,
}

impl Gauge {
    pub(super) fn new(work_at_start: f64) -> Self {
        Self {
            started: Instant::now(),
            work_at_start,
            survey_work: 0.0,
            all_survey_work: 0.0,
            surveys: 0,
            probers: FxHashMap::default(),
            readings: VecDeque::new(),
            whole: 0.0,
            error: 0.0,
        }
    }

    pub(super) fn progress(&mut self, run: &Run, state: &State) -> Result<Progress, Error> {
        let since = state.work - self.readings.back().map_or(self.work_at_start, |reading| reading.done);
        let is_eager = self.error > DOUBT * (self.whole - state.work)
            && self.all_survey_work < EAGER_WORK
            && state.work > EAGER_AFTER;
        let budget = since * if is_eager { EAGER_SHARE } else { PROBE_SHARE };
        let is_overdue = state.work >= self.whole && since > 4.0 * self.survey_work;
        if is_overdue || budget >= self.survey_work.min(MOST_PROBE_WORK) {
            let reading = self.survey(run, state, budget.min(MOST_PROBE_WORK))?;
            self.absorb(reading);
        }

        // Most of the mean comes from rare probes, so it is more often too low than too high.
        let latest = self.readings.back().map_or(0.0, |reading| reading.done + reading.left);
        let left = match self.whole - state.work {
            left if left > 0.0 => left + self.error.min(left) / 2.0,
            _ => (latest - state.work).max(self.error),
        };
        let seconds = self.started.elapsed().as_secs_f64() * left / (state.work - self.work_at_start);
        Ok(Progress {
            planning: false,
            share: if state.work > 0.0 { state.work / (state.work + left) } else { 0.0 },
            solutions: run.plan.at_least(&state.sums),
            nodes: state.nodes,
            time_left: Duration::try_from_secs_f64(seconds).ok(),
        })
    }

    /// A reading's error is in proportion to the work that was then left. That is judged by one estimate
    /// for all of them: if each were judged by its own, the low ones would win.
    fn absorb(&mut self, reading: Reading) {
        let whole = self.whole.max(reading.done + reading.left).max(reading.done + 1.0);
        let scale = (whole - reading.done).max(1.0);
        // With only passes left there are no probes, and nothing to average out.
        if reading.probes == 0.0 {
            self.readings.clear();
        } else if self.readings.len() == MOST_READINGS {
            self.readings.pop_front();
        }
        self.readings.push_back(reading);
        let weight = |it: &Reading| it.probes.max(1.0) * (scale / (whole - it.done).max(scale)).powi(2);
        let all: f64 = self.readings.iter().map(weight).sum();
        let shares = self.readings.iter().map(|it| (weight(it) / all, it));
        self.whole = shares.clone().map(|(share, it)| share * (it.done + it.left)).sum();
        self.error = shares.map(|(share, it)| share * share * it.variance).sum::<f64>().sqrt();
    }

    fn survey(&mut self, run: &Run, state: &State, budget: f64) -> Result<Reading, Error> {
        let (mut left, mut variance, mut probes) = (0.0_f64, 0.0_f64, 0);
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
            let mut survey = Survey::new(subtrees, self.surveys);
            let walker = match self.probers.entry(term) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(run.plan.terms[term].prober(&run.settings)?),
            };
            let wants_more = |survey: &Survey| match survey.spent() as f64 {
                spent if spent > MOST_PROBE_WORK => false,
                spent => {
                    !survey.is_complete()
                        || survey.probes() < LEAST_PROBES
                        || spent < budget / searched as f64
                }
            };
            while wants_more(&survey) && run.allowance().is_some() {
                survey.probe(walker)?;
            }
            left += survey.mean().work;
            variance += survey.error().work.powi(2);
            probes += survey.probes();
            self.survey_work += survey.spent() as f64;
        }
        self.all_survey_work += self.survey_work;
        // The next survey is due once its least number of probes is paid for.
        self.survey_work *= (LEAST_PROBES.max(state.tasks.len() as u64) as f64 / probes as f64).min(1.0);
        Ok(Reading {
            done: state.work,
            left: left.min(HUGE),
            variance: variance.min(HUGE * HUGE),
            probes: probes as f64,
        })
    }
}
