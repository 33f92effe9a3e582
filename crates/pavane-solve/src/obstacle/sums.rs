//! Bounded subset sums, a bit for each sum.

use std::collections::BTreeMap;

use bitvec::prelude::*;

/// The sums that some numbers reach, up to a limit.
pub(super) struct Sums(BitVec);

impl Sums {
    /// Each `(step, times)` may be added from 0 to `times` times. A step is not 0.
    pub(super) fn new(limit: u64, steps: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut merged = BTreeMap::new();
        steps.into_iter().for_each(|(step, times)| *merged.entry(step).or_insert(0) += times);
        let mut reached = bitvec![0; limit as usize + 1];
        reached.set(0, true);
        for (step, times) in merged {
            // Bundles of 1, 2, 4, … steps and a remainder make up every number of steps.
            let mut left = times.min(limit / step);
            let mut bundle = 1;
            while left > 0 {
                bundle = bundle.min(left);
                let mut moved = reached.clone();
                moved.shift_end((bundle * step) as usize);
                reached |= moved;
                left -= bundle;
                bundle *= 2;
            }
        }
        Self(reached)
    }

    /// The sums from `least` to `most`.
    pub(super) fn within(&self, least: u64, most: u64) -> impl Iterator<Item = u64> {
        let end = (most.saturating_add(1)).min(self.0.len() as u64);
        self.0[least.min(end) as usize..end as usize].iter_ones().map(move |offset| least + offset as u64)
    }
}
