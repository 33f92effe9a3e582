//! Every orientation and position of every piece.
//!
//! Placements are numbered by piece, then by orientation, then by first cell. Those of one
//! orientation form a *run*, and their cells lie end to end in one array:
//!
//! ```text
//! cells(p) = cells[run.offset + (p - run.placements.start) * size ..][..size]
//! ```
//!
//! On a board that wraps, a piece can reach the same cells in several ways. Only the first is a placement, and a run
//! is sorted by its cells.

mod listing;
mod stencil;

use std::ops::Range;

use bitvec::prelude::*;

use crate::form::Form;
use crate::{Arrangement, Cell, Colour, NEUTRAL, PlacedPiece};

/// The placements of a puzzle, numbered from 0 in an order that depends on the puzzle alone.
///
/// Methods panic if they are given the number of a placement or piece that the puzzle lacks.
#[derive(Clone, Debug)]
pub struct Placements {
    pub(crate) runs: Vec<Run>,
    /// The first run of each piece, and then the number of runs.
    first_runs: Vec<usize>,
    run_of: Vec<u32>,
    cells: Vec<u32>,
    /// Parallel to `cells`, if the board wraps and pieces have colours. Otherwise a run's form tells them.
    colours: Vec<Colour>,
    /// For each piece, whether two of its placements may differ only in their colours.
    has_colourings: BitVec,
    board_cells: Vec<Cell>,
}

/// The placements of one orientation of one piece.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub piece: usize,
    pub form: Form,
    pub placements: Range<usize>,
    offset: usize,
}

/// The cells of a placement on a board that wraps, where they tell nothing of the piece's orientation.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Footprint {
    /// Ascending.
    pub cells: Vec<u32>,
    /// The piece's colour on each cell, or empty if no piece of the puzzle has colours.
    pub colours: Vec<Colour>,
}

impl Footprint {
    /// `colours` has one for each cell in the order given, or is empty.
    pub fn new(cells: impl Iterator<Item = u32>, colours: &[Colour]) -> Self {
        let mut pairs: Vec<_> =
            cells.zip(colours.iter().copied().chain(std::iter::repeat(NEUTRAL))).collect();
        pairs.sort_unstable();
        Self {
            cells: pairs.iter().map(|&(cell, _)| cell).collect(),
            colours: pairs.iter().take(colours.len()).map(|&(_, colour)| colour).collect(),
        }
    }
}

impl Placements {
    /// The number of placements.
    pub fn len(&self) -> usize {
        self.run_of.len()
    }

    /// Whether no piece fits anywhere.
    pub fn is_empty(&self) -> bool {
        self.run_of.is_empty()
    }

    /// The index of a placement's piece.
    pub fn piece(&self, placement: usize) -> usize {
        self.run(placement).piece
    }

    /// The indices of the board cells that a placement covers, ascending.
    #[inline]
    pub fn cells(&self, placement: usize) -> &[u32] {
        &self.cells[self.span(placement)]
    }

    /// The colours of a placement's [`Footprint`]. It has none unless the board wraps and pieces have colours.
    pub(crate) fn colours(&self, placement: usize) -> &[Colour] {
        self.colours.get(self.span(placement)).unwrap_or_default()
    }

    #[inline]
    fn run(&self, placement: usize) -> &Run {
        &self.runs[self.run_of[placement] as usize]
    }

    #[inline]
    fn span(&self, placement: usize) -> Range<usize> {
        let run = self.run(placement);
        let size = run.form.cells.len();
        let start = run.offset + (placement - run.placements.start) * size;
        start..start + size
    }

    /// Each placement's piece and cells, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &[u32])> {
        (0..self.len()).map(|placement| (self.piece(placement), self.cells(placement)))
    }

    /// The numbers of a piece's placements.
    pub fn of_piece(&self, piece: usize) -> Range<usize> {
        let runs = self.runs_of(piece);
        runs[0].placements.start..runs[runs.len() - 1].placements.end
    }

    /// A piece's runs. There is at least one, since every piece has an orientation.
    pub(crate) fn runs_of(&self, piece: usize) -> &[Run] {
        &self.runs[self.first_runs[piece]..self.first_runs[piece + 1]]
    }

    /// The placement of a piece on these cells, given in any order. A coloured piece may have several,
    /// and this is the first.
    pub fn find(&self, piece: usize, cells: &[Cell]) -> Option<usize> {
        self.matching(&PlacedPiece::new(piece, cells.iter().copied(), Vec::new())).first().copied()
    }

    /// The placements that a piece on the board stands for: one, or if it has no colours, each colouring that fits.
    pub fn matching(&self, placed: &PlacedPiece) -> Vec<usize> {
        let index_of = |cell| self.board_cells.binary_search(cell).ok().map(|index| index as u32);
        let Some(cells) = placed.cells.iter().map(index_of).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        let has_colours =
            |&placement: &usize| placed.colours.is_empty() || self.colouring(placement) == placed.colours;
        self.on_cells(self.runs_of(placed.piece), &cells).filter(has_colours).collect()
    }

    /// The first placement of these runs that has a footprint.
    pub(crate) fn among(&self, runs: &[Run], footprint: &Footprint) -> Option<usize> {
        let has_colours = |&placement: &usize| self.colours(placement).starts_with(&footprint.colours);
        self.on_cells(runs, &footprint.cells).find(has_colours)
    }

    /// The placements of these runs on cells that ascend.
    fn on_cells(&self, runs: &[Run], cells: &[u32]) -> impl Iterator<Item = usize> {
        runs.iter().flat_map(move |run| {
            let Range { mut start, mut end } = run.placements;
            while start < end {
                let middle = start.midpoint(end);
                if self.cells(middle) < cells { start = middle + 1 } else { end = middle }
            }
            (start..run.placements.end).take_while(move |&next| self.cells(next) == cells)
        })
    }

    /// The piece's colour on each of a placement's cells.
    fn colouring(&self, placement: usize) -> Vec<Colour> {
        match self.colours(placement) {
            [] => self.run(placement).form.colours().collect(),
            colours => colours.to_vec(),
        }
    }

    /// These placements, laid on the board in this order.
    pub fn arrangement(&self, placements: impl IntoIterator<Item = usize>) -> Arrangement {
        placements.into_iter().map(|placement| self.placed(placement)).collect()
    }

    /// A placement as a piece on the board. It has colours only if the piece could lie on the same cells with others.
    pub fn placed(&self, placement: usize) -> PlacedPiece {
        let piece = self.piece(placement);
        let cells = self.cells(placement);
        let is_ambiguous =
            self.has_colourings[piece] && self.on_cells(self.runs_of(piece), cells).nth(1).is_some();
        let colours = if is_ambiguous { self.colouring(placement) } else { Vec::new() };
        PlacedPiece::new(piece, cells.iter().map(|&index| self.board_cells[index as usize]), colours)
    }
}
