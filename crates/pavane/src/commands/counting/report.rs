//! A count as the command prints it.

use std::io::{Write, stdout};

use anyhow::Result;
use pavane_drive::{Counts, Report};
use serde_json::Value;

use crate::json;
use crate::outcome::{self, Outcome, note};
use crate::stopping::STARTED;

/// Prints a count, or in JSON what is known of one that was stopped.
pub fn print(report: Result<Report>, as_json: bool, verbose: bool) -> Result<Outcome> {
    let seconds = STARTED.elapsed().as_secs_f64();
    if let Some(partial) = report.as_ref().err().and_then(outcome::partial).filter(|_| as_json) {
        writeln!(stdout(), "{}", Value::from(json::partial(partial, seconds)))?;
    }
    let report = report?;
    report.notes.iter().for_each(note);
    if verbose {
        explain(&report, seconds);
    }
    match as_json {
        true => writeln!(stdout(), "{}", Value::from(json::report(&report, seconds)))?,
        false => writeln!(stdout(), "{}", sentence(&report.counts))?,
    }
    Ok(Outcome::Done)
}

/// Notes the engine and the cost, for `--verbose`. The choices of method have been told as they were made.
pub fn explain(report: &Report, seconds: f64) {
    if report.choices.is_empty() {
        note("a short search was enough, so no other method was weighed");
    }
    note(format_args!("engine {}, {} nodes, {seconds:.3} s", report.engine, report.nodes));
}

pub fn sentence(counts: &Counts) -> String {
    let plural = |count: &pavane_dlx::Count| if *count == 1 { "" } else { "s" };
    let total = &counts.total;
    match &counts.distinct {
        Some(distinct) => {
            let how =
                if counts.up_to_rotation.is_some() { "with rotations and reflections" } else { "in all" };
            format!("{distinct} distinct solution{} ({total} {how})", plural(distinct))
        }
        None => format!("{total} solution{}", plural(total)),
    }
}
