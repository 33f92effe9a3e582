//! `pavane count`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use pavane_drive::{Counts, Error, Report};
use serde_json::Value;

use super::table;
use crate::input::InputArgs;
use crate::json;
use crate::outcome::{self, Outcome, note};
use crate::search::{STARTED, SearchArgs, parse_time};

const EXAMPLES: &str = "\
Examples:
  pavane count 6x10
  pavane count 3x30 --pieces one-sided-pentominoes --json
  pavane count 9x10 --pieces one-sided-pentominoes --checkpoint 9x10.checkpoint
  pavane count 4x1..20 --pieces tetrominoes --copies any     a CSV table, a board a row
  pavane count calendar.toml --each                          a CSV table, a date a row";

/// Count every solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Count each choice of the labelled cells that stay open, as CSV
    #[arg(long)]
    each: bool,

    /// Save progress to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    checkpoint: Option<PathBuf>,

    /// How often to save, such as 5m or 100ms
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "30s", requires = "checkpoint")]
    checkpoint_every: Duration,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        if self.each {
            return table::each_choice(&self.input, &self.search, self.json);
        }
        if let Some(sizes) = table::sizes(&self.input.input)? {
            ensure!(self.checkpoint.is_none(), "--checkpoint saves one count, and a range of sizes is many");
            return table::each_size(sizes, &self.input, &self.search, self.json);
        }
        let input = self.input.load()?;
        let question = match self.search.question(&input) {
            Ok(question) => question,
            Err(error) => return print(Err(error), self.json, self.search.verbose),
        };
        let report = match &self.checkpoint {
            Some(path) => self.search.driver()?.count_with_checkpoint(question, path, self.checkpoint_every),
            None => self.search.driver()?.count(question),
        };
        match (&self.checkpoint, &report) {
            (Some(path), Err(Error::Stopped(_))) if path.exists() => {
                note(format_args!("progress is saved in {}; the same command resumes", path.display()))
            }
            (Some(_), Err(Error::Stopped(_))) => {
                note("nothing is saved: the count was still planning, or building a sweep")
            }
            (_, Ok(report)) if report.counts.total == 0 => input.advice().iter().for_each(note),
            _ => {}
        }
        print(report.map_err(Into::into), self.json, self.search.verbose)
    }
}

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

pub fn explain(report: &Report, seconds: f64) {
    report.choices.iter().for_each(note);
    if report.choices.is_empty() {
        note("a short search was enough, so no other method was weighed");
    }
    note(format_args!("engine {}, {} nodes, {seconds:.3} s", report.engine, report.nodes));
}

pub fn sentence(counts: &Counts) -> String {
    let plural = |count: &pavane_dlx::Count| if *count == 1 { "" } else { "s" };
    let total = &counts.total;
    match &counts.distinct {
        Some(distinct) => format!(
            "{distinct} distinct solution{} ({total} with rotations and reflections)",
            plural(distinct)
        ),
        None => format!("{total} solution{}", plural(total)),
    }
}
