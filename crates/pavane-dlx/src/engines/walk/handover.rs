//! When `links` should hand a subtree over to `bits`.
//!
//! Setting `bits` up costs as much as a hundred nodes or so. The search therefore starts on `links`,
//! and hands over only at depths where it has seen a larger subtree. It keeps an account of what that
//! saves, and grows more reluctant if it loses.

use crate::engines::bits::{MAX_OPTIONS, nearly_fits};
use crate::engines::links::Links;
use crate::run::{Engine, TUNING};

/// The most that earlier savings may pay for later losses.
const HANDOVER_CREDIT: f64 = 2e6;
/// `bits` is not asked to take a larger problem.
const HANDOVER_ENTRIES: usize = 150_000;
/// After a refusal, `links` does about a hundred times the work of the request before it makes one as large.
const REFUSAL_PAUSE: u64 = 5000;

#[derive(Clone)]
pub(super) struct Handover {
    /// Nodes below fewer taken options than this are handed over.
    above: usize,
    /// How many options are taken at the root of a subtree that is known to be large.
    large_at: Option<usize>,
    /// No loss lowers `above` beyond this.
    least_above: usize,
    /// A subtree with so many nodes shows that its depth is worth handing over.
    worthwhile: u64,
    /// Whether `above` follows what the search learns. It is fixed if an engine was asked for.
    adaptive: bool,
    /// The work that handing over has saved lately, which is negative after losses.
    credit: f64,
    /// `bits` is not asked to take more entries than this. A refusal lowers it.
    most_entries: usize,
    /// The work of `links` at which `most_entries` is raised again.
    wary_until: u64,
}

impl Handover {
    pub(super) fn new(engine: Engine) -> Self {
        let adaptive = !matches!(engine, Engine::Links | Engine::Bits);
        let above = if engine == Engine::Bits { usize::MAX } else { 0 };
        Self {
            above,
            large_at: None,
            least_above: 0,
            worthwhile: TUNING.handover_nodes,
            adaptive,
            credit: 0.0,
            wary_until: 0,
            most_entries: HANDOVER_ENTRIES,
        }
    }

    #[inline]
    pub(super) fn is_due(&self, taken: usize) -> bool {
        taken < self.above
    }

    /// Notes that a subtree below so many taken options had so many nodes. Where nodes are costly, fewer of
    /// them are worth handing over.
    #[inline]
    pub(super) fn links_finished(&mut self, taken: usize, nodes: u64, links: &Links) {
        if nodes >= TUNING.handover_least_nodes {
            let is_costly = links.work() > TUNING.costly_node_work * links.visited;
            let weight = if is_costly { TUNING.costly_node_weight } else { 1 };
            if nodes * weight >= self.worthwhile {
                self.note_large(taken);
            }
        }
    }

    /// Has `bits` asked about the subtree that starts here, whatever it has refused further down. If the problem is a
    /// little too large for that, it gets each node that fits: its look-ahead saves more than the account can show.
    pub(super) fn expect_large(&mut self, taken: usize, options: usize) {
        self.wary_until = 0;
        self.large_at = Some(taken);
        self.least_above = 0;
        self.note_large(taken);
        if self.adaptive && nearly_fits(options) && options > MAX_OPTIONS {
            self.above = usize::MAX;
            self.adaptive = false;
        }
    }

    /// Notes that a subtree below so many taken options is large.
    pub(super) fn note_large(&mut self, taken: usize) {
        if self.adaptive {
            self.above = self.above.max(taken + 1);
        }
    }

    /// `saved` is the work that `links` would have needed, less the work that `bits` did.
    pub(super) fn bits_finished(&mut self, taken: usize, saved: f64) {
        self.credit = (self.credit + saved).min(HANDOVER_CREDIT);
        if self.adaptive && self.credit < -TUNING.handover_debt {
            self.above = taken.max(self.least_above);
            self.credit = 0.0;
            self.worthwhile = self.worthwhile.saturating_mul(2);
        }
    }

    /// The largest problem that is worth asking about.
    pub(super) fn most_entries(&mut self, links: &Links) -> usize {
        if links.work() >= self.wary_until {
            self.most_entries = HANDOVER_ENTRIES;
        }
        self.most_entries
    }

    /// Asking costs time too, so for a while after a refusal each request must be smaller than the last. Where a large subtree is
    /// refused, its branches are offered whatever the account says, which cannot show what the look-ahead saves.
    pub(super) fn refused(&mut self, taken: usize, entries: usize, links: &Links) {
        if self.large_at == Some(taken) {
            self.least_above = taken + 2;
            self.note_large(taken + 1);
        }
        self.most_entries = entries * 3 / 4;
        self.wary_until = self.wary_until.max(links.work() + REFUSAL_PAUSE * entries as u64);
    }
}
