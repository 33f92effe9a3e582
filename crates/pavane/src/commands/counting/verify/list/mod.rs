//! A list of known counts, as people save one from an editor or a spreadsheet.
//!
//! A list that passes must have had all its numbers checked. So wherever a slip could have moved a number to where it would be
//! passed over, the whole list is refused. This folder knows nothing of the command, so that a fuzzer can have it alone.

mod cells;
mod header;
mod records;
mod slips;

use anyhow::{Context, Result, ensure};

pub use cells::{CLASSES, COLUMNS, COMES_APART, COST, Cell, PerColumn, TOTAL, Value};
pub use header::Header;
pub use records::Record;

pub struct List {
    pub text: String,
    pub header: Header,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub record: Record,
    /// Its `input`.
    pub text: String,
    pub cells: PerColumn<Cell>,
}

/// A row has a value to check, or if `is_recording` a cell to fill. Those that say `n/a` instead are left out.
pub fn read(bytes: &[u8], is_recording: bool) -> Result<List> {
    let text = pavane_text::decode(bytes).0.into_owned();
    let (header, records) = Header::find(&text)?;
    slips::check_all(&header, &text, &records)?;
    let mut rows = Vec::new();
    for record in records.into_iter().filter(|record| header.is_row(record)) {
        let line = record.line;
        rows.extend(row(&header, record, is_recording).with_context(|| format!("line {line}"))?);
    }
    Ok(List { text, header, rows })
}

/// Parts an `input` before its first flag, so that a path, a size or a picture may have spaces.
pub fn split_flags(text: &str) -> (&str, &str) {
    text.split_at(text.find(" --").unwrap_or(text.len()))
}

fn row(header: &Header, record: Record, is_recording: bool) -> Result<Option<Row>> {
    let text = record.field(header.input).to_owned();
    let mut cells = COLUMNS.map(|_| Cell::Absent);
    for (column, place) in header.checked() {
        let cell = Cell::parse(column, record.field(place));
        cells[column] = cell.map_err(|error| slips::with_advice_on_commas(error, header, &text))?;
    }
    let has_value = cells.iter().any(Cell::is_known);
    if text.is_empty() {
        ensure!(!has_value, "there are counts but no input");
        return Ok(None);
    }
    if has_value || (is_recording && cells.contains(&Cell::Empty)) {
        return Ok(Some(Row { record, text, cells }));
    }
    ensure!(
        cells.contains(&Cell::Waived),
        "`{}` has nothing to check: give it a count, fill one in with --record, write n/a, or start it with #",
        text.escape_debug()
    );
    Ok(None)
}
