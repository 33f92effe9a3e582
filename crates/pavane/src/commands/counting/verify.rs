//! `pavane verify`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use clap::Args;
use pavane_drive::Report;
use serde_json::{Map, Value};

use super::count::explain;
use super::known::{self, Row};
use crate::json::{self, COUNT_NAMES};
use crate::outcome::Outcome;
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
The list has a header, and tabs between its columns. `input` holds what `pavane count` would be given, with
paths relative to the list. An empty count is not checked, and other columns are ignored:

  input                 total  distinct  up_to_rotation
  6x10                  9356   2339
  3x3x3 --pieces soma          240";

/// Check a list of known counts, and fail on any difference
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// The list
    #[arg(value_name = "COUNTS.tsv")]
    list: PathBuf,

    /// Print a line of JSON for each row
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl Verify {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let name = self.list.display();
        let rows = known::read(&self.list).with_context(|| name.to_string())?;
        ensure!(!rows.is_empty(), "{name}: no row has a `total`, `distinct` or `up_to_rotation` to check");
        let at = |row: &Row| format!("{name}: line {}", row.line);
        // A slip in the last row should not show only after an hour of counting.
        let inputs = rows.iter().map(|row| row.input.load_quietly().with_context(|| at(row)));
        let inputs: Vec<_> = self.search.promptly(|| inputs.collect::<Result<_>>())?;

        let mut table = Table::new(&rows, self.json);
        let mut wrong = 0;
        for (row, input) in rows.iter().zip(inputs) {
            let started = Instant::now();
            let report = self.search.promptly(|| {
                let question = self.search.question(&input).with_context(|| at(row))?;
                anyhow::Ok(self.search.driver()?.count(question)?)
            })?;
            let seconds = started.elapsed().as_secs_f64();
            if self.search.verbose {
                explain(&report, seconds);
            }
            wrong += usize::from(!table.row(row, &report, seconds));
        }
        if !self.json {
            table.line(format!("{} passed, {wrong} failed", rows.len() - wrong));
        }
        Ok(if wrong == 0 { Outcome::Done } else { Outcome::No })
    }
}

struct Table {
    as_json: bool,
    input_width: usize,
    count_widths: [usize; 3],
}

impl Table {
    fn new(rows: &[Row], as_json: bool) -> Self {
        let input_width = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0).max(5);
        let count_widths = [0, 1, 2].map(|which| {
            let widths =
                rows.iter().filter_map(|row| row.counts[which].as_ref()).map(|count| count.to_string().len());
            widths.max().unwrap_or(0).clamp(COUNT_NAMES[which].len(), 16)
        });
        let table = Self { as_json, input_width, count_widths };
        if !as_json {
            table.columns("input", COUNT_NAMES.map(String::from), "seconds", "result");
        }
        table
    }

    /// Prints a row, and says whether its counts are right.
    fn row(&mut self, row: &Row, report: &Report, seconds: f64) -> bool {
        let found = json::counts(&report.counts).map(|(_, count)| count);
        let differs = |which: usize| row.counts[which].as_ref().filter(|&known| Some(known) != found[which]);
        let wrong: Vec<_> =
            (0..3).filter_map(|which| Some(format!("{} {}", COUNT_NAMES[which], differs(which)?))).collect();
        if self.as_json {
            let mut line = Map::from_iter([
                ("input".to_owned(), row.text.clone().into()),
                ("ok".to_owned(), wrong.is_empty().into()),
            ]);
            line.extend(json::report(report, seconds));
            self.line(Value::from(line).to_string());
        } else {
            let (colour, verdict) = match wrong.is_empty() {
                true => (AnsiColor::Green, "ok".to_owned()),
                false => (AnsiColor::Red, format!("WRONG: expected {}", wrong.join(", "))),
            };
            let style = Style::new().fg_color(Some(colour.into()));
            let found = found.map(|count| count.map_or("-".to_owned(), ToString::to_string));
            self.columns(&row.text, found, &format!("{seconds:.2}"), &format!("{style}{verdict}{style:#}"));
        }
        wrong.is_empty()
    }

    fn columns(&self, input: &str, counts: [String; 3], seconds: &str, result: &str) {
        let counts: Vec<_> =
            counts.iter().zip(self.count_widths).map(|(count, width)| format!("{count:>width$}")).collect();
        self.line(format!("{input:<0$}  {1}  {seconds:>7}  {result}", self.input_width, counts.join("  ")));
    }

    /// The exit status is the answer here, so a closed pipe must not end the run as if all were right.
    fn line(&self, line: String) {
        let _ = writeln!(anstream::stdout(), "{line}");
    }
}
