//! From lines to cells.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::text::ReadError;
use crate::text::error::Cause;
use crate::text::lines::Lines;
use crate::text::words::is_blank;
use crate::text::zero_one::bit;

/// The head of a file has so many lines that are not empty. If they are long, it has the fewer.
const HEAD_LINES: Range<usize> = 8..200;
const HEAD_BYTES: usize = 1 << 20;
/// A quoted cell that runs over more lines is taken for a quote that was never closed.
const MOST_LINES_IN_A_RECORD: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    Byte(u8),
    /// Each character is a cell, as in `1100`.
    Nothing,
}

impl Separator {
    const SPACES: Self = Self::Byte(b' ');
    /// Of those that do equally well the last is taken, so that `1,0;0,0` has decimal commas.
    const ALL: [Self; 5] =
        [Self::Nothing, Self::SPACES, Self::Byte(b','), Self::Byte(b';'), Self::Byte(b'\t')];

    /// How many cells of 0 and 1 it finds in a line.
    fn bits(self, line: &str) -> usize {
        let line = trimmed(line);
        match self {
            Self::Byte(byte) => line.split(char::from(byte)).filter_map(|cell| bit(trimmed(cell))).count(),
            Self::Nothing if line.contains([',', ';', '\t', ' ', '.']) => 0,
            Self::Nothing => line.matches(['0', '1']).count(),
        }
    }
}

/// Old editors end a file with Ctrl-Z. Quotes are left where a space comes before them.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c| is_blank(c) || matches!(c, '"' | '\n' | '\x1a'))
}

/// A row of the file that is not empty.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// As a spreadsheet numbers it: empty rows count, and line breaks within cells do not.
    pub row: usize,
    /// The line of the file that it starts on.
    line: usize,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A cell without the blanks around it. Those beyond the last are empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        match &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..end] {
            cell @ ("0" | "1") => cell,
            cell => trimmed(cell),
        }
    }

    /// The cells that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The columns from the first cell that is not empty to the last.
    pub fn span(&self) -> Range<usize> {
        let is_filled = |&column: &usize| !self.cell(column).is_empty();
        (0..self.len()).find(is_filled).unwrap_or(0)
            ..(0..self.len()).rfind(is_filled).map_or(0, |last| last + 1)
    }

    /// A row of only these columns, in this order.
    pub fn select(&self, columns: impl Iterator<Item = usize>) -> Self {
        let mut selected = Self { row: self.row, line: self.line, ..Self::default() };
        for column in columns {
            selected.text += self.cell(column);
            selected.ends.push(selected.text.len());
        }
        selected
    }

    /// Whatever else is wrong with a cell that has lost a character, that is the cause.
    pub fn fault(&self, column: usize, cause: Cause) -> ReadError {
        let is_lossy = pavane_text::is_lossy(self.cell(column));
        ReadError::in_cell(
            self.row,
            column + 1,
            if is_lossy { Cause::EncodingInLine(self.line) } else { cause },
        )
    }

    /// A cell that names something.
    pub fn name(&self, column: usize) -> Result<&str, ReadError> {
        let cell = self.cell(column);
        if pavane_text::is_lossy(cell) { Err(self.fault(column, Cause::Encoding)) } else { Ok(cell) }
    }
}

pub(super) struct Records<'a> {
    lines: Lines<'a>,
    /// Lines that were read to choose the separator, with their numbers. Blank ones are left out.
    ahead: VecDeque<(usize, String)>,
    line: String,
    separator: Separator,
    parser: csv_core::Reader,
    /// How many line breaks have been within cells.
    inner_breaks: usize,
}

impl<'a> Records<'a> {
    /// The records at the head of a file, and a reader of the others.
    pub fn open(source: impl Read + 'a) -> Result<(Vec<Record>, Self), ReadError> {
        let mut lines = Lines::new(source);
        let mut ahead = VecDeque::new();
        let mut line = String::new();
        let mut count = 0;
        let mut bytes = 0;
        while count < HEAD_LINES.end
            && (count < HEAD_LINES.start || bytes < HEAD_BYTES)
            && lines.read(&mut line)?
        {
            if !trimmed(&line).is_empty() {
                bytes += line.len();
                count += usize::from(bytes > HEAD_BYTES || line.contains(char::is_alphanumeric));
                ahead.push_back((lines.number, std::mem::take(&mut line)));
            }
        }
        let bits = |separator: &Separator| ahead.iter().map(|(_, line)| separator.bits(line)).sum::<usize>();
        // A table with no 0 or 1 at all is still cut into cells, so that the error can name one.
        let occurs = |separator: &Separator| match *separator {
            Separator::Byte(byte) => ahead.iter().any(|(_, line)| line.as_bytes().contains(&byte)),
            Separator::Nothing => false,
        };
        let separator =
            Separator::ALL.into_iter().max_by_key(|it| (bits(it), occurs(it))).expect("there are five");
        let delimiter = if let Separator::Byte(byte) = separator { byte } else { b',' };
        let parser = ReaderBuilder::new().delimiter(delimiter).build();

        let mut records = Self { lines, ahead, line, separator, parser, inner_breaks: 0 };
        let mut head = Vec::new();
        let mut record = Record::default();
        while !records.ahead.is_empty() && records.read(&mut record)? {
            head.push(std::mem::take(&mut record));
        }
        Ok((head, records))
    }

    /// Puts the next record in `record`, and says whether there was one.
    pub fn read(&mut self, record: &mut Record) -> Result<bool, ReadError> {
        while let Some(number) = self.next_line()? {
            record.row = number - self.inner_breaks;
            record.line = number;
            record.ends.clear();
            let line = trimmed(&self.line);
            if line.is_empty() {
                continue;
            }
            // A row with a slip in it is still a row, where a title is one cell.
            if self.separator == Separator::Nothing && 2 * line.matches(['0', '1']).count() >= line.len() {
                line.clone_into(&mut record.text);
                record.ends.extend(line.char_indices().map(|(start, c)| start + c.len_utf8()));
            } else {
                self.parse(record, number)?;
            }
            if record.cells().next().is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves on to the next line, and returns its number.
    fn next_line(&mut self) -> Result<Option<usize>, ReadError> {
        let Some((number, line)) = self.ahead.pop_front() else {
            return Ok(self.lines.read(&mut self.line)?.then_some(self.lines.number));
        };
        self.line = line;
        Ok(Some(number))
    }

    /// Cuts the record that starts on the current line, whose number is `first`, into cells.
    fn parse(&mut self, record: &mut Record, first: usize) -> Result<(), ReadError> {
        let mut bytes = std::mem::take(&mut record.text).into_bytes();
        let mut last = first;
        let mut length = 0;
        let mut cells = 0;
        loop {
            self.line.push('\n');
            let separators = self.line.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count();
            bytes.resize(length + self.line.len() + 1, 0);
            record.ends.resize(cells + separators + 1, 0);
            let (result, _, written, ended) = self.parser.read_record(
                self.line.as_bytes(),
                &mut bytes[length..],
                &mut record.ends[cells..],
            );
            length += written;
            cells += ended;
            if result == ReadRecordResult::Record {
                break;
            }
            // A stray quote, such as a ditto mark, would make one cell of the rows after it.
            let next = self.next_line()?.filter(|&next| next - first < MOST_LINES_IN_A_RECORD);
            let quoted = self.line.split('"').next().unwrap_or_default();
            let open = &bytes[cells.checked_sub(1).map_or(0, |before| record.ends[before])..length];
            let holds_a_row = |text: &str| self.separator.bits(text) > 0;
            let hides_a_row =
                holds_a_row(quoted) || (last == first && holds_a_row(&String::from_utf8_lossy(open)));
            let open_quote = || ReadError::in_cell(record.row, cells + 1, Cause::OpenQuote);
            last = next.filter(|_| !hides_a_row).ok_or_else(open_quote)?;
        }
        self.inner_breaks += last - first;
        bytes.truncate(length);
        record.text = String::from_utf8(bytes).expect("the parser takes out only ASCII");
        record.ends.truncate(cells);
        if self.separator == Separator::SPACES {
            record.ends.dedup();
            record.ends.retain(|&end| end > 0);
        }
        Ok(())
    }
}
