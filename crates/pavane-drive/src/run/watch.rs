//! Those who look on at a run: its callbacks and its checkpoint.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pavane_dlx::internal::TUNING;

use super::gauge::Gauge;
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
            gauge: None,
        }
    }

    /// How many of a runner's remaining tasks anyone wants to see, if anyone looks on.
    pub(crate) fn detail(&self) -> Option<usize> {
        self.saver.as_ref().map(|_| usize::MAX).or(self
            .callbacks
            .on_progress
            .as_ref()
            .map(|_| TUNING.surveyed_tasks))
    }

    pub(crate) fn is_due(&self) -> bool {
        self.is_report_due() || self.saver.as_ref().is_some_and(Saver::is_due)
    }

    pub(super) fn is_report_due(&self) -> bool {
        self.callbacks.on_progress.is_some() && Instant::now() >= self.next_report
    }

    pub(super) fn report(&mut self) {
        if let Some(callback) = &self.callbacks.on_progress {
            callback(&self.latest);
            self.next_report = Instant::now() + REPORT_EVERY;
        }
    }

    /// Reports, if that is due, while a plan or a sweep is built. `share` is the sweep's.
    pub(crate) fn between_tasks(&mut self, share: f64, nodes: u64) {
        if self.is_report_due() {
            if self.leader_builds || self.latest.planning {
                self.latest = Progress { planning: true, share, nodes, ..Progress::default() };
            }
            self.report();
        }
    }

    /// Whether `latest` should be brought up to date. Reports are made from within turns, so that cannot wait until one is due.
    pub(crate) fn wants_news(&mut self) -> bool {
        let is_stale = self.callbacks.on_progress.is_some() && Instant::now() >= self.next_news;
        if is_stale {
            self.next_news = Instant::now() + REPORT_EVERY / 4;
        }
        is_stale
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
