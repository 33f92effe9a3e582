//! A puzzle as an exact-cover problem.
//!
//! | item                         | bounds                      | options                           |
//! |------------------------------|-----------------------------|-----------------------------------|
//! | a piece                      | its copies                  | its placements                    |
//! | a cell                       | once                        | the placements on it, or its hole |
//! | a group of labelled cells    | once                        | their holes                       |
//! | the holes                    | as many as the area allows  | the holes of the other cells      |
//!
//! Option `k` is placement `k`, and the holes follow. A cell that may stay empty is primary too: were it
//! secondary, a placement on such cells alone could have no primary item, and be lost.

use std::sync::Arc;

use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId};
use pavane_drive::{Question, Symmetry};
use pavane_place::{Placements, Puzzle};

use crate::Error;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) placements: Placements,
    pub(crate) matrix: Arc<Matrix>,
    /// A piece whose bounds cannot bind has no item.
    pub(crate) piece_items: Vec<Option<ItemId>>,
    pub(crate) cell_items: Vec<ItemId>,
    /// The cells that have a hole, ascending.
    holes: Vec<u32>,
    orders: Vec<Vec<ItemId>>,
}

/// The cells that the pieces must cover, and that the board wants covered.
pub(crate) struct Areas {
    pub(crate) least_of_pieces: u64,
    pub(crate) least_of_board: u64,
    pub(crate) most_of_board: u64,
}

impl Areas {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let (board, pieces) = (puzzle.board(), puzzle.pieces());
        let area = |copies: u32, size: usize| u64::from(copies) * size as u64;
        let most_of_board = (board.size() - board.groups().len()) as u64;
        let optional = (0..board.size()).filter(|&cell| board.may_stay_empty(cell)).count() as u64;
        Self {
            least_of_pieces: pieces.iter().map(|piece| area(piece.copies().min(), piece.size())).sum(),
            least_of_board: most_of_board - optional.min(puzzle.max_holes().map_or(u64::MAX, u64::from)),
            most_of_board,
        }
    }
}

/// A piece's bounds, with `u32::MAX` for none.
fn bounds(puzzle: &Puzzle, piece: usize) -> (u32, u32) {
    let copies = puzzle.pieces()[piece].copies();
    (copies.min(), copies.max().unwrap_or(u32::MAX))
}

/// The bounds within which a solution's mirror image has the right number of a piece's twin too.
fn mirror_bounds(puzzle: &Puzzle, piece: usize, twin: Option<usize>) -> (u32, u32) {
    let (own, twins) = (bounds(puzzle, piece), twin.map_or((0, 0), |twin| bounds(puzzle, twin)));
    (own.0.max(twins.0), own.1.min(twins.1))
}

impl Model {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let (board, placements, areas) = (puzzle.board(), Placements::new(puzzle)?, Areas::of(puzzle));
        let mut matrix = Matrix::new();
        let mut piece_items = Vec::new();
        for (piece, twin) in puzzle.twins().into_iter().enumerate() {
            let size = puzzle.pieces()[piece].size() as u64;
            let room = areas.most_of_board / size;
            let forced = if puzzle.pieces().len() == 1 { areas.least_of_board.div_ceil(size) } else { 0 };
            let (narrow_lower, narrow_upper) = mirror_bounds(puzzle, piece, twin);
            // A lone piece with no twin is in every solution, so no reflection keeps one.
            let mirror_binds = if twin.is_some() { u64::from(narrow_upper) < room } else { forced == 0 };
            let (lower, upper) = bounds(puzzle, piece);
            let binds = u64::from(narrow_lower) > forced || mirror_binds || u64::from(upper) < room;
            // Twins must get the same bounds for a reflection to be a symmetry, so none is loosened.
            piece_items.push(binds.then(|| matrix.add_item(Kind::Primary { lower, upper })).transpose()?);
        }

        // Ties between items go to the first, so the cells are numbered along the board's long side.
        let cell_orders = board.sweep_orders();
        let mut cell_items = vec![ItemId::new(0); board.size()];
        for &cell in &cell_orders[0] {
            cell_items[cell as usize] = matrix.add_item(Kind::ONCE)?;
        }
        let items_of = |order: &Vec<u32>| order.iter().map(|&cell| cell_items[cell as usize]).collect();
        let orders = cell_orders.iter().map(items_of).collect();
        for (piece, cells) in placements.iter() {
            let items =
                piece_items[piece].into_iter().chain(cells.iter().map(|&cell| cell_items[cell as usize]));
            matrix.add_option(items.map(Entry::plain))?;
        }

        let groups: Vec<_> =
            board.groups().iter().map(|_| matrix.add_item(Kind::ONCE)).collect::<Result<_, _>>()?;
        let optional = (0..board.size()).filter(|&cell| board.may_stay_empty(cell)).count() as u64;
        let most_holes = areas.most_of_board.saturating_sub(areas.least_of_board.max(areas.least_of_pieces));
        let counter = Some(most_holes as u32).filter(|_| 0 < most_holes && most_holes < optional);
        let counter = counter.map(|upper| matrix.add_item(Kind::Primary { lower: 0, upper })).transpose()?;
        let mut holes = Vec::new();
        for (cell, &item) in cell_items.iter().enumerate() {
            let group = board.group_of(cell).map(|group| groups[group]);
            if group.is_some() || (board.may_stay_empty(cell) && most_holes > 0) {
                matrix.add_option([item].into_iter().chain(group.or(counter)).map(Entry::plain))?;
                holes.push(cell as u32);
            }
        }
        Ok(Self { placements, matrix: matrix.into(), piece_items, cell_items, holes, orders })
    }

    pub(crate) fn plain_question(&self) -> Question {
        Question::new(self.matrix.clone()).sweep_orders(self.orders.clone())
    }

    pub(crate) fn question(&self, puzzle: &Puzzle) -> Result<Question, Error> {
        let Some(mut symmetries) = puzzle.symmetries(&self.placements) else {
            return Ok(self.plain_question());
        };
        let mut narrowed = Vec::new();
        for (piece, twin) in puzzle.twins().into_iter().enumerate() {
            let (lower, upper) = mirror_bounds(puzzle, piece, twin);
            match self.piece_items[piece] {
                Some(item) => narrowed.push((item, lower..=upper)),
                None if twin.is_none() => {
                    symmetries.retain(|symmetry| !symmetry.is_reflection());
                }
                None => {}
            }
        }
        let on_options = symmetries.iter().map(|symmetry| {
            let hole = |&cell: &u32| {
                self.placements.len()
                    + self.holes.partition_point(|&hole| hole < symmetry.cells()[cell as usize])
            };
            // A placement with no image is in no solution within the narrowed bounds.
            let image = |placement| symmetry.image(placement).unwrap_or(placement);
            let images = (0..self.placements.len()).map(image).chain(self.holes.iter().map(hole));
            let images = images.map(OptionId::new);
            if symmetry.is_reflection() { Symmetry::reflection(images) } else { Symmetry::rotation(images) }
        });
        Ok(self.plain_question().symmetries_within(on_options, narrowed)?)
    }
}
