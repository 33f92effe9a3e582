//! The search of a small subtree breadth first, a batch at a time.

use rand::{Rng, seq::SliceRandom};

use super::expand::{Step, Steps};
use super::vector::{Backend, ones, words};
use super::{Job, Scratch};
use crate::bits::code::{Code, MAX_WORDS, Role, apply};
use crate::bits::frame::Frame;

/// A flood gives up after this many nodes. That bounds its memory, and the time between two looks at
/// the clock.
const MOST_NODES: usize = 1 << 18;
/// Lists at least this long on average are counted roughly.
const ROUGH_FROM: usize = 48;

/// The nodes of a flood, level by level.
#[derive(Default)]
pub(in crate::bits) struct Tree {
    steps: Steps,
    /// Where each level starts in `steps`.
    levels: Vec<usize>,
    /// The level and the step of each solution, if they were asked for.
    solutions: Vec<(u32, u32)>,
    /// By word, the states of the last level and of this one.
    parents: [Vec<u64>; MAX_WORDS],
    states: [Vec<u64>; MAX_WORDS],
    /// By word and then by slot: the operand that takes the slot's option.
    operands: [Vec<u64>; MAX_WORDS],
    by_vector: Vec<u64>,
}

impl Tree {
    pub(in crate::bits) fn forget_solutions(&mut self) {
        self.solutions.clear();
    }

    pub(in crate::bits) fn shuffle_solutions(&mut self, rng: &mut impl Rng) {
        self.solutions.shuffle(rng);
    }

    /// The code's numbers of the options of a listed solution.
    pub(in crate::bits) fn solution(&self, index: usize, frame: &Frame) -> impl Iterator<Item = u16> {
        let (level, step) = self.solutions[index];
        let mut step = step as usize;
        self.levels[..level as usize].iter().rev().map(move |start| {
            let Step { parent, slot } = self.steps[step];
            let (parent, words) = (parent as usize, 1 << frame.shift);
            let (batch, place) = (parent / (64 * words), parent % (64 * words));
            step = start + batch * 64 * words + place % words * 64 + place / words;
            frame.option_in(frame.slots[slot as usize])
        })
    }

    /// Lays the operands out by slot. A branch on a shared goal also bars the options before it.
    #[inline(always)]
    fn set_operands(&mut self, code: &Code, frame: &Frame) {
        for (by_slot, by_option) in self.operands.iter_mut().zip(&code.operands) {
            self.by_vector.clear();
            self.by_vector.push(0);
            self.by_vector.extend(frame.options.iter().map(|&option| by_option[usize::from(option)]));
            let (by_vector, shift) = (&self.by_vector[..], frame.shift);
            by_slot.clear();
            by_slot.extend(frame.slots.iter().map(move |&slot| by_vector[usize::from(slot) >> shift]));
        }
        let Some(own_bits) = code.own_bits else { return };
        for goal in frame.goals.iter().filter(|goal| goal.role != Role::Once) {
            let mut unbarred = [u64::MAX; MAX_WORDS];
            for (index, &slot) in (goal.start as usize..).zip(frame.list(goal)) {
                for word in own_bits / 64..code.first_counter {
                    self.operands[word][index] &= unbarred[word - own_bits / 64];
                }
                let own = own_bits + usize::from(frame.option_in(slot));
                unbarred[own / 64 - own_bits / 64] &= !(1 << (own % 64));
            }
        }
    }
}

/// What a flood came to.
pub(in crate::bits) struct Flooded {
    /// `None` if the subtree is too large.
    pub(in crate::bits) solutions: Option<u64>,
    /// The nodes below the root that were searched.
    pub(in crate::bits) nodes: u64,
    /// The batches that took, were each of 256 nodes.
    pub(in crate::bits) batches: u64,
}

pub(super) struct Flood<'a> {
    pub(super) code: &'a Code,
    pub(super) frame: &'a Frame,
    pub(super) scratch: &'a mut Scratch,
    pub(super) tree: &'a mut Tree,
    pub(super) listing: bool,
    /// It gives up on a level that has more nodes than this.
    pub(super) widest: usize,
}

impl Job for Flood<'_> {
    type Output = Flooded;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> Flooded {
        let Self { code, frame, scratch, tree, listing, widest } = self;
        let (mut batch, expansion) = scratch.batch(b, frame);
        let lanes = 64 * B::WORDS;
        let rough = frame.slots.len() >= ROUGH_FROM * frame.goals.len();
        tree.set_operands(code, frame);
        tree.steps.reset(MOST_NODES.min(8 * widest));
        tree.levels.clear();
        tree.solutions.clear();

        let (mut start, mut solutions, mut batches) = (0, 0, 0);
        while start < tree.steps.len() {
            let end = tree.steps.len();
            let given_up = Flooded { solutions: None, nodes: start as u64, batches };
            tree.levels.push(start);
            std::mem::swap(&mut tree.parents, &mut tree.states);
            for first in (0..end - start).step_by(lanes) {
                for word in 0..frame.state.len() {
                    let states = &mut tree.states[word];
                    states.resize(states.len().max(first + lanes), 0);
                    let states = &mut states[first..][..lanes];
                    let steps = &tree.steps[start + first..end.min(start + first + lanes)];
                    if steps.len() < lanes {
                        states.fill(0);
                    }
                    if start == 0 {
                        states[0] = frame.state[word];
                    } else {
                        let (parents, operands) = (&tree.parents[word][..], &tree.operands[word][..]);
                        // Two calls, so that each loop is compiled for one operation.
                        match code.is_counter(word) {
                            true => take::<B>(steps, parents, operands, states, true),
                            false => take::<B>(steps, parents, operands, states, false),
                        }
                    }
                    batch.load_word(word, states);
                }
                batch.fit_options();
                let solved = words(b, batch.choose(rough));
                for (column, &solved) in solved[..B::WORDS].iter().enumerate() {
                    solutions += u64::from(solved.count_ones());
                    if listing {
                        let (level, base) = (tree.levels.len() as u32 - 1, start + first + 64 * column);
                        tree.solutions.extend(ones(solved).map(|lane| (level, (base + lane) as u32)));
                    }
                }
                batch.expand(first, expansion, &mut tree.steps);
                if tree.steps.len() - end > widest || tree.steps.len() > MOST_NODES {
                    return given_up;
                }
            }
            batches += (end - start).div_ceil(256) as u64;
            start = end;
        }
        Flooded { solutions: Some(solutions), nodes: start as u64 - 1, batches }
    }
}

/// Works out one word of the states that some steps lead to.
#[inline(always)]
fn take<B: Backend>(steps: &[Step], parents: &[u64], operands: &[u64], states: &mut [u64], is_counter: bool) {
    for (column, steps) in steps.chunks(64).enumerate() {
        for (row, step) in states.chunks_exact_mut(B::WORDS).zip(steps) {
            row[column % B::WORDS] =
                apply(is_counter, parents[step.parent as usize], operands[step.slot as usize]);
        }
    }
}
