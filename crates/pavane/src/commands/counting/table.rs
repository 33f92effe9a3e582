//! Many counts as one table: a range of sizes, or every choice of open cells.

use std::io::{Write, stdout};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pavane_drive::Report;
use pavane_place::Piece;
use pavane_solve::{Asked, BoxSolver, Input, Lengths, Mode, Rows, Size};
use serde_json::{Map, Value};

use super::report::explain;
use super::rows::{as_text, csv_writer};
use crate::input::InputArgs;
use crate::json;
use crate::outcome::{Outcome, ROWS, ROWS_DONE};
use crate::search::SearchArgs;

pub fn each_size(
    sizes: &[Size],
    input: &InputArgs,
    search: &SearchArgs,
    mode: Mode,
    as_json: bool,
) -> Result<Outcome> {
    let mut table =
        Table::of_sizes(if mode == Mode::Total { Columns::Total } else { Columns::Counts }, as_json);
    ROWS.get_or_init(|| sizes.len().to_string());
    let load = |size: &Size| input.on_board(&size.to_string()).load_quietly();
    // The last side that varies does so from row to row, so those rows are the lengths of a strip.
    let Size(first) = &sizes[0];
    let Size(last) = &sizes[sizes.len() - 1];
    let axis = (0..first.len()).rfind(|&axis| first[axis] != last[axis]);
    for strip in sizes.chunk_by(|a, b| axis.is_some_and(|axis| a.0[..axis] == b.0[..axis])) {
        let mut lengths = match axis {
            Some(axis) => lengths_of(&search.promptly(|| load(&strip[0]))?, &strip[0].0, axis, mode),
            None => None,
        };
        for (row, size) in strip.iter().enumerate() {
            let started = Instant::now();
            let report = search.ask(|driver| {
                if let Some((lengths, axis)) = lengths.as_mut().zip(axis)
                    && let Some(report) = lengths.total(size.0[axis], strip.len() - row, driver)?
                {
                    return Ok(report);
                }
                let report = driver.count(load(size)?.ask(mode, driver)?)?;
                lengths.iter_mut().for_each(|lengths| lengths.counted_alone(&report));
                anyhow::Ok(report)
            })?;
            table.row(&[&size.to_string()], &report, started.elapsed(), search)?;
        }
    }
    Ok(Outcome::Done)
}

pub fn solvable_sizes(
    sizes: &[Size],
    input: &InputArgs,
    search: &SearchArgs,
    as_json: bool,
) -> Result<Outcome> {
    let mut table = Table::of_sizes(Columns::Solvable, as_json);
    let mut solver = BoxSolver::default();
    ROWS.get_or_init(|| sizes.len().to_string());
    for size in sizes {
        let name = size.to_string();
        let solution = search.ask(|driver| {
            anyhow::Ok(solver.solve(size, &input.on_board(&name).load_quietly()?, driver)?)
        })?;
        table.solvable_row(&[&name], solution.is_some())?;
    }
    Ok(Outcome::Done)
}

/// One sweep for all lengths, if only their totals are wanted or can be had.
fn lengths_of(input: &Input, sides: &[u64], axis: usize, mode: Mode) -> Option<Lengths> {
    let puzzle = input.packing().filter(|packing| packing.position().is_none())?.puzzle();
    let has_classes =
        mode == Mode::Distinct || (mode == Mode::Usual && puzzle.pieces().iter().all(Piece::turns));
    if has_classes { None } else { Lengths::new(puzzle, sides, axis) }
}

pub fn each_choice(input: &InputArgs, search: &SearchArgs, asked: Asked, as_json: bool) -> Result<Outcome> {
    let input = search.promptly(|| input.load())?;
    let packing = input.packing().filter(|packing| !packing.puzzle().board().groups().is_empty());
    let packing = packing
        .context("--each needs a board with groups of labelled cells, of which one each stays open")?;
    let puzzle = packing.puzzle();
    let keys = puzzle.board().groups().iter().map(|group| group.name().to_owned()).collect();
    let columns = if asked == Asked::Solvable { Columns::Solvable } else { Columns::Total };
    let mut table = Table { keys, is_of_sizes: false, columns, as_json, has_header: false };
    ROWS.get_or_init(|| Rows::count(puzzle).to_string());
    let mut rows = search.ask(|driver| Rows::new(packing, asked, driver))?;
    while let Some(row) = search.promptly(|| rows.next_row(|| search.driver()))? {
        table.row(&row.labels, &row.report, row.time, search)?;
    }
    Ok(Outcome::Done)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Columns {
    Counts,
    Total,
    Solvable,
}

/// Rows are written as they are counted, so a long table that is stopped keeps what it has.
struct Table {
    keys: Vec<String>,
    is_of_sizes: bool,
    columns: Columns,
    as_json: bool,
    has_header: bool,
}

impl Table {
    fn of_sizes(columns: Columns, as_json: bool) -> Self {
        Self { keys: vec!["board".to_owned()], is_of_sizes: true, columns, as_json, has_header: false }
    }

    fn row(&mut self, values: &[&str], report: &Report, time: Duration, search: &SearchArgs) -> Result<()> {
        let seconds = time.as_secs_f64();
        if search.verbose {
            explain(report, seconds);
        }
        let counts = json::counts(&report.counts).into_iter();
        let counts = counts.map(|(name, count)| (name, count.map(ToString::to_string).unwrap_or_default()));
        let line = match self.columns {
            Columns::Solvable => return self.solvable_row(values, report.counts.total != 0),
            _ if self.as_json => self.json(values, json::report(report, seconds)),
            Columns::Counts => self.csv(values, counts.collect())?,
            Columns::Total => self.csv(values, counts.take(1).collect())?,
        };
        print_row(&line)
    }

    fn solvable_row(&mut self, values: &[&str], is_solvable: bool) -> Result<()> {
        let line = match self.as_json {
            true => self.json(values, Map::from_iter([("solvable".to_owned(), is_solvable.into())])),
            false => self.csv(values, vec![("solvable", is_solvable.to_string())])?,
        };
        print_row(&line)
    }

    fn json(&self, values: &[&str], answer: Map<String, Value>) -> Vec<u8> {
        let keys: Map<_, _> =
            self.keys.iter().cloned().zip(values.iter().map(|&value| value.into())).collect();
        let mut row =
            if self.is_of_sizes { keys } else { Map::from_iter([("open".to_owned(), keys.into())]) };
        row.extend(answer);
        format!("{}\n", Value::from(row)).into_bytes()
    }

    /// `columns` are the names and values of the answer.
    fn csv(&mut self, values: &[&str], columns: Vec<(&str, String)>) -> Result<Vec<u8>> {
        let mut csv = csv_writer(Vec::new());
        if !std::mem::replace(&mut self.has_header, true) {
            let keys = self.keys.iter().map(|key| as_text(key));
            csv.write_record(keys.chain(columns.iter().map(|&(name, _)| name.to_owned())))?;
        }
        csv.write_record(
            values.iter().map(|value| as_text(value)).chain(columns.into_iter().map(|(_, it)| it)),
        )?;
        Ok(csv.into_inner()?)
    }
}

fn print_row(line: &[u8]) -> Result<()> {
    stdout().write_all(line)?;
    ROWS_DONE.fetch_add(1, Relaxed);
    Ok(())
}
