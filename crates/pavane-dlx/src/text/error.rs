//! Why text cannot be read or written.

use std::fmt;

use crate::model::{Error, OptionId};

/// A mistake in a text, and where it is. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {line}, column {column}: {cause}", if *.is_cell { "row" } else { "line" })]
pub struct ReadError {
    is_cell: bool,
    line: usize,
    column: usize,
    cause: Cause,
}

impl ReadError {
    /// The line, or the row of a matrix, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted from 1: in characters, or in the cells of a matrix.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the line and column.
    pub fn reason(&self) -> impl fmt::Display {
        &self.cause
    }

    /// An error at the point that follows the text `before`.
    pub(super) fn after(before: &str, cause: Cause) -> Self {
        let before = pavane_text::unmarked(before);
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        Self::in_line(breaks + 1, column + 1, cause)
    }

    pub(super) fn in_line(line: usize, column: usize, cause: Cause) -> Self {
        Self { is_cell: false, line, column, cause }
    }

    /// Moves the error to another column. `place` counts from 0.
    pub(super) fn moved(self, place: impl Fn(usize) -> usize) -> Self {
        Self { column: place(self.column - 1) + 1, ..self }
    }

    pub(super) fn in_cell(row: usize, column: usize, cause: Cause) -> Self {
        Self { is_cell: true, line: row, column, cause }
    }
}

/// An error whose line and column are not yet worked out, so that sound text never pays for them.
pub(super) struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

impl Fault {
    /// The error, with its line and column in the text.
    pub fn in_text(self, text: &str) -> ReadError {
        ReadError::after(&text[..self.offset], self.cause)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Problem(Error<Quoted>),
    #[error("{}", pavane_text::NOT_UTF8)]
    Encoding,
    #[error("in line {0}, {advice}", advice = pavane_text::NOT_UTF8)]
    EncodingInLine(usize),
    #[error("control character U+{:04X}; DLX text must be plain text, such as UTF-8", u32::from(*.0))]
    Control(char),
    #[error("{0:?} is no cost, and a comment needs a line of its own; {1}")]
    Cost(Quoted, crate::model::ParseCostError),
    #[error("an option's costs add up only if they are whole numbers")]
    SecondCost,
    #[error("expected {0}, not {1:?}")]
    Expected(String, Quoted),
    #[error("the file ends where there should be {0}")]
    Ended(String),
    #[error("the line ends where there should be {0}")]
    LineEnded(String),
    #[error("{0}")]
    Unreadable(String),
    #[error("there is no line that names the items")]
    NoItems,
    #[error("a second `|` among the items; one divides the primary from the secondary")]
    SecondBar,
    #[error("{0:?} is no item: write a name without `:` or `|`, after `2|` or `1:3|` for a multiplicity")]
    BadItem(Quoted),
    #[error("{0:?} starts a comment, which needs a line of its own")]
    LateComment(Quoted),
    #[error("unknown item {0:?}; a comment is a line that starts with `|` or `//`, and not with `#`")]
    HashComment(Quoted),
    #[error("item {0:?} is secondary, so it cannot have a multiplicity")]
    SecondaryBounds(Quoted),
    #[error("a bound of item {0:?} is above {max}", max = u32::MAX)]
    Overflow(Quoted),
    #[error("{0:?} is no entry: write a weight as in `3|a`, or a cost after a blank as in `a |3`")]
    BadWeight(Quoted),
    #[error("{0:?} has a weight, which is for primary items, and a colour, which is for secondary ones")]
    WeightAndColour(Quoted),
    #[error("item {0:?} has no colour after its `:`")]
    EmptyColour(Quoted),
    #[error("{0:?} is not how bounds are written here: write {1:?}")]
    Brackets(Quoted, Quoted),
    #[error("there is no row of 0 and 1")]
    NoRows,
    #[error("expected 0 or 1, not {0:?}")]
    NoBit(Quoted),
    #[error("expected 0 or 1, not {0:?}; if this {1} holds names, make words of them all")]
    NoBitNorName(Quoted, &'static str),
    #[error("the cell is empty, but the table is this wide in row {0}; write 0 or 1")]
    EmptyCell(usize),
    #[error("{0:?} is outside the table, which is not this wide in row {1}")]
    OutsideTable(Quoted, usize),
    #[error("this cell opens a quote that runs on over the next row; close it, or take it out")]
    OpenQuote,
    #[error("expected a cost such as 7, -3 or 0.25, not {0:?}")]
    NoCost(Quoted),
    #[error("the comma in {0:?} may mark thousands or decimals; leave it out, or write a point")]
    CommaInCost(Quoted),
    #[error("the file has two entries for this cell, which would add up to 2")]
    SecondEntry,
}

impl Cause {
    /// More than `limit` of something.
    pub fn too_large(what: &'static str, limit: usize) -> Self {
        Self::Problem(Error::TooLarge { what, limit })
    }

    /// A word that is not what it should be.
    pub fn expected(what: String, word: &str) -> Self {
        if pavane_text::is_lossy(word) { Self::Encoding } else { Self::Expected(what, Quoted::new(word)) }
    }
}

/// A message shows at most so many characters of a name.
const LONGEST_QUOTE: usize = 60;

/// A name as a message shows it: in backquotes, on one line, and cut short if it is long.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Quoted(String);

impl Quoted {
    pub fn new(name: &str) -> Self {
        let mut rest = name.chars().map(|c| if is_control(c) { char::REPLACEMENT_CHARACTER } else { c });
        let mut shown: String = rest.by_ref().take(LONGEST_QUOTE).collect();
        shown.extend(rest.next().map(|_| '…'));
        Self(shown)
    }
}

impl fmt::Debug for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}

/// Why a problem was not written. After any error but `Io`, the output is untouched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// An item displays as something that would not be read as its name.
    #[error(
        "{:?} cannot name an item: a name is one word without `:` or `|`, and does not start with `//`",
        Quoted::new(.0)
    )]
    BadName(String),
    /// Two items display alike.
    #[error("two items would both be named {:?}", Quoted::new(.0))]
    SameName(String),
    /// The line of items would be read as blank or as a comment.
    #[error("DLX text needs at least one primary item")]
    NoPrimaryItem,
    /// The option would be read as a blank line, and those after it would change their numbers.
    #[error("option {0} has no items, which DLX text cannot express")]
    EmptyOption(OptionId),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A formula would need too many variables to count up to the items' bounds.
    #[error("the bounds of the items are too large for a formula; an integer program can hold them")]
    LargeBounds,
    /// Knuth's program for such a problem has no room for it.
    #[error("Knuth's {program} takes fewer than {limit} {what}; plain DLX text has no such limit")]
    #[non_exhaustive]
    BeyondKnuth {
        /// `DLX3`, or with costs `DLX5`.
        program: &'static str,
        /// What there are too many of.
        what: &'static str,
        /// The least number that is too many.
        limit: usize,
    },
    /// No program of Knuth's can take the costs, for this reason.
    #[error("Knuth's DLX5 cannot take these costs: {0}; take them out, or write an integer program")]
    CostsForKnuth(&'static str),
    /// The format needs further items or entries, and the problem has the most that are allowed.
    #[error("the problem is too large for this format")]
    TooLarge,
}

/// Unicode's own line separators count too: read as blanks, they would silently join two options.
pub(super) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
