//! The slips that would leave a number of a list unchecked, or have it checked against the wrong thing.

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use pavane_place::{is_picture_on_a_line, looks_like_named_board, looks_like_size};
use pavane_text::{NOT_UTF8, is_lossy};

use super::cells::{COLUMNS, Cell, is_number};
use super::header::{DELIMITERS, Header, column_name};
use super::records::Record;
use super::split_flags;

/// Columns with these names look as if they set a row's flags.
const FLAGS: [&str; 13] = [
    "pieces",
    "copies",
    "flips",
    "no_flips",
    "turns",
    "no_turns",
    "gaps",
    "wrap",
    "leave",
    "lattice",
    "goal",
    "flags",
    "arguments",
];
/// Other words for a count.
const SYNONYMS: [&str; 5] = ["count", "counts", "solutions", "expected", "unique"];
const EXTENSIONS: [&str; 8] = ["toml", "xmpuzzle", "dlx", "csv", "tsv", "mtx", "txt", "gz"];
const TO_IGNORE: &str = "or start the column's name with # to have it ignored";

/// `records` are those below the header.
pub fn check_all(header: &Header, text: &str, records: &[Record]) -> Result<()> {
    check_titles(header, &text[..header.record.start])?;
    check_split_names(header, &text[..header.record.start])?;
    let rows = Vec::from_iter(records.iter().filter(|record| header.is_row(record)));
    for place in (0..header.record.fields.len()).filter(|&place| header.ignores(place)) {
        check_ignored_column(header, place, &rows).with_context(|| format!("line {}", header.record.line))?;
    }
    check_quotes(header, text, &header.record).with_context(|| format!("line {}", header.record.line))?;
    for record in records {
        let check = || {
            check_quotes(header, text, record)?;
            if header.is_row(record) { check_row(header, record) } else { check_comment(header, record) }
        };
        check().with_context(|| format!("line {}", record.line))?;
    }
    (0..header.names.len())
        .filter(|&place| header.ignores(place))
        .try_for_each(|place| check_strays(header, place, &rows))
}

fn check_comment(header: &Header, record: &Record) -> Result<()> {
    let has_number = header.checked().any(|(_, place)| is_number(record.field(place)));
    check_picture(record.field(header.input), has_number)
}

/// A picture such as `###/#..` starts as a comment does. With flags or a number beside it, it may be meant as a row.
fn check_picture(field: &str, has_number: bool) -> Result<()> {
    let (input, flags) = split_flags(field);
    let is_size = looks_like_size(input.trim_start_matches('#'));
    let is_drawn = input.starts_with('#') && !is_size && is_picture_on_a_line(input);
    ensure!(
        !is_drawn || (flags.is_empty() && !has_number),
        "`{input}` may be a picture or a comment: put a picture in single quotes, or a word at the start of a comment"
    );
    Ok(())
}

/// No row may stand above the header.
fn check_titles(header: &Header, titles: &str) -> Result<()> {
    for (number, line) in (1..).zip(titles.replace("\r\n", "\n").split(['\r', '\n'])) {
        let fields = || line.split(header.delimiter).map(|field| field.trim().trim_matches('"'));
        let has_input = fields().any(|field| !is_number(field) && is_input(field));
        let has_number = fields().any(is_number);
        fields()
            .try_for_each(|field| check_picture(field, has_number))
            .with_context(|| format!("line {number}"))?;
        let is_row = has_input && has_number && !fields().any(|field| field.starts_with('#'));
        ensure!(
            !is_row,
            "line {number}: this row stands above the header; move it below, or start it with #"
        );
    }
    Ok(())
}

/// A stray delimiter or line break makes two names of one.
fn check_split_names(header: &Header, titles: &str) -> Result<()> {
    let above =
        column_name(titles.trim_end().rsplit(['\r', '\n', header.delimiter]).next().unwrap_or_default());
    let names = Vec::from_iter([&above].into_iter().chain(&header.names));
    for pair in names
        .windows(2)
        .filter(|pair| pair.iter().all(|name| !name.is_empty() && !COLUMNS.contains(&name.as_str())))
    {
        let joined = format!("{}{}", pair[0], pair[1]);
        if let Some(ours) = COLUMNS.into_iter().find(|ours| resembles(&joined, ours, false)) {
            bail!(
                "line {}: the name `{ours}` is cut in two, so its column would not be checked",
                header.record.line
            );
        }
    }
    Ok(())
}

/// Whether a field looks like an input, and not like a word of a title or a column's name.
fn is_input(field: &str) -> bool {
    let has_extension =
        field.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&end.to_lowercase().as_str()));
    // `?` is a cell of a picture, but a title or a column's name may end in one too.
    let is_drawn = is_picture_on_a_line(field.trim_matches('\'').trim_end_matches('?'));
    has_flags(field) || looks_like_size(field) || looks_like_named_board(field) || has_extension || is_drawn
}

fn has_flags(field: &str) -> bool {
    !split_flags(field).1.is_empty()
}

fn check_ignored_column(header: &Header, place: usize, rows: &[&Record]) -> Result<()> {
    let name = header.names.get(place).map_or("", String::as_str);
    let shown = header.record.field(place).escape_debug();
    let fields = || rows.iter().map(|row| row.field(place));
    let has_numbers = fields().any(is_number);
    if name.starts_with('#') && !COLUMNS.contains(&&name[1..]) && !name.contains(DELIMITERS) {
        return Ok(());
    }
    ensure!(!is_lossy(name), NOT_UTF8);
    ensure!(
        !is_number(name) && !is_input(header.record.field(place)),
        "`{shown}` is no name for a column; has a row run into the header?"
    );
    if let Some(ours) = COLUMNS.into_iter().find(|ours| resembles(name, ours, has_numbers)) {
        bail!(
            "the column `{shown}` would not be checked: name it `{ours}`, or give it a name that is unlike that"
        );
    }
    ensure!(
        !(has_numbers && SYNONYMS.contains(&name)),
        "the column `{shown}` would not be checked: name it `total` or `distinct`, {TO_IGNORE}"
    );
    // pandas numbers the rows in a first column that has no name.
    let is_index = place == 0 && fields().zip(0..).all(|(field, number)| field.parse() == Ok(number));
    ensure!(
        !name.is_empty() || !has_numbers || is_index || place >= header.names.len(),
        "column {} has numbers and no name",
        place + 1
    );

    let flag = format!("--{}", name.replace('_', "-"));
    let is_unheeded =
        |row: &&Record| !row.field(place).is_empty() && !row.field(header.input).contains(&flag);
    ensure!(
        !(FLAGS.contains(&name) && rows.iter().any(is_unheeded)),
        "the column `{shown}` sets nothing: write a row's flags in `input`, such as `2x4 --pieces dominoes`, {TO_IGNORE}"
    );
    Ok(())
}

/// Whether a name is one of ours with a slip. One that stands over numbers may be further off.
fn resembles(name: &str, ours: &str, has_numbers: bool) -> bool {
    let slips = 1 + ours.len() / 8 + usize::from(has_numbers && ours.len() > 4);
    let is_part = name.len() > 2 && (name.contains(ours) || ours.contains(name));
    let is_near = name.len() <= 2 * ours.len() && strsim::osa_distance(name, ours) <= slips;
    is_near || (is_part && (has_numbers || name.contains(DELIMITERS)))
}

/// A stray quote, such as a ditto mark, makes one field of the rows after it.
fn check_quotes(header: &Header, text: &str, record: &Record) -> Result<()> {
    let is_row = |line: &str| {
        let has_value = |(column, place)| {
            let field = line.split(header.delimiter).nth(place);
            field.is_some_and(|field| Cell::parse(column, field.trim()).is_ok_and(|cell| cell.is_known()))
        };
        line.contains(header.delimiter) && header.checked().any(has_value)
    };
    let starts = [record.start].into_iter().chain(record.ends.iter().copied());
    let mut written = starts.zip(&record.ends).map(|(start, &end)| &text[start..end]);
    ensure!(
        !written.any(|field| field.split(['\r', '\n']).skip(1).any(is_row)),
        "a field opens a quote that runs on over the next row; close it, or take it out"
    );
    Ok(())
}

fn check_row(header: &Header, record: &Record) -> Result<()> {
    let input = record.field(header.input);
    let mut read = [header.input].into_iter().chain(header.checked().map(|(_, place)| place));
    ensure!(!read.any(|place| is_lossy(record.field(place))), NOT_UTF8);
    ensure!(
        !record.fields.iter().any(|field| column_name(field) == header.names[header.input]),
        "this header differs from the first; give every row the columns of the first, or split the list in two"
    );

    let beyond = record.fields.iter().skip(header.names.len()).find(|field| !field.is_empty());
    if let Some(field) = beyond {
        let quoting =
            if header.delimiter == ',' { "put quotes around a field that has a comma, or " } else { "" };
        bail!("`{}` stands beyond the last column; {quoting}give the column a name", field.escape_debug());
    }

    // Where a delimiter is lost or gained, a number ends up in a column that is ignored.
    let is_short = header.checked().any(|(_, place)| place >= record.fields.len());
    let is_long = record.fields.len() > header.record.fields.len();
    for (_, field) in record.fields.iter().enumerate().filter(|&(place, _)| header.ignores(place)) {
        let has_digit = field.contains(|c: char| c.is_ascii_digit());
        let has_no_row =
            input.is_empty() && (is_number(field) || (has_digit && field.contains(header.delimiter)));
        let may_have_slipped = (is_short && has_digit && !input.is_empty()) || (is_long && is_number(field));
        ensure!(
            !has_no_row && !may_have_slipped,
            "`{}` would not be checked, and the row has {} fields for {} columns; give it one for each, or start `input` with #",
            field.escape_debug(),
            record.fields.len(),
            header.record.fields.len()
        );
    }
    Ok(())
}

/// In a column of words, a bare number beside an empty cell has slipped out of that cell.
fn check_strays(header: &Header, place: usize, rows: &[&Record]) -> Result<()> {
    let is_gap =
        |row: &Record, place: usize| header.places.contains(&Some(place)) && row.field(place).is_empty();
    let is_stray =
        |row: &&&Record| is_number(row.field(place)) && (0..place).any(|before| is_gap(row, before));
    let has_words = rows.iter().any(|row| !row.field(place).is_empty() && !is_number(row.field(place)));
    match rows.iter().find(is_stray).filter(|_| has_words && !header.names[place].starts_with('#')) {
        None => Ok(()),
        Some(row) => bail!(
            "line {}: {} stands in the column `{}`, and would not be checked; move it, or write n/a in the empty cell",
            row.line,
            row.field(place),
            header.record.field(place).escape_debug()
        ),
    }
}

/// A cell that is no number may be the rest of an input such as `--leave Dec,25`.
pub fn with_advice_on_commas(error: Error, header: &Header, input: &str) -> Error {
    match header.delimiter == ',' && has_flags(input) {
        true => anyhow!("{error}; if it belongs to `input`, put quotes around that"),
        false => error,
    }
}
