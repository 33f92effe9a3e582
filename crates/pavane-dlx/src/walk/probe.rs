//! Random probes, whose mean is the size of a subtree.
//!
//! A probe follows one random path, as in Knuth's estimator. Such a path alone rarely ends in a
//! solution, so the probe stops a few levels down and counts the subtree there exactly.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Event, Phase, Shape, Subtree, Tally, Walker};
use crate::Error;
use crate::tuning::TUNING;

/// A guess at a [`Tally`]. It is unbiased, but too low for a tree so
/// deep that one way down takes a tenth of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// See [`Tally::solutions`].
    pub solutions: f64,
    /// See [`Tally::nodes`].
    pub nodes: f64,
    /// See [`Tally::work`].
    pub work: f64,
}

impl Guess {
    /// Adds a multiple of another guess.
    pub fn add(&mut self, times: f64, other: Self) {
        self.solutions += times * other.solutions;
        self.nodes += times * other.nodes;
        self.work += times * other.work;
    }

    /// Applies a function to each figure.
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self { solutions: f(self.solutions), nodes: f(self.nodes), work: f(self.work) }
    }

    fn between(before: Tally, after: Tally) -> Self {
        Self {
            solutions: (after.solutions - before.solutions) as f64,
            nodes: (after.nodes - before.nodes) as f64,
            work: (after.work - before.work) as f64,
        }
    }
}

impl Walker {
    /// Guesses what counting a subtree would come to. It drops the search in progress.
    pub fn probe(&mut self, subtree: &Subtree, seed: u64) -> Result<Guess, Error> {
        self.probe_with(subtree, seed, false)
    }

    /// A `hasty` probe goes further down before it counts. It takes a fraction of the time, and guesses
    /// the work of a search that is somewhat slower than the real one.
    pub(crate) fn probe_with(&mut self, subtree: &Subtree, seed: u64, hasty: bool) -> Result<Guess, Error> {
        self.start(subtree)?;
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let (mut guess, mut weight, mut leaf_taken) = (Guess::default(), 1.0, self.leaf_taken);
        let (mut stride, last_work) = (1, self.tally().work + TUNING.longest_probe);
        loop {
            let (depth, taken, before) = (self.levels.len(), self.taken, self.tally());
            self.hand_over_if_due();
            self.bits.iter_mut().for_each(|bits| bits.set_quick(hasty));
            // `bits` counts a small subtree exactly by itself.
            if taken >= leaf_taken && self.bits_from.is_none() {
                if self.run(depth, false, TUNING.probe_leaf_work, u64::MAX) == Event::Finished {
                    let leaf = Guess::between(before, self.tally());
                    guess.add(weight, leaf);
                    self.leaf_taken = taken.saturating_sub(usize::from(
                        leaf.work < (TUNING.probe_leaf_work / TUNING.probe_leaf_parts) as f64,
                    ));
                    break;
                }
                self.unwind_to(depth);
                self.handover.links_gave_up(taken);
                // Each failure is wasted work, so a deep tree is tried less and less often.
                (leaf_taken, stride) = (taken + stride, stride + stride.div_ceil(3));
                continue;
            }
            self.open(false, before.nodes);
            guess.add(weight, Guess::between(before, self.tally()));
            let Some(level) = self.levels.get_mut(depth) else { break };
            let branch = match level.shape {
                Shape::OneOf { count, .. } => rng.random_range(0..count),
                Shape::Either { among } => u32::from(rng.random_range(0..among.max(2)) > 0),
            };
            (level.next, weight) = (branch, weight * level.shape.odds(branch));
            let before = self.tally();
            if (hasty && weight > TUNING.hopeless_subtrees) || before.work > last_work || !self.enter_next() {
                break;
            }
            guess.add(weight, Guess::between(before, self.tally()));
        }
        self.bits.iter_mut().for_each(|bits| bits.set_quick(false));
        self.unwind_to(0);
        self.phase = Phase::Done;
        Ok(guess)
    }
}
