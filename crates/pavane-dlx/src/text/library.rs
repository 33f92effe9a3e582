//! The two formats of Beasley's OR-Library.
//!
//! Both are numbers apart by any white space, and begin with the numbers of rows (items) and of columns (options).

use std::str::FromStr;

use super::error::{Cause, Fault, Quoted};
use super::words::{Word, Words};
use super::{ReadError, read::check_length};
use crate::api::{Problem, problem_of};
use crate::model::{Cost, Costs, Entry, Error, ItemId, Kind, MAX_ITEMS, MAX_OPTIONS, Matrix};

/// Reads a set-partitioning file: for each column its cost, its number of rows, and the rows. Each row is covered once.
/// Row 1 is the item `r1`, and each option's value is its line as DLX text.
pub fn read_spp(text: &str) -> Result<Problem<String, String>, ReadError> {
    read(text, Kind::ONCE, by_columns)
}

/// Reads a set-covering file: every column's cost, and then for each row its number of columns and the columns. Each
/// row is covered at least once. The names are those of [`read_spp`].
///
/// The library's `rail` files are laid out by columns, as for partitioning. A file is taken for one if its lists add up in
/// that layout, and not in the usual one.
pub fn read_scp(text: &str) -> Result<Problem<String, String>, ReadError> {
    check_length(text.as_bytes())?;
    let is_by_columns = !fills(text, skip_rows) && fills(text, skip_columns);
    read(
        text,
        Kind::Primary { lower: 1, upper: Kind::UNBOUNDED },
        if is_by_columns { by_columns } else { by_rows },
    )
}

fn by_columns(numbers: &mut Numbers, rows: usize, columns: usize) -> Result<Vec<Column>, Fault> {
    (0..columns).map(|_| Ok(Column { cost: numbers.cost()?, rows: numbers.list("row", rows)? })).collect()
}

fn by_rows(numbers: &mut Numbers, rows: usize, columns: usize) -> Result<Vec<Column>, Fault> {
    let mut all: Vec<Column> = (0..columns)
        .map(|_| Ok(Column { cost: numbers.cost()?, rows: Vec::new() }))
        .collect::<Result<_, _>>()?;
    for row in 0..rows {
        for Located { value: column, offset } in numbers.list("column", columns)? {
            all[column].rows.push(Located { value: row, offset });
        }
    }
    Ok(all)
}

/// Whether the lists of a layout end just where the text does.
fn fills(text: &str, skip: fn(&mut Numbers, usize, usize) -> Result<(), Fault>) -> bool {
    let mut numbers = Numbers::new(text);
    let skipped = numbers.size().and_then(|(rows, columns)| skip(&mut numbers, rows, columns));
    skipped.is_ok() && matches!(numbers.word(), Ok(None))
}

fn skip_columns(numbers: &mut Numbers, rows: usize, columns: usize) -> Result<(), Fault> {
    (0..columns).try_for_each(|_| numbers.skip(1).and_then(|()| numbers.skip_list("row", rows)))
}

fn skip_rows(numbers: &mut Numbers, rows: usize, columns: usize) -> Result<(), Fault> {
    numbers.skip(columns)?;
    (0..rows).try_for_each(|_| numbers.skip_list("column", columns))
}

/// A value, with its offset in the text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Located<T> {
    value: T,
    offset: usize,
}

struct Column {
    cost: Located<Cost>,
    /// The rows that it covers, from 0.
    rows: Vec<Located<usize>>,
}

fn read(
    text: &str,
    kind: Kind,
    columns: fn(&mut Numbers, usize, usize) -> Result<Vec<Column>, Fault>,
) -> Result<Problem<String, String>, ReadError> {
    check_length(text.as_bytes())?;
    let numbers = &mut Numbers::new(text);
    let mut problem = || {
        let (rows, count) = numbers.size()?;
        let columns = columns(numbers, rows, count)?;
        numbers.word()?.map_or(Ok(()), |word| {
            Err(word.fault(Cause::expected("the end of the file".into(), word.text)))
        })?;
        build(rows, kind, columns)
    };
    problem().map_err(|fault: Fault| fault.in_text(text))
}

fn build(rows: usize, kind: Kind, columns: Vec<Column>) -> Result<Problem<String, String>, Fault> {
    let items: Vec<_> = (1..=rows).map(|row| format!("r{row}")).collect();
    let fault = |offset, error: Error| Fault {
        offset,
        cause: Cause::Problem(error.map_item(|it| Quoted::new(&items[it.index()]))),
    };
    let mut matrix = Matrix::new();
    let mut costs = Costs::default();
    let mut values = Vec::new();
    (0..rows).try_for_each(|_| matrix.add_item(kind).map(drop)).map_err(|error| fault(0, error))?;
    for Column { cost, rows } in columns {
        let mut latest = cost.offset;
        let entries =
            rows.iter().inspect(|row| latest = row.offset).map(|row| Entry::plain(ItemId::new(row.value)));
        let option = matrix.add_option(entries).map_err(|error| fault(latest, error))?;
        costs.set(option, cost.value).map_err(|error| fault(cost.offset, error))?;
        let names: String = rows.iter().map(|row| format!("{} ", items[row.value])).collect();
        values.push(format!("{names}|{}", cost.value));
    }
    Ok(problem_of(matrix.into(), items, values, costs))
}

struct Numbers<'t> {
    words: Words<'t>,
    end: usize,
}

impl<'t> Numbers<'t> {
    fn new(text: &'t str) -> Self {
        Self { words: Words::new(text), end: text.len() }
    }

    /// The numbers of rows and of columns.
    fn size(&mut self) -> Result<(usize, usize), Fault> {
        let rows = self.whole("the number of rows", 0, MAX_ITEMS)?.value;
        Ok((rows, self.whole("the number of columns", 0, MAX_OPTIONS)?.value))
    }

    fn skip(&mut self, count: usize) -> Result<(), Fault> {
        let ended = Fault { offset: self.end, cause: Cause::Ended("a number".into()) };
        for _ in 0..count {
            if self.word()?.is_none() {
                return Err(ended);
            }
        }
        Ok(())
    }

    /// Passes over a list in which no member stands twice.
    fn skip_list(&mut self, noun: &str, most: usize) -> Result<(), Fault> {
        let mut members = self.list(noun, most)?;
        members.sort_unstable();
        let repeated = members.windows(2).find(|pair| pair[0].value == pair[1].value);
        repeated.map_or(Ok(()), |pair| Err(Fault { offset: pair[1].offset, cause: Cause::SecondEntry }))
    }

    fn word(&mut self) -> Result<Option<Word<'t>>, Fault> {
        self.words.next_word()?.map_or_else(|| self.words.next_line(), |word| Ok(Some(word)))
    }

    /// The next number if it passes a test.
    fn next<T: FromStr>(
        &mut self,
        what: impl Fn() -> String,
        is_valid: impl Fn(&T) -> bool,
    ) -> Result<Located<T>, Fault> {
        let word = self.word()?.ok_or_else(|| Fault { offset: self.end, cause: Cause::Ended(what()) })?;
        let number = word.text.parse().ok().filter(is_valid);
        let value = number.ok_or_else(|| word.fault(Cause::expected(what(), word.text)))?;
        Ok(Located { value, offset: word.offset })
    }

    fn cost(&mut self) -> Result<Located<Cost>, Fault> {
        self.next(|| "a cost".into(), |_| true)
    }

    fn whole(&mut self, what: &str, least: usize, most: usize) -> Result<Located<usize>, Fault> {
        self.next(|| format!("{what}, from {least} to {most}"), |number| (least..=most).contains(number))
    }

    /// A length, and so many numbers from 1 to `most`, each of which is returned less 1.
    fn list(&mut self, noun: &str, most: usize) -> Result<Vec<Located<usize>>, Fault> {
        let length = self.whole(&format!("a number of {noun}s"), 0, most)?.value;
        let member = format!("a {noun}");
        (0..length)
            .map(|_| self.whole(&member, 1, most).map(|number| Located { value: number.value - 1, ..number }))
            .collect()
    }
}
