//! Random probes, whose mean is the size of a subtree.
//!
//! A probe follows one random path, as in Knuth's estimator. Such a path alone rarely ends in a
//! solution, so the probe stops a few levels down and counts the subtree there exactly.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Phase, Tally, Tree, Walker};
use crate::engines::stepper::Shape;
use crate::model::Subtree;
use crate::run::{Control, Event, Guess, Halt, TUNING};

/// A probe is cut short after this much.
const LONGEST_PROBE: u64 = 100_000_000;
/// A quick probe is also cut short where it stands for so many subtrees, since no search of them would end.
const HOPELESS_SUBTREES: f64 = 1e30;

/// How far down a probe goes before it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    /// To the subtrees that a search would flood.
    Full,
    /// To smaller subtrees. That takes a fraction of the time, and guesses the work of a search that is slower than the real one.
    Quick,
}

/// What a probe found.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The size of the subtree. The guess is unbiased, unless the probe was cut short.
    pub guess: Guess,
    /// Whether it stopped above the leaves, so that the guess is too low.
    pub is_cut_short: bool,
}

impl Guess {
    pub(crate) fn between(before: Tally, after: Tally) -> Self {
        Self {
            solutions: (after.solutions - before.solutions) as f64,
            nodes: (after.nodes - before.nodes) as f64,
            work: (after.work - before.work) as f64,
        }
    }
}

impl Walker {
    /// See [`Tree::probe`].
    pub(super) fn follow_path(
        &mut self,
        subtree: &Subtree,
        seed: u64,
        depth: Depth,
        control: &mut Control,
    ) -> Result<Probe, Halt> {
        control.check()?;
        let is_quick = depth == Depth::Quick;
        let mut is_cut_short = false;
        self.start(subtree)?;
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut guess = Guess::default();
        let mut weight = 1.0;
        let mut leaf_taken = self.leaf_taken;
        let mut stride = 1;
        let last_work = self.tally().work + LONGEST_PROBE;
        let mut checked = self.tally().work;
        loop {
            let depth = self.levels.len();
            let taken = self.taken;
            let before = self.tally();
            if control.spend((before.work - checked) as usize).is_err() {
                break;
            }
            checked = before.work;
            self.hand_over_if_due();
            self.bits.iter_mut().for_each(|bits| bits.set_quick(is_quick));
            // `bits` counts a small subtree exactly by itself.
            if taken >= leaf_taken && self.bits_from.is_none() {
                if self.run(depth, false, TUNING.probe_leaf_work, u64::MAX) == Event::Finished {
                    let leaf = Guess::between(before, self.tally());
                    guess.add(weight, leaf);
                    // After a leaf that was far cheaper than allowed, the next probe counts from a level higher.
                    let was_cheap = leaf.work < (TUNING.probe_leaf_work / TUNING.probe_leaf_parts) as f64;
                    self.leaf_taken = taken.saturating_sub(usize::from(was_cheap));
                    break;
                }
                self.unwind_to(depth);
                self.handover.note_large(taken);
                // Each failure is wasted work, so a deep tree is tried less and less often.
                leaf_taken = taken + stride;
                stride = stride + stride.div_ceil(3);
                continue;
            }
            self.open(false, before);
            guess.add(weight, Guess::between(before, self.tally()));
            if matches!(self.phase, Phase::Open) {
                continue;
            }
            let Some(level) = self.levels.get_mut(depth) else { break };
            let branch = match level.shape {
                Shape::OneOf { count, .. } => rng.random_range(0..count),
                Shape::Either { among } => u32::from(rng.random_range(0..among.max(2)) > 0),
            };
            level.next = branch;
            weight *= level.shape.odds(branch);
            let before = self.tally();
            is_cut_short = (is_quick && weight > HOPELESS_SUBTREES) || before.work > last_work;
            if is_cut_short || !self.enter_next() {
                break;
            }
            guess.add(weight, Guess::between(before, self.tally()));
        }
        self.bits.iter_mut().for_each(|bits| bits.set_quick(false));
        self.unwind_to(0);
        self.phase = Phase::Done;
        control.stopped().map_or(Ok(Probe { guess, is_cut_short }), |stopped| Err(stopped.into()))
    }
}
