//! What tasks ask of a search, whatever it branches on.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Depth, Probe, Tally};
use crate::model::{Error, OptionId, Subtree};
use crate::run::{CHECK_WORK, Control, Engine, Event, Halt, Stopped, TUNING};

/// A search of one subtree at a time, which can be paused, split and probed.
pub trait Tree: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Drops the search in progress and starts on a subtree. An option may be listed more than once.
    /// After an error there is nothing to search.
    fn start(&mut self, subtree: &Subtree) -> Result<(), Error>;

    /// Says that the subtree is large, before it is begun.
    fn expect_large(&mut self) {}

    /// Counts solutions until about this much more work is done, or this many more nodes are visited.
    fn count(&mut self, work: u64, nodes: u64) -> Event;

    /// Searches as [`Self::count`] does, and also returns at each solution.
    fn find(&mut self, work: u64, nodes: u64) -> Event;

    /// The solution at which [`Self::find`] returned, with its options ascending.
    fn solution(&mut self) -> &[OptionId];

    /// What has been done so far, in all subtrees together.
    fn tally(&self) -> Tally;

    /// The most specialised engine that has taken part.
    fn engine_used(&self) -> Engine;

    /// Gives away half of the untried branches nearest the root, which it will then skip.
    fn split(&mut self) -> Option<Subtree>;

    /// Disjoint subtrees that hold all the solutions that a paused count has yet to find. They go from the root
    /// down, and stop at `most`.
    fn remaining(&self, most: usize) -> Vec<Subtree>;

    /// A forecast of the work that is left, from the path to the current node. From the bottom up, the branches
    /// that a level has yet to try are taken to be like those that it has tried or is in.
    fn work_left(&self) -> f64;

    /// How far [`Self::work_left`] can be trusted.
    fn trust(&self) -> f64 {
        TUNING.search_trust
    }

    /// Guesses what counting a subtree would come to. It drops the search in progress.
    fn probe(
        &mut self,
        subtree: &Subtree,
        seed: u64,
        depth: Depth,
        control: &mut Control,
    ) -> Result<Probe, Halt>;

    /// Checks once, and then counts for about so much work.
    fn count_for(&mut self, work: u64, control: &mut Control) -> Result<Event, Stopped> {
        let nodes = control.check()?;
        let before = self.tally().nodes;
        let event = self.count(work, nodes);
        control.visited(self.tally().nodes - before);
        Ok(event)
    }

    /// Goes on to the next solution, or pauses once its tally has this much work.
    fn find_until(&mut self, last_work: u64, control: &mut Control) -> Result<Event, Stopped> {
        loop {
            let nodes = control.check()?;
            let before = self.tally();
            let event = self.find(CHECK_WORK.min(last_work.saturating_sub(before.work)), nodes);
            let after = self.tally();
            control.visited(after.nodes - before.nodes);
            if event != Event::Paused || after.work >= last_work {
                return Ok(event);
            }
        }
    }

    /// Goes on to the next solution, and says whether there is one.
    fn find_next(&mut self, control: &mut Control) -> Result<bool, Stopped> {
        Ok(self.find_until(u64::MAX, control)? == Event::Solution)
    }
}
