//! A listing on many threads, in an order that does not depend on them.
//!
//! The tree is shared among *lanes*, each a search of its own subtree. In a *round* every lane does a fixed amount of work, and
//! keeps the solutions that it meets. These are handed over lane by lane. Only between rounds does an idle lane take a subtree, or
//! half of another lane's. How many lanes there are depends on the work done so far, and never on the threads.
//!
//! # Invariant
//!
//! The solutions that were handed over, what the lanes have kept or have left, the waiting subtrees and the rest of the source
//! make up the whole, with nothing twice.

use std::sync::Arc;

use crate::engines::branching::Branching;
use crate::engines::walk::Tree;
use crate::model::{Matrix, OptionId, Subtree};
use crate::run::{Control, Engine, Event, Executor, Halt, OneThread, Setup, TUNING};
use crate::util::Lists;

/// No more threads than this can share a listing.
const MOST_LANES: usize = 64;
/// Each lane has a copy of the matrix, so all together have at most so many entries.
const MOST_ENTRIES: usize = 16_000_000;
/// There are n + 1 lanes after n² times this much work, or n² times the work of setting one up.
const WORK_FOR_A_LANE: f64 = 8e6;
/// A lane's round ends after this much work, or once the solutions that it has kept have so many options.
const LONGEST_ROUND: f64 = 8e6;
const MOST_KEPT: usize = 1 << 14;

/// Gives the subtrees to list, one by one.
pub(crate) type Source = Box<dyn FnMut(&mut Control) -> Result<Option<Subtree>, Halt> + Send>;

struct Lane {
    tree: Box<dyn Tree>,
    kept: Lists<OptionId>,
    /// How its last round ended. `Finished` means that it is idle.
    state: Event,
}

impl Lane {
    fn run(&mut self, work: u64, control: &mut Control) -> Result<(), Halt> {
        let last_work = self.tree.tally().work + work;
        while self.is_busy() && self.kept.values.len() < MOST_KEPT {
            self.state = self.tree.find_until(last_work, control)?;
            if self.state != Event::Solution {
                break;
            }
            self.kept.push(self.tree.solution().iter().copied());
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.state != Event::Finished
    }

    fn work_left(&self) -> f64 {
        if self.is_busy() { self.tree.work_left() } else { 0.0 }
    }
}

pub(crate) struct Lanes {
    matrix: Arc<Matrix>,
    pub branching: Branching,
    setup: Setup,
    /// `None` once it has given its last subtree.
    source: Option<Source>,
    waiting: Vec<Subtree>,
    lanes: Vec<Lane>,
    /// The work after which `bits` may take each new subtree whole, and whether it does.
    bits_due: f64,
    is_on_bits: bool,
    /// The options of all solutions that were handed over.
    listed_options: u64,
    /// The work of all rounds, and of the latest.
    pub work: f64,
    latest_round: f64,
}

impl Lanes {
    pub(crate) fn new(matrix: Arc<Matrix>, branching: Branching, source: Source, setup: &Setup) -> Self {
        let bits_due = branching.bits_due(&matrix, setup).unwrap_or(f64::INFINITY);
        Self {
            matrix,
            branching,
            setup: *setup,
            source: Some(source),
            waiting: Vec::new(),
            lanes: Vec::new(),
            bits_due,
            is_on_bits: false,
            listed_options: 0,
            work: 0.0,
            latest_round: 0.0,
        }
    }

    /// Does up to about so much work, and adds the solutions to a list. Says whether there may be more.
    pub(crate) fn round(
        &mut self,
        work: f64,
        solutions: &mut Lists<OptionId>,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<bool, Halt> {
        if self.lanes.is_empty() {
            self.give_out_subtrees(control)?;
        }
        let busy = self.lanes.iter().filter(|lane| lane.is_busy()).count().max(1);
        let each = (work / busy as f64).min(LONGEST_ROUND).ceil() as u64;
        let one_thread = &mut OneThread(self.setup);
        let is_short = busy == 1 || self.latest_round < TUNING.shortest_turn;
        let executor: &mut dyn Executor = if is_short { one_thread } else { executor };
        executor.each(&mut self.lanes, control, |lane, control| lane.run(each, control))??;

        let before = self.work;
        self.work = self.lanes.iter().map(|lane| lane.tree.tally().work as f64).sum();
        self.latest_round = self.work - before;
        self.listed_options += self.lanes.iter().map(|lane| lane.kept.values.len() as u64).sum::<u64>();
        if !self.is_on_bits && self.work >= self.bits_due && self.is_sparse() {
            self.is_on_bits = true;
            self.reopen_subtrees();
        }
        self.give_out_subtrees(control)?;
        for lane in &mut self.lanes {
            solutions.append(&lane.kept);
            lane.kept.clear();
        }
        Ok(self.lanes.iter().any(Lane::is_busy))
    }

    /// Whether most nodes lead to no solution, so that looking ahead can pay.
    fn is_sparse(&self) -> bool {
        self.lanes.iter().map(|lane| lane.tree.tally().nodes).sum::<u64>() > 2 * self.listed_options
    }

    /// Moves what the lanes have left to the waiting subtrees, so that `bits` is offered each of those whole.
    fn reopen_subtrees(&mut self) {
        // A lane that stands at a solution may have more in hand, which no subtree describes.
        for lane in self.lanes.iter_mut().filter(|lane| lane.state == Event::Paused) {
            self.waiting.extend(lane.tree.remaining(usize::MAX));
            lane.state = Event::Finished;
        }
    }

    fn give_out_subtrees(&mut self, control: &mut Control) -> Result<(), Halt> {
        let entries = self.matrix.entry_count().max(1);
        let cost = WORK_FOR_A_LANE.max(TUNING.links_entry_work * entries as f64);
        let wanted =
            1 + ((self.work / cost) as usize).isqrt().min(MOST_LANES - 1).min(MOST_ENTRIES / entries);
        for at in 0..wanted {
            if self.lanes.get(at).is_some_and(Lane::is_busy) {
                continue;
            }
            if self.waiting.is_empty() {
                let next = self.next_subtree(control)?;
                self.waiting.extend(next);
            }
            if at == self.lanes.len() && !self.waiting.is_empty() {
                let tree = self.branching.tree(&self.matrix, &self.setup, control)?;
                self.lanes.push(Lane { tree, kept: Lists::default(), state: Event::Finished });
            }
            let Some(subtree) = self.waiting.pop() else { break };
            let lane = &mut self.lanes[at];
            lane.tree.start(&subtree)?;
            lane.state = Event::Paused;
            if self.is_on_bits {
                lane.tree.expect_large();
            }
        }
        Ok(())
    }

    /// The source's next subtree, or else half of what the busiest lane has left, if that is worth a start.
    fn next_subtree(&mut self, control: &mut Control) -> Result<Option<Subtree>, Halt> {
        if let Some(source) = &mut self.source
            && let Some(subtree) = source(control)?
        {
            return Ok(Some(subtree));
        }
        self.source = None;
        let busiest = self.lanes.iter_mut().max_by(|a, b| a.work_left().total_cmp(&b.work_left()));
        Ok(busiest.filter(|lane| lane.work_left() > LONGEST_ROUND).and_then(|lane| lane.tree.split()))
    }

    /// A forecast of the work that is left. Subtrees that are not begun are taken to be like all that went before.
    pub(crate) fn work_left(&self) -> f64 {
        let running: f64 = self.lanes.iter().map(Lane::work_left).sum();
        let has_unbegun = self.source.is_some() || !self.waiting.is_empty();
        if has_unbegun { self.work + 2.0 * running } else { running }
    }

    pub(crate) fn engine_used(&self) -> Engine {
        self.lanes.iter().map(|lane| lane.tree.engine_used()).fold(Engine::Links, Engine::max)
    }
}
