//! The share of a run that is done, by work and not by tasks.
//!
//! Now and then the subtrees that remain are probed. That and the work done give an estimate of the
//! whole, and the estimates so far are averaged by how precise they are. The error shrinks with what
//! remains, so the later ones count for more.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pavane_dlx::internal::{Control, Effort, Halt, Method, Prober, Setup, TUNING, Task};
use rustc_hash::FxHashMap;

use crate::Progress;
use crate::plan::{Plan, State};

/// The share of the work that goes on probes while the forecast is in doubt.
const EAGER_PROBE_SHARE: f64 = 0.12;
/// The forecast is in doubt while its relative error is above this.
const PROGRESS_DOUBT: f64 = 0.1;
/// A shorter run is not watched, so doubt does not matter.
const EAGER_AFTER: f64 = 1e8;
/// The most for all probes together at the eager share.
const MOST_EAGER_WORK: f64 = 1e9;
/// A run that has passed its forecast is surveyed again once it has done so many times the work of a survey.
const OVERDUE_SURVEYS: f64 = 4.0;
/// So many surveys are averaged.
const MOST_READINGS: usize = 256;
/// Each survey has at least so many probes.
const LEAST_SURVEY_PROBES: u64 = 24;
/// A thread that probes makes no report and no checkpoint, so no survey is longer.
const LONGEST_SURVEY: f64 = 1e8;
/// Only so many tasks of a term are probed. Those nearest the root hold nearly all the work.
pub(super) const SURVEYED_TASKS: usize = 512;
/// More work than this is as good as endless, and its square is still finite.
const HUGE: f64 = 1e150;

/// Estimates the progress of one running term, and of the terms of the total that are still to come.
///
/// Terms of symmetric solutions are left out until their turn. A plan lists them as plain searches, but their races
/// most often find a far quicker way.
pub(super) struct Gauge {
    /// The index of the running term, and the method that it had when the gauge was made.
    term: usize,
    method: Arc<dyn Method>,
    started: Instant,
    work_at_start: f64,
    /// What the last survey cost, and what all did.
    survey_work: f64,
    all_survey_work: f64,
    surveys: u64,
    /// By term. A prober that has learnt the tree works as the runners do, and a new one does not.
    probers: FxHashMap<usize, Box<dyn Prober>>,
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
    pub(super) fn new(plan: &Plan, running: usize, work_at_start: f64) -> Self {
        Self {
            term: running,
            method: plan.terms[running].method.clone(),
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

    pub(super) fn is_for(&self, plan: &Plan, running: usize) -> bool {
        Arc::ptr_eq(&self.method, &plan.terms[running].method)
    }

    pub(super) fn progress(
        &mut self,
        plan: &Plan,
        state: &State,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Progress, Halt> {
        let since = state.work - self.readings.back().map_or(self.work_at_start, |reading| reading.done);
        let is_eager = self.error > PROGRESS_DOUBT * (self.whole - state.work)
            && self.all_survey_work < MOST_EAGER_WORK
            && state.work > EAGER_AFTER;
        let budget = since * if is_eager { EAGER_PROBE_SHARE } else { TUNING.probe_share };
        let is_overdue = state.work >= self.whole && since > OVERDUE_SURVEYS * self.survey_work;
        if is_overdue || budget >= self.survey_work.min(LONGEST_SURVEY) {
            let reading = self.survey(plan, state, budget.min(LONGEST_SURVEY), setup, control)?;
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
            solutions: plan.at_least(&state.sums),
            nodes: state.nodes,
            time_left: Duration::try_from_secs_f64(seconds).ok(),
            ..Progress::default()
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

    fn survey(
        &mut self,
        plan: &Plan,
        state: &State,
        budget: f64,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Reading, Halt> {
        let mut left = 0.0_f64;
        let mut variance = 0.0_f64;
        let mut probes = 0;
        self.surveys += 1;
        self.survey_work = 0.0;
        let is_followed = |&(term, ref tasks): &(usize, Vec<Task>)| {
            !tasks.is_empty() && (term == self.term || plan.terms[term].in_total)
        };
        let followed: Vec<_> = state.tasks_by_term().into_iter().enumerate().filter(is_followed).collect();
        let budget = budget / followed.len() as f64;
        for (term, mut tasks) in followed {
            tasks.sort_by_key(Task::depth);
            tasks.truncate(SURVEYED_TASKS);
            let prober = match self.probers.entry(term) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(plan.terms[term].method.prober(setup, control)?),
            };
            let mut wants_more = |effort: &Effort| match effort.work as f64 {
                work if work > LONGEST_SURVEY => false,
                work => !effort.is_complete || effort.probes < LEAST_SURVEY_PROBES || work < budget,
            };
            let findings = prober.survey(&tasks, self.surveys, &mut wants_more, control)?;
            left += findings.mean.work;
            variance += findings.error.work.powi(2);
            probes += findings.effort.probes;
            self.survey_work += findings.effort.work as f64;
        }
        self.all_survey_work += self.survey_work;
        // The next survey is due once its least number of probes is paid for.
        self.survey_work *=
            (LEAST_SURVEY_PROBES.max(state.tasks.len() as u64) as f64 / probes as f64).min(1.0);
        Ok(Reading {
            done: state.work,
            left: left.min(HUGE),
            variance: variance.min(HUGE * HUGE),
            probes: probes as f64,
        })
    }
}
