//! A matrix of 0 and 1 as a spreadsheet saves it: lines → records of cells → the rows of a problem.
//!
//! The first records settle the separator and the layout. The rest are read as they come, and only their ones are kept.

mod aside;
mod layout;
mod records;

use std::io::Read;

use super::ReadError;
use super::error::{Cause, Quoted};
use super::zero_one::{Rows, bit};
use crate::api::Problem;
use aside::Aside;
use layout::TableLayout;
use records::{Record, Records};

/// Reads a table of 0 and 1, in which a row is an option and a column an item that is covered once.
///
/// Commas, semicolons, tabs, spaces or nothing may part the cells. A header names the items, which are otherwise `c1`,
/// `c2` and so on. A first or last column of names gives the options' values, which are otherwise their items. A column
/// headed `cost` gives their costs. Titles above the table
/// and empty rows are passed over. An error's line and column are the row and column of its cell.
///
/// ```
/// let table = "shift;Fri;Sat;Sun\n early;1;1;0\n weekend;0;1;1\n once;1;0;0";
/// let problem = pavane_dlx::text::read_matrix(table.as_bytes())?;
/// assert_eq!(problem.items(), ["Fri", "Sat", "Sun"]);
/// assert!(problem.first().expect("there is one").values().eq(["weekend", "once"]));
/// # Ok::<(), pavane_dlx::text::ReadError>(())
/// ```
pub fn read_matrix(source: impl Read) -> Result<Problem<String, String>, ReadError> {
    let (head, mut rest) = Records::open(source)?;
    let aside = Aside::of(&head);
    let layout = match aside.is_empty() {
        true => TableLayout::of(&head)?,
        false => TableLayout::of(&Vec::from_iter(head.iter().map(|record| aside.rest(record))))
            .map_err(|error| error.moved(|column| aside.in_file(column)))?,
    };
    let start = layout.start;
    let rows = Rows::new(layout.headings.iter().map(String::as_str));
    let rows = rows.map_err(|cause| head[start].fault(0, cause))?;
    let mut table = Table { aside, layout, rows, ones: Vec::new() };
    head[start..].iter().try_for_each(|record| table.add(record))?;
    let mut record = Record::default();
    while rest.read(&mut record)? {
        table.add(&record)?;
    }
    Ok(table.rows.finish())
}

struct Table {
    aside: Aside,
    layout: TableLayout,
    rows: Rows,
    /// The columns in which the latest row has a 1.
    ones: Vec<u32>,
}

impl Table {
    fn add(&mut self, whole: &Record) -> Result<(), ReadError> {
        let rest = (!self.aside.is_empty()).then(|| self.aside.rest(whole));
        let record = rest.as_ref().unwrap_or(whole);
        self.find_ones(record).map_err(|error| error.moved(|column| self.aside.in_file(column)))?;
        let first_name = self.layout.name_column.map(|column| whole.name(self.aside.in_file(column)));
        let name = self.aside.name(whole)?.or(first_name.transpose()?);
        let cost = self.aside.cost(whole)?;
        self.rows.add(name, &self.ones, cost).map_err(|cause| whole.fault(0, cause))
    }

    fn find_ones(&mut self, record: &Record) -> Result<(), ReadError> {
        let layout = &self.layout;
        let columns = self.layout.columns();
        self.ones.clear();
        for column in 0..record.len().max(columns.end) {
            let cell = record.cell(column);
            if columns.contains(&column) {
                match bit(cell) {
                    Some(true) => self.ones.push((column - columns.start) as u32),
                    Some(false) => {}
                    None => return Err(record.fault(column, layout.refusal(record, column))),
                }
            } else if !cell.is_empty() && layout.name_column != Some(column) {
                return Err(record.fault(column, Cause::OutsideTable(Quoted::new(cell), layout.first_row)));
            }
        }
        Ok(())
    }
}
