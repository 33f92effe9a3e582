//! A list of known counts, as people save one from an editor or a spreadsheet.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Parser;
use pavane_dlx::Count;
use pavane_place::decode_text;

use crate::input::InputArgs;
use crate::json::COUNT_NAMES;

const DELIMITERS: [char; 3] = ['\t', ';', ','];

pub struct Row {
    pub line: u64,
    pub text: String,
    pub input: InputArgs,
    /// In the order of [`COUNT_NAMES`]. At least one is known.
    pub counts: [Option<Count>; 3],
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Arguments {
    #[command(flatten)]
    input: InputArgs,
}

/// The rows that have a count to check.
pub fn read(path: &Path) -> Result<Vec<Row>> {
    let bytes = std::fs::read(path)?;
    let text = decode_text(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    let is_input = |name: &str| column_name(name) == "input";
    let header = text.split_inclusive('\n').enumerate().find_map(|(index, line)| {
        let delimits = |&delimiter: &char| line.contains(delimiter) && line.split(delimiter).any(is_input);
        Some((index, DELIMITERS.into_iter().find(delimits)?))
    });
    let (above, delimiter) =
        header.context("no header line has the column `input` and another, with tabs between")?;
    let table: String = text.split_inclusive('\n').skip(above).collect();
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter as u8).flexible(true).from_reader(table.as_bytes());

    let names: Vec<_> = reader.headers()?.iter().map(column_name).collect();
    let column = |name: &str| {
        let found: Vec<_> = (0..names.len()).filter(|&column| names[column] == name).collect();
        ensure!(found.len() < 2, "there are two columns `{name}`");
        Ok(found.first().copied())
    };
    let input_column = column("input")?;
    let count_columns = COUNT_NAMES.into_iter().map(column).collect::<Result<Vec<_>>>()?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record?;
        let field = |column: Option<usize>| column.and_then(|column| record.get(column)).unwrap_or("").trim();
        let (line, text) =
            (above as u64 + record.position().map_or(0, csv::Position::line), field(input_column));
        ensure!(
            !record.iter().any(|field| holds_a_row(field, delimiter, &count_columns)),
            "line {line}: a field opens a quote that runs on over the next row; close it, or take it out"
        );
        let repeats_header = is_input(text);
        if text.starts_with('#') || repeats_header {
            continue;
        }
        let row = || {
            let [total, distinct, up_to_rotation] =
                [0, 1, 2].map(|which| parse_count(field(count_columns[which])));
            let counts = [total?, distinct?, up_to_rotation?];
            if counts.iter().all(Option::is_none) {
                ensure!(
                    record.len() > 1 || text.is_empty(),
                    "`{text}` has no counts; put tabs between the columns"
                );
                return Ok(None);
            }
            Ok(Some(Row { line, text: text.to_owned(), input: parse_input(text, folder)?, counts }))
        };
        rows.extend(row().with_context(|| format!("line {line}"))?);
    }
    Ok(rows)
}

/// A stray quote, such as a ditto mark, makes one field of the rows after it, which would go unchecked.
fn holds_a_row(field: &str, delimiter: char, count_columns: &[Option<usize>]) -> bool {
    field.lines().skip(1).filter(|line| line.contains(delimiter)).any(|line| {
        let mut counts =
            count_columns.iter().flatten().filter_map(|&column| line.split(delimiter).nth(column));
        counts.any(|count| matches!(parse_count(count.trim()), Ok(Some(_))))
    })
}

fn column_name(field: &str) -> String {
    field
        .trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\u{feff}')
        .to_lowercase()
        .replace([' ', '-'], "_")
}

/// Digits, perhaps in groups of three. Anything else, such as `1.12E+23`, may have been rounded.
fn parse_count(field: &str) -> Result<Option<Count>> {
    // Programs write `8.0` in a column that has gaps. Up to 15 digits, such a float is exact.
    let digits = field.strip_suffix(".0").filter(|digits| digits.len() <= 15).unwrap_or(field);
    let groups: Vec<_> = digits.split([',', ' ', '_', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    match groups.concat().parse() {
        _ if field.is_empty() => Ok(None),
        Ok(count) if is_grouped => Ok(Some(count)),
        _ => bail!("`{field}` is not a whole number; write every digit, or leave the field empty"),
    }
}

fn parse_input(text: &str, folder: &Path) -> Result<InputArgs> {
    ensure!(!text.is_empty(), "there are counts but no input");
    // All before the first flag is the input, so that a path or a size may have spaces.
    let (input, flags) = text.split_at(text.find(" --").unwrap_or(text.len()));
    let whole = if text.starts_with(['-', '"', '\'']) { None } else { Some(input.trim().replace('\\', "/")) };
    let words = shlex::split(if whole.is_some() { flags } else { text }).context("a quote is not closed")?;
    let arguments = Arguments::try_parse_from(whole.into_iter().chain(words)).map_err(|error| {
        anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    Ok(arguments.input.relative_to(folder))
}
