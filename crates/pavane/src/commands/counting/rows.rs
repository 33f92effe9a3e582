//! Rows on standard output: CSV under a header, or a JSON object on each line.

use std::io::{BufWriter, StdoutLock, Write, stdout};

use anyhow::Result;
use pavane_dlx::Count;
use serde_json::{Value, json};

/// One value in a row.
pub enum Field<'a> {
    /// A decimal string in JSON, since most readers round large numbers.
    Count(Count),
    /// A number in JSON.
    Number(String),
    Coordinates(&'a [i32]),
    /// The user's own text.
    Name(&'a str),
    Names(Vec<&'a str>),
    /// Empty in CSV, and `null` in JSON.
    Nothing,
    /// Empty in CSV, and left out of JSON.
    Unknown,
}

impl Field<'_> {
    fn csv(&self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Number(digits) => digits.clone(),
            Self::Coordinates(cell) => Vec::from_iter(cell.iter().map(i32::to_string)).join(","),
            Self::Name(name) => as_text(name),
            Self::Names(names) => as_text(&names.join(" ")),
            Self::Nothing | Self::Unknown => String::new(),
        }
    }

    fn json(&self) -> Option<String> {
        let value = match self {
            Self::Count(count) => json!(count.to_string()),
            // A cost may have more digits than a float.
            Self::Number(digits) => return Some(digits.clone()),
            Self::Coordinates(cell) => json!(cell),
            Self::Name(name) => json!(name),
            Self::Names(names) => json!(names),
            Self::Nothing => Value::Null,
            Self::Unknown => return None,
        };
        Some(value.to_string())
    }
}

/// Prints a whole table. A row may have more fields than there are columns.
pub fn print<'a, R: IntoIterator<Item = Field<'a>>>(
    columns: &[&str],
    rows: impl IntoIterator<Item = R>,
    as_json: bool,
) -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    match as_json {
        true => rows.into_iter().try_for_each(|row| print_object(&mut out, columns, row))?,
        false => {
            let mut csv = csv_writer(&mut out);
            csv.write_record(columns).map_err(io_error)?;
            for row in rows {
                csv.write_record(row.into_iter().take(columns.len()).map(|field| field.csv()))
                    .map_err(io_error)?;
            }
            csv.flush()?;
        }
    }
    Ok(out.flush()?)
}

/// A closed pipe must be seen for what it is.
fn io_error(error: csv::Error) -> std::io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => std::io::Error::other(format!("{other:?}")),
    }
}

fn print_object<'a>(
    out: &mut BufWriter<StdoutLock>,
    columns: &[&str],
    row: impl IntoIterator<Item = Field<'a>>,
) -> std::io::Result<()> {
    let members =
        columns.iter().zip(row).filter_map(|(key, field)| Some(format!("\"{key}\":{}", field.json()?)));
    writeln!(out, "{{{}}}", Vec::from_iter(members).join(","))
}

/// It quotes a field with a semicolon too, at which many spreadsheets would start a cell.
pub fn csv_writer<W: Write>(out: W) -> csv::Writer<W> {
    // A field is quoted if it holds the character of comments.
    csv::WriterBuilder::new().comment(Some(b';')).from_writer(out)
}

/// A spreadsheet takes a field that starts with one of these for a formula, unless a quote precedes it.
pub fn as_text(field: &str) -> String {
    if field.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{field}") } else { field.to_owned() }
}
