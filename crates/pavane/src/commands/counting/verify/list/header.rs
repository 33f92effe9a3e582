//! The header of a list, and what each of its columns is for.

use anyhow::{Context, Result, ensure};

use super::cells::{COLUMNS, PerColumn};
use super::records::{Record, records};

pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// The second is what `count` calls the column in a table of sizes.
const INPUT_NAMES: [&str; 2] = ["input", "board"];

pub struct Header {
    pub record: Record,
    pub delimiter: char,
    /// Of every column, in the spelling of [`COLUMNS`].
    pub names: Vec<String>,
    /// Where the input is, and each of [`COLUMNS`].
    pub input: usize,
    pub places: PerColumn<Option<usize>>,
}

impl Header {
    /// The header, and the records below it. Titles may stand above.
    pub fn find(text: &str) -> Result<(Self, Vec<Record>)> {
        let line_with = |name: &'static str| {
            let mut start = 0;
            text.split_inclusive(['\r', '\n']).find_map(|line| {
                start += line.len();
                let delimits = |&delimiter: &char| {
                    line.contains(delimiter) && line.split(delimiter).any(|field| column_name(field) == name)
                };
                Some((name, start - line.len(), DELIMITERS.into_iter().find(delimits)?))
            })
        };
        let missing = || match pavane_text::is_lossy(text) {
            true => format!("no header line has the column `input`, and {}", pavane_text::NOT_UTF8),
            false => "no header line has the column `input` and another, with tabs between".to_owned(),
        };
        let (input_name, start, delimiter) =
            INPUT_NAMES.into_iter().find_map(line_with).with_context(missing)?;
        let mut records = records(text, start, delimiter);
        let record = records.remove(0);
        let names = names_in(&record);
        let place = |name: &str| {
            let found: Vec<_> = (0..names.len()).filter(|&place| names[place] == name).collect();
            ensure!(found.len() < 2, "line {}: there are two columns `{name}`", record.line);
            Ok(found.first().copied())
        };
        let input = place(input_name)?.with_context(missing)?;
        let mut places = PerColumn::default();
        for (column, name) in COLUMNS.into_iter().enumerate() {
            places[column] = place(name)?;
        }
        Ok((Self { record, delimiter, names, input, places }, records))
    }

    /// Each of [`COLUMNS`] that the list has, and its place.
    pub fn checked(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.places.into_iter().enumerate().filter_map(|(column, place)| Some((column, place?)))
    }

    /// Whether a column is neither the input nor checked.
    pub fn ignores(&self, place: usize) -> bool {
        place != self.input && !self.places.contains(&Some(place))
    }

    /// Whether a record is neither a comment nor this header again.
    pub fn is_row(&self, record: &Record) -> bool {
        !record.field(self.input).starts_with('#') && names_in(record) != self.names
    }
}

/// Without the empty ones at its end.
fn names_in(record: &Record) -> Vec<String> {
    let length = record.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    record.fields[..length].iter().map(|field| column_name(field)).collect()
}

pub fn column_name(field: &str) -> String {
    pavane_text::unmarked(field)
        .trim_matches(|c: char| c.is_whitespace() || c == '"')
        .to_lowercase()
        .replace([' ', '-'], "_")
}
