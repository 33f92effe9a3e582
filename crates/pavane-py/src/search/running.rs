//! Where a question runs: for a moment on the caller's thread if it is small, and otherwise in the background.

use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pavane_dlx::Limits;
use pavane_drive::Driver;
use pyo3::prelude::*;

use super::{Search, Settings};
use crate::background::run_polling;
use crate::error::Result;
use crate::input::Input;
use crate::results::Progress;

/// How long a question about a small problem may take on the caller's thread, where it cannot be interrupted.
pub const MOMENT: Duration = Duration::from_millis(3);
/// A problem with more entries takes a good part of [`MOMENT`] to set up.
const SMALL_ENTRIES: usize = 30_000;

/// Whether an input may well be answered sooner than a thread is started for it.
pub fn is_small(input: &pavane_solve::Input) -> bool {
    let pavane_solve::Input::Problem(problem) = input else { return false };
    let matrix = problem.matrix();
    matrix.entry_count() + matrix.item_count() + matrix.option_count() <= SMALL_ENTRIES
}

impl Search {
    /// Answers a question. If the problem is small, it first tries for a [`MOMENT`] on this thread, and then starts
    /// again in the background. So `question` may be called twice.
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python,
        input: &Input,
        question: impl Fn(&pavane_solve::Input, &Driver) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        self.ask_until(py, input, |_| true, question)
    }

    /// Asks as [`Self::ask`] does, where a question that is stopped still gives an answer, such as the best so far.
    /// `is_final` says whether an answer is complete.
    pub fn ask_until<T: Send + 'static>(
        &self,
        py: Python,
        input: &Input,
        is_final: fn(&T) -> bool,
        question: impl Fn(&pavane_solve::Input, &Driver) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        if is_small(&input.0) && self.on_progress.is_none() {
            let end = Instant::now() + MOMENT;
            let deadline = Some(self.settings.deadline.map_or(end, |deadline| deadline.min(end)));
            let driver = Settings { deadline, ..self.settings }.driver_within(Limits::none());
            let answer = py.detach(|| question(&input.0, &driver));
            if answer.as_ref().is_ok_and(is_final) || Instant::now() < end {
                return Ok(answer?);
            }
        }
        let input = input.0.clone();
        self.drive(py, move |driver| question(&input, driver))
    }

    /// Has a driver work in the background, and hands its progress and its warnings to Python on the caller's thread.
    pub fn drive<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Driver) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let settings = self.settings;
        let latest = Arc::new(Mutex::new(None));
        let progress_slot = self.on_progress.is_some().then(|| latest.clone());
        let (warning_sender, warnings) = channel();
        let work = move |cancel| {
            let warn = move |warning: &str| drop(warning_sender.send(warning.to_owned()));
            let mut driver = settings.driver(cancel).warnings(warn);
            if let Some(progress_slot) = progress_slot {
                driver = driver.progress(move |progress| {
                    if let Ok(mut slot) = progress_slot.lock() {
                        *slot = Some(Progress::from(progress));
                    }
                });
            }
            work(&driver)
        };
        let pass_on_warnings = || {
            let warn = |warning| py.import("warnings")?.call_method1("warn", (warning,)).map(drop);
            warnings.try_iter().try_for_each(warn)
        };
        let answer = run_polling(py, work, || {
            pass_on_warnings()?;
            let progress = latest.lock().ok().and_then(|mut slot| slot.take());
            match (progress, &self.on_progress) {
                (Some(progress), Some(callback)) => callback.call1(py, (progress,)).map(drop),
                _ => Ok(()),
            }
        })?;
        pass_on_warnings().map(|()| answer)
    }
}
