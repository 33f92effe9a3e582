//! Reading a drawn arrangement back: text → marks in panels → labelled cells → pieces.

mod align;
mod colours;
mod error;
mod names;
mod scan;

use pavane_place::{Cell, Colour, Position, Puzzle, limits};

pub use error::{ReadError, ReadErrorKind};

/// The cells that bear one label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledCells {
    /// The label.
    pub label: char,
    /// The index of the piece that the legend or the label itself names, if either does.
    pub piece: Option<usize>,
    /// The cells, in the board's coordinates and in reading order. Some may be off the board.
    pub cells: Vec<Cell>,
    /// The piece's colour on each, if the legend gives them.
    pub colours: Vec<Colour>,
    /// Where the first of them stands in the text.
    pub position: Position,
}

/// Reads an arrangement as [`TextBoard`](crate::TextBoard) draws it, or as a person types it.
///
/// The legend, numbers and colours are optional, and indentation is ignored. Every cell of the board
/// needs a character: a label, or `.`, `#` or `?` where it is open. The groups come in the reading order
/// of their first cells. Whether each is a legal placement is for the caller to decide.
pub fn read_text(puzzle: &Puzzle, text: &str) -> Result<Vec<LabelledCells>, ReadError> {
    if text.len() > limits::FILE_BYTES {
        return Err(ReadErrorKind::TooLarge.at(Position { line: 1, column: 1 }));
    }
    let mut scan = scan::scan(text, puzzle.lattice())?;
    let of_colours = Vec::from_iter(scan.legend.extract_if(.., |(_, line)| colours::is_of_colours(line)));
    let legend = names::read_legend(puzzle, &scan.legend)?;
    if !puzzle.lattice().is_flat() && puzzle.board().shape().extent()[2] > 1 {
        scan.split_at_blank_lines();
    }
    let labelled = align::labelled_cells(puzzle.board(), &scan.panels)?;
    let mut groups = names::groups(puzzle, &legend, labelled);
    colours::paint(&mut groups, &of_colours)?;
    Ok(groups)
}
