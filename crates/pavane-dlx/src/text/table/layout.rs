//! Which cells of a table are its titles, its header, its options' names and its matrix.
//!
//! ```text
//! Rota for May              a title: no row above the matrix holds its 0s and 1s
//! shift  Fri  Sat  Sun      the header: the last row above, if it is as wide as the matrix
//! early    1    1    0      `start`, with the column of names on its left
//! ```
//!
//! A slip must never pass for a name, since that would drop a row or a column in silence. So cells are names only where
//! one wrong cell among 0s and 1s cannot explain them.

use std::ops::Range;

use super::records::Record;
use crate::text::ReadError;
use crate::text::error::{Cause, Quoted};
use crate::text::zero_one::bit;

pub(super) struct TableLayout {
    /// The first record of the matrix.
    pub start: usize,
    /// The row that sets the table's width.
    pub first_row: usize,
    pub name_column: Option<usize>,
    first_column: usize,
    /// One for each column of the matrix, and empty where it has none.
    pub headings: Vec<String>,
}

impl TableLayout {
    /// Takes the records at the head of a file.
    pub fn of(records: &[Record]) -> Result<Self, ReadError> {
        let start = start_of_matrix(records)?;
        let (above, rows) = records.split_at(start);
        let width = rows[0].span().end;
        let margin = rows.iter().map(|row| row.span().start).min().unwrap_or(0);
        let first_cells = || rows.iter().map(|row| row.cell(margin)).filter(|cell| !cell.is_empty());
        let has_names = width > margin + 1 && are_names(first_cells());

        // R writes no cell above the names, so its header stands a column to the left.
        let shift = |header: &Record| usize::from(has_names && header.span() == (margin..width - 1));
        let header = above.last().filter(|header| {
            let end = header.span().end + shift(header);
            2 * (header.cells().count() + shift(header)) > width - margin
                && (end == width || (end > width && touch(header, &rows[0])))
        });
        let Some(header) = header else {
            let first_column = margin + usize::from(has_names);
            let name_column = has_names.then_some(margin);
            let headings = vec![String::new(); width - first_column];
            return Ok(Self { start, first_row: rows[0].row, name_column, first_column, headings });
        };
        // Under another header it is a row without a single 0 or 1.
        if let [.., other, _] = above
            && touch(other, header)
            && other.span().end == width
            && other.cells().count() > 1
        {
            return Err(header.fault(width - 1, Cause::NoBit(Quoted::new(header.cell(width - 1)))));
        }
        let is_index = header.cell(margin).is_empty() && width > margin + 1 && can_be_index(first_cells());
        let has_names = (has_names || is_index) && header.span().start >= margin;
        let first_column = if has_names { margin + 1 } else { margin.min(header.span().start) };
        let shift = shift(header);
        let heading = |column| header.name(column).map(str::to_owned);
        let headings = (first_column - shift..header.span().end).map(heading).collect::<Result<_, _>>()?;
        Ok(Self {
            start,
            first_row: header.row,
            name_column: has_names.then_some(margin),
            first_column,
            headings,
        })
    }

    /// The columns of the matrix.
    pub fn columns(&self) -> Range<usize> {
        self.first_column..self.first_column + self.headings.len()
    }

    /// What to say of a cell of the matrix that is neither 0 nor 1.
    pub fn refusal(&self, record: &Record, column: usize) -> Cause {
        match record.cell(column) {
            "" => Cause::EmptyCell(self.first_row),
            cell if record.row == self.first_row => Cause::NoBitNorName(Quoted::new(cell), "row"),
            cell if column == self.first_column && self.name_column.is_none() => {
                Cause::NoBitNorName(Quoted::new(cell), "column")
            }
            cell => Cause::NoBit(Quoted::new(cell)),
        }
    }
}

fn start_of_matrix(records: &[Record]) -> Result<usize, ReadError> {
    // A row's own name is no second word beside a slip.
    let name_column = records.last().map(|last| (last, last.span().start));
    let name_column =
        name_column.and_then(|(last, column)| bit(last.cell(column)).is_none().then_some(column));
    let is_row = |record: &Record| {
        let is_named = name_column == Some(record.span().start);
        record.cells().any(|cell| bit(cell).is_some()) && !are_names(record.cells().skip(is_named.into()))
    };
    let Some(start) = records.iter().position(is_row) else {
        let Some(row) = records.get(1) else { return Err(ReadError::in_cell(1, 1, Cause::NoRows)) };
        let column = row.span().rfind(|&column| bit(row.cell(column)).is_none()).unwrap_or(0);
        return Err(row.fault(column, Cause::NoBit(Quoted::new(row.cell(column)))));
    };
    // pandas numbers both the rows and the columns, and leaves the corner empty.
    let first = &records[start];
    let below = &records[start + 1..];
    let is_numbered = first.span().start.checked_sub(1).is_some_and(|margin| {
        let index = below.iter().map(|row| row.cell(margin)).filter(|cell| !cell.is_empty());
        count_up(first.cells()) && can_be_index(index)
    });
    Ok(start + usize::from(is_numbered))
}

fn touch(upper: &Record, lower: &Record) -> bool {
    upper.row + 1 == lower.row
}

/// Words are names, and so are numbers that differ. With `0` or `1` among them there must be two others, and the
/// numbers must rise.
fn are_names<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let bits = cells.clone().filter_map(bit).count();
    let others = cells.clone().count() - bits;
    let numbers = cells.filter_map(|cell| bit(cell).map(f64::from).or_else(|| cell.parse().ok()));
    match (bits, others) {
        (0, 0) => false,
        (0, 1) => numbers.count() == 0,
        (0, _) => numbers.clone().count() < others || !numbers.clone().is_sorted_by(|a, b| a == b),
        _ => others > 1 && numbers.is_sorted_by(|a, b| a < b),
    }
}

/// Whether a column under an empty corner names the rows, and is no column of the matrix that lacks its heading.
fn can_be_index<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.clone().any(|cell| bit(cell).is_none()) || count_up(cells)
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, …
pub(super) fn count_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts_from =
        |first: usize| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    cells.clone().next().is_some() && (counts_from(0) || counts_from(1))
}
