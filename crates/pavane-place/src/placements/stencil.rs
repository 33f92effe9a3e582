//! Slides one orientation of a piece over a board.

use crate::form::Form;
use crate::{Bounds, Cell, Colour, NEUTRAL, Offsets, Puzzle};

/// An orientation, as steps through the board's grid from its first cell, the *anchor*.
pub(super) struct Stencil<'a> {
    puzzle: &'a Puzzle,
    form: &'a Form,
    first: Cell,
    /// Where the anchor keeps the whole piece within the board's box.
    anchors: Bounds,
    /// The box around the piece, from its anchor.
    reach: Bounds,
    steps: Vec<(isize, Colour)>,
    piece: usize,
    /// The only places to try.
    offsets: Option<&'a Offsets>,
    keeps_to_edge: bool,
}

impl<'a> Stencil<'a> {
    pub fn new(puzzle: &'a Puzzle, piece: usize, form: &'a Form, offsets: Option<&'a Offsets>) -> Self {
        let grid = &puzzle.board().grid;
        let first = form.cells[0].0;
        let reach = Bounds::around(form.positions().map(|cell| cell - first));
        Self {
            puzzle,
            form,
            first,
            reach,
            piece,
            offsets,
            keeps_to_edge: puzzle.keeps_to_edge(piece),
            anchors: Bounds { min: grid.bounds.min - reach.min, max: grid.bounds.max - reach.max },
            steps: form.cells.iter().map(|&(cell, colour)| (grid.distance(cell - first), colour)).collect(),
        }
    }

    /// Tries the anchor on each cell in reading order, and calls `visit` with the indices of the
    /// cells that the piece covered before it missed the board. They are in the form's order, which ascends unless the
    /// board wraps. The piece fits if there are as many as it has cells.
    pub fn slide<E>(&self, mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        let board = self.puzzle.board();
        let mut covered = Vec::with_capacity(self.steps.len());
        for &anchor in board.cells() {
            covered.clear();
            if board.seams.is_some() {
                covered.extend(self.form.cells.iter().map_while(|&(cell, colour)| {
                    self.suiting(board.grid.index_of(board.fold(cell - self.first + anchor))?, colour)
                }));
            } else if self.may_lie_at(anchor) {
                let slot = board.grid.slot(anchor);
                covered.extend(self.steps.iter().map_while(|&(step, colour)| {
                    self.suiting(board.grid.index_in(slot.wrapping_add_signed(step))?, colour)
                }));
            }
            if self.keeps_to_edge && !covered.iter().any(|&cell| board.is_on_edge(cell as usize)) {
                covered.pop();
            }
            visit(&covered)?;
        }
        Ok(())
    }

    #[inline]
    fn may_lie_at(&self, anchor: Cell) -> bool {
        let bounds = || Bounds { min: anchor + self.reach.min, max: anchor + self.reach.max };
        self.anchors.contains(anchor)
            && self.puzzle.lattice().is_translation(anchor - self.first)
            && self.offsets.is_none_or(|offsets| offsets.allows(self.piece, bounds()))
    }

    /// The board's cell, if one of this colour may lie on it.
    #[inline]
    fn suiting(&self, index: u32, colour: Colour) -> Option<u32> {
        (colour == NEUTRAL || self.puzzle.colours_agree(colour, self.puzzle.board().colour(index as usize)))
            .then_some(index)
    }
}
