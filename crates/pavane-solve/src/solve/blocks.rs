//! A box from smaller boxes, where there are as many pieces as one likes.
//!
//! Small boxes are solved, the smallest first, until copies of those *blocks* make up the board. A box is made of blocks if it is
//! one, or if a slab can be cut off so that both parts are. Finding no such way proves nothing.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use pavane_dlx::internal::Control;
use pavane_place::{Arrangement, Cell, Copies, Piece, Puzzle};
use rustc_hash::FxHashMap;

use super::BriefSearch;
use crate::{Answer, Error, Packing};

/// A block has at most so many cells, and at most this share of the board's.
const LARGEST_BLOCK: usize = 500;
const LEAST_BLOCKS: usize = 4;
/// The search for blocks may do so much work for each entry of the whole problem. The larger the board, the less hope
/// a search has without blocks, so that work is multiplied by the number of times that the board has
/// `CELLS_FOR_MORE_WORK` cells, up to `MOST_GROWTH`.
const WORK_AN_ENTRY: f64 = 400.0;
const CELLS_FOR_MORE_WORK: usize = 500;
const MOST_GROWTH: usize = 20;
/// A box has so much work in the first round, and so many times more in each later one.
const FIRST_ALLOWANCE: f64 = 1e6;
const ALLOWANCE_GROWTH: f64 = 4.0;
/// What it takes to set a small puzzle up, and to work out one size in the table of cuts.
const BLOCK_WORK: f64 = 1e5;
const CUT_WORK: f64 = 10.0;

/// The lengths of a box along x, y and z.
type Extent = [usize; 3];

/// The pieces of a full board, if blocks are soon found that make it up. The pieces' least numbers are not looked at.
pub(super) fn pack(
    puzzle: &Puzzle,
    entries: usize,
    control: &mut Control,
) -> Result<Option<Arrangement>, Error> {
    let board = puzzle.board();
    let is_plentiful =
        |piece: &Piece| piece.copies().max().is_none_or(|most| most as usize * piece.size() >= board.size());
    let is_suited = puzzle.pieces().iter().any(is_plentiful) && !board.has_colours() && !puzzle.has_rules();
    let Some(whole) = board.extent_if_full_box().filter(|_| is_suited) else { return Ok(None) };
    let supply = |piece: &Piece| if is_plentiful(piece) { Copies::ANY } else { Copies::exactly(0) };
    let pieces: Vec<_> =
        puzzle.pieces().iter().map(|piece| piece.clone().with_copies(supply(piece))).collect();
    let mut work_left =
        WORK_AN_ENTRY * (entries * (board.size() / CELLS_FOR_MORE_WORK).clamp(1, MOST_GROWTH)) as f64;
    let mut table = CutTable { whole, blocks: FxHashMap::default(), cuts: Vec::new() };
    let largest = (board.size() / LEAST_BLOCKS).min(LARGEST_BLOCK);
    let small = sizes_within(whole).filter(|&size| volume(size) <= largest);
    // A box whose search has run out of work waits behind some larger ones.
    let priority =
        |size: Extent, allowance: f64| Reverse((allowance.sqrt() * volume(size).pow(2) as f64) as u64);
    let mut waiting: BinaryHeap<_> = small.map(|size| (priority(size, FIRST_ALLOWANCE), size, 0)).collect();
    while let Some((_, size, round)) = waiting.pop().filter(|_| work_left > 0.0) {
        if table.cut_of(size).is_some() {
            continue;
        }
        let allowance = FIRST_ALLOWANCE * ALLOWANCE_GROWTH.powi(round);
        let block = small_box(puzzle, size, &pieces)?;
        let BriefSearch { answer, work } = block.search_briefly(allowance.min(work_left), control)?;
        work_left -= BLOCK_WORK + work;
        match answer {
            None => waiting.push((priority(size, ALLOWANCE_GROWTH * allowance), size, round + 1)),
            Some(Answer::Unsolvable(_)) => {}
            Some(Answer::Solved(solution)) => {
                table.add(size, block.arrangement(&solution)?, control)?;
                work_left -= CUT_WORK * table.cuts.len() as f64;
            }
        }
        if table.cut_of(whole).is_some() {
            return Ok(Some(table.arrangement()));
        }
    }
    Ok(None)
}

/// The puzzle of filling a corner of the board.
fn small_box(puzzle: &Puzzle, size: Extent, pieces: &[Piece]) -> Result<Packing, Error> {
    let before = puzzle.board().shape().bounds().min - Cell::new(1, 1, 1);
    let cells = sizes_within(size).map(|[x, y, z]| before + Cell::new(x as i32, y as i32, z as i32));
    Ok(Packing::new(puzzle.part(cells, pieces.to_vec())?))
}

fn volume(size: Extent) -> usize {
    size.iter().product()
}

/// Every size up to this one, each after all that it holds.
fn sizes_within([width, height, depth]: Extent) -> impl Iterator<Item = Extent> {
    (1..=depth).flat_map(move |z| (1..=height).flat_map(move |y| (1..=width).map(move |x| [x, y, z])))
}

/// How a box is made of blocks.
#[derive(Clone, Copy)]
enum Cut {
    /// It is a block, and needs no cut.
    Block,
    Slab {
        axis: usize,
        thickness: usize,
    },
}

struct CutTable {
    whole: Extent,
    blocks: FxHashMap<Extent, Arrangement>,
    /// For each size in turn, how to make it of blocks.
    cuts: Vec<Option<Cut>>,
}

impl CutTable {
    fn cut_of(&self, [x, y, z]: Extent) -> Option<Cut> {
        *self.cuts.get(((z - 1) * self.whole[1] + y - 1) * self.whole[0] + x - 1)?
    }

    /// Only slabs as thick as some block are cut off.
    fn add(&mut self, size: Extent, block: Arrangement, control: &mut Control) -> Result<(), Error> {
        self.blocks.insert(size, block);
        let slabs: BTreeSet<_> =
            self.blocks.keys().flat_map(|size| size.iter().copied().enumerate()).collect();
        self.cuts.clear();
        for size in sizes_within(self.whole) {
            control.handle(slabs.len())?;
            let works = |&&(axis, thickness): &&(usize, usize)| {
                thickness < size[axis]
                    && parts(size, axis, thickness).iter().all(|&it| self.cut_of(it).is_some())
            };
            let slab = slabs.iter().find(works).map(|&(axis, thickness)| Cut::Slab { axis, thickness });
            self.cuts.push(if self.blocks.contains_key(&size) { Some(Cut::Block) } else { slab });
        }
        Ok(())
    }

    fn arrangement(&self) -> Arrangement {
        let mut arrangement = Arrangement::new();
        let mut waiting = vec![(self.whole, [0; 3])];
        while let Some((size, offset)) = waiting.pop() {
            if let Some(Cut::Slab { axis, thickness }) = self.cut_of(size) {
                let [slab, rest] = parts(size, axis, thickness);
                let mut beyond = offset;
                beyond[axis] += thickness as i32;
                waiting.extend([(rest, beyond), (slab, offset)]);
                continue;
            }
            let step = Cell::new(offset[0], offset[1], offset[2]);
            for placed in self.blocks[&size].pieces() {
                arrangement.push(placed.piece, placed.cells.iter().map(|&cell| cell + step));
            }
        }
        arrangement
    }
}

/// A slab, and what is left without it.
fn parts(size: Extent, axis: usize, thickness: usize) -> [Extent; 2] {
    [thickness, size[axis] - thickness].map(|length| {
        let mut part = size;
        part[axis] = length;
        part
    })
}
