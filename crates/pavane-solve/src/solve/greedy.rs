//! Packing without search, which is enough where there is room to spare.
//!
//! The cells are taken in reading order. Each open one gets the placement that starts there and lies
//! most snugly against the pieces and the edge, or else stays empty.

use bitvec::vec::BitVec;
use pavane_dlx::internal::Control;
use pavane_dlx::{OptionId, Stopped};
use pavane_place::Placements;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::rest::{Rest, Stock};

/// Where cells may stay empty, greedy packings are tried until they have looked at about so many placements.
const GREEDY_LOOKS: usize = 4_000_000;
/// The most greedy packings that are tried.
const GREEDY_ATTEMPTS: usize = 50;
/// Each attempt leaves half a touching side more to chance, up to so many halves.
const GREEDY_NOISE: u64 = 6;
/// What a touching side adds to the score of a placement.
const SIDE: u64 = 16;

/// The placements of the first attempt that `is_solution` accepts.
pub(super) fn pack(
    rest: &Rest,
    placements: &Placements,
    control: &mut Control,
    is_solution: impl Fn(&[OptionId]) -> bool,
) -> Result<Option<Vec<OptionId>>, Stopped> {
    let mut starting_at = vec![Vec::new(); rest.is_open.len()];
    for (placement, (_, cells)) in placements.iter().enumerate() {
        control.handle(1)?;
        starting_at[cells[0] as usize].push(placement as u32);
    }
    let has_room = rest.open_cells().any(|cell| rest.puzzle.board().may_stay_empty(cell));
    let further = if has_room { (GREEDY_LOOKS / (placements.len() + 1)).min(GREEDY_ATTEMPTS) } else { 0 };
    for attempt in 0..=further {
        let mut packer = Packer::new(rest, placements, attempt as u64);
        if let Some(laid) = packer.run(&starting_at, control)?.filter(|laid| is_solution(laid)) {
            return Ok(Some(laid));
        }
    }
    Ok(None)
}

struct Packer<'a> {
    rest: &'a Rest<'a>,
    placements: &'a Placements,
    is_open: BitVec,
    stock: Vec<Stock>,
    /// The copies that must still be laid, of all pieces together.
    needed: u64,
    /// The most that chance adds to a score, in which a touching side counts `SIDE`.
    noise: u64,
    rng: Pcg64Mcg,
}

impl<'a> Packer<'a> {
    fn new(rest: &'a Rest, placements: &'a Placements, attempt: u64) -> Self {
        let is_open = rest.is_open.clone();
        let stock = rest.stock.clone();
        let needed = stock.iter().map(|stock| stock.least).sum();
        let noise = attempt.min(GREEDY_NOISE) * SIDE / 2;
        let rng = Pcg64Mcg::seed_from_u64(attempt);
        Self { rest, placements, is_open, stock, needed, noise, rng }
    }

    fn run(
        &mut self,
        starting_at: &[Vec<u32>],
        control: &mut Control,
    ) -> Result<Option<Vec<OptionId>>, Stopped> {
        let mut laid = Vec::new();
        for (cell, candidates) in starting_at.iter().enumerate() {
            control.handle(candidates.len())?;
            if !self.is_open[cell] {
                continue;
            }
            let must_cover = self.rest.must_cover(cell);
            let scored = candidates.iter().filter_map(|&placement| {
                Some((self.score(placement as usize, must_cover)?, std::cmp::Reverse(placement as usize)))
            });
            match scored.max() {
                Some((_, std::cmp::Reverse(placement))) => {
                    self.lay(placement);
                    laid.push(OptionId::new(placement));
                }
                None if must_cover => return Ok(None),
                None => self.is_open.set(cell, false),
            }
        }
        Ok((self.needed == 0).then_some(laid))
    }

    /// `None` if it cannot be laid, or would take room from pieces that are needed.
    fn score(&mut self, placement: usize, must_cover: bool) -> Option<(bool, u64)> {
        let stock = self.stock[self.placements.piece(placement)];
        let cells = self.placements.cells(placement);
        let is_wanted = stock.least > 0 || (stock.most > 0 && (must_cover || self.needed == 0));
        if !is_wanted || cells.iter().any(|&cell| !self.is_open[cell as usize]) {
            return None;
        }
        let board = self.rest.puzzle.board();
        let sides = cells.iter().flat_map(|&cell| board.lattice().neighbours(board.cells()[cell as usize]));
        let touching = sides.filter(|&side| board.index_of(side).is_none_or(|side| !self.is_open[side]));
        Some((stock.least > 0, SIDE * touching.count() as u64 + self.rng.random_range(0..=self.noise)))
    }

    fn lay(&mut self, placement: usize) {
        self.placements.cells(placement).iter().for_each(|&cell| self.is_open.set(cell as usize, false));
        let stock = &mut self.stock[self.placements.piece(placement)];
        self.needed -= u64::from(stock.least > 0);
        stock.least = stock.least.saturating_sub(1);
        stock.most -= 1;
    }
}
