//! How awkward each piece is.
//!
//! Narrow beams fill the last corner again and again, with any piece as often as they like. After each, the price of a piece falls by
//! as much as it was used, until all are used about equally often. A beam is then paid for laying the awkward ones.

use rand::Rng;

use super::attempt::{AttemptSettings, Widths};
use super::layout::PackingLayout;
use crate::run::TUNING;

/// The width of a practice pass, and the pieces that its corner has room for.
const WIDTHS: Widths = Widths { least: 24.0, endgame: 0.0 };
const CORNER: std::ops::Range<usize> = 8..16;
/// Prices are never learnt from fewer passes.
const LEAST_PASSES: usize = 16;

pub(super) struct PiecePrices {
    /// By piece, the price at which it costs just what it adds to the edge.
    plain: Vec<f64>,
    current: Vec<f64>,
    /// The mean of the prices in the second half of the passes.
    mean: Vec<f64>,
    passes: usize,
    all_passes: usize,
}

impl PiecePrices {
    pub fn new(layout: &PackingLayout) -> Self {
        let neighbours = &layout.board.neighbours;
        let mut degrees: Vec<_> = neighbours.iter().map(<[u32]>::len).collect();
        degrees.sort_unstable();
        let sides = degrees[degrees.len() / 2];
        let plain_price = |(index, size): (usize, usize)| {
            // Neighbours are surest away from the edge, so the sample begins in the middle.
            let (early, late) = layout.moves.split_at(layout.moves.len() / 2);
            let mut shapes = late.iter().chain(early).flat_map(|moves| {
                moves.of(index, size).map(move |(number, _)| Vec::from_iter(moves.cells(number, index, size)))
            });
            let cells = shapes.next().unwrap_or_default();
            let around = cells.iter().flat_map(|&cell| &neighbours[cell]);
            (sides * size + around.filter(|&&other| cells.contains(&(other as usize))).count()) as f64
        };
        let plain: Vec<_> =
            layout.pieces.iter().map(|piece| piece.size).enumerate().map(plain_price).collect();
        Self {
            current: plain.clone(),
            mean: vec![0.0; plain.len()],
            passes: 0,
            all_passes: ((TUNING.pricing_passes * plain.len() as f64) as usize).max(LEAST_PASSES),
            plain,
        }
    }

    /// The next pass to learn from, unless all is learnt.
    pub fn practice(&self, layout: &PackingLayout, rng: &mut impl Rng) -> Option<AttemptSettings> {
        let cells = layout.board.cells();
        let corner =
            (rng.random_range(CORNER) * cells / layout.depth).next_multiple_of(layout.unit).min(cells);
        let settings = || AttemptSettings {
            prices: self.current.clone(),
            corner: Some(corner),
            widths: WIDTHS,
            seed: rng.random(),
        };
        (self.passes < self.all_passes).then(settings)
    }

    /// Takes in how often a practice pass has used each piece.
    pub fn learn(&mut self, layout: &PackingLayout, uses: &[f64]) {
        let step = TUNING.pricing_step / (1.0 + self.passes as f64 / self.all_passes as f64).sqrt();
        let fair_share = uses.iter().sum::<f64>() / layout.depth as f64;
        for ((price, used), piece) in self.current.iter_mut().zip(uses).zip(&layout.pieces) {
            *price += step * (fair_share - used / piece.copies.len() as f64);
        }
        self.passes += 1;
        let averaged = self.passes.saturating_sub(self.all_passes / 2).max(1);
        for (mean, price) in self.mean.iter_mut().zip(&self.current) {
            *mean += (price - *mean) / averaged as f64;
        }
    }

    /// The prices for the true problem.
    pub fn learnt(&self) -> Vec<f64> {
        let exaggerated = |(plain, mean): (&f64, &f64)| plain + TUNING.price_exaggeration * (mean - plain);
        self.plain.iter().zip(&self.mean).map(exaggerated).collect()
    }
}
