//! How much a walk has yet to do.
//!
//! The *frontier* at a level is all the states that are found and not yet expanded. Its *width* is known from the
//! layout alone: each open item adds its bits, and adds most when half of its moves are decided. The model is
//!
//! ```text
//! ln frontier(level) = ln frontier(lately) + slope × (width(level) − width(lately))
//! load(level)        = frontier(level) × (moves(level) + a few)
//! work(level)        = rate × load(level) × slowness(frontier(level))
//! ```
//!
//! The slope and the rate are those of the levels that are done. Every function is from `libm`, which gives the
//! same result on every machine.

use super::layout::SweepLayout;
use crate::run::TUNING;

/// A bit in doubt at most doubles a frontier, so no steeper slope is believed.
const STEEPEST_SLOPE: f64 = 0.7;
/// A prediction looks at about so many of the levels to come.
const PREDICTED_LEVELS: usize = 256;
/// A frontier beyond `e` to this power is as good as endless, and sums of such stay finite.
const LARGEST_LOG: f64 = 300.0;

#[derive(Default)]
pub(super) struct Growth {
    /// The level in hand, and the frontier on entering it.
    level: usize,
    frontier: f64,
    /// Sums over the latest levels, each weighted by its frontier: of the weights, the logarithms and the widths.
    weight: f64,
    log_frontier: f64,
    width: f64,
    /// The load of the levels before this one.
    load: f64,
}

/// What the levels still to come amount to, as multiples of what is done.
pub(super) struct Prediction {
    /// Their states and edges.
    pub size: f64,
    /// Their work, against that of the levels done without their slowness.
    pub work: f64,
    /// The largest frontier to come, against the latest.
    pub peak: f64,
}

/// How many times slower a table's states are once they no longer fit in the cache.
pub(super) fn slowness(frontier: f64) -> f64 {
    if frontier <= TUNING.cached_frontier {
        return 1.0;
    }
    (1.0 + TUNING.frontier_slowdown * libm::log2(frontier / TUNING.cached_frontier))
        .min(TUNING.slowest_frontier)
}

fn load(layout: &SweepLayout, level: usize, frontier: f64) -> f64 {
    frontier * (layout.moves[level].len() as f64 + TUNING.level_load)
}

impl Growth {
    /// Moves on to a level whose frontier has so many states. No level may be skipped.
    pub fn enter(&mut self, layout: &SweepLayout, level: usize, frontier: u64) {
        self.load += load(layout, self.level, self.frontier);
        self.level = level;
        self.frontier = frontier.max(1) as f64;
        let fade = |sum: f64, value: f64| TUNING.frontier_fade * sum + self.frontier * value;
        self.weight = fade(self.weight, 1.0);
        self.log_frontier = fade(self.log_frontier, libm::log(self.frontier));
        self.width = fade(self.width, layout.widths[level].into());
    }

    /// `done` is the share of the level in hand that is expanded.
    pub fn predict(&self, layout: &SweepLayout, done: f64) -> Prediction {
        let own_load = load(layout, self.level, self.frontier);
        let load_done = (self.load + done * own_load).max(1.0);
        let log_frontier = self.log_frontier / self.weight.max(1.0);
        let width = self.width / self.weight.max(1.0);
        let slope = TUNING.slope_kept * (log_frontier / width.max(1.0)).min(STEEPEST_SLOPE);

        let mut size = (1.0 - done) * own_load;
        let mut peak = self.frontier;
        let mut work = size * slowness(self.frontier);
        let later = self.level + 1..layout.cells.len();
        // An odd stride is less likely to fall in step with the rows of a board.
        let stride = (later.len() / PREDICTED_LEVELS) | 1;
        for level in later.step_by(stride) {
            let log = log_frontier + slope * (f64::from(layout.widths[level]) - width);
            let frontier = libm::exp(log.clamp(0.0, LARGEST_LOG));
            let load = stride as f64 * load(layout, level, frontier);
            size += load;
            work += load * slowness(frontier);
            peak = peak.max(frontier);
        }
        Prediction { size: size / load_done, work: work / load_done, peak: peak / self.frontier.max(1.0) }
    }
}
