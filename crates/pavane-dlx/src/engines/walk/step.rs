//! The moves of a walker: down into a branch, back up, and between the two engines.

use rand::seq::SliceRandom;

use super::{Level, Phase, Takeover, Tally, Tree, Walker};
use crate::engines::bits::Bits;
use crate::engines::stepper::{Branch, Opened, Request, Shape, Stepper};
use crate::model::OptionId;
use crate::run::Event;

/// Calls a method of [`Stepper`] on the engine that has the current node. A trait object would keep the moves
/// of `links` from being inlined.
macro_rules! step {
    ($walker:ident.$method:ident($($argument:expr),*)) => {
        match (&mut $walker.bits, $walker.bits_from) {
            (Some(bits), Some(_)) => bits.$method($($argument),*),
            _ => $walker.links.$method($($argument),*),
        }
    };
}

impl Walker {
    /// Searches all that lies below the first `floor` levels, for about so much work or so many nodes. With `listing` it
    /// returns at each solution.
    pub(super) fn run(&mut self, floor: usize, listing: bool, work: u64, nodes: u64) -> Event {
        let before = self.tally();
        let last_work = before.work.saturating_add(work);
        let last_node = before.nodes.saturating_add(nodes);
        loop {
            match self.phase {
                Phase::Open => {
                    let tally = self.tally();
                    if tally.work >= last_work || tally.nodes >= last_node {
                        return Event::Paused;
                    }
                    self.open(listing, tally);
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
                    debug_assert_eq!(self.levels.len(), floor);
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
                self.phase = Phase::Done;
                return;
            }
            if self.enter_next() {
                return;
            }
            if self.levels.last().is_some_and(|level| level.next >= level.stop) {
                self.finish_level();
            }
        }
    }

    /// Looks at the current node, and either deals with it or pushes a level for its branches. A pricer may leave
    /// it open, to go on after a pause.
    #[inline(always)]
    pub(super) fn open(&mut self, listing: bool, before: Tally) {
        let first = self.branches.len();
        self.phase = Phase::Closed;
        self.hand_over_if_due();
        let request = Request { taken: self.taken, listing, shuffled: self.shuffler.is_some() };
        let opened = match self.pricer {
            None => step!(self.open(request, &mut self.branches)),
            Some(_) => match self.open_priced(request) {
                Some(opened) => opened,
                None => {
                    self.phase = Phase::Open;
                    return;
                }
            },
        };
        match opened {
            Opened::Solutions(0) => {}
            Opened::Solutions(count) if listing => self.start_listing(count as usize),
            Opened::Solutions(count) => self.solutions += u128::from(count),
            Opened::Branches(shape) => {
                if let Some(shuffler) = &mut self.shuffler {
                    self.branches[first..].shuffle(shuffler);
                }
                if let Shape::Either { .. } = shape {
                    self.branches.truncate(first + 1);
                    self.has_split_in_two = true;
                }
                let stop = shape.branch_count();
                self.levels.push(Level {
                    shape,
                    first,
                    next: 0,
                    stop,
                    applied: false,
                    nodes_before: before.nodes,
                    work_before: before.work,
                });
            }
        }
    }

    #[cold]
    fn open_priced(&mut self, request: Request) -> Option<Opened> {
        // This leaves the options of the current node in `path`.
        self.solution();
        self.pricer.as_mut()?.open(&mut self.links, &self.path, request, &mut self.branches)
    }

    fn start_listing(&mut self, count: usize) {
        if let (Some(bits), Some(_), Some(shuffler)) = (&mut self.bits, self.bits_from, &mut self.shuffler) {
            bits.shuffle_solutions(shuffler);
        }
        self.phase = Phase::Listing { left: count, of: count };
    }

    /// Moves the last level on to its next branch, and says whether that leads to a node.
    #[inline(always)]
    pub(super) fn enter_next(&mut self) -> bool {
        self.undo_branch();
        let Some(level) = self.levels.last_mut().filter(|level| level.next < level.stop) else {
            return false;
        };
        level.next += 1;
        let branch = level.current(&self.branches);
        level.applied = step!(self.enter(branch));
        if level.applied {
            self.taken += usize::from(branch.taken().is_some());
            self.phase = Phase::Open;
        }
        level.applied
    }

    #[inline(always)]
    fn undo_branch(&mut self) {
        let Some(level) = self.levels.last_mut().filter(|level| level.applied) else { return };
        level.applied = false;
        let branch = level.current(&self.branches);
        self.taken -= usize::from(branch.taken().is_some());
        step!(self.leave(branch));
    }

    /// Pops the last level, and returns the nodes visited since it was pushed.
    #[inline(always)]
    fn pop_level(&mut self) -> u64 {
        self.undo_branch();
        let Some(level) = self.levels.pop() else { return 0 };
        self.branches.truncate(level.first);
        step!(self.close(level.shape));
        if let Some(pricer) = &mut self.pricer {
            pricer.close(&mut self.links);
        }
        self.tally().nodes - level.nodes_before
    }

    /// Pops a level whose subtree is searched, and learns from its size.
    #[inline]
    fn finish_level(&mut self) {
        let nodes = self.pop_level();
        match (&mut self.bits, self.bits_from) {
            (Some(bits), Some(_)) => bits.record(self.taken, nodes),
            _ => self.handover.links_finished(self.taken, nodes, &self.links),
        }
    }

    /// Goes back to the node below the first `depth` levels, as it was before it was opened.
    pub(super) fn unwind_to(&mut self, depth: usize) {
        loop {
            self.bits_from.take_if(|from| from.depth == self.levels.len() && from.depth >= depth);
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
        let Some(entries) = self.links.live_entries(self.handover.most_entries(&self.links)) else { return };
        let before = self.tally();
        let bits = self.bits.get_or_insert_with(|| Bits::new(self.simd));
        let root = self.levels.is_empty().then_some(&self.base);
        if root.is_some() && root == self.loaded.as_ref() {
            bits.reload();
        } else if self.links.residual().is_ok_and(|part| bits.load(&part.matrix, part.options)) {
            self.loaded = root.cloned();
        } else {
            return self.handover.refused(self.taken, entries, &self.links);
        }
        self.bits_from = Some(Takeover { depth: self.levels.len(), tally: before });
    }

    /// Returns to `links` if the node just closed is the one that was handed over.
    #[inline]
    fn leave_bits(&mut self) {
        if let Some(Takeover { tally: before, .. }) =
            self.bits_from.take_if(|from| from.depth == self.levels.len())
        {
            let after = self.tally();
            let node_work = self.links.work() as f64 / self.links.visited.max(1) as f64;
            let saved = (after.nodes - before.nodes) as f64 * node_work - (after.work - before.work) as f64;
            self.handover.bits_finished(self.taken, saved);
        }
    }
}

impl Level {
    /// The branch last entered.
    #[inline(always)]
    pub(super) fn current(&self, branches: &[OptionId]) -> Branch {
        self.shape.branch(self.next - 1, &branches[self.first..])
    }
}
