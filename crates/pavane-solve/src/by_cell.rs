//! The solutions, counted by what lies on each cell.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use pavane_dlx::{Count, OptionId};
use pavane_draw::{Chances, heat_map};
use pavane_drive::Driver;
use pavane_place::Puzzle;

use crate::{Error, Mode, Packing};

/// A chance that is neither 0 nor 1 stays at least so far from both.
const LEAST_CHANCE: f64 = f64::EPSILON;

/// For each cell and piece, the number of solutions that have the piece on the cell. Cells and pieces go by their indices, and a
/// method panics if it is given one that the puzzle lacks.
#[derive(Clone, Debug)]
pub struct CellShares {
    packing: Packing,
    total: BigUint,
    /// By cell, and then by piece.
    counts: Vec<Vec<BigUint>>,
}

impl Packing {
    /// Counts, for each cell and piece, the solutions that have the piece on the cell. That usually takes a few times
    /// as long as counting the total.
    pub fn count_by_cell(&self, driver: &Driver) -> Result<CellShares, Error> {
        let driver = &driver.started();
        let question = self.ask(Mode::Total, driver)?;
        let puzzle = self.puzzle();
        let board = puzzle.board();
        let is_filled = board.groups().is_empty() && !board.allows_gaps();
        if is_filled && puzzle.pieces().len() == 1 {
            let total = BigUint::from(driver.count(question)?.counts.total);
            return Ok(CellShares {
                packing: self.clone(),
                counts: vec![vec![total.clone()]; board.size()],
                total,
            });
        }
        let shares = driver.count_by_option(question)?;
        let mut counts = vec![vec![BigUint::ZERO; puzzle.pieces().len()]; board.size()];
        // With no solution there may be no model.
        if shares.total() != 0 {
            for (placement, (piece, cells)) in self.model()?.placements.iter().enumerate() {
                let share = BigUint::from(shares.of(OptionId::new(placement)));
                cells.iter().for_each(|&cell| counts[cell as usize][piece] += &share);
            }
        }
        Ok(CellShares { packing: self.clone(), total: shares.total().into(), counts })
    }
}

impl CellShares {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.packing.puzzle()
    }

    /// The number of all solutions.
    pub fn total(&self) -> Count {
        self.total.clone().into()
    }

    /// The number of solutions that have a piece on a cell.
    pub fn of(&self, cell: usize, piece: usize) -> Count {
        self.counts[cell][piece].clone().into()
    }

    /// The number of solutions that leave a cell empty.
    pub fn empty(&self, cell: usize) -> Count {
        (&self.total - self.covering(cell, None)).into()
    }

    /// Each cell with each piece and its count. A cell that may stay empty has one more row, with no piece.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Option<usize>, Count)> {
        let board = self.puzzle().board();
        (0..board.size()).flat_map(move |cell| {
            let pieces =
                (0..self.counts[cell].len()).map(move |piece| (cell, Some(piece), self.of(cell, piece)));
            let may_be_empty = board.may_stay_empty(cell) || board.group_of(cell).is_some();
            pieces.chain(may_be_empty.then(|| (cell, None, self.empty(cell))))
        })
    }

    fn covering(&self, cell: usize, piece: Option<usize>) -> BigUint {
        piece.map_or_else(|| self.counts[cell].iter().sum(), |piece| self.counts[cell][piece].clone())
    }

    /// For each cell, the fraction of all solutions that cover it with this piece, or with any if `piece` is `None`.
    ///
    /// A fraction is exactly 0 only if no solution does, and exactly 1 only if all do.
    pub fn chances(&self, piece: Option<usize>) -> Vec<f64> {
        let chance = |count: BigUint| match count {
            _ if count.is_zero() => 0.0,
            _ if count == self.total => 1.0,
            _ => {
                let scaled = ((count << u64::BITS) / &self.total).to_f64().unwrap_or_default();
                (scaled / u64::MAX as f64).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
            }
        };
        (0..self.counts.len()).map(|cell| chance(self.covering(cell, piece))).collect()
    }

    /// An SVG heat map of how often each cell is covered, by any piece and by each.
    pub fn svg(&self) -> String {
        let by_piece = (0..self.puzzle().pieces().len()).map(|piece| self.chances(Some(piece))).collect();
        let chances = Chances { of_any: self.chances(None), by_piece };
        heat_map(self.puzzle(), &chances, &self.total.to_string())
    }
}
