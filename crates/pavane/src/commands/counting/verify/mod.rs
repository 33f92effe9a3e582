//! `pavane verify`.

mod arguments;
mod check;
mod checked;
mod escape;
mod github;

mod junit;
mod list;
mod record;
mod table;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pavane_solve::source::read_whole;

use crate::input::RuleArgs;
use crate::outcome::{self, Outcome};
use crate::output::{self, refuse_to_overwrite};
use crate::search::{SearchArgs, parse_time};
use crate::stopping::is_interrupted;
use arguments::Arguments;
use check::{Case, Checker};
use checked::{Checked, Verdict};
use table::Table;

const EXAMPLES: &str = "\
The list has a header, and tabs between its columns. `input` holds what `pavane count` would be given, with
paths relative to the list. `cost` is that of `pavane best`, and `comes_apart` that of `count --apart`. An empty
cell is not checked, and other columns are ignored.
The puzzle's flags, given here, serve every row that does not have its own.

  input                 total  distinct  up_to_rotation  cost
  6x10                  9356   2339
  3x3x3 --pieces soma          240
  rota.dlx                                               17

Examples:
  pavane verify counts.tsv --row-limit 5m --junit counts.xml
  pavane verify counts.tsv --record";

/// Check a list of known counts, and fail on any difference
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// The list: a table of inputs and their known counts, as shown below
    #[arg(value_name = "COUNTS.tsv")]
    list: PathBuf,

    /// Print a line of JSON for each row
    #[arg(long)]
    json: bool,

    /// Give up a row after this long, such as 90s, and go on to the next
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    row_limit: Option<Duration>,

    /// Write the results to this file too, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Fill in the list's empty cells. Nothing else in it is changed
    #[arg(long)]
    record: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Verify {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let name = self.list.display().to_string();
        let refuse = |error: anyhow::Error| {
            let error = error.context(name.clone());
            github::annotate_refusal(&self.list, &error);
            error
        };
        let cases = self.cases().map_err(refuse)?;
        self.check_junit(&cases)?;

        let checker = Checker { search: &self.search, row_limit: self.row_limit, is_recording: self.record };
        // A slip in the last row should not show only after an hour of counting.
        let inputs = Vec::from_iter(cases.iter().map(|case| checker.load(case, &name)));
        for (case, input) in cases.iter().zip(&inputs) {
            input.iter().try_for_each(|input| case.check_askable(input)).map_err(refuse)?;
        }
        let mut table = Table::new(&cases, self.json);
        let mut results = Vec::new();
        for (case, input) in cases.iter().zip(inputs) {
            let checked = checker.check(case, input);
            table.row(&checked);
            github::annotate(&self.list, &checked);
            results.push(checked);
        }

        // Each report is written, whatever became of the others.
        let written = [
            table.finish(&results).context("cannot write the results"),
            self.junit.iter().try_for_each(|path| output::write(path, &junit::report(&name, &results)?)),
            github::summarise(&name, &results).context("cannot write the job's summary"),
            if self.record { record::fill(&self.list, &results).context(name) } else { Ok(()) },
        ];
        let failures = Vec::from_iter(written.into_iter().filter_map(Result::err));
        failures.iter().for_each(|failure| outcome::error(format_args!("{failure:#}")));
        Ok(outcome_of(&results, !failures.is_empty()))
    }

    /// The rows that there is work on.
    fn cases(&self) -> Result<Vec<Case>> {
        if self.record {
            record::require_writable(&self.list)?;
        }
        let rows = list::read(&read_whole(File::open(&self.list)?)?, self.record)?.rows;
        ensure!(
            !rows.is_empty(),
            "no row has a `total` or any other value to check; --record fills in empty ones"
        );
        let folder = self.list.parent().unwrap_or(Path::new(""));
        let case = |row: list::Row| {
            let arguments = Arguments::of_row(&row.text, folder, &self.rules);
            Ok(Case { arguments: arguments.with_context(|| format!("line {}", row.record.line))?, row })
        };
        rows.into_iter().map(case).collect()
    }

    /// A faulty path should cost no counting.
    fn check_junit(&self, cases: &[Case]) -> Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        refuse_to_overwrite(&self.list, path, "--junit")?;
        cases.iter().try_for_each(|case| case.arguments.input.refuse_to_overwrite(path, "--junit"))?;
        output::check_writable(path)
    }
}

/// Whatever else went wrong must not hide a wrong count.
fn outcome_of(results: &[Checked], has_failed_report: bool) -> Outcome {
    match results.iter().map(|checked| checked.verdict).max() {
        Some(Verdict::Wrong) => Outcome::No,
        Some(Verdict::Error) => Outcome::Faulty,
        _ if has_failed_report => Outcome::Faulty,
        Some(Verdict::Unfinished) if is_interrupted() => Outcome::Interrupted,
        Some(Verdict::Unfinished) => Outcome::Incomplete,
        Some(Verdict::Right) | None => Outcome::Done,
    }
}
