//! What can be wrong with a drawn arrangement.

use pavane_place::{Cell, Position, limits};

/// Why a drawing could not be read, and where. Columns don't count colour codes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position}: {kind}")]
pub struct ReadError {
    kind: ReadErrorKind,
    position: Position,
}

impl ReadError {
    /// What is wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// Where it is wrong.
    pub fn position(&self) -> Position {
        self.position
    }
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text is longer than [`limits::FILE_BYTES`].
    #[error("the text is too long: the limit is {} bytes", limits::FILE_BYTES)]
    TooLarge,
    /// The text has no rows of a board.
    #[error("there is no board in the text")]
    Empty,
    /// A row holds a tab.
    #[error("a tab has no certain width: use spaces")]
    Tab,
    /// A character is neither a label nor an open cell.
    #[error("{0:?} cannot label a cell: use a letter or a digit, or `.` for an open cell")]
    Character(char),
    /// A row has no number, though others have.
    #[error("this row has no number, though others have")]
    Unnumbered,
    /// The text has nothing where the board has this cell.
    #[error("the board has a cell here, but the text has none: write a label, or `.` if it is open")]
    MissingCell(Cell),
    /// A label stands between two cells of the hex or the sphere lattice.
    #[error(
        "`{0}` stands between two hexagons or balls: put a space between cells, and shift each row by one"
    )]
    BetweenCells(char),
    /// The text and the board have different numbers of layers.
    #[error(
        "the number of layers is {found} in the text and {expected} on the board: `|` goes between layers"
    )]
    Layers {
        /// How many the text has.
        found: usize,
        /// How many the board has.
        expected: usize,
    },
    /// A blank line sets some rows apart from the board.
    #[error("these rows stand apart from the board: the text may hold only one position")]
    ExtraRows,
    /// A line with `=` is not a legend.
    #[error("a legend reads like `a b = domino, h = hook`")]
    Legend,
    /// A line of colours does not suit the drawing.
    #[error(
        "colours read like `colours of a = B W #`, once for a label, with a colour for each of its cells"
    )]
    Colours,
    /// The legend names a piece that the puzzle lacks.
    #[error("the puzzle has no piece named {0:?}")]
    UnknownPiece(String),
    /// The legend gives this label to two pieces.
    #[error("the legend gives `{0}` to two pieces")]
    LabelTwice(char),
}

impl ReadErrorKind {
    pub(super) fn at(self, position: Position) -> ReadError {
        ReadError { kind: self, position }
    }
}
