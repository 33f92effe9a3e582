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

use std::ops::Range;

use bitvec::prelude::*;

use crate::form::Form;
use crate::stencil::Stencil;
use crate::{Arrangement, Cell, Colour, Error, Offsets, Piece, PlacedPiece, Puzzle, limits};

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

/// Cells that ascend, and the colour that a piece has on each.
pub(crate) type Footprint = (Vec<u32>, Vec<Colour>);

/// It has only as many colours as are given.
pub(crate) fn footprint(cells: impl Iterator<Item = u32>, colours: &[Colour]) -> Footprint {
    let mut pairs: Vec<_> = cells.zip(colours.iter().copied().chain(std::iter::repeat(0))).collect();
    pairs.sort_unstable();
    (pairs.iter().map(|pair| pair.0).collect(), pairs.iter().take(colours.len()).map(|pair| pair.1).collect())
}

impl Placements {
    /// Finds them all. Fails only if they would pass one of the [`limits`].
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::watched(puzzle, |_| Ok(()))
    }

    /// Lists the placements. `watch` is told how many cells each step has tried, and its error ends the work.
    pub fn watched<E: From<Error>>(
        puzzle: &Puzzle,
        watch: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self::at(puzzle, None, watch)
    }

    /// Lists as [`watched`](Self::watched) does, but only the placements at these offsets, if any are given.
    pub fn at<E: From<Error>>(
        puzzle: &Puzzle,
        offsets: Option<&Offsets>,
        mut watch: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut orientations = Vec::new();
        for piece in puzzle.pieces() {
            let forms = piece.forms();
            watch(forms.len() * piece.size())?;
            orientations.push(forms);
        }
        check_limits(puzzle, offsets, &orientations, &mut watch)?;
        let mut all = Self {
            runs: Vec::new(),
            first_runs: vec![0],
            run_of: Vec::new(),
            cells: Vec::new(),
            colours: Vec::new(),
            has_colourings: BitVec::new(),
            board_cells: puzzle.board().cells().to_vec(),
        };
        let has_colours = puzzle.pieces().iter().any(Piece::has_colours);
        for (piece, forms) in orientations.into_iter().enumerate() {
            let look_alike = |(index, form): (usize, &Form)| {
                puzzle.board().wrap().is_some()
                    || forms[..index].iter().any(|other| other.positions().eq(form.positions()))
            };
            let is_coloured = puzzle.pieces()[piece].has_colours();
            all.has_colourings.push(is_coloured && forms.iter().enumerate().any(look_alike));
            for form in forms {
                let start = all.len();
                let offset = all.cells.len();
                match puzzle.board().wrap() {
                    None => {
                        let stencil = Stencil::new(puzzle, piece, &form, offsets);
                        all.add_plain(&stencil, &form, &mut watch)?;
                    }
                    Some(_) => all.add_wrapped(puzzle, &form, has_colours, &mut watch)?,
                }
                all.runs.push(Run { piece, form, placements: start..all.len(), offset });
            }
            all.first_runs.push(all.runs.len());
        }
        Ok(all)
    }

    fn add(&mut self, cells: &[u32]) {
        self.run_of.push(self.runs.len() as u32);
        self.cells.extend_from_slice(cells);
    }

    fn add_plain<E>(
        &mut self,
        stencil: &Stencil,
        form: &Form,
        mut watch: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        stencil.slide(|covered| {
            if covered.len() == form.cells.len() {
                self.add(covered);
            }
            watch(covered.len())
        })
    }

    fn add_wrapped<E>(
        &mut self,
        puzzle: &Puzzle,
        form: &Form,
        has_colours: bool,
        mut watch: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let colours = Vec::from_iter(form.cells.iter().map(|&(_, colour)| colour).filter(|_| has_colours));
        let piece = self.first_runs.len() - 1;
        let earlier = &self.runs[self.first_runs[piece]..];
        let mut found = Vec::new();
        Stencil::new(puzzle, piece, form, None).slide(|covered| {
            if covered.len() == form.cells.len() {
                let (cells, colours) = footprint(covered.iter().copied(), &colours);
                if cells.is_sorted_by(|a, b| a < b) && self.among(earlier, &cells, &colours).is_none() {
                    found.push((cells, colours));
                }
            }
            watch(covered.len())
        })?;
        found.sort_unstable();
        found.dedup();
        for (cells, colours) in found {
            self.add(&cells);
            self.colours.extend(colours);
        }
        Ok(())
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.run_of.len()
    }

    /// Whether no piece fits anywhere.
    pub fn is_empty(&self) -> bool {
        self.run_of.is_empty()
    }

    /// The index of a placement's piece.
    pub fn piece(&self, placement: usize) -> usize {
        self.runs[self.run_of[placement] as usize].piece
    }

    /// The indices of the board cells that a placement covers, ascending.
    #[inline]
    pub fn cells(&self, placement: usize) -> &[u32] {
        &self.cells[self.span(placement)]
    }

    /// Empty unless the board wraps and pieces have colours.
    pub(crate) fn colours(&self, placement: usize) -> &[Colour] {
        self.colours.get(self.span(placement)).unwrap_or_default()
    }

    #[inline]
    fn span(&self, placement: usize) -> Range<usize> {
        let run = &self.runs[self.run_of[placement] as usize];
        let size = run.form.cells.len();
        let start = run.offset + (placement - run.placements.start) * size;
        start..start + size
    }

    /// Each placement's piece and cells, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &[u32])> {
        (0..self.len()).map(|placement| (self.piece(placement), self.cells(placement)))
    }

    /// A bit for each cell of the board, set where the placement covers it.
    pub fn mask(&self, placement: usize) -> BitVec {
        let mut mask = bitvec![0; self.board_cells.len()];
        for &index in self.cells(placement) {
            mask.set(index as usize, true);
        }
        mask
    }

    /// The numbers of a piece's placements.
    pub fn of_piece(&self, piece: usize) -> Range<usize> {
        let runs = self.runs_of(piece);
        runs[0].placements.start..runs[runs.len() - 1].placements.end
    }

    /// Never empty, since every piece has an orientation.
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

    /// The first placement of these runs on cells that ascend, with these colours if any are given.
    pub(crate) fn among(&self, runs: &[Run], cells: &[u32], colours: &[Colour]) -> Option<usize> {
        self.on_cells(runs, cells).find(|&placement| self.colours(placement).starts_with(colours))
    }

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
            [] => self.runs[self.run_of[placement] as usize]
                .form
                .cells
                .iter()
                .map(|&(_, colour)| colour)
                .collect(),
            colours => colours.to_vec(),
        }
    }

    /// These placements, laid on the board in this order.
    pub fn arrangement(&self, placements: impl IntoIterator<Item = usize>) -> Arrangement {
        placements.into_iter().map(|placement| self.placed(placement)).collect()
    }

    /// A placement on the board. It has colours only if its cells leave those open.
    pub fn placed(&self, placement: usize) -> PlacedPiece {
        let (piece, cells) = (self.piece(placement), self.cells(placement));
        let is_open =
            self.has_colourings[piece] && self.on_cells(self.runs_of(piece), cells).nth(1).is_some();
        let colours = if is_open { self.colouring(placement) } else { Vec::new() };
        PlacedPiece::new(piece, cells.iter().map(|&index| self.board_cells[index as usize]), colours)
    }
}

/// Counts the placements without storing them, unless they would be within the limits even if every
/// orientation fitted on every cell.
fn check_limits<E: From<Error>>(
    puzzle: &Puzzle,
    offsets: Option<&Offsets>,
    orientations: &[Vec<Form>],
    mut watch: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    let check = |placements, cells, trials| {
        limits::check(placements, limits::PLACEMENTS, "placements")?;
        limits::check(cells, limits::PLACEMENT_CELLS, "cells in all the placements")?;
        limits::check(trials, limits::PLACEMENT_TRIALS, "ways to try the pieces on the board")
    };
    let forms = || orientations.iter().flatten();
    let everywhere = |count: usize| count.saturating_mul(puzzle.board().size());
    let mut trials = everywhere(forms().count());
    if check(trials, everywhere(forms().map(|form| form.cells.len()).sum()), 0).is_ok() {
        return Ok(());
    }
    let mut placements = 0;
    let mut cells = 0;
    let mut numbered =
        (0..).zip(orientations).flat_map(|(piece, forms)| forms.iter().map(move |form| (piece, form)));
    numbered.try_for_each(|(piece, form)| {
        Stencil::new(puzzle, piece, form, offsets).slide(|covered| {
            trials = trials.saturating_add(covered.len());
            if covered.len() == form.cells.len() {
                placements += 1;
                cells += covered.len();
            }
            check(placements, cells, trials)?;
            watch(covered.len())
        })
    })
}
