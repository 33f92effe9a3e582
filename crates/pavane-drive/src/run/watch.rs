//! The caller's view of a run: its limits, its progress callback and its checkpoint.

use std::time::{Duration, Instant};

use pavane_dlx::sweep::{Hook, SweepError};
use pavane_dlx::{Limits, Stopped};

use crate::store::Saver;
use crate::{Error, Progress};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(crate) type Callback<'a> = &'a mut (dyn FnMut(&Progress) + Send + 'a);

pub(crate) struct Watch<'a> {
    pub(crate) limits: Limits,
    pub(crate) saver: Option<Saver>,
    callback: Option<Callback<'a>>,
    next_report: Instant,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(limits: Limits, callback: Option<Callback<'a>>) -> Self {
        Self { limits, saver: None, callback, next_report: Instant::now() + REPORT_EVERY }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.callback.is_some() && Instant::now() >= self.next_report
    }

    pub(crate) fn report(&mut self, progress: &Progress) {
        if let Some(callback) = &mut self.callback {
            callback(progress);
            self.next_report = Instant::now() + REPORT_EVERY;
        }
    }

    /// Checks the limits before the tasks run, and reports the share of a sweep that is built.
    pub(crate) fn planning(&mut self, share: f64, nodes: u64) -> Result<(), Stopped> {
        if self.is_due() {
            self.report(&Progress { planning: true, share, nodes, ..Progress::default() });
        }
        self.limits.check(nodes).map(drop)
    }

    /// Runs a stage under a time limit of its own as well. `None` if that one stopped it.
    pub(crate) fn for_at_most<T>(
        &mut self,
        time: Duration,
        stage: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.limits.check(0)?;
        let limits = self.limits.clone();
        self.limits = limits.clone().time(time);
        let outcome = stage(self);
        self.limits = limits;
        match outcome {
            Err(Error::Stopped(partial)) if partial.reason == Stopped::Deadline => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Runs a stage of a sweep on this thread, under the limits.
    pub(crate) fn sweeping<T>(
        &mut self,
        nodes: u64,
        stage: impl FnOnce(Hook) -> Result<T, SweepError>,
    ) -> Result<T, Error> {
        let mut stopped = None;
        let outcome =
            stage(&mut |share| self.planning(share, nodes).map_err(|why| stopped = Some(why)).is_ok());
        outcome.map_err(|error| stopped.map_or(Error::Sweep(error), Error::from))
    }
}
