//! The beam for one packing of a large set of different pieces, such as the 107 heptominoes.
//!
//! It does what people do: spend the awkward pieces first, and keep the front smooth. `board` finds the cells' neighbours and an order
//! that ends in a compact corner, and `layout` sorts the options by it. `prices` learns which pieces are awkward. Then ever wider
//! `attempt`s are made. It can only find solutions, and never shows that there is none.

mod attempt;
mod board;
mod layout;
mod pockets;
mod prices;
mod scarce;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::pass::Pass;
use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Executor, Halt, Stopped, TUNING};
use attempt::{Attempt, AttemptSettings, Widths};
use layout::{LEAST_PIECES, PackingLayout};
use prices::PiecePrices;

const FIRST_WIDTHS: Widths = Widths { least: 12.0, endgame: 256.0 };
/// The threads meet after so much work, to see whether one has a solution.
const ROUND: f64 = 5e6;
/// With more paths, the end of a level would keep a limit waiting.
const WIDEST: usize = 50_000;
/// A path's children and their places in tables take about so many bytes, besides its two states.
const CHILDREN_BYTES: usize = 2000;

pub(crate) struct PackingBeam {
    layout: PackingLayout,
    prices: PiecePrices,
    /// One for each thread, once the prices are learnt.
    attempts: Vec<Attempt>,
    next_widths: Widths,
    memory: usize,
    rng: Pcg64Mcg,
    /// The work of one thread.
    pub time: f64,
}

impl PackingBeam {
    /// A quick test that most other problems fail. An order of the cells tells how many pieces there are.
    pub(crate) fn may_apply(matrix: &Matrix, order: Option<&Vec<ItemId>>) -> bool {
        let pieces =
            order.map_or(matrix.item_count() / 4, |order| matrix.item_count().saturating_sub(order.len()));
        pieces >= LEAST_PIECES
            && matrix.entry_count() >= 4 * matrix.option_count()
            && matrix.option_count() >= LEAST_PIECES / 2 * matrix.item_count()
            && matrix.kinds().iter().all(|kind| kind.is_primary())
    }

    /// `None` unless the problem is such a packing.
    pub(crate) fn new(
        matrix: &Matrix,
        order: Option<&Vec<ItemId>>,
        seed: u64,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        Ok(PackingLayout::new(matrix, order, control)?.map(|layout| Self {
            prices: PiecePrices::new(&layout),
            layout,
            attempts: Vec::new(),
            next_widths: FIRST_WIDTHS,
            memory,
            rng: Pcg64Mcg::seed_from_u64(seed),
            time: 0.0,
        }))
    }

    pub(crate) fn pieces(&self) -> usize {
        self.layout.pieces.len()
    }

    /// Works for about so long, or until it has a solution. It can go on after that, and may find the same one again.
    pub(crate) fn run(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Vec<OptionId>>, Halt> {
        let end = self.time + time;
        while self.time < end {
            if let Some(settings) = self.prices.practice(&self.layout, &mut self.rng) {
                let mut practice = Attempt::new(&self.layout, &settings);
                practice.run(&self.layout, u64::MAX, control)?;
                self.prices.learn(&self.layout, &practice.uses);
                self.time += practice.work as f64;
            } else if let Some(solution) = self.attempt((end - self.time).min(ROUND), executor, control)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn attempt(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Vec<OptionId>>, Halt> {
        let threads = executor.width();
        while self.attempts.len() < threads {
            let widths = self.within_memory(threads);
            let settings = AttemptSettings {
                prices: self.prices.learnt(),
                corner: None,
                widths,
                seed: self.rng.random(),
            };
            self.attempts.push(Attempt::new(&self.layout, &settings));
        }
        let before = self.attempts[0].work;
        executor.each(&mut self.attempts[..threads], control, |attempt, control| {
            attempt.run(&self.layout, attempt.work + time.ceil() as u64, control)
        })??;
        self.time += (self.attempts[0].work - before) as f64;
        while let Some(over) = self.attempts.iter().position(Attempt::is_over) {
            let attempt = self.attempts.remove(over);
            if attempt.solution.is_some() {
                return Ok(attempt.solution);
            }
            let Widths { least, endgame } = &mut self.next_widths;
            let too_narrow = if attempt.endgames_left(&self.layout) > 2.0 { least } else { endgame };
            *too_narrow *= libm::pow(TUNING.packing_growth, 1.0 / threads as f64);
        }
        Ok(None)
    }

    /// The next widths, as far as the memory allows. The endgame's levels, with those that lead up to it, are as many as two endgames.
    fn within_memory(&self, threads: usize) -> Widths {
        let own_bytes = 2 * size_of::<u64>() * self.layout.state_words() + CHILDREN_BYTES;
        let widest =
            |levels| Pass::widest(self.memory / threads / 2, levels, own_bytes).clamp(1, WIDEST) as f64;
        Widths {
            least: self.next_widths.least.min(widest(self.layout.depth)),
            endgame: self.next_widths.endgame.min(widest(2 * TUNING.packing_endgame)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Entry, Kind};
    use crate::run::{Budget, OneThread, Setup};

    /// Whether the beam answers a problem of one-cell pieces that fill a board, and a further piece that fits nowhere.
    fn is_packed_beside(further_piece: Kind) -> bool {
        let mut matrix = Matrix::new();
        let items: Vec<_> = (0..2 * LEAST_PIECES).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
        let (cells, pieces) = items.split_at(LEAST_PIECES);
        matrix.add_item(further_piece).unwrap();
        for &cell in cells {
            for &piece in pieces {
                matrix.add_option([cell, piece].map(Entry::plain)).unwrap();
            }
        }
        let budget = Budget::default();
        let control = &mut budget.control();
        let beam = PackingBeam::new(&matrix, Some(&cells.to_vec()), 0, 1 << 26, control).unwrap();
        beam.is_some_and(|mut beam| {
            beam.run(1e9, &mut OneThread(Setup::default()), control).unwrap().is_some()
        })
    }

    #[test]
    fn a_needed_piece_that_fits_nowhere_leaves_no_packing() {
        assert!(is_packed_beside(Kind::Primary { lower: 0, upper: 1 }));
        assert!(!is_packed_beside(Kind::ONCE));
    }
}
