//! Those who look on at a run: its callbacks and its checkpoint.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pavane_dlx::Count;

use super::gauge::{Gauge, SURVEYED_TASKS};
use crate::plan::{Plan, State};
use crate::store::Saver;
use crate::{Error, Progress};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(crate) type Callback<'a, T> = Arc<dyn Fn(&T) + Send + Sync + 'a>;

#[derive(Clone, Default)]
pub(crate) struct Callbacks<'a> {
    pub(crate) on_progress: Option<Callback<'a, Progress>>,
    pub(crate) on_choice: Option<Callback<'a, str>>,
    pub(crate) on_warning: Option<Callback<'a, str>>,
}

pub(crate) struct Watch<'a> {
    pub(crate) saver: Option<Saver>,
    /// Whether the build of a sweep is the best measure of progress.
    pub(crate) leader_builds: bool,
    callbacks: Callbacks<'a>,
    /// Whether the latest of the periodic saves failed.
    is_unsaved: bool,
    next_report: Instant,
    next_news: Instant,
    started: Instant,
    /// The best lower bound on a count's total that anyone has had.
    pub(crate) most_solutions: Option<Count>,
    /// When the leader, if it is building, expects to end.
    end_of_build: Option<Instant>,
    /// It is repeated while a rival has its turn.
    pub(crate) latest: Progress,
    pub(super) gauge: Option<Gauge>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(callbacks: Callbacks<'a>) -> Self {
        Self {
            saver: None,
            leader_builds: false,
            callbacks,
            is_unsaved: false,
            next_report: Instant::now() + REPORT_EVERY,
            next_news: Instant::now(),
            latest: Progress { planning: true, ..Progress::default() },
            started: Instant::now(),
            most_solutions: None,
            end_of_build: None,
            gauge: None,
        }
    }

    /// How many of a runner's remaining tasks anyone wants to see, if anyone looks on.
    pub(crate) fn detail(&self) -> Option<usize> {
        self.saver.as_ref().map(|_| usize::MAX).or(self
            .callbacks
            .on_progress
            .as_ref()
            .map(|_| SURVEYED_TASKS))
    }

    pub(crate) fn is_due(&self) -> bool {
        self.is_report_due() || self.saver.as_ref().is_some_and(Saver::is_due)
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
        if self.leader_builds || self.latest.planning {
            let end = self.end_of_build.filter(|_| self.leader_builds);
            let time_left = end.map(|end| end.saturating_duration_since(Instant::now()).max(REPORT_EVERY));
            let passed = self.started.elapsed().as_secs_f64();
            let share = time_left.map_or(share, |left| passed / (passed + left.as_secs_f64()));
            self.latest =
                Progress { planning: time_left.is_none(), share, nodes, time_left, ..Progress::default() };
        }
        self.report();
    }

    /// Whether `latest` should be brought up to date. Reports are made from within turns, so that cannot wait until one is due.
    pub(crate) fn wants_news(&mut self) -> bool {
        let is_stale = self.callbacks.on_progress.is_some() && Instant::now() >= self.next_news;
        if is_stale {
            self.next_news = Instant::now() + REPORT_EVERY / 4;
        }
        is_stale
    }

    pub(crate) fn hears_choices(&self) -> bool {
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
        if !self.saver.as_ref().is_some_and(Saver::is_due) {
            return;
        }
        let failure = self.save(plan, &state()).err();
        match (std::mem::replace(&mut self.is_unsaved, failure.is_some()), failure) {
            (false, Some(error)) => {
                self.warn(&format!("{error}; the count goes on, and tries again at the next save"))
            }
            (true, None) => self.warn("progress is saved again"),
            _ => {}
        }
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.callbacks.on_warning.iter().for_each(|callback| callback(warning));
    }
}
