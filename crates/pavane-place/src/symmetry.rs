//! The symmetries of a board, and what they do to placements.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::form::Form;
use crate::motions::Slides;
use crate::placements::Footprint;
use crate::transform::Transform;
use crate::{Piece, Placements, Puzzle};

/// A rotation or reflection that maps a board onto itself. The slides of a board that wraps count as rotations.
///
/// It keeps which cells may stay empty, the colour of each cell, and each group of labels. Under rules it keeps the cells
/// that are left open too, since those bear on where the boundary is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    is_reflection: bool,
    cells: Vec<u32>,
    placements: Vec<u32>,
}

/// Stands for a mirror image that is no placement.
const NO_IMAGE: u32 = u32::MAX;

impl Symmetry {
    /// Whether it mirrors. On a flat lattice, turning the board over is a reflection.
    pub fn is_reflection(&self) -> bool {
        self.is_reflection
    }

    /// The index of the image of each cell of the board.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The image of a placement. A reflection takes a piece's placements to those of its
    /// [twin](Puzzle::twins), or to its own if it has none. It gives `None` if the image is not one of those.
    pub fn image(&self, placement: usize) -> Option<usize> {
        Some(self.placements[placement]).filter(|&image| image != NO_IMAGE).map(|image| image as usize)
    }
}

impl Puzzle {
    /// The whole group of the board, acting on this puzzle's `placements`: the identity, the other
    /// rotations, then the reflections. `None` if a piece may not turn.
    ///
    /// Two elements may move the cells alike, as on a cube board of one layer. Both are listed.
    pub fn symmetries(&self, placements: &Placements) -> Option<Vec<Symmetry>> {
        self.symmetries_with(placements, Slides::All).map(Iterator::collect)
    }

    /// Enough [symmetries](Self::symmetries) to generate the whole group, each worked out when it is asked for. Only
    /// slides of a board that wraps are left out. `None` if a piece may not turn.
    pub fn symmetry_generators(&self, placements: &Placements) -> Option<impl Iterator<Item = Symmetry>> {
        self.symmetries_with(placements, Slides::Generators)
    }

    fn symmetries_with(
        &self,
        placements: &Placements,
        slides: Slides,
    ) -> Option<impl Iterator<Item = Symmetry>> {
        if !self.pieces().iter().all(Piece::turns) {
            return None;
        }
        let twins = self.twins();
        let motions = Transform::all(self.lattice()).iter().flat_map(move |transform| {
            self.board()
                .permutations(transform, slides, self.has_rules())
                .into_iter()
                .map(move |cells| (transform, cells))
        });
        Some(motions.map(move |(transform, cells)| {
            let is_reflection = transform.is_reflection;
            let becomes = |piece: usize| twins[piece].filter(|_| is_reflection).unwrap_or(piece);
            let placements = match self.board().wrap() {
                None => self.permute_by_runs(placements, transform, &cells, becomes),
                Some(_) => permute_by_footprints(placements, &cells, becomes),
            };
            Symmetry { is_reflection, cells, placements }
        }))
    }

    /// For each piece, the piece that a reflection turns it into.
    ///
    /// A piece that may flip, or that equals its mirror image, is its own twin. The others pair off in
    /// the order given, and some may be left with none. A twin has the mirror images of all of a piece's shapes.
    pub fn twins(&self) -> Vec<Option<usize>> {
        let lattice = self.lattice();
        let mut twins: Vec<_> = (0..self.pieces().len()).map(Some).collect();
        let mut waiting: FxHashMap<BTreeSet<Form>, VecDeque<usize>> = FxHashMap::default();
        for (index, piece) in self.pieces().iter().enumerate().filter(|(_, piece)| !piece.flips()) {
            let forms: BTreeSet<_> = piece.drawn_forms().map(|form| form.normal(lattice, false)).collect();
            let mirrored = forms.iter().map(|form| form.mirrored(lattice).normal(lattice, false)).collect();
            if forms == mirrored {
                continue;
            }
            twins[index] = waiting.get_mut(&mirrored).and_then(VecDeque::pop_front);
            match twins[index] {
                Some(twin) => twins[twin] = Some(index),
                None => waiting.entry(forms).or_default().push_back(index),
            }
        }
        twins
    }

    /// A run maps onto a run, in which a placement is known by its first cell.
    fn permute_by_runs(
        &self,
        placements: &Placements,
        transform: &Transform,
        cells: &[u32],
        becomes: impl Fn(usize) -> usize,
    ) -> Vec<u32> {
        let mut images = vec![NO_IMAGE; placements.len()];
        let mut by_first_cell = vec![NO_IMAGE; cells.len()];
        for run in placements.runs.iter().filter(|run| !run.placements.is_empty()) {
            let form = run.form.transformed(self.lattice(), transform);
            let mut targets = placements.runs_of(becomes(run.piece)).iter();
            let Some(target) = targets.find(|target| target.form == form) else { continue };
            for image in target.placements.clone() {
                by_first_cell[placements.cells(image)[0] as usize] = image as u32;
            }
            let moved = run.form.positions().map(|cell| transform.apply(cell));
            let (_, becomes_first) = moved.zip(0..).min().expect("a piece has a cell");
            for placement in run.placements.clone() {
                let first = cells[placements.cells(placement)[becomes_first] as usize];
                images[placement] = by_first_cell[first as usize];
            }
            // A rule may deny a twin some of a piece's places.
            for image in target.placements.clone() {
                by_first_cell[placements.cells(image)[0] as usize] = NO_IMAGE;
            }
        }
        images
    }
}

/// A run of a board that wraps may lack what an earlier one has, so each image is looked up by its cells.
fn permute_by_footprints(
    placements: &Placements,
    cells: &[u32],
    becomes: impl Fn(usize) -> usize,
) -> Vec<u32> {
    let image = |(placement, (piece, own)): (usize, (usize, &[u32]))| {
        let footprint =
            Footprint::new(own.iter().map(|&cell| cells[cell as usize]), placements.colours(placement));
        placements
            .among(placements.runs_of(becomes(piece)), &footprint)
            .map_or(NO_IMAGE, |image| image as u32)
    };
    placements.iter().enumerate().map(image).collect()
}
