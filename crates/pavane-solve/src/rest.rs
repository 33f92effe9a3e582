//! What a position leaves to be done.

use bitvec::prelude::*;
use pavane_place::{Board, Piece, Puzzle, Shape};

use crate::Cells;
use crate::referee::Referee;

/// The open cells of a puzzle, and the pieces that are still in the box.
pub(crate) struct Rest<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) is_open: BitVec,
    /// For each piece.
    pub(crate) stock: Vec<Stock>,
    /// How many open cells each group has.
    pub(crate) open_in_group: Vec<usize>,
}

/// The further copies of a piece that a solution must and may use. No more are counted than could fit.
#[derive(Clone, Copy)]
pub(crate) struct Stock {
    /// The cells of its smallest shape, and of its largest.
    pub(crate) smallest: u64,
    pub(crate) largest: u64,
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl Stock {
    /// Steps for a subset sum that reach every area of up to so many copies. Where its shapes differ in size they
    /// reach others too.
    pub(crate) fn steps(self, copies: u64) -> [(u64, u64); 2] {
        [(self.smallest, copies), (1, (self.largest - self.smallest) * self.most)]
    }
}

/// A range of numbers of cells, with both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl<'a> Rest<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, referee: &Referee) -> Self {
        let board = puzzle.board();
        let is_open: BitVec = referee.owners.iter().map(Option::is_none).collect();
        let stock = |(piece, &used): (&Piece, &u32)| {
            let smallest = *piece.sizes().start() as u64;
            let largest = *piece.sizes().end() as u64;
            let copies = piece.copies();
            let least = u64::from(copies.min().saturating_sub(used));
            let most = copies.max().map_or(u64::MAX, |most| (most - used).into());
            // One copy more than fits, so that the pieces' area never looks too small when it is not.
            Stock { smallest, largest, least, most: most.min(board.size() as u64 / smallest + 1).max(least) }
        };
        let open_in = |cells: &[u32]| cells.iter().filter(|&&cell| is_open[cell as usize]).count();
        Self {
            puzzle,
            stock: puzzle.pieces().iter().zip(&referee.used).map(stock).collect(),
            open_in_group: board.groups().iter().map(|group| open_in(group.cells())).collect(),
            is_open,
        }
    }

    pub(crate) fn open_cells(&self) -> impl Iterator<Item = usize> {
        self.is_open.iter_ones()
    }

    /// Whether no solution leaves this cell empty.
    pub(crate) fn must_cover(&self, cell: usize) -> bool {
        let board = self.puzzle.board();
        board.group_of(cell).is_none() && (!board.may_stay_empty(cell) || self.puzzle.max_holes() == Some(0))
    }

    /// How many of these open cells a solution may cover.
    pub(crate) fn area_of(&self, cells: impl IntoIterator<Item = usize>) -> Area {
        let board = self.puzzle.board();
        let mut all = 0;
        let mut optional = 0;
        let mut groups = Vec::new();
        for cell in cells {
            all += 1;
            optional += u64::from(board.may_stay_empty(cell));
            groups.extend(board.group_of(cell));
        }
        groups.sort_unstable();
        let touched = || groups.chunk_by(|a, b| a == b);
        let enclosed = touched().filter(|cells| cells.len() == self.open_in_group[cells[0]]).count();
        let holes = optional.min(self.puzzle.max_holes().map_or(u64::MAX, u64::from));
        Area { least: all - holes - touched().count() as u64, most: all - enclosed as u64 }
    }

    /// How many cells the pieces in the box may have.
    pub(crate) fn area_of_pieces(&self) -> Area {
        let sum = |area: fn(&Stock) -> u64| self.stock.iter().map(area).sum();
        Area {
            least: sum(|stock| stock.smallest * stock.least),
            most: sum(|stock| stock.largest * stock.most),
        }
    }

    /// The pieces of which a copy is left.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &'a Piece> {
        self.puzzle
            .pieces()
            .iter()
            .zip(&self.stock)
            .filter(|(_, stock)| stock.most > 0)
            .map(|(piece, _)| piece)
    }

    /// Whether no piece that is left can lie on both sides of a wall.
    pub(crate) fn are_connected(&self) -> bool {
        self.pieces().flat_map(Piece::shapes).all(Shape::is_connected)
    }

    /// Narrows the copies to those that can cover this area, which the pieces' own must overlap.
    pub(crate) fn narrow_to(&mut self, area: Area) {
        let pieces = self.area_of_pieces();
        for stock in &mut self.stock {
            let Stock { smallest, largest, least, most } = *stock;
            stock.least = least.max(most.saturating_sub((pieces.most - area.least) / largest));
            stock.most = most.min(least + (area.most - pieces.least) / smallest);
        }
    }

    pub(crate) fn name(&self, piece: usize) -> String {
        self.puzzle.pieces()[piece].name().to_owned()
    }

    pub(crate) fn cells(&self, indices: impl IntoIterator<Item = usize>) -> Cells {
        let board = self.puzzle.board();
        Cells::new(board.lattice(), indices.into_iter().map(|index| board.cells()[index]))
    }
}

/// The connected parts of the open cells.
pub(crate) fn regions(board: &Board, mut is_open: BitVec) -> Vec<Vec<usize>> {
    let mut regions = Vec::new();
    for start in 0..is_open.len() {
        if !is_open.replace(start, false) {
            continue;
        }
        let mut region = vec![start];
        let mut visited = 0;
        while let Some(&cell) = region.get(visited) {
            region.extend(board.neighbours(cell).filter(|&next| is_open.replace(next, false)));
            visited += 1;
        }
        regions.push(region);
    }
    regions
}
