//! The observers of a run: its callbacks and its checkpoint.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pavane_dlx::Count;

use super::gauge::{Gauge, SURVEYED_TASKS};
use crate::plan::{Plan, State};
use crate::store::Saver;
use crate::{Error, Progress};

const REPORT_EVERY: Duration = Duration::from_millis(100);
const REFRESH_EVERY: Duration = Duration::from_millis(25);

pub(crate) type Callback<'a, T> = Arc<dyn Fn(&T) + Send + Sync + 'a>;

#[derive(Clone, Default)]
pub(crate) struct Callbacks<'a> {
    pub(crate) on_progress: Option<Callback<'a, Progress>>,
    pub(crate) on_choice: Option<Callback<'a, str>>,
    pub(crate) on_warning: Option<Callback<'a, str>>,
}

/// Decides when a report or a save is due, and makes it.
pub(crate) struct Watch<'a> {
    pub(crate) saver: Option<Saver>,
    /// Whether the leading candidate is building a sweep, whose build is then the best measure of progress.
    pub(crate) is_leader_building: bool,
    callbacks: Callbacks<'a>,
    /// Whether the latest of the periodic saves failed.
    has_save_failed: bool,
    next_report: Instant,
    next_refresh: Instant,
    started: Instant,
    /// The best lower bound on a count's total that anyone has had.
    pub(crate) most_solutions: Option<Count>,
    /// When the leader, if it is building, expects to end.
    end_of_build: Option<Instant>,
    /// What the next report will say. It stays as it is while a rival of the leader has its turn.
    pub(crate) latest: Progress,
    pub(super) gauge: Option<Gauge>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(callbacks: Callbacks<'a>) -> Self {
        Self {
            saver: None,
            is_leader_building: false,
            callbacks,
            has_save_failed: false,
            next_report: Instant::now() + REPORT_EVERY,
            next_refresh: Instant::now(),
            latest: Progress { planning: true, ..Progress::default() },
            started: Instant::now(),
            most_solutions: None,
            end_of_build: None,
            gauge: None,
        }
    }

    /// How many of a runner's remaining tasks a snapshot must list: all for a checkpoint, and a sample for progress.
    /// `None` if the run has neither.
    pub(crate) fn detail(&self) -> Option<usize> {
        if self.saver.is_some() {
            Some(usize::MAX)
        } else {
            self.callbacks.on_progress.is_some().then_some(SURVEYED_TASKS)
        }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.is_report_due() || self.is_save_due()
    }

    fn is_save_due(&self) -> bool {
        self.saver.as_ref().is_some_and(Saver::is_due)
    }

    pub(super) fn is_report_due(&self) -> bool {
        self.callbacks.on_progress.is_some() && Instant::now() >= self.next_report
    }

    pub(super) fn report(&mut self) {
        self.most_solutions = self.most_solutions.take().max(self.latest.solutions.take());
        self.latest.solutions.clone_from(&self.most_solutions);
        if let Some(callback) = &self.callbacks.on_progress {
            callback(&self.latest);
            self.next_report = Instant::now() + REPORT_EVERY;
        }
    }

    pub(crate) fn note_solutions(&mut self, count: impl Into<Count>) {
        self.most_solutions = self.most_solutions.take().max(Some(count.into()).filter(|count| *count > 0));
    }

    pub(crate) fn expect_build(&mut self, time_left: Option<Duration>) {
        self.end_of_build = time_left.and_then(|left| Instant::now().checked_add(left));
    }

    /// Reports, if that is due, while no tasks run. `share` is that of a sweep's build.
    ///
    /// Whoever leads a race, the share is the part of the expected time that has passed.
    pub(crate) fn between_tasks(&mut self, share: f64, nodes: u64) {
        if !self.is_report_due() {
            return;
        }
        if self.is_leader_building || self.latest.planning {
            let end = self.end_of_build.filter(|_| self.is_leader_building);
            let time_left = end.map(|end| end.saturating_duration_since(Instant::now()).max(REPORT_EVERY));
            let passed = self.started.elapsed().as_secs_f64();
            let share = time_left.map_or(share, |left| passed / (passed + left.as_secs_f64()));
            self.latest =
                Progress { planning: time_left.is_none(), share, nodes, time_left, ..Progress::default() };
        }
        self.report();
    }

    /// Whether `latest` should be brought up to date. Reports are made from within turns, so that cannot wait until one is due.
    pub(crate) fn needs_fresh_progress(&mut self) -> bool {
        let is_stale = self.callbacks.on_progress.is_some() && Instant::now() >= self.next_refresh;
        if is_stale {
            self.next_refresh = Instant::now() + REFRESH_EVERY;
        }
        is_stale
    }

    pub(crate) fn has_choice_callback(&self) -> bool {
        self.callbacks.on_choice.is_some()
    }

    pub(crate) fn tell(&self, choice: &str) {
        self.callbacks.on_choice.iter().for_each(|callback| callback(choice));
    }

    pub(crate) fn save(&mut self, plan: &Plan, state: &State) -> Result<(), Error> {
        self.saver.as_mut().map_or(Ok(()), |saver| saver.save(plan, state))
    }

    /// A failure may pass, as when a virus scanner holds the file, so the count goes on. Only the first of several is told.
    pub(crate) fn save_if_due(&mut self, plan: &Plan, state: impl FnOnce() -> State) {
        if !self.is_save_due() {
            return;
        }
        let failure = self.save(plan, &state()).err();
        match &failure {
            Some(error) if !self.has_save_failed => {
                self.warn(&format!("{error}; the count goes on, and tries again at the next save"))
            }
            None if self.has_save_failed => self.warn("progress is saved again"),
            _ => {}
        }
        self.has_save_failed = failure.is_some();
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.callbacks.on_warning.iter().for_each(|callback| callback(warning));
    }
}
