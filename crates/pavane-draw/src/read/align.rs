//! Laying the marks over the board.
//!
//! Indentation says nothing, so each layer is shifted until every one of its cells has a mark. A text as
//! printed allows only one such shift. One that is padded with dots may allow several, and is then
//! read from its top left corner, like a picture in a puzzle file. Labels play no part in the choice:
//! a piece that sticks out must not be slid back onto the board.

use pavane_place::{Board, Cell, Lattice, Position, Spot};

use super::scan::Mark;
use super::{ReadError, ReadErrorKind};
use crate::frame::{Frame, drawn_cells};

/// How many marks are tried as a layer's first cell, after its corners.
const ANCHORS: usize = 256;

/// A cell with its label, and where that stands in the text.
pub(super) struct Labelled {
    pub cell: Cell,
    pub label: char,
    pub position: Position,
}

/// The labelled cells, in reading order.
pub(super) fn labelled_cells(board: &Board, panels: &[Vec<Mark>]) -> Result<Vec<Labelled>, ReadError> {
    let lattice = board.lattice();
    let cells = drawn_cells(board);
    let frame = Frame::around(lattice, &cells);
    let layers: Vec<&[Cell]> = cells.chunk_by(|a, b| a.z == b.z).collect();
    let filled: Vec<&[Mark]> = panels.iter().map(Vec::as_slice).filter(|marks| !marks.is_empty()).collect();

    // A layer without cells is blank as printed, but may be all dots as typed.
    let first_layer = frame.with_margin().first.layer;
    let pairs: Vec<(i32, &[Mark])> = if filled.len() == layers.len() {
        layers.iter().map(|layer| layer[0].z).zip(filled).collect()
    } else if filled.len() == frame.last.layer.abs_diff(first_layer) as usize + 1 {
        (first_layer..).zip(filled).collect()
    } else {
        let culprit = filled[layers.len().min(filled.len() - 1)][0];
        return Err(
            ReadErrorKind::Layers { found: filled.len(), expected: layers.len() }.at(culprit.position())
        );
    };

    let mut labelled = Vec::new();
    for (z, marks) in pairs {
        let cells = layers.binary_search_by_key(&z, |layer| layer[0].z).map_or(&[][..], |at| layers[at]);
        let layer = Layer { lattice, z, cells, frame };
        labelled.extend(layer.read(marks).or_else(|error| match closed_up(lattice, marks) {
            Some(marks) => layer.read(&marks).map_err(|_| error),
            None => Err(error),
        })?);
    }
    Ok(labelled)
}

/// The marks without the spaces between them, if they were typed like `A A B`.
fn closed_up(lattice: Lattice, marks: &[Mark]) -> Option<Vec<Mark>> {
    let is_spaced =
        lattice.geometry().notation.pitch() == 1 && marks.iter().all(|mark| mark.x % 2 == marks[0].x % 2);
    is_spaced.then(|| marks.iter().map(|&mark| Mark { x: mark.x / 2, ..mark }).collect())
}

/// What is added to a spot's column and row to give a mark's `x` and `y`.
#[derive(Clone, Copy)]
struct Shift {
    right: i32,
    down: i32,
}

struct Layer<'a> {
    lattice: Lattice,
    z: i32,
    cells: &'a [Cell],
    /// Around the whole board.
    frame: Frame,
}

impl Layer<'_> {
    fn read(&self, marks: &[Mark]) -> Result<Vec<Labelled>, ReadError> {
        let shift @ Shift { right, down } = self.best_shift(marks);
        if let Some(cell) = self.unmarked(marks, shift).next() {
            let spot = self.lattice.spot(cell);
            let x = spot.column + right;
            let y = spot.row + down;
            let near = marks[marks.partition_point(|mark| mark.y < y).min(marks.len() - 1)];
            let gap = Mark { y, column: near.column + x - near.x, ..near };
            return Err(ReadErrorKind::MissingCell(cell).at(gap.position()));
        }
        let top = self.frame.first.row + down;
        let bottom = self.frame.last.row + down;
        let mut runs = marks.chunk_by(|a, b| b.y <= a.y + 1);
        if let Some(run) = runs.find(|run| run[0].y > bottom || run[run.len() - 1].y < top) {
            return Err(ReadErrorKind::ExtraRows.at(run[0].position()));
        }
        let place = |mark: &Mark, label| {
            let cell =
                self.lattice.cell_at(Spot { column: mark.x - right, row: mark.y - down, layer: self.z });
            let position = mark.position();
            Ok(Labelled {
                cell: cell.ok_or(ReadErrorKind::BetweenCells(label).at(position))?,
                label,
                position,
            })
        };
        marks.iter().filter_map(|mark| Some(place(mark, mark.label?))).collect()
    }

    /// The first shift that leaves the fewest cells without a mark.
    fn best_shift(&self, marks: &[Mark]) -> Shift {
        let corner = (marks.iter().map(|mark| mark.x).min().unwrap_or(0), marks[0].y);
        let between = |spot: Spot, (x, y): (i32, i32)| Shift { right: x - spot.column, down: y - spot.row };
        let own = Frame::around(self.lattice, self.cells);
        let by_corner = [self.frame.with_margin(), self.frame, own].map(|frame| between(frame.first, corner));
        let first_cell = self.lattice.spot(self.cells.first().copied().unwrap_or_default());
        let by_first_cell = marks.iter().take(ANCHORS).map(|mark| between(first_cell, (mark.x, mark.y)));

        let mut best = by_corner[0];
        let mut fewest = usize::MAX;
        for shift in by_corner.into_iter().chain(by_first_cell) {
            let count = self.unmarked(marks, shift).take(fewest).count();
            if count < fewest {
                best = shift;
                fewest = count;
            }
        }
        best
    }

    fn unmarked(&self, marks: &[Mark], Shift { right, down }: Shift) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(move |&cell| {
            let Spot { column, row, .. } = self.lattice.spot(cell);
            marks.binary_search_by_key(&(row + down, column + right), |mark| (mark.y, mark.x)).is_err()
        })
    }
}
