//! A matrix of 0 and 1 in the exchange format of NIST's Matrix Market.
//!
//! ```text
//! %%MatrixMarket matrix coordinate pattern general
//! % Rows, columns and entries, and then each entry's row and column, from 1.
//! 2 3 3
//! 1 1
//! 2 2
//! 2 3
//! ```
//!
//! Unless the field is `pattern`, a value follows each. An `array` has only the values, column by column. A `symmetric`
//! matrix leaves out what is above its diagonal.

use std::io::Read;

use super::ReadError;
use super::error::Cause;
use super::lines::Lines;
use super::words::is_blank;
use super::zero_one::{Rows, bit};
use crate::api::Problem;
use crate::model::{MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS};
use crate::util::Lists;

/// A file may have so many more rows or columns than it has ones.
const MOST_EMPTY_LINES: usize = 1_000_000;

/// Reads a Matrix Market file of 0 and 1, in which a row is an option and a column an item that is covered once. Column 1
/// is the item `c1`, and each option's value is its items.
pub fn read_mtx(source: impl Read) -> Result<Problem<String, String>, ReadError> {
    let mut file = File { lines: Lines::new(source), line: String::new(), offset: 0 };
    let banner = file.banner()?;
    file.expect_line("the numbers of rows and columns")?;
    let height = file.whole("the number of rows", 0, MAX_OPTIONS)?;
    let (least_width, most_width) = if banner.is_symmetric { (height, height) } else { (0, MAX_ITEMS) };
    let width = file.whole("the number of columns", least_width, most_width)?;

    let mut ones = Ones { places: Vec::new(), is_symmetric: banner.is_symmetric };
    if banner.is_array {
        let filled_columns = if height == 0 { 0 } else { width };
        for column in 0..filled_columns {
            let first_row = if banner.is_symmetric { column } else { 0 };
            for row in first_row..height {
                file.expect_line("a value")?;
                if file.value()? {
                    ones.add(row, column).map_err(|cause| file.fault(cause))?;
                }
            }
        }
    } else {
        for _ in 0..file.whole("the number of entries", 0, usize::MAX)? {
            file.expect_line("a further entry")?;
            let row = file.whole("a row", 1, height)?;
            let column = file.whole("a column", 1, width)?;
            if banner.is_pattern || file.value()? {
                ones.add(row - 1, column - 1).map_err(|cause| file.fault(cause))?;
            }
        }
    }
    if file.next_line()? {
        file.next(|| "the end of the file".into(), |_| None::<()>)?;
    }
    // Each row and column takes memory, so a file of a few lines must not ask for millions.
    if height.max(width) > ones.places.len() + MOST_EMPTY_LINES {
        return Err(file.fault(Cause::too_large("rows or columns without a 1", MOST_EMPTY_LINES)));
    }
    ones.into_problem(height, width)
}

struct Banner {
    is_array: bool,
    is_pattern: bool,
    is_symmetric: bool,
}

struct Ones {
    /// Rows and columns, from 0.
    places: Vec<(u32, u32)>,
    is_symmetric: bool,
}

impl Ones {
    fn add(&mut self, row: usize, column: usize) -> Result<(), Cause> {
        self.places.push((row as u32, column as u32));
        if self.is_symmetric && row != column {
            self.places.push((column as u32, row as u32));
        }
        if self.places.len() > MAX_ENTRIES {
            return Err(Cause::too_large("ones", MAX_ENTRIES));
        }
        Ok(())
    }

    fn into_problem(self, height: usize, width: usize) -> Result<Problem<String, String>, ReadError> {
        let mut lists =
            Lists::grouped(height, self.places.iter().map(|&(row, column)| (row as usize, column)));
        drop(self.places);
        let mut rows =
            Rows::new((0..width).map(|_| "")).map_err(|cause| ReadError::in_cell(1, width, cause))?;
        rows.matrix.reserve(height, lists.values.len());
        for row in 0..height {
            let range = lists.range(row);
            let ones = &mut lists.values[range];
            ones.sort_unstable();
            if let Some(pair) = ones.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(ReadError::in_cell(row + 1, pair[0] as usize + 1, Cause::SecondEntry));
            }
            rows.add(None, ones, None).map_err(|cause| ReadError::in_cell(row + 1, 1, cause))?;
        }
        Ok(rows.finish())
    }
}

struct File<'a> {
    lines: Lines<'a>,
    line: String,
    /// How much of the line has been read.
    offset: usize,
}

impl File<'_> {
    fn banner(&mut self) -> Result<Banner, ReadError> {
        while self.lines.read(&mut self.line)? && self.rest().is_empty() {}
        let mut word = |words: &[&'static str]| {
            let what = || Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(" or ");
            self.next(what, |text| words.iter().copied().find(|word| word.eq_ignore_ascii_case(text)))
        };
        word(&["%%MatrixMarket"])?;
        word(&["matrix"])?;
        let is_array = word(&["coordinate", "array"])? == "array";
        let fields = ["pattern", "integer", "real", "double", "unsigned-integer"];
        let is_pattern = word(&fields[usize::from(is_array)..])? == "pattern";
        Ok(Banner { is_array, is_pattern, is_symmetric: word(&["general", "symmetric"])? == "symmetric" })
    }

    /// What is left of the line, from its next word.
    fn rest(&self) -> &str {
        self.line[self.offset..].trim_start_matches(|c| is_blank(c) || c == '\x1a')
    }

    /// Moves on to the next line that is neither blank nor a comment. Nothing may be left of the current one.
    fn next_line(&mut self) -> Result<bool, ReadError> {
        if !self.rest().is_empty() {
            self.next(|| "the end of the line".into(), |_| None::<()>)?;
        }
        self.offset = 0;
        while self.lines.read(&mut self.line)? {
            if !self.rest().is_empty() && !self.rest().starts_with('%') {
                return Ok(true);
            }
        }
        self.line.clear();
        Ok(false)
    }

    fn expect_line(&mut self, what: &str) -> Result<(), ReadError> {
        if self.next_line()? { Ok(()) } else { Err(self.fault(Cause::Ended(what.into()))) }
    }

    /// What the next word of the line means.
    fn next<T>(
        &mut self,
        what: impl Fn() -> String,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        self.offset = self.line.len() - self.rest().len();
        let word = self.rest().split(|c| is_blank(c) || c == '\x1a').next().unwrap_or_default();
        let cause = || {
            if word.is_empty() { Cause::LineEnded(what()) } else { Cause::expected(what(), word) }
        };
        let meaning = parse(word).ok_or_else(|| self.fault(cause()))?;
        self.offset += word.len();
        Ok(meaning)
    }

    fn whole(&mut self, what: &str, least: usize, most: usize) -> Result<usize, ReadError> {
        let what =
            || if most == usize::MAX { what.into() } else { format!("{what}, from {least} to {most}") };
        self.next(what, |word| word.parse().ok().filter(|number| (least..=most).contains(number)))
    }

    fn value(&mut self) -> Result<bool, ReadError> {
        self.next(|| "0 or 1".into(), bit)
    }

    fn fault(&self, cause: Cause) -> ReadError {
        ReadError::in_line(self.lines.number.max(1), self.line[..self.offset].chars().count() + 1, cause)
    }
}
