//! Counts that can be stopped, or killed, and resumed.

use std::path::Path;
use std::time::Duration;

use pavane_dlx::Stopped;
use pavane_dlx::sweep::SweepError;

use crate::driver::execute;
use crate::plan::{Plan, Planner, State};
use crate::run::Watch;
use crate::store::{self, Claim, Document, Draft, Kind, Saver, fingerprint, v1};
use crate::{Driver, Error, Fault, Question, Report};

impl Driver<'_> {
    /// Counts the solutions, and saves its progress to `path` once it has a plan, then `every` so often,
    /// and when a limit stops it. If the file exists the count goes on from it, with any settings.
    ///
    /// The file is kept at the end, and then gives the answer at once. One that cannot be used is left
    /// as it is. A save that fails ends the count, unless the answer is already known.
    pub fn count_with_checkpoint(
        &mut self,
        question: impl Into<Question>,
        path: impl AsRef<Path>,
        every: Duration,
    ) -> Result<Report, Error> {
        let (question, path) = (question.into(), path.as_ref());
        let (settings, own_pool, mut watch) = self.prepare()?;
        let (claim, fingerprint) = (Claim::new(path)?, fingerprint(&question));
        let saved = store::read(path)?;
        let (plan, mut state) = match &saved {
            Some(bytes) => load(bytes, &fingerprint).map_err(|fault| fault.at(path))?,
            None => Planner::new(settings, &mut watch).plan(&question)?,
        };
        if saved.is_some() && state.tasks.is_empty() {
            let note = format!("{} holds a finished count; delete it to count again", path.display());
            return Ok(Report { notes: vec![note], ..plan.report(&state)? });
        }

        let head = Draft::new(Kind::Checkpoint).record(&v1::Plan::new(&plan, fingerprint));
        watch.saver = Some(Saver::new(claim, head, every));
        if saved.is_none() && !state.tasks.is_empty() {
            watch.save(&state)?;
        }
        let outcome = execute(&plan, &mut state, settings, own_pool, &mut watch, None);
        watch.save_if_stopped(outcome, &state)?;
        let mut report = plan.report(&state)?;
        report.notes.extend(watch.save(&state).err().map(|error| error.to_string()));
        Ok(report)
    }
}

impl Watch<'_> {
    fn save(&mut self, state: &State) -> Result<(), Error> {
        self.saver.as_mut().map_or(Ok(()), |saver| saver.save(state))
    }

    /// Passes on how the run of a stored plan ended. After any other error the file is best left as it is.
    pub(crate) fn save_if_stopped(&mut self, outcome: Result<(), Error>, state: &State) -> Result<(), Error> {
        match outcome {
            Err(Error::Stopped(_)) => self.save(state).and(outcome),
            // The plan was made with more memory than this run has.
            Err(Error::Sweep(SweepError::TooLarge)) => Err(Stopped::Memory.into()),
            _ => outcome,
        }
    }
}

fn load(bytes: &[u8], fingerprint: &str) -> Result<(Plan, State), Fault> {
    let mut document = Document::open(bytes, Kind::Checkpoint)?;
    let plan: v1::Plan = document.record()?;
    if plan.question != fingerprint {
        return Err(Fault::OtherQuestion);
    }
    let plan = plan.decode()?;
    let state = document.last_record::<v1::State>()?.decode(&plan)?;
    Ok((plan, state))
}
