//! A search that branches on colours, for problems such as word squares.
//!
//! It applies where the options fall into *tables*: those of one item, all of which colour the same items. The
//! colours are decided in a fixed order, and each table is a trie in that order. The colours that an item can
//! take are then an AND of one word from each of its tables, however many options there are.
//!
//! # Invariants
//!
//! - `path` has a step for each level entered. `at[place]` is the trie's node that the branches above lead to,
//!   for each place whose earlier columns are all on the path.
//! - `loads` counts the extras of the options picked on the path, and `needy` the items below their lower bound.

mod layout;
mod subtree;

use std::sync::Arc;

use crate::engines::walk::Tally;
use crate::model::{Kind, OptionId, Subtree};
use crate::run::{Event, TUNING};
pub(crate) use layout::TrieLayout;

/// The children of a node stand side by side, in the order of their branches.
#[derive(Clone, Copy, Default)]
struct Node {
    branches: u64,
    /// Its first child, or at a table's end the option.
    first: u32,
}

#[derive(Clone, Copy)]
struct Step {
    /// The bit of the branch taken, and those of the branches still to try.
    current: u64,
    untried: u64,
    /// How many it has tried, and the work before the first.
    tried: u32,
    work_before: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The node below the path has not been looked at.
    Open,
    Closed,
}

pub(crate) struct Tries {
    layout: Arc<TrieLayout>,
    base: Subtree,
    nodes: Vec<Node>,
    at: Vec<Node>,
    path: Vec<Step>,
    phase: Phase,
    loads: Vec<u64>,
    needy: usize,
    solution: Vec<OptionId>,
    tally: Tally,
}

impl Tries {
    /// A search that has nothing to do until it is started.
    pub(crate) fn new(layout: Arc<TrieLayout>) -> Self {
        Self {
            base: Subtree::default(),
            nodes: Vec::new(),
            at: vec![Node::default(); layout.place_count],
            path: Vec::new(),
            phase: Phase::Closed,
            loads: vec![0; layout.bounds.len()],
            needy: layout.bounds.iter().filter(|&&(lower, _)| lower > 0).count(),
            solution: Vec::new(),
            tally: Tally::default(),
            layout,
        }
    }

    fn search(&mut self, listing: bool, work: u64, nodes: u64) -> Event {
        let layout = &*self.layout.clone();
        let last_work = self.tally.work.saturating_add(work);
        let last_node = self.tally.nodes.saturating_add(nodes);
        // The last colour need only be counted.
        let counted =
            layout.levels.len().checked_sub(1).filter(|&last| !listing && !layout.levels[last].is_pick);
        loop {
            if self.phase == Phase::Closed && !self.back_up(layout) {
                return Event::Finished;
            }
            if self.tally.work >= last_work || self.tally.nodes >= last_node {
                return Event::Paused;
            }
            let depth = self.path.len();
            self.phase = Phase::Closed;
            if depth == layout.levels.len() {
                self.tally.solutions += u128::from(self.needy == 0);
                if listing && self.needy == 0 {
                    return Event::Solution;
                }
                continue;
            }
            let untried = self.open(layout, depth);
            if Some(depth) == counted {
                self.tally.solutions += u128::from(if self.needy == 0 { untried.count_ones() } else { 0 });
            } else if untried != 0 {
                self.path.push(Step { current: 0, untried, tried: 0, work_before: self.tally.work });
            }
        }
    }

    /// The branches that all of a level's tables have.
    #[inline(always)]
    fn open(&mut self, layout: &TrieLayout, depth: usize) -> u64 {
        let places = &layout.places[depth];
        self.tally.nodes += 1;
        self.tally.work += TUNING.trie_work * places.len() as u64;
        places.iter().fold(u64::MAX, |shared, &place| shared & self.at[place as usize].branches)
    }

    /// Goes on to the next node, and says whether there is one.
    #[inline(always)]
    fn back_up(&mut self, layout: &TrieLayout) -> bool {
        while let Some(depth) = self.path.len().checked_sub(1) {
            self.leave(layout, depth);
            let step = &mut self.path[depth];
            if step.untried == 0 {
                self.path.pop();
                continue;
            }
            let branch = step.untried & step.untried.wrapping_neg();
            step.untried ^= branch;
            step.tried += 1;
            if self.enter(layout, depth, branch) {
                self.phase = Phase::Open;
                return true;
            }
        }
        false
    }

    /// Goes down the branch with this bit, and says whether that keeps within the bounds.
    #[inline(always)]
    fn enter(&mut self, layout: &TrieLayout, depth: usize, branch: u64) -> bool {
        self.path[depth].current = branch;
        for &place in &layout.places[depth] {
            let Node { branches, first } = self.at[place as usize];
            self.at[place as usize + 1] =
                self.nodes[(first + (branches & (branch - 1)).count_ones()) as usize];
        }
        !layout.levels[depth].is_pick || self.load_extras(layout, depth, 1)
    }

    #[inline(always)]
    fn leave(&mut self, layout: &TrieLayout, depth: usize) {
        if layout.levels[depth].is_pick && self.path[depth].current != 0 {
            self.load_extras(layout, depth, -1);
        }
    }

    /// Adds a multiple of the extras of the option that a level has picked. Says whether none is then overfilled.
    fn load_extras(&mut self, layout: &TrieLayout, depth: usize, times: i64) -> bool {
        let option = self.at[layout.places[depth][0] as usize + 1].first;
        let mut fits = true;
        for entry in &layout.extras[option as usize] {
            let (lower, upper) = layout.bounds[entry.item().index()];
            let load = &mut self.loads[entry.item().index()];
            self.needy -= usize::from(*load < lower.into());
            *load = load.wrapping_add_signed(times * i64::from(entry.weight()));
            self.needy += usize::from(*load < lower.into());
            fits &= upper == Kind::UNBOUNDED || *load <= upper.into();
            self.tally.work += TUNING.trie_work / 2;
        }
        fits
    }

    fn unwind(&mut self) {
        while let Some(depth) = self.path.len().checked_sub(1) {
            self.leave(&self.layout.clone(), depth);
            self.path.pop();
        }
        debug_assert!(self.loads.iter().all(|&load| load == 0), "each pick is undone once");
    }
}
