//! The one error type of the crate.

use std::fmt;

/// Why a puzzle could not be read or placed. It displays as one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .position.map(|position| format!("{position}: ")).unwrap_or_default())]
pub struct Error {
    kind: ErrorKind,
    message: String,
    position: Option<Position>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A size such as `6x10` is malformed.
    Size,
    /// A picture is malformed or ambiguous.
    Picture,
    /// A walk is malformed.
    Walk,
    /// A list of coordinates is malformed.
    Coordinates,
    /// A number or range of copies is malformed.
    Copies,
    /// No key, set, piece, lattice, label or problem has this name.
    Unknown,
    /// A key is missing, misplaced, or has a value of the wrong type.
    Key,
    /// Two pieces, labels or groups have one name.
    Duplicate,
    /// A byte of the text was no character.
    Encoding,
    /// An override can change nothing.
    Overruled,
    /// The text is not TOML, XML or gzip.
    Syntax,
    /// The board and the pieces lie on different lattices, or on one that is not supported.
    Lattice,
    /// A board or piece has no cells, or a puzzle no pieces.
    Empty,
    /// One of the [`limits`](crate::limits) is passed.
    Limit,
}

/// A place in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Messages quote the user's text, so control characters are escaped to keep them to one line.
    pub(crate) fn new(kind: ErrorKind, text: impl AsRef<str>) -> Self {
        let mut message = String::new();
        for character in text.as_ref().chars() {
            if character.is_control() {
                message.extend(character.escape_default());
            } else {
                message.push(character);
            }
        }
        Self { kind, message, position: None }
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Says which part of a puzzle is meant, such as "the board".
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { position: self.position, ..Self::new(self.kind, format!("{subject}: {}", self.message)) }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, without the position.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where in the text the cause lies, if it lies in one place.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl Position {
    /// Of the character at this byte offset.
    pub(crate) fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Builds an [`Error`] from a kind and a format string.
macro_rules! error {
    ($kind:ident, $($format:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($format)+))
    };
}
pub(crate) use error;
