//! Finding a puzzle's placements.

use bitvec::prelude::*;

use super::stencil::Stencil;
use super::{Footprint, Placements, Run};
use crate::form::Form;
use crate::{Error, Offsets, Piece, Puzzle, limits};

impl Placements {
    /// Finds all of a puzzle's placements. It fails only if they would pass one of the [`limits`].
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::watched(puzzle, None, |_| Ok(()))
    }

    /// Finds a puzzle's placements in a way that can be stopped.
    ///
    /// `watch` is told how many cells each step has tried, and its error ends the work. If `offsets` are given, only the
    /// placements at those are kept.
    pub fn watched<E: From<Error>>(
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
        let wraps = puzzle.board().wrap().is_some();
        let has_colours = puzzle.pieces().iter().any(Piece::has_colours);
        for (piece, forms) in orientations.into_iter().enumerate() {
            let is_coloured = puzzle.pieces()[piece].has_colours();
            all.has_colourings.push(is_coloured && (wraps || some_differ_only_in_colours(&forms)));
            for form in forms {
                let start = all.len();
                let offset = all.cells.len();
                if wraps {
                    all.add_wrapped(puzzle, piece, &form, has_colours, &mut watch)?;
                } else {
                    all.add_plain(&Stencil::new(puzzle, piece, &form, offsets), &form, &mut watch)?;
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
        piece: usize,
        form: &Form,
        has_colours: bool,
        mut watch: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let colours = if has_colours { form.colours().collect() } else { Vec::new() };
        let earlier = &self.runs[self.first_runs[piece]..];
        let mut found = Vec::new();
        Stencil::new(puzzle, piece, form, None).slide(|covered| {
            if covered.len() == form.cells.len() {
                let footprint = Footprint::new(covered.iter().copied(), &colours);
                let overlaps_itself = !footprint.cells.is_sorted_by(|a, b| a < b);
                if !overlaps_itself && self.among(earlier, &footprint).is_none() {
                    found.push(footprint);
                }
            }
            watch(covered.len())
        })?;
        found.sort_unstable();
        found.dedup();
        for Footprint { cells, colours } in found {
            self.add(&cells);
            self.colours.extend(colours);
        }
        Ok(())
    }
}

fn some_differ_only_in_colours(forms: &[Form]) -> bool {
    let repeats_cells = |(index, form): (usize, &Form)| {
        forms[..index].iter().any(|other| other.positions().eq(form.positions()))
    };
    forms.iter().enumerate().any(repeats_cells)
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
