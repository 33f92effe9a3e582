//! Many counts as one table: a range of sizes, or every choice of open cells.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use pavane_drive::Report;
use serde_json::{Map, Value};

use super::count::explain;
use crate::input::InputArgs;
use crate::json;
use crate::outcome::Outcome;
use crate::search::SearchArgs;

const MOST_ROWS: usize = 100_000;

/// The sizes that an input such as `4x1..20` stands for, or `None` if it has no range.
pub fn sizes(input: &Path) -> Result<Option<Vec<String>>> {
    let text: String = input.to_string_lossy().split_whitespace().collect();
    let is_range = text.contains("..") && text.starts_with(|c: char| c.is_ascii_digit());
    if !is_range || !text.chars().all(|c| c.is_ascii_digit() || ".=xX×".contains(c)) {
        return Ok(None);
    }
    let mut sizes = vec![String::new()];
    for (index, side) in text.split(['x', 'X', '×']).enumerate() {
        let (first, last) = side.split_once("..").unwrap_or((side, side));
        let (Ok(first), Ok(last)) = (first.parse::<usize>(), last.trim_start_matches('=').parse::<usize>())
        else {
            bail!("`{side}` in `{text}` is neither a number nor a range such as 1..20");
        };
        ensure!(first <= last, "the range `{side}` in `{text}` is empty");
        ensure!(
            (last - first).saturating_add(1).saturating_mul(sizes.len()) <= MOST_ROWS,
            "`{text}` has more than {MOST_ROWS} boards"
        );
        let sign = if index == 0 { "" } else { "x" };
        sizes = sizes
            .iter()
            .flat_map(|size| (first..=last).map(move |side| format!("{size}{sign}{side}")))
            .collect();
    }
    Ok(Some(sizes))
}

pub fn each_size(
    sizes: Vec<String>,
    input: &InputArgs,
    search: &SearchArgs,
    total_only: bool,
    as_json: bool,
) -> Result<Outcome> {
    let mut table = Table {
        keys: vec!["board".to_owned()],
        is_of_sizes: true,
        with_classes: !total_only,
        as_json,
        has_header: false,
    };
    let mut input = input.clone();
    for size in sizes {
        input.input = size.clone().into();
        let started = Instant::now();
        let report = search.promptly(|| {
            let question = search.question(&input.load_quietly()?)?;
            anyhow::Ok(search.driver()?.count(if total_only { question.total_only() } else { question })?)
        })?;
        table.row(&[&size], &report, started, search)?;
    }
    Ok(Outcome::Done)
}

pub fn each_choice(input: &InputArgs, search: &SearchArgs, as_json: bool) -> Result<Outcome> {
    let input = search.promptly(|| input.load())?;
    let packing = input.packing().filter(|packing| !packing.puzzle().board().groups().is_empty());
    let packing = packing
        .context("--each needs a board with groups of labelled cells, of which one each stays open")?;
    let puzzle = packing.puzzle();
    let keys = puzzle.board().groups().iter().map(|group| group.name().to_owned()).collect();
    let mut table = Table { keys, is_of_sizes: false, with_classes: false, as_json, has_header: false };
    for labels in puzzle.choices() {
        let started = Instant::now();
        let report = search
            .promptly(|| anyhow::Ok(search.driver()?.count(packing.question_leaving_open(&labels)?)?))?;
        table.row(&labels, &report, started, search)?;
    }
    Ok(Outcome::Done)
}

/// Rows are written as they are counted, so a long table that is stopped keeps what it has.
struct Table {
    keys: Vec<String>,
    is_of_sizes: bool,
    with_classes: bool,
    as_json: bool,
    has_header: bool,
}

impl Table {
    fn row(&mut self, values: &[&str], report: &Report, started: Instant, search: &SearchArgs) -> Result<()> {
        let seconds = started.elapsed().as_secs_f64();
        if search.verbose {
            explain(report, seconds);
        }
        if self.as_json {
            let keys: Map<_, _> =
                self.keys.iter().cloned().zip(values.iter().map(|&value| value.into())).collect();
            let mut row =
                if self.is_of_sizes { keys } else { Map::from_iter([("open".to_owned(), keys.into())]) };
            row.extend(json::report(report, seconds));
            return Ok(writeln!(stdout(), "{}", Value::from(row))?);
        }

        let columns = json::counts(&report.counts);
        let columns = &columns[..if self.with_classes { 3 } else { 1 }];
        let mut csv = csv::Writer::from_writer(Vec::new());
        if !std::mem::replace(&mut self.has_header, true) {
            csv.write_record(
                self.keys
                    .iter()
                    .map(|key| as_text(key))
                    .chain(columns.iter().map(|&(name, _)| name.to_owned())),
            )?;
        }
        let counts = columns.iter().map(|(_, count)| count.map(ToString::to_string).unwrap_or_default());
        csv.write_record(values.iter().map(|value| as_text(value)).chain(counts))?;
        Ok(stdout().write_all(&csv.into_inner()?)?)
    }
}

/// A spreadsheet takes a field that starts with one of these for a formula, unless a quote precedes it.
fn as_text(field: &str) -> String {
    if field.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{field}") } else { field.to_owned() }
}
