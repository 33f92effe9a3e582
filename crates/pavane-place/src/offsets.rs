//! Where boxes can lie in a box.
//!
//! A line through a piece and along an axis meets other pieces, whose sides add up to the room before it and to the room behind it.
//! So a piece can lie only where both are such sums. Large pieces leave few such places, and a common factor leaves only its multiples.
//! With gaps that holds for the room before a piece, once all are pushed towards a corner.

use bitvec::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Board, Bounds, Cell, Lattice, Piece, PlacedPiece, Puzzle, Shape};

/// The sums are not worked out if that would take more steps.
const MOST_STEPS: usize = 50_000_000;

/// The places that a puzzle's pieces can have in a solution, where the board and all of them are boxes.
#[derive(Clone, Debug)]
pub struct Offsets {
    corner: Cell,
    /// The distances from the corner that each side may have.
    allowed: FxHashMap<Side, BitVec>,
}

/// A piece, lying so that it has this length along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Side {
    piece: usize,
    axis: usize,
    length: usize,
}

impl Offsets {
    /// The places that the pieces can have in any solution. `None` unless the pieces are boxes without colours that
    /// must fill a box.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::within(puzzle, puzzle.board().extent_if_full_box()?, true)
    }

    /// The places in those solutions whose pieces cannot slide towards the board's first corner. If there is a solution, there is
    /// one of those. `None` unless the pieces are plain boxes, in a plain box with any number of gaps and no rules.
    pub fn pushed(puzzle: &Puzzle) -> Option<Self> {
        let is_plain = puzzle.max_holes().is_none() && !puzzle.board().has_colours() && !puzzle.has_rules();
        Self::within(puzzle, puzzle.board().extent_if_loose_box().filter(|_| is_plain)?, false)
    }

    /// `is_full` says that the pieces fill the box, so that the room behind each is a sum too.
    fn within(puzzle: &Puzzle, lengths: [usize; 3], is_full: bool) -> Option<Self> {
        let pieces = puzzle.pieces();
        let are_boxes = pieces.iter().all(|piece| !piece.has_colours() && piece.shapes().all(Shape::is_box));
        if !are_boxes || pieces.len().pow(2) * lengths.iter().sum::<usize>() > MOST_STEPS {
            return None;
        }
        let mut allowed = FxHashMap::default();
        for (axis, length) in lengths.into_iter().enumerate() {
            let sides: Vec<_> = pieces.iter().map(|piece| sides(piece, axis, puzzle.lattice())).collect();
            for index in 0..pieces.len() {
                let mut sums = bitvec![0; length + 1];
                sums.set(0, true);
                for (other, piece) in pieces.iter().enumerate() {
                    let copies = piece.copies().max().unwrap_or(u32::MAX);
                    add_copies(&mut sums, &sides[other], copies.saturating_sub((other == index).into()));
                }
                for &side in &sides[index] {
                    let room = (length + 1).saturating_sub(side);
                    let places =
                        (0..room).map(|before| sums[before] && (!is_full || sums[room - 1 - before]));
                    allowed.insert(Side { piece: index, axis, length: side }, places.collect());
                }
            }
        }
        Some(Self { corner: puzzle.board().shape().bounds().min, allowed })
    }

    /// A copy that also lets these pieces lie where they do, or `None` if they may already. Where a copy is needed, no
    /// solution holds all the pieces.
    pub fn widened_for(&self, pieces: &[PlacedPiece]) -> Option<Self> {
        let mut widened: Option<Self> = None;
        for placed in pieces {
            let bounds = Bounds::around(placed.cells.iter().copied());
            if self.allows(placed.piece, bounds) {
                continue;
            }
            let allowed = &mut widened.get_or_insert_with(|| self.clone()).allowed;
            for (side, offset) in self.places(placed.piece, bounds) {
                allowed.entry(side).and_modify(|offsets| offsets.set(offset, true));
            }
        }
        widened
    }

    /// By cell of the board, the first cell of its *block*. No face of a piece can cut a block, so one cell can stand for it.
    pub fn blocks(&self, board: &Board) -> Vec<u32> {
        let mut faces = board.shape().extent().map(|length| bitvec![0; length + 1]);
        for (&Side { axis, length, .. }, offsets) in &self.allowed {
            offsets.iter_ones().flat_map(|it| [it, it + length]).for_each(|face| faces[axis].set(face, true));
        }
        let starts = faces.map(|faces| {
            let latest = |start: &mut i32, (at, is_face): (i32, bool)| {
                *start = if is_face { at } else { *start };
                Some(*start)
            };
            Vec::from_iter((0..).zip(faces).scan(0, latest))
        });
        let first_of_block = |&cell: &Cell| {
            let Cell { x, y, z } = cell - self.corner;
            let start = Cell::new(starts[0][x as usize], starts[1][y as usize], starts[2][z as usize]);
            board.index_of(self.corner + start).expect("the board is a box") as u32
        };
        board.cells().iter().map(first_of_block).collect()
    }

    /// Whether a piece may fill these bounds, which lie on the board.
    pub fn allows(&self, piece: usize, bounds: Bounds) -> bool {
        self.places(piece, bounds).all(|(side, offset)| self.allowed.get(&side).is_some_and(|it| it[offset]))
    }

    /// For each axis, the side that a piece has in these bounds, and its distance from the corner.
    fn places(&self, piece: usize, bounds: Bounds) -> impl Iterator<Item = (Side, usize)> {
        let offsets = (bounds.min - self.corner).coordinates();
        (0..3).map(move |axis| (Side { piece, axis, length: bounds.extent()[axis] }, offsets[axis] as usize))
    }
}

/// The lengths that a piece can have along an axis.
fn sides(piece: &Piece, axis: usize, lattice: Lattice) -> Vec<usize> {
    let turning = lattice.dimensions();
    let axes = if piece.turns() && axis < turning { 0..turning } else { axis..axis + 1 };
    let mut sides: Vec<_> = piece.shapes().flat_map(|shape| shape.extent()[axes.clone()].to_vec()).collect();
    sides.sort_unstable();
    sides.dedup();
    sides
}

/// Adds to a set of sums what up to so many copies add, each with any one of the sides.
fn add_copies(sums: &mut BitSlice, sides: &[usize], copies: u32) {
    // By sum, the fewest copies that it needs.
    let mut needed: Vec<Option<u32>> = Vec::with_capacity(sums.len());
    for sum in 0..sums.len() {
        let with_one_more = sides.iter().filter_map(|&side| Some(needed[sum.checked_sub(side)?]? + 1));
        let fewest = if sums[sum] { Some(0) } else { with_one_more.min().filter(|&it| it <= copies) };
        sums.set(sum, fewest.is_some());
        needed.push(fewest);
    }
}
