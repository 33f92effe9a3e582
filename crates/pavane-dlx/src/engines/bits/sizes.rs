//! A guess at the size of a subtree, learnt from those that are finished.

use crate::run::TUNING;

/// Subtrees at one depth grow about as the fourth power of their live options. The factor is learnt
/// for each depth, with older subtrees fading.
#[derive(Default)]
pub(super) struct Sizes {
    by_depth: Vec<Sums>,
}

/// Sums over the finished subtrees of one depth.
#[derive(Clone, Copy, Default)]
struct Sums {
    nodes: f64,
    /// The fourth powers of their live options.
    powers: f64,
}

fn power(options: usize) -> f64 {
    let square = (options * options) as f64;
    square * square
}

impl Sizes {
    pub(super) fn record(&mut self, depth: usize, options: usize, nodes: u64) {
        self.by_depth.resize(self.by_depth.len().max(depth + 1), Sums::default());
        let sums = &mut self.by_depth[depth];
        sums.nodes = sums.nodes * TUNING.subtree_size_fade + nodes as f64;
        sums.powers = sums.powers * TUNING.subtree_size_fade + power(options);
    }

    /// At a depth not yet seen, the nearest one below stands in.
    pub(super) fn nodes(&self, depth: usize, options: usize) -> Option<f64> {
        let known = self.by_depth.iter().skip(depth).find(|sums| sums.powers > 0.0);
        known.map(|sums| sums.nodes / sums.powers * power(options))
    }

    /// Whether a guess rests on this depth or the next. One from further down can be far too low.
    pub(super) fn is_near(&self, depth: usize) -> bool {
        self.by_depth.iter().skip(depth).take(2).any(|sums| sums.powers > 0.0)
    }
}
