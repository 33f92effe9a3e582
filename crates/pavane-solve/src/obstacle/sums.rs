//! Bounded subset sums, a bit for each sum.

use std::collections::BTreeMap;

/// The sums that some numbers reach, up to a limit.
pub(super) struct Sums {
    words: Vec<u64>,
    limit: u64,
}

impl Sums {
    /// Each `(step, times)` may be added from 0 to `times` times. A step is not 0.
    pub(super) fn new(limit: u64, steps: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut merged = BTreeMap::new();
        steps.into_iter().for_each(|(step, times)| *merged.entry(step).or_insert(0) += times);
        let mut sums = Self { words: vec![0; limit as usize / 64 + 1], limit };
        sums.words[0] = 1;
        for (step, times) in merged {
            // Bundles of 1, 2, 4, … steps and a remainder make up every number of steps.
            let (mut left, mut bundle) = (times.min(limit / step), 1);
            while left > 0 {
                bundle = bundle.min(left);
                sums.add((bundle * step) as usize);
                (left, bundle) = (left - bundle, 2 * bundle);
            }
        }
        sums
    }

    fn add(&mut self, step: usize) {
        let (words, bits) = (step / 64, step % 64);
        for from in (0..self.words.len() - words).rev() {
            let below = if from > 0 && bits > 0 { self.words[from - 1] >> (64 - bits) } else { 0 };
            self.words[from + words] |= self.words[from] << bits | below;
        }
    }

    /// The sums from `least` to `most`.
    pub(super) fn within(&self, least: u64, most: u64) -> impl Iterator<Item = u64> {
        (least..=most.min(self.limit)).filter(|sum| self.words[*sum as usize / 64] >> (sum % 64) & 1 == 1)
    }
}
