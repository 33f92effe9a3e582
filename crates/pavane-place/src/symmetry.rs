//! The symmetries of a board, and what they do to placements.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::form::Form;
use crate::transform::Transform;
use crate::{Board, Piece, Placements, Puzzle};

/// A rotation or reflection that maps a board onto itself.
///
/// It keeps which cells may stay empty, the colour of each cell, and each group of labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    is_reflection: bool,
    cells: Vec<u32>,
    placements: Vec<u32>,
}

/// Stands for the mirror image of a piece that has no twin.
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
    /// [twin](Puzzle::twins), and gives `None` if it has no twin.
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
        self.each_symmetry(placements).map(Iterator::collect)
    }

    /// The same, each worked out when it is asked for. It is no part of the stable API.
    #[doc(hidden)]
    pub fn each_symmetry(&self, placements: &Placements) -> Option<impl Iterator<Item = Symmetry>> {
        if !self.pieces().iter().all(Piece::turns) {
            return None;
        }
        let twins = self.twins();
        Some(Transform::all(self.lattice()).iter().filter_map(move |transform| {
            let cells = permute_cells(self.board(), transform)?;
            let placements = self.permute_placements(placements, transform, &cells, &twins);
            Some(Symmetry { is_reflection: transform.is_reflection, cells, placements })
        }))
    }

    /// For each piece, the piece that a reflection turns it into.
    ///
    /// A piece that may flip, or that equals its mirror image, is its own twin. The others pair off in
    /// the order given, and some may be left with none.
    pub fn twins(&self) -> Vec<Option<usize>> {
        let lattice = self.lattice();
        let mut twins: Vec<_> = (0..self.pieces().len()).map(Some).collect();
        let mut waiting: FxHashMap<Form, VecDeque<usize>> = FxHashMap::default();
        for (index, piece) in self.pieces().iter().enumerate().filter(|(_, piece)| !piece.flips()) {
            let form = piece.form().normal(lattice, false);
            let mirrored = form.mirrored(lattice).normal(lattice, false);
            if form == mirrored {
                continue;
            }
            twins[index] = waiting.get_mut(&mirrored).and_then(VecDeque::pop_front);
            match twins[index] {
                Some(twin) => twins[twin] = Some(index),
                None => waiting.entry(form).or_default().push_back(index),
            }
        }
        twins
    }

    /// A run maps onto a run, in which a placement is known by its first cell.
    fn permute_placements(
        &self,
        placements: &Placements,
        transform: &Transform,
        cells: &[u32],
        twins: &[Option<usize>],
    ) -> Vec<u32> {
        let mut images = vec![NO_IMAGE; placements.len()];
        let mut by_first_cell = vec![NO_IMAGE; cells.len()];
        for run in placements.runs.iter().filter(|run| !run.placements.is_empty()) {
            let Some(piece) = (if transform.is_reflection { twins[run.piece] } else { Some(run.piece) })
            else {
                continue;
            };
            let form = run.form.transformed(self.lattice(), transform);
            let target = placements.runs_of(piece).iter().find(|target| target.form == form);
            for image in target.expect("the twin has every mirrored orientation").placements.clone() {
                by_first_cell[placements.cells(image)[0] as usize] = image as u32;
            }
            let moved = run.form.positions().map(|cell| transform.apply(cell));
            let (_, becomes_first) = moved.zip(0..).min().expect("a piece has a cell");
            for placement in run.placements.clone() {
                let first = cells[placements.cells(placement)[becomes_first] as usize];
                images[placement] = by_first_cell[first as usize];
            }
        }
        images
    }
}

/// The permutation of the board's cells by the transform and then a translation, if one maps the
/// board onto itself. Only the translation that matches up the first cells can.
fn permute_cells(board: &Board, transform: &Transform) -> Option<Vec<u32>> {
    let moved = board.cells().iter().map(|&cell| transform.apply(cell));
    let step = board.cells()[0] - moved.clone().min()?;
    if !board.lattice().is_translation(step) {
        return None;
    }
    let role = |index| (board.may_stay_empty(index), board.colour(index), board.group_of(index));
    moved
        .enumerate()
        .map(|(index, cell)| {
            board.grid.index_of(cell + step).filter(|&image| role(image as usize) == role(index))
        })
        .collect()
}
