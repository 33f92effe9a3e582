//! What the passes will cost, and how many there should be.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::circuit::{Circuit, Marks};
use super::error::Result;
use super::recipe::MOST_LEADING;
use crate::run::{Control, TUNING};

/// No pass is made shorter.
const SHORTEST_PASS: f64 = 2e6;
/// The passes are made as many as keep their work within this factor of the least.
const PASS_OVERHEAD: f64 = 1.1;
/// Passes of more work in all are numbered by [`SHARING_PIECES`] pieces whatever that costs.
const SHARED_PASSES_WORK: f64 = 1e9;
/// So many pieces give enough passes for all threads.
const SHARING_PIECES: usize = 8;

/// The pieces at the foot of the tree, whose subsets are masked in lanes rather than pruned.
pub(super) const LEAF_PIECES: u32 = 10;

/// The total number of edges at each depth of the tree of subsets, from the root to the leaves.
pub(super) struct Profile {
    sizes: Vec<f64>,
    pieces: usize,
}

impl Profile {
    /// From experience with polyforms, for when the graph is not yet built.
    pub fn typical(edges: f64, pieces: usize) -> Self {
        let sizes = std::iter::successors(Some(edges), |size| Some(size * TUNING.subset_growth));
        Self { sizes: sizes.take(depth(pieces) + 1).collect(), pieces }
    }

    /// Knuth's estimate from one way down the tree, which favours the larger child.
    pub fn sampled(root: &Circuit, pieces: usize, control: &mut Control) -> Result<Self> {
        let mut rng = Pcg64::seed_from_u64(0);
        let mut kept = None;
        let mut child = Circuit::default();
        let mut marks = Marks::default();
        let mut sizes = vec![root.size() as f64 + 1.0];
        for level in 0..depth(pieces) {
            let circuit = kept.as_ref().unwrap_or(root);
            circuit.prune(1 << (pieces - 1 - level), &mut child, &mut marks, control)?;
            // A leaf has a cost of its own, however small its circuit.
            let weight = |it: &Circuit| if it.is_empty() { 0.0 } else { it.size() as f64 + 1.0 };
            let ratio = weight(&child) / weight(circuit).max(1.0);
            sizes.push(sizes[level] * (1.0 + ratio));
            if rng.random::<f64>() * (1.0 + ratio) < ratio {
                kept = Some(std::mem::take(&mut child));
            }
        }
        Ok(Self { sizes, pieces })
    }

    /// The work of all blocks, if so many pieces lead. Each block prunes the whole circuit, each depth below the
    /// leading pieces is pruned once, and each leaf is compiled and then evaluated for its subsets.
    pub fn work(&self, leading: usize) -> f64 {
        let (leaves, inner) = self.sizes.split_last().unwrap_or((&0.0, &[]));
        let evaluations = (1u32 << self.pieces.min(LEAF_PIECES as usize)).div_ceil(64);
        let below: f64 = inner.iter().skip(leading).sum();
        let cached = TUNING.first_prune_work * self.sizes[0] * f64::from(1 << leading)
            + TUNING.prune_work * below
            + (TUNING.compile_work + TUNING.evaluate_work * f64::from(evaluations)) * leaves;
        let doublings = (self.sizes[0] as u64 / TUNING.cached_edges).checked_ilog2().unwrap_or(0);
        cached * (1.0 + TUNING.slower_each_doubling * f64::from(doublings)).min(TUNING.slowest_passes)
    }

    /// Each pass prunes the whole circuit anew, so there are as many as add little to the work.
    pub fn leading(&self) -> usize {
        let least = self.work(0);
        let worthwhile = |&leading: &usize| {
            let few = leading <= SHARING_PIECES && least > SHARED_PASSES_WORK;
            least / f64::from(1 << leading) > SHORTEST_PASS
                && (few || self.work(leading) < PASS_OVERHEAD * least)
        };
        (1..self.sizes.len().min(MOST_LEADING)).take_while(worthwhile).last().unwrap_or(0)
    }
}

fn depth(pieces: usize) -> usize {
    pieces.saturating_sub(LEAF_PIECES as usize)
}
