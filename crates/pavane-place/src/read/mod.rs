//! Readers of the ways to write a puzzle.

mod boards;
mod burrtools;
mod coordinates;
mod draft;
mod drawing;
mod host;
mod named;
mod outline;
mod parts;
mod picture;
mod size;
mod symbols;
mod text;
mod toml;
mod walk;

pub use boards::Boards;
use draft::{Draft, DraftPiece};
use host::common_lattice;
pub use named::looks_like_named_board;
use outline::Outline;
pub use parts::Part;
use picture::{Mark, Picture};
pub use size::looks_like_size;
pub use symbols::{is_picture, is_picture_on_a_line};

use crate::error::{Result, error};
use crate::sets::Selection;
use crate::{Copies, Lattice, Puzzle, Rule, Wrap};

/// Replacements for a puzzle file's top-level keys. They never replace a piece's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Built-in sets, such as `pentominoes` or `pentominoes:F,Y`. Empty to keep the file's.
    pub pieces: Vec<String>,
    /// The copies of every piece.
    pub copies: Option<Copies>,
    /// Whether pieces may be mirrored.
    pub flips: Option<bool>,
    /// Whether pieces may be rotated.
    pub turns: Option<bool>,
    /// Whether any cell may stay empty.
    pub gaps: Option<bool>,
    /// The lattice.
    pub lattice: Option<Lattice>,
    /// How the board closes on itself.
    pub wrap: Option<Wrap>,
    /// Rules besides the file's own.
    pub rules: Vec<Rule>,
    /// A size, a named board or a picture, in place of a file's board.
    pub board: Option<Part>,
    /// Puzzle files whose pieces replace all of the puzzle's own. A [`Part`] whose name equals its text is the picture
    /// of one piece instead.
    pub piece_files: Vec<Part>,
}

impl Overrides {
    fn selection(&self) -> Result<Selection> {
        let mut selection = Selection::default();
        self.pieces.iter().try_for_each(|sets| selection.add(sets))?;
        Ok(selection)
    }
}

impl Puzzle {
    /// The puzzle on a board such as `6x10`, `3x4x5` or `aztec-4`. The pieces default to the twelve pentominoes.
    pub fn from_size(text: &str, overrides: &Overrides) -> Result<Self> {
        Self::from_board(&Outline::size_or_name(text)?, overrides)
    }

    /// The puzzle on a board that is drawn as a bare picture. The pieces default to the twelve pentominoes.
    pub fn from_picture(text: &str, overrides: &Overrides) -> Result<Self> {
        Self::from_board(&Outline::Picture(Picture::parse(text)?), overrides)
    }

    fn from_board(outline: &Outline, overrides: &Overrides) -> Result<Self> {
        let mut selection = overrides.selection()?;
        let of_pieces = overrides.lattice_of_files()?.or(selection.implied_lattice());
        let lattice = overrides
            .lattice
            .or(common_lattice(of_pieces, outline.implied_lattice()))
            .unwrap_or(Lattice::Square);
        let board = outline.region(lattice).map_err(|error| error.about("the board"))?.into_board();
        outline.refuse_two_symbols()?;
        if overrides.pieces.is_empty() && overrides.piece_files.is_empty() {
            if !lattice.takes(Lattice::Square) {
                let example = lattice.geometry().usual_set;
                return Err(error!(
                    Empty,
                    "the {lattice} lattice has no default pieces: name a set, such as {example}"
                ));
            }
            selection.add("pentominoes")?;
        }
        let draft = Draft::new(board, DraftPiece::from_sets(selection, lattice)?);
        Draft { dots: outline.dots(), ..draft }.finish(overrides)
    }
}
