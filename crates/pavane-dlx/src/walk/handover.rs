//! When `links` should hand a subtree over to `bits`.
//!
//! Setting `bits` up costs as much as a hundred nodes or so. The search therefore starts on `links`,
//! and hands over only at depths where it has seen a larger subtree. It keeps an account of what that
//! saves, and grows more reluctant if it loses.

use crate::Engine;

/// The account's bounds, in work.
const MOST_CREDIT: f64 = 2e6;
const MOST_DEBT: f64 = 1e5;

#[derive(Clone)]
pub(super) struct Handover {
    /// Nodes below fewer taken options than this are handed over.
    above: usize,
    /// A subtree with so many nodes shows that its depth is worth handing over.
    worthwhile: u64,
    adaptive: bool,
    credit: f64,
    /// `bits` is not asked to take more entries than this.
    pub(super) most_mass: usize,
}

impl Handover {
    pub(super) fn new(engine: Engine) -> Self {
        let adaptive = !matches!(engine, Engine::Links | Engine::Bits);
        let above = if engine == Engine::Bits { usize::MAX } else { 0 };
        Self {
            above,
            worthwhile: if adaptive { 100 } else { u64::MAX },
            adaptive,
            credit: 0.0,
            most_mass: 150_000,
        }
    }

    #[inline]
    pub(super) fn is_due(&self, taken: usize) -> bool {
        taken < self.above
    }

    /// Whether `links` has the subtree for now, but may yet find it worth handing over.
    pub(super) fn is_undecided(&self, taken: usize) -> bool {
        self.adaptive && !self.is_due(taken)
    }

    /// Notes that a subtree below so many taken options has at least so many nodes.
    #[inline]
    pub(super) fn links_searched(&mut self, taken: usize, nodes: u64) {
        if nodes >= self.worthwhile {
            self.above = self.above.max(taken + 1);
        }
    }

    /// `saved` is the work that `links` would have needed, less the work that `bits` did.
    pub(super) fn bits_finished(&mut self, taken: usize, saved: f64) {
        self.credit = (self.credit + saved).min(MOST_CREDIT);
        if self.adaptive && self.credit < -MOST_DEBT {
            (self.above, self.credit) = (taken, 0.0);
            self.worthwhile = self.worthwhile.saturating_mul(2);
        }
    }

    /// Asking costs time too, so after a refusal the next request must be smaller.
    pub(super) fn refused(&mut self, mass: usize) {
        self.most_mass = mass * 3 / 4;
    }
}
