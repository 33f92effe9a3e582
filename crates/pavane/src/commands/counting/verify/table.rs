//! The results on standard output, a row at a time: as a table, or as JSON.

use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use serde_json::Map;

use super::check::Case;
use super::checked::{Checked, Verdict, tally};
use super::escape::for_log;
use super::list::{COLUMNS, COMES_APART, COST, Cell, PerColumn, Value};
use crate::json;

/// A longer count pushes its own row aside, and leaves the others readable.
const WIDEST_COLUMN: usize = 16;

pub struct Table {
    as_json: bool,
    input_width: usize,
    /// Of the columns that are shown: the three counts, and the others if the list has them.
    widths: PerColumn<Option<usize>>,
    written: io::Result<()>,
}

impl Table {
    pub fn new(cases: &[Case], as_json: bool) -> Self {
        let rows = || cases.iter().map(|case| &case.row);
        let input_width = rows().map(|row| row.text.chars().count()).max().unwrap_or(0).max("input".len());
        let widths = std::array::from_fn(|column| {
            let is_shown = column < COMES_APART || rows().any(|row| row.cells[column] != Cell::Absent);
            let widths = rows().filter_map(|row| Some(row.cells[column].known()?.to_string().len()));
            is_shown.then(|| widths.max().unwrap_or(0).clamp(COLUMNS[column].len(), WIDEST_COLUMN))
        });
        let mut table = Self { as_json, input_width, widths, written: Ok(()) };
        if !as_json {
            table.columns("input", COLUMNS.map(String::from), "seconds", "result");
        }
        table
    }

    pub fn row(&mut self, checked: &Checked) {
        if self.as_json {
            return self.line(&for_log(&json_line(checked)));
        }
        let colour = match checked.verdict {
            Verdict::Right => AnsiColor::Green,
            Verdict::Unfinished => AnsiColor::Yellow,
            Verdict::Error | Verdict::Wrong => AnsiColor::Red,
        };
        let style = Style::new().fg_color(Some(colour.into()));
        let result = format!("{style}{}{style:#}", for_log(&checked.sentence()));
        self.columns(
            &for_log(&checked.row.text),
            values(checked),
            &format!("{:.2}", checked.seconds),
            &result,
        );
    }

    /// The exit status is the answer here, so a closed pipe is no reason to end the run, or to fail it.
    pub fn finish(mut self, results: &[Checked]) -> io::Result<()> {
        if !self.as_json {
            self.line(&tally(results));
        }
        self.written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    }

    fn columns(&mut self, input: &str, values: PerColumn<String>, seconds: &str, result: &str) {
        let values = Vec::from_iter(
            values.iter().zip(self.widths).filter_map(|(value, width)| Some(format!("{value:>0$}", width?))),
        );
        self.line(&format!("{input:<0$}  {1}  {seconds:>7}  {result}", self.input_width, values.join("  ")));
    }

    fn line(&mut self, line: &str) {
        if self.written.is_ok() {
            self.written = writeln!(anstream::stdout(), "{line}");
        }
    }
}

/// What a table shows of the values that were found.
pub fn values(checked: &Checked) -> PerColumn<String> {
    checked.found.each_ref().map(|value| value.as_ref().map_or("-".to_owned(), Value::to_string))
}

fn json_line(checked: &Checked) -> String {
    let mut line = Map::new();
    let mut set = |key: &str, value| line.insert(key.to_owned(), value);
    set("input", checked.row.text.clone().into());
    set("ok", (checked.verdict == Verdict::Right).into());
    for (key, value) in &checked.count_json {
        set(key, value.clone());
    }
    set("complete", checked.is_complete.into());
    set("seconds", json::seconds(checked.seconds));
    set("line", checked.row.record.line.into());
    set("result", checked.verdict.word().into());
    if checked.verdict != Verdict::Right {
        set("reason", checked.reason().into());
    }
    let line = serde_json::Value::from(line).to_string();
    // A cost is written by hand, as `best` writes it, since a float would round it.
    match checked.found[COST] {
        Some(Value::Cost(cost)) => {
            let cost = cost.map_or("null".to_owned(), |cost| cost.to_string());
            format!("{},\"cost\":{cost}}}", &line[..line.len() - 1])
        }
        _ => line,
    }
}
