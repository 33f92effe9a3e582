//! The vector engine: it searches hundreds of nodes at once, one in each bit of a vector.
//!
//! A problem is first turned into operations on a short state ([`code`]). The top of its tree is walked
//! a node at a time. Each such node has a [`Frame`] of the options still live, filtered from its
//! parent's, so nothing is undone, and options that would strand an item are dropped from it. A
//! subtree that looks small enough is then *flooded*: searched many nodes at a time by the [`kernel`].
//!
//! A batch costs in proportion to the frame's options, and a frame costs a dozen batches to make. So
//! floods should be neither large nor small, and [`Sizes`] learns where to start them.
//!
//! # Work
//!
//! A flood costs [`batch_work`] for each 256 nodes, and a little for each node. A look-ahead is half a batch
//! for each 256 options. A frame costs a unit for each number in its parent's lists.

mod code;
mod frame;
mod kernel;
mod sizes;

use crate::engines::stepper::{Branch, Opened, Request, Shape, Stepper};
use crate::model::{Matrix, OptionId, Simd};
use crate::run::TUNING;
pub(crate) use code::MAX_OPTIONS;
use code::{Code, Role};
use frame::Frame;
use kernel::{FloodTree, Flooded, Kernel, Reach};
use sizes::Sizes;

/// A flood cannot be paused, so it gives up after this much work, or after as much as all before it if that is more.
const FIRST_FLOOD_WORK: u64 = 3_000_000;

pub(crate) struct Bits {
    kernel: Kernel,
    code: Option<Code>,
    /// The caller's id of each of the code's options, ascending.
    ids: Vec<OptionId>,
    /// The first `depth` frames are the path from the root. The others are kept for their memory.
    frames: Vec<Frame>,
    depth: usize,
    tree: FloodTree,
    sizes: Sizes,
    /// Scratch for a new frame: which options of its parent it keeps, and the new offset of each.
    keeps: Vec<bool>,
    moved: Box<[u16; 1 << 16]>,
    /// A subtree is flooded if it looks like having at most so many nodes.
    flood_nodes: f64,
    /// The nodes visited.
    pub(crate) nodes: u64,
    /// The cost so far, in the units of [`crate::engines::walk::Tally::work`].
    pub(crate) work: u64,
}

impl Bits {
    /// `simd` must be resolved.
    pub(crate) fn new(simd: Simd) -> Self {
        Self {
            kernel: Kernel::new(simd),
            code: None,
            ids: Vec::new(),
            frames: vec![Frame::default()],
            depth: 0,
            tree: FloodTree::default(),
            sizes: Sizes::default(),
            keeps: Vec::new(),
            moved: vec![0; 1 << 16].try_into().expect("the length is the array's"),
            flood_nodes: TUNING.flood_nodes,
            nodes: 0,
            work: 0,
        }
    }

    /// Changes the backend, and forgets the sizes of subtrees.
    pub(crate) fn reset(&mut self, simd: Simd) {
        self.kernel.set_backend(simd);
        self.sizes = Sizes::default();
    }

    pub(crate) fn set_quick(&mut self, is_quick: bool) {
        self.flood_nodes = if is_quick { TUNING.quick_flood_nodes } else { TUNING.flood_nodes };
    }

    /// Starts at the root of a problem whose options have the given ids. Says whether it could.
    pub(crate) fn load(&mut self, matrix: &Matrix, ids: Vec<OptionId>) -> bool {
        self.work += TUNING.bits_load_work * matrix.entry_count() as u64;
        let Some(code) = Code::new(matrix) else { return false };
        self.frames[0].set_root(&code, self.kernel.shift());
        self.code = Some(code);
        self.ids = ids;
        self.depth = 1;
        true
    }

    /// Goes back to the root of the problem last loaded.
    pub(crate) fn reload(&mut self) {
        self.depth = 1;
    }

    /// Drops the options that would strand a goal. Says whether every goal still has an option.
    fn prune(&mut self) -> bool {
        loop {
            let (Some(code), frame) = (&self.code, &self.frames[self.depth - 1]) else { return false };
            if frame.goals.iter().any(|goal| goal.len == 0 && goal.role != Role::Spare) {
                return false;
            }
            if frame.is_pruned {
                return true;
            }
            self.kernel.prune(code, frame, &mut self.keeps);
            self.work += frame.options.len().div_ceil(256) as u64 * batch_work(frame) / 2;
            let dropped = self.keeps.iter().filter(|&&keep| !keep).count();
            let is_pruned = dropped * TUNING.prune_again <= frame.options.len();
            if dropped > 0 {
                // A child with only the options that are kept takes the place of this frame.
                self.descend(|_, _, _, _| {});
                self.depth -= 1;
                self.frames.swap(self.depth - 1, self.depth);
            }
            self.frames[self.depth - 1].is_pruned = is_pruned;
        }
    }

    /// Goes down to the child in which a live option is taken.
    fn take(&mut self, option: OptionId) {
        let option = self.place_of(option);
        self.descend(|code, parent, state, keeps| {
            for (word, value) in state.iter_mut().enumerate() {
                *value = code::apply(code.is_counter(word), *value, code.operands[word][option]);
            }
            parent.fitting(state, keeps);
        });
    }

    /// Goes down to the child in which a live option is barred.
    fn bar(&mut self, option: OptionId) {
        let option = self.place_of(option);
        self.descend(|_, parent, _, keeps| {
            keeps.clear();
            keeps.extend(parent.options.iter().map(|&other| usize::from(other) != option));
        });
    }

    /// The code's number of a live option.
    fn place_of(&self, option: OptionId) -> usize {
        let place = self.ids.partition_point(|&id| id < option);
        debug_assert_eq!(self.ids[place], option, "the option is one of those loaded");
        debug_assert!(self.frames[self.depth - 1].options.contains(&(place as u16)), "the option is live");
        place
    }

    /// Pushes a frame. `edit` turns its parent's state into its own, and marks the options to keep.
    fn descend(&mut self, edit: impl FnOnce(&Code, &Frame, &mut [u64], &mut Vec<bool>)) {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        let (Some(code), [parent, child, ..]) = (&self.code, &mut self.frames[self.depth - 1..]) else {
            unreachable!("`load` comes first")
        };
        child.state.clone_from(&parent.state);
        edit(code, parent, &mut child.state, &mut self.keeps);
        child.narrow(parent, &self.keeps, &mut self.moved);
        debug_assert!(child.is_sane());
        self.work += (parent.needs.len() + parent.slots.len()) as u64;
        self.depth += 1;
    }

    /// Learns from the current node, which was branched on, that its subtree had so many nodes.
    pub(crate) fn record(&mut self, taken: usize, nodes: u64) {
        self.sizes.record(taken, self.frames[self.depth - 1].options.len(), nodes);
    }

    pub(crate) fn shuffle_solutions(&mut self, rng: &mut impl rand::Rng) {
        self.tree.shuffle_solutions(rng);
    }

    /// The options below the current node of one of the solutions that [`Self::open`] has listed.
    pub(crate) fn solution(&self, index: usize) -> impl Iterator<Item = OptionId> {
        self.tree.solution(index, &self.frames[self.depth - 1]).map(|option| self.ids[usize::from(option)])
    }
}

impl Stepper for Bits {
    #[inline(never)]
    fn open(&mut self, Request { taken, listing, .. }: Request, branches: &mut Vec<OptionId>) -> Opened {
        self.nodes += 1;
        self.tree.forget_solutions();
        if !self.prune() {
            return Opened::Solutions(0);
        }
        let (Some(code), frame) = (&self.code, &self.frames[self.depth - 1]) else {
            unreachable!("`load` comes first")
        };
        let scarcest = frame.scarcest();
        let forecast = self.sizes.nodes(taken, frame.options.len());
        // After a few forced moves the subtree is much the same, and its flood would give up again.
        let has_shrunk =
            |before: usize| frame.options.len() as f64 <= TUNING.flood_again_share * before as f64;
        let looks_small = forecast.is_none_or(|nodes| nodes <= self.flood_nodes)
            && frame.abandoned_at.is_none_or(has_shrunk);
        let is_flooded = scarcest.is_none() || looks_small;
        if is_flooded {
            let is_near = self.sizes.is_near(taken);
            let widest = if is_near { usize::MAX } else { TUNING.unforecast_flood_width };
            let reach = Reach { widest, batches: FIRST_FLOOD_WORK.max(self.work) / batch_work(frame) };
            let Flooded { solutions, nodes, batches } =
                self.kernel.flood(code, frame, &mut self.tree, listing, reach);
            self.nodes += nodes;
            self.work += batches * batch_work(frame) + TUNING.bits_node_work * nodes;
            if solutions.is_some() || is_near {
                // A flood that gives up has seen only a part of the subtree.
                let whole = TUNING.abandoned_flood_parts * nodes.max(TUNING.flood_nodes as u64);
                let size = if solutions.is_some() { nodes } else { whole };
                self.sizes.record(taken, frame.options.len(), size);
            }
            if let Some(solutions) = solutions {
                return Opened::Solutions(solutions);
            }
        }
        let Some(goal) = scarcest else { unreachable!("a flood finishes a node with no options") };
        branches.extend(frame.list(goal).iter().map(|&slot| self.ids[usize::from(frame.option_in(slot))]));
        let shape = match goal.role {
            Role::Once => Shape::OneOf { count: goal.len, covered: None },
            _ => Shape::Either { among: goal.len },
        };
        if is_flooded {
            let frame = &mut self.frames[self.depth - 1];
            frame.abandoned_at = Some(frame.options.len());
        }
        Opened::Branches(shape)
    }

    fn enter(&mut self, branch: Branch) -> bool {
        match branch {
            Branch::Take { option, .. } => self.take(option),
            Branch::Bar(option) => self.bar(option),
        }
        true
    }

    fn leave(&mut self, _: Branch) {
        debug_assert!(self.depth > 1, "the root is never left");
        self.depth -= 1;
    }

    fn close(&mut self, _: Shape) {}
}

fn batch_work(frame: &Frame) -> u64 {
    batch_work_of(frame.state.len(), frame.goals.len(), frame.needs.len(), frame.slots.len())
}

/// A batch transposes each word of its states, and compares each goal. Each need of an option is an AND, and
/// each slot of a goal's list about two operations of an adder.
fn batch_work_of(words: usize, goals: usize, needs: usize, slots: usize) -> u64 {
    let fixed = TUNING.batch_word_work * words + TUNING.batch_goal_work * goals;
    (fixed + (needs + 2 * slots) / TUNING.batch_operations) as u64
}

/// About the work of one way down from the root, unless the problem is too large even a few levels down. Each node looks ahead
/// over its options, which dwindle on the way, so the sum is about a third of the first node's times the depth.
pub(crate) fn descent_work(matrix: &Matrix) -> Option<f64> {
    let items = matrix.item_count();
    let options = matrix.option_count();
    let entries = matrix.entry_count();
    let look_ahead =
        options.div_ceil(256) as u64 * batch_work_of(items.div_ceil(64), items, entries, entries) / 2;
    let depth = items as f64 * options as f64 / entries.max(1) as f64;
    (nearly_fits(options) && items <= 64 * code::MAX_WORDS).then_some(depth * look_ahead as f64 / 3.0)
}

/// Whether it can take a problem with so many options, at the root or a few levels down.
pub(crate) fn nearly_fits(options: usize) -> bool {
    options <= TUNING.near_fit * MAX_OPTIONS
}
