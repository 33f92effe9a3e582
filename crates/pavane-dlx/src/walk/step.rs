//! The moves of a walker: down into a branch, back up, and between the two engines.

use rand::seq::SliceRandom;

use super::{Event, Level, Phase, Shape, Walker};
use crate::OptionId;
use crate::bits::{Bits, Opened};
use crate::links::Choice;

impl Walker {
    /// Searches the current node of level `floor`.
    pub(super) fn run(&mut self, floor: usize, listing: bool, work: u64, nodes: u64) -> Event {
        let before = self.tally();
        let (last_work, last_node) = (before.work.saturating_add(work), before.nodes.saturating_add(nodes));
        loop {
            match self.phase {
                Phase::Open => {
                    let tally = self.tally();
                    if tally.work >= last_work || tally.nodes >= last_node {
                        return Event::Paused;
                    }
                    self.open(listing, tally.nodes);
                    // Most nodes end up here, and going round by the `match` would be a jump that is hard to predict.
                    if matches!(self.phase, Phase::Closed) {
                        self.back_up(floor);
                    }
                }
                Phase::Listing { left: 0, .. } => self.phase = Phase::Closed,
                Phase::Listing { left, of } => {
                    self.solutions += 1;
                    self.phase = Phase::Listing { left: left - 1, of };
                    if listing {
                        return Event::Solution;
                    }
                }
                Phase::Closed => {
                    self.back_up(floor);
                }
                Phase::Done => {
                    debug_assert!(self.links.is_sane());
                    return Event::Finished;
                }
            }
        }
    }

    /// Goes from a closed node to the next one to open, if there is one below level `floor`.
    #[inline(always)]
    fn back_up(&mut self, floor: usize) {
        loop {
            self.leave_bits();
            if self.levels.len() == floor {
                return self.phase = Phase::Done;
            }
            if self.enter_next() {
                return;
            }
            if self.levels.last().is_some_and(|level| level.next >= level.stop) {
                self.finish_level();
            }
        }
    }

    /// Looks at the current node, and either deals with it or pushes a level for its branches.
    #[inline(always)]
    pub(super) fn open(&mut self, listing: bool, nodes_before: u64) {
        let first = self.branches.len();
        self.phase = Phase::Closed;
        self.hand_over_if_due();
        let (covered, either) = match (&mut self.bits, self.bits_from) {
            (Some(bits), Some(_)) => match bits.open(self.taken, listing, &mut self.branches) {
                Opened::Finished { solutions } if listing => {
                    if let Some(shuffler) = &mut self.shuffler {
                        bits.shuffle_solutions(shuffler);
                    }
                    self.phase = Phase::Listing { left: solutions as usize, of: solutions as usize };
                    return;
                }
                Opened::Finished { solutions } => return self.solutions += u128::from(solutions),
                Opened::OneOf => (None, None),
                Opened::Either { among } => (None, Some(among)),
            },
            _ => {
                self.links_nodes += 1;
                match self.links.choose() {
                    Choice::Dead => return,
                    Choice::Solved => return self.phase = Phase::Listing { left: 1, of: 1 },
                    Choice::OneOf(item) => {
                        self.links.branch_on(item, &mut self.branches);
                        if self.branches.len() == first {
                            return self.links.unbranch(item);
                        }
                        (Some(item), None)
                    }
                    Choice::Either { item, among } => {
                        let candidates = if self.shuffler.is_some() { 256 } else { 1 };
                        self.branches.extend(self.links.options_of(item).take(candidates));
                        (None, Some(among))
                    }
                }
            }
        };
        if let Some(shuffler) = &mut self.shuffler {
            self.branches[first..].shuffle(shuffler);
        }
        let count = (self.branches.len() - first) as u32;
        let (shape, stop) =
            either.map_or((Shape::OneOf { count, covered }, count), |among| (Shape::Either { among }, 2));
        if either.is_some() {
            self.branches.truncate(first + 1);
        }
        self.levels.push(Level { shape, first, next: 0, stop, applied: false, nodes_before });
    }

    /// Moves the last level on to its next branch, and says whether that leads to a node.
    #[inline(always)]
    pub(super) fn enter_next(&mut self) -> bool {
        self.undo_branch();
        let Some(level) = self.levels.last_mut().filter(|level| level.next < level.stop) else {
            return false;
        };
        level.next += 1;
        let (taken, first) = (level.option(&self.branches), self.branches[level.first]);
        match (&mut self.bits, self.bits_from, taken, level.shape) {
            (Some(bits), Some(_), Some(option), _) => bits.take(option),
            (Some(bits), Some(_), None, _) => bits.bar(first),
            (.., Some(option), Shape::Either { .. }) if self.links.is_too_heavy(option) => return false,
            (.., Some(option), Shape::OneOf { covered: Some(item), .. }) => {
                self.links.take_branch(option, item)
            }
            (.., Some(option), _) => self.links.take(option),
            (.., None, _) => self.links.bar(first),
        }
        level.applied = true;
        self.taken += usize::from(taken.is_some());
        self.phase = Phase::Open;
        true
    }

    #[inline(always)]
    fn undo_branch(&mut self) {
        let Some(level) = self.levels.last_mut().filter(|level| level.applied) else { return };
        level.applied = false;
        let taken = level.option(&self.branches);
        self.taken -= usize::from(taken.is_some());
        match (&mut self.bits, self.bits_from, taken, level.shape) {
            (Some(bits), Some(_), ..) => bits.ascend(),
            (.., Some(option), Shape::OneOf { covered: Some(item), .. }) => {
                self.links.untake_branch(option, item)
            }
            (.., Some(option), _) => self.links.untake(option),
            (.., None, _) => self.links.unbar(self.branches[level.first]),
        }
    }

    /// Pops the last level, and returns the nodes visited since it was pushed.
    #[inline(always)]
    fn pop_level(&mut self) -> u64 {
        self.undo_branch();
        let Some(level) = self.levels.pop() else { return 0 };
        self.branches.truncate(level.first);
        if let Shape::OneOf { covered: Some(item), .. } = level.shape {
            self.links.unbranch(item);
        }
        self.tally().nodes - level.nodes_before
    }

    #[inline]
    fn finish_level(&mut self) {
        let nodes = self.pop_level();
        match (&mut self.bits, self.bits_from) {
            (Some(bits), Some(_)) => bits.record(self.taken, nodes),
            // Where nodes are costly, fewer of them are worth handing over.
            _ if nodes >= 16 => {
                let costly = self.links_work() > 1000 * self.links_nodes;
                self.handover.links_searched(self.taken, if costly { 6 * nodes } else { nodes });
            }
            _ => {}
        }
    }

    /// Goes back to the node below the first `depth` levels, as it was before it was opened.
    pub(super) fn unwind_to(&mut self, depth: usize) {
        loop {
            self.bits_from.take_if(|(from, _)| *from == self.levels.len() && *from >= depth);
            if self.levels.len() == depth {
                break;
            }
            self.pop_level();
        }
        self.phase = Phase::Open;
    }

    #[inline(always)]
    pub(super) fn hand_over_if_due(&mut self) {
        if self.bits_from.is_none() && self.handover.is_due(self.taken) {
            self.enter_bits();
        }
    }

    #[cold]
    fn enter_bits(&mut self) {
        let Some(mass) = self.links.mass(self.handover.most_mass) else { return };
        let before = self.tally();
        let bits = self.bits.get_or_insert_with(|| Bits::new(self.simd));
        let root = self.levels.is_empty().then_some(&self.base);
        if root.is_some() && root == self.loaded.as_ref() {
            bits.reload();
        } else if self.links.residual().is_ok_and(|part| bits.load(&part.matrix, part.options)) {
            self.loaded = root.cloned();
        } else {
            return self.handover.refused(mass);
        }
        self.bits_from = Some((self.levels.len(), before));
    }

    /// Returns to `links` if the node just closed is the one that was handed over.
    #[inline]
    fn leave_bits(&mut self) {
        if let Some((_, before)) = self.bits_from.take_if(|(from, _)| *from == self.levels.len()) {
            let after = self.tally();
            let node_work = self.links_work() as f64 / self.links_nodes.max(1) as f64;
            let saved = (after.nodes - before.nodes) as f64 * node_work - (after.work - before.work) as f64;
            self.handover.bits_finished(self.taken, saved);
        }
    }
}

impl Level {
    /// The option that the current branch takes.
    #[inline]
    pub(super) fn option(&self, branches: &[OptionId]) -> Option<OptionId> {
        match self.shape {
            Shape::Either { .. } if self.next == 2 => None,
            _ => Some(branches[self.first + self.next as usize - 1]),
        }
    }
}
