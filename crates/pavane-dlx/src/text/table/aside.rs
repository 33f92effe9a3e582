//! The columns that stand among or after a matrix, and are no part of it: its costs, and names that come last.
//!
//! They are found first and taken out, so that the rest has the usual [layout](super::layout).

use rustc_hash::FxHashSet;

use super::layout::count_up;
use super::records::Record;
use crate::model::Cost;
use crate::text::ReadError;
use crate::text::error::{Cause, Quoted};
use crate::text::zero_one::bit;

#[derive(Default)]
pub(super) struct Aside {
    costs: Option<usize>,
    names: Option<usize>,
    /// The row of a header that stands a column to the left of the rest, as R writes it.
    shifted_header: Option<usize>,
}

impl Aside {
    /// Takes the records at the head of a file.
    pub fn of(records: &[Record]) -> Self {
        let mut aside = Self::default();
        if let Some((header, column)) = heading_of_costs(records) {
            let width = |record: &Record| record.span().end;
            let is_shifted =
                records.get(header + 1).is_some_and(|next| width(next) == width(&records[header]) + 1);
            aside.costs = Some(column + usize::from(is_shifted));
            aside.shifted_header = is_shifted.then_some(records[header].row);
        }
        let rest = Vec::from_iter(records.iter().map(|record| aside.rest(record)));
        aside.names = last_column_of_names(&rest).map(|column| aside.in_file(column));
        aside
    }

    pub fn is_empty(&self) -> bool {
        self.costs.is_none() && self.names.is_none()
    }

    /// A record without these columns.
    pub fn rest(&self, record: &Record) -> Record {
        let shift = usize::from(self.shifted_header == Some(record.row));
        let is_kept = |&column: &usize| ![self.costs, self.names].contains(&Some(column + shift));
        record.select((0..record.len()).filter(is_kept))
    }

    /// Where a column of the rest is in the file.
    pub fn in_file(&self, column: usize) -> usize {
        let mut taken = Vec::from_iter(self.costs.into_iter().chain(self.names));
        taken.sort_unstable();
        taken.into_iter().fold(column, |column, taken| column + usize::from(taken <= column))
    }

    pub fn name<'r>(&self, record: &'r Record) -> Result<Option<&'r str>, ReadError> {
        self.names.map(|column| record.name(column)).transpose()
    }

    pub fn cost(&self, record: &Record) -> Result<Option<Cost>, ReadError> {
        let cost = |column| parse_cost(record.cell(column)).map_err(|cause| record.fault(column, cause));
        self.costs.map(cost).transpose()
    }
}

/// The header and the column of the heading `cost`. A row of the matrix may have that for its name.
fn heading_of_costs(records: &[Record]) -> Option<(usize, usize)> {
    let is_heading = |cell: &str| cell.eq_ignore_ascii_case("cost") || cell.eq_ignore_ascii_case("costs");
    for (index, record) in records.iter().enumerate() {
        let others = || record.cells().filter(|cell| !is_heading(cell));
        let has_bits = others().any(|cell| bit(cell).is_some());
        // pandas numbers the columns that have no name.
        if has_bits && !(count_up(others()) && others().count() > 1) {
            return None;
        }
        let column = record.span().find(|&column| is_heading(record.cell(column)));
        if let Some(column) = column.filter(|_| others().next().is_some()) {
            return Some((index, column));
        }
    }
    None
}

/// The last column, if two rows or more have different words in it and no other column has words.
fn last_column_of_names(records: &[Record]) -> Option<usize> {
    let last = records.last()?.span().end.checked_sub(1)?;
    let is_number = |cell: &str| bit(cell).is_some() || cell.parse::<f64>().is_ok_and(f64::is_finite);
    let rows = records.iter().skip_while(|record| !record.cells().any(|cell| bit(cell).is_some()));
    let mut names = FxHashSet::default();
    for row in rows {
        let name = row.cell(last);
        let has_other_words =
            (0..last).map(|column| row.cell(column)).any(|it| !it.is_empty() && !is_number(it));
        if name.is_empty() || is_number(name) || has_other_words || !names.insert(name) {
            return None;
        }
    }
    (names.len() > 1).then_some(last)
}

/// A spreadsheet may write a comma for the point.
fn parse_cost(cell: &str) -> Result<Cost, Cause> {
    let cost = cell.replacen(',', ".", 1).parse().map_err(|_| Cause::NoCost(Quoted::new(cell)))?;
    match cell.split_once(',') {
        Some((whole, rest)) if rest.len() == 3 && whole != "0" => Err(Cause::CommaInCost(Quoted::new(cell))),
        _ => Ok(cost),
    }
}
