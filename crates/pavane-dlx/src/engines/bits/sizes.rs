//! A guess at the size of a subtree, learnt from those that are finished.

use crate::run::TUNING;

/// Subtrees at one depth grow about as the fourth power of their live options. The factor is learnt
/// for each depth, with older subtrees fading.
#[derive(Default)]
pub(super) struct Sizes {
    /// By depth: nodes, and fourth powers.
    sums: Vec<(f64, f64)>,
}

fn power(options: usize) -> f64 {
    let square = (options * options) as f64;
    square * square
}

impl Sizes {
    pub(super) fn record(&mut self, depth: usize, options: usize, nodes: u64) {
        self.sums.resize(self.sums.len().max(depth + 1), (0.0, 0.0));
        let (all_nodes, powers) = self.sums[depth];
        self.sums[depth] = (
            all_nodes * TUNING.subtree_size_fade + nodes as f64,
            powers * TUNING.subtree_size_fade + power(options),
        );
    }

    /// At a depth not yet seen, the nearest one below stands in.
    pub(super) fn nodes(&self, depth: usize, options: usize) -> Option<f64> {
        let known = self.sums.iter().skip(depth).find(|(_, powers)| *powers > 0.0);
        known.map(|(nodes, powers)| nodes / powers * power(options))
    }

    /// Whether a guess rests on this depth or the next. One from further down can be far too low.
    pub(super) fn is_near(&self, depth: usize) -> bool {
        self.sums.iter().skip(depth).take(2).any(|(_, powers)| *powers > 0.0)
    }
}
