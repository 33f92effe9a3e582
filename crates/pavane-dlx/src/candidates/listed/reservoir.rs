//! Uniform samples, by weighted reservoir sampling. Under a group, each is turned by a random symmetry at the end.
//!
//! After solutions of weight n, each sample is any of them with a chance in proportion to its weight. When more of weight m have
//! come, it becomes one of those with chance m / (n + m), which keeps that so. They wait until there are as many as samples, so the
//! time is linear.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::Collector;
use crate::model::OptionId;
use crate::race::{Draw, Samples};
use crate::run::Halt;
use crate::symmetry::Permutation;
use crate::util::Lists;

/// The waiting solutions are drawn from once they have so many options together, since lists are numbered in 32 bits.
const MOST_WAITING_OPTIONS: usize = 1 << 28;

#[derive(Clone)]
pub(super) struct Reservoir {
    rng: Pcg64,
    count: usize,
    /// The samples so far. They are drawn from the first solutions, whose weights add up to `seen`.
    samples: Samples,
    seen: u64,
    waiting: Lists<OptionId>,
    /// For each of those that wait, its weight and that of all before it.
    ends: Vec<u64>,
}

impl Reservoir {
    pub fn new(draw: Draw) -> Self {
        Self {
            rng: Pcg64::seed_from_u64(draw.seed),
            count: draw.count,
            samples: Vec::new(),
            seen: 0,
            waiting: Lists::default(),
            ends: Vec::new(),
        }
    }

    fn draw_from_waiting(&mut self) {
        let Some(&weight) = self.ends.last() else { return };
        self.seen += weight;
        self.samples.resize(self.count, Vec::new());
        for sample in &mut self.samples {
            let drawn = self.rng.random_range(0..self.seen);
            if drawn < weight {
                self.waiting[self.ends.partition_point(|&end| end <= drawn)].clone_into(sample);
            }
        }
        self.waiting.clear();
        self.ends.clear();
    }
}

impl Collector for Reservoir {
    type Summary = Samples;

    const DEPENDS_ON_ORDER: bool = true;

    fn add(&mut self, solution: &[OptionId], weight: u64) {
        self.waiting.push(solution.iter().copied());
        self.ends.push(self.ends.last().unwrap_or(&0) + weight);
    }

    fn end_turn(&mut self, is_last: bool) {
        let is_full = self.waiting.len() >= self.count || self.waiting.values.len() > MOST_WAITING_OPTIONS;
        if is_full || is_last {
            self.draw_from_waiting();
        }
    }

    fn finish(&mut self, symmetries: &[&Permutation]) -> Result<Samples, Halt> {
        let mut turn = |sample: Vec<OptionId>| {
            symmetries.choose(&mut self.rng).map(|it| it.image_of(&sample)).unwrap_or(sample)
        };
        Ok(self.samples.drain(..).map(&mut turn).collect())
    }
}
