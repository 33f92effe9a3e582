//! Why a piece may not lie where a position has it.

use std::fmt;

use pavane_place::{Cell, Puzzle, Rule};

use crate::Cells;

/// A piece that breaks a rule where it lies.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Refusal {
    /// The name of the piece, or what was given for one.
    pub piece: String,
    /// The cells at fault: those off the board or occupied, and otherwise all of the piece's.
    pub cells: Cells,
    /// The rule.
    pub kind: RefusalKind,
}

/// The rule that a piece breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RefusalKind {
    /// The puzzle has no piece of this name or index.
    UnknownPiece,
    /// The label names no piece, and no piece has the shape of its cells.
    UnknownShape,
    /// The board lacks the cells.
    OffBoard,
    /// An earlier piece, with this name, lies on the cells.
    Occupied(String),
    /// The cells do not have the piece's shape.
    WrongShape,
    /// The cells have the shape of the piece's mirror image, and it may not flip.
    Flipped,
    /// The cells have the piece's shape, but it must lie as drawn.
    Turned,
    /// The piece's colours do not agree with the board's.
    WrongColour,
    /// The piece has only this many copies.
    TooManyCopies(u32),
    /// With the pieces before it, it breaks one of the puzzle's own rules.
    Breaks(Rule),
}

impl Refusal {
    pub(crate) fn new(puzzle: &Puzzle, piece: impl Into<String>, cells: &[Cell], kind: RefusalKind) -> Self {
        Self { piece: piece.into(), cells: Cells::new(puzzle.lattice(), cells.iter().copied()), kind }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { piece, cells, kind } = self;
        match kind {
            RefusalKind::UnknownPiece => write!(f, "the puzzle has no piece `{piece}`, which is on {cells}"),
            RefusalKind::UnknownShape => write!(f, "no piece has the shape of `{piece}` on {cells}"),
            RefusalKind::OffBoard => write!(f, "`{piece}` is off the board at {cells}"),
            RefusalKind::Occupied(by) => write!(f, "`{piece}` is on {cells}, where `{by}` lies already"),
            RefusalKind::WrongShape if cells.is_empty() => write!(f, "`{piece}` has no cells"),
            RefusalKind::WrongShape => write!(f, "`{piece}` does not have the shape of {cells}"),
            RefusalKind::Flipped => write!(f, "`{piece}` is mirrored on {cells}, and may not flip"),
            RefusalKind::Turned => write!(f, "`{piece}` is turned on {cells}, and must lie as drawn"),
            RefusalKind::WrongColour => write!(f, "the colours of `{piece}` do not suit {cells}"),
            RefusalKind::Breaks(rule) => {
                write!(f, "`{piece}` on {cells} breaks the rule `{rule}`: {}", rule.meaning())
            }
            RefusalKind::TooManyCopies(most) => {
                write!(f, "`{piece}` on {cells} is a copy too many: the puzzle has {most}")
            }
        }
    }
}
