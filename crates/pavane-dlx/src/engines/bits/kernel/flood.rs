//! The search of a small subtree, a batch of nodes at a time.

use rand::{Rng, seq::SliceRandom};

use super::expand::Child;
use super::queue::Queue;
use super::vector::{Backend, words};
use super::{Routine, Scratch};
use crate::engines::bits::code::{Code, MAX_WORDS, Role, apply};
use crate::engines::bits::frame::Frame;
use crate::run::TUNING;
use crate::util::ones;

/// A flood gives up after this many nodes. That bounds its memory, and the time between two looks at
/// the clock.
const MOST_NODES: usize = 1 << 18;
/// It gives up sooner if the nodes in its queue look like having so many children.
const MOST_CHILDREN: usize = MOST_NODES / 4;

/// A node, as the step that leads to it. Nodes are numbered as they are found, and the root is 0.
#[derive(Clone, Copy, Default)]
struct Step {
    parent: u32,
    /// The index in the frame's slots of the option taken.
    slot: u32,
}

/// The nodes of a flood.
#[derive(Default)]
pub(in crate::engines::bits) struct FloodTree {
    /// By node, if solutions are listed.
    steps: Vec<Step>,
    /// The nodes that are solutions, if they are listed.
    solutions: Vec<u32>,
    /// Each node has the words of its state, and then its number if solutions are listed.
    queue: Queue,
    /// By word and then by slot: the operand that takes the slot's option.
    operands: [Vec<u64>; MAX_WORDS],
    by_vector: Vec<u64>,
}

impl FloodTree {
    pub(in crate::engines::bits) fn forget_solutions(&mut self) {
        self.solutions.clear();
    }

    pub(in crate::engines::bits) fn shuffle_solutions(&mut self, rng: &mut impl Rng) {
        self.solutions.shuffle(rng);
    }

    /// The code's numbers of the options of a listed solution.
    pub(in crate::engines::bits) fn solution(
        &self,
        index: usize,
        frame: &Frame,
    ) -> impl Iterator<Item = u16> {
        let step = |node: u32| (node > 0).then(|| self.steps[node as usize]);
        std::iter::successors(step(self.solutions[index]), move |last| step(last.parent))
            .map(|step| frame.option_in(frame.slots[step.slot as usize]))
    }

    /// Notes which nodes of the batch that starts at `first` in the round are solutions.
    fn list(&mut self, number_word: usize, first: usize, solved: &[u64]) {
        let known = self.solutions.len();
        for (word, &lanes) in solved.iter().enumerate() {
            self.solutions.extend(ones(lanes).map(|bit| (first + bit * solved.len() + word) as u32));
        }
        self.solutions[known..].sort_unstable();
        for solution in &mut self.solutions[known..] {
            *solution = self.queue.round(number_word)[*solution as usize] as u32;
        }
    }

    /// Queues the children of the batch that starts at `first` in the round.
    #[inline(always)]
    fn add(&mut self, code: &Code, first: usize, children: &[Child], listing: bool) {
        let queue = &mut self.queue;
        let width = code.start.len();
        queue.grow(children.len());
        for (word, operands) in self.operands[..width].iter().map(Vec::as_slice).enumerate() {
            let operand = |child: Child| operands[child.slot() as usize];
            // Two calls, so that each loop is compiled for one operation.
            match code.is_counter(word) {
                true => queue.set(word, first, children, |state, child| apply(true, state, operand(child))),
                false => queue.set(word, first, children, |state, child| apply(false, state, operand(child))),
            }
        }
        if listing {
            queue.set(width, first, children, |parent, child| {
                self.steps.push(Step { parent: parent as u32, slot: child.slot() });
                self.steps.len() as u64 - 1
            });
        }
    }

    /// Lays the operands out by slot. A branch on a shared goal also bars the options before it.
    #[inline(always)]
    fn set_operands(&mut self, code: &Code, frame: &Frame) {
        for (by_slot, by_option) in self.operands.iter_mut().zip(&code.operands) {
            self.by_vector.clear();
            self.by_vector.push(0);
            self.by_vector.extend(frame.options.iter().map(|&option| by_option[usize::from(option)]));
            let by_vector = &self.by_vector[..];
            let shift = frame.shift;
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
pub(in crate::engines::bits) struct Flooded {
    /// `None` if the subtree is too large.
    pub(in crate::engines::bits) solutions: Option<u64>,
    /// The nodes below the root that were searched.
    pub(in crate::engines::bits) nodes: u64,
    /// The batches that took, were each of 256 nodes.
    pub(in crate::engines::bits) batches: u64,
}

pub(super) struct Flood<'a> {
    pub(super) code: &'a Code,
    pub(super) frame: &'a Frame,
    pub(super) scratch: &'a mut Scratch,
    pub(super) tree: &'a mut FloodTree,
    pub(super) listing: bool,
    pub(super) reach: Reach,
}

/// When a flood gives up.
#[derive(Clone, Copy)]
pub(in crate::engines::bits) struct Reach {
    /// Once more nodes than this are waiting.
    pub(in crate::engines::bits) widest: usize,
    /// A flood also gives up once it has taken more batches than this.
    pub(in crate::engines::bits) batches: u64,
}

impl Routine for Flood<'_> {
    type Output = Flooded;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> Flooded {
        let Self { code, frame, scratch, tree, listing, reach: Reach { widest, batches: most_batches } } =
            self;
        let (mut batch, expansion) = scratch.batch(b, frame);
        let lanes = 64 * B::WORDS;
        let width = frame.state.len();
        let rough = frame.slots.len() >= TUNING.rough_count_from * frame.goals.len();
        expansion.set_frame(frame);
        tree.set_operands(code, frame);
        tree.steps.clear();
        tree.steps.push(Step::default());
        tree.solutions.clear();
        tree.queue.reset(frame.state.iter().copied().chain(listing.then_some(0)));

        let mut searched = 0;
        let mut solutions = 0;
        let mut batches = 0;
        // The frame has counted the root's options already, which saves a batch.
        if let Some(goal) =
            frame.scarcest().filter(|goal| goal.role != Role::Spare && goal.len as usize <= widest)
        {
            searched = tree.queue.next_round();
            tree.add(code, 0, expansion.of_root(goal), listing);
        }
        while let round @ 1.. = tree.queue.next_round() {
            batches += round.div_ceil(256) as u64;
            searched += round;
            let others = tree.queue.len();
            let given_up = Flooded { solutions: None, nodes: searched as u64 - 1, batches };
            for first in (0..round).step_by(lanes) {
                for word in 0..width {
                    batch.load_word(word, &tree.queue.round(word)[first..]);
                }
                batch.fit_options();
                let solved = &words(b, batch.choose(rough))[..B::WORDS];
                solutions += solved.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                if listing {
                    tree.list(width, first, solved);
                }
                let children = batch.expand(expansion);
                let waiting = tree.queue.len() + children.len();
                if waiting > widest || searched + waiting > MOST_NODES {
                    return given_up;
                }
                tree.add(code, first, children, listing);
            }
            if (batches > most_batches && tree.queue.len() > 0)
                || (tree.queue.len() - others).saturating_mul(others + round) > MOST_CHILDREN * round
            {
                return given_up;
            }
        }
        Flooded { solutions: Some(solutions), nodes: searched as u64 - 1, batches }
    }
}
