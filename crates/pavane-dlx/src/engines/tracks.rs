//! A listing on many threads, in an order that does not depend on them.
//!
//! The tree is shared among *tracks*, each a search of its own subtree. In a *round* every track does a fixed amount of work, and
//! keeps the solutions that it meets. These are handed over track by track. Only between rounds does an idle track take a subtree, or
//! half of another track's. How many tracks there are depends on the work done so far, and never on the threads.
//!
//! # Invariant
//!
//! The solutions that were handed over, what the tracks have kept or have left, the waiting subtrees and the rest of the source
//! make up the whole, with nothing twice.

use std::sync::Arc;

use crate::engines::branching::Branching;
use crate::engines::walk::Tree;
use crate::model::{Matrix, OptionId, Subtree};
use crate::run::{Control, Engine, Event, Executor, Halt, OneThread, Setup, TUNING};
use crate::util::Lists;

/// No more threads than this can share a listing.
const MOST_TRACKS: usize = 64;
/// Each track has a copy of the matrix, so all together have at most so many entries.
const MOST_ENTRIES: usize = 16_000_000;
/// There are n + 1 tracks after n² times this much work, or n² times the work of setting one up.
const WORK_FOR_A_TRACK: f64 = 8e6;
/// A track's round ends after this much work, or once the solutions that it has kept have so many options.
const LONGEST_ROUND: f64 = 8e6;
const MOST_KEPT: usize = 1 << 14;

/// Gives the subtrees to list, one by one.
pub(crate) type Source = Box<dyn FnMut(&mut Control) -> Result<Option<Subtree>, Halt> + Send>;

struct Track {
    tree: Box<dyn Tree>,
    kept: Lists<OptionId>,
    /// How its last round ended. `Finished` means that it is idle.
    state: Event,
}

impl Track {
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

pub(crate) struct Tracks {
    matrix: Arc<Matrix>,
    pub branching: Branching,
    setup: Setup,
    /// `None` once it has given its last subtree.
    source: Option<Source>,
    waiting: Vec<Subtree>,
    tracks: Vec<Track>,
    /// The work after which `bits` may take each new subtree whole, and whether it does.
    bits_due: f64,
    is_on_bits: bool,
    /// The options of all solutions that were handed over.
    listed_options: u64,
    /// The work of all rounds, and of the latest.
    pub work: f64,
    latest_round: f64,
}

impl Tracks {
    pub(crate) fn new(matrix: Arc<Matrix>, branching: Branching, source: Source, setup: &Setup) -> Self {
        let bits_due = branching.bits_due(&matrix, setup).unwrap_or(f64::INFINITY);
        Self {
            matrix,
            branching,
            setup: *setup,
            source: Some(source),
            waiting: Vec::new(),
            tracks: Vec::new(),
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
        if self.tracks.is_empty() {
            self.give_out_subtrees(control)?;
        }
        let busy = self.tracks.iter().filter(|track| track.is_busy()).count().max(1);
        let each = (work / busy as f64).min(LONGEST_ROUND).ceil() as u64;
        let one_thread = &mut OneThread(self.setup);
        let is_short = busy == 1 || self.latest_round < TUNING.shortest_turn;
        let executor: &mut dyn Executor = if is_short { one_thread } else { executor };
        executor.each(&mut self.tracks, control, |track, control| track.run(each, control))??;

        let before = self.work;
        self.work = self.tracks.iter().map(|track| track.tree.tally().work as f64).sum();
        self.latest_round = self.work - before;
        self.listed_options += self.tracks.iter().map(|track| track.kept.values.len() as u64).sum::<u64>();
        if !self.is_on_bits && self.work >= self.bits_due && self.is_sparse() {
            self.is_on_bits = true;
            self.reopen_subtrees();
        }
        self.give_out_subtrees(control)?;
        for track in &mut self.tracks {
            solutions.append(&track.kept);
            track.kept.clear();
        }
        Ok(self.tracks.iter().any(Track::is_busy))
    }

    /// Whether most nodes lead to no solution, so that looking ahead can pay.
    fn is_sparse(&self) -> bool {
        self.tracks.iter().map(|track| track.tree.tally().nodes).sum::<u64>() > 2 * self.listed_options
    }

    /// Moves what the tracks have left to the waiting subtrees, so that `bits` is offered each of those whole.
    fn reopen_subtrees(&mut self) {
        // A track that stands at a solution may have more in hand, which no subtree describes.
        for track in self.tracks.iter_mut().filter(|track| track.state == Event::Paused) {
            self.waiting.extend(track.tree.remaining(usize::MAX));
            track.state = Event::Finished;
        }
    }

    fn give_out_subtrees(&mut self, control: &mut Control) -> Result<(), Halt> {
        let entries = self.matrix.entry_count().max(1);
        let cost = WORK_FOR_A_TRACK.max(TUNING.links_entry_work * entries as f64);
        let wanted =
            1 + ((self.work / cost) as usize).isqrt().min(MOST_TRACKS - 1).min(MOST_ENTRIES / entries);
        for at in 0..wanted {
            if self.tracks.get(at).is_some_and(Track::is_busy) {
                continue;
            }
            if self.waiting.is_empty() {
                let next = self.next_subtree(control)?;
                self.waiting.extend(next);
            }
            if at == self.tracks.len() && !self.waiting.is_empty() {
                let tree = self.branching.tree(&self.matrix, &self.setup, control)?;
                self.tracks.push(Track { tree, kept: Lists::default(), state: Event::Finished });
            }
            let Some(subtree) = self.waiting.pop() else { break };
            let track = &mut self.tracks[at];
            track.tree.start(&subtree)?;
            track.state = Event::Paused;
            if self.is_on_bits {
                track.tree.expect_large();
            }
        }
        Ok(())
    }

    /// The source's next subtree, or else half of what the busiest track has left, if that is worth a start.
    fn next_subtree(&mut self, control: &mut Control) -> Result<Option<Subtree>, Halt> {
        if let Some(source) = &mut self.source
            && let Some(subtree) = source(control)?
        {
            return Ok(Some(subtree));
        }
        self.source = None;
        let busiest = self.tracks.iter_mut().max_by(|a, b| a.work_left().total_cmp(&b.work_left()));
        Ok(busiest.filter(|track| track.work_left() > LONGEST_ROUND).and_then(|track| track.tree.split()))
    }

    /// A forecast of the work that is left. Subtrees that are not begun are taken to be like all that went before.
    pub(crate) fn work_left(&self) -> f64 {
        let running: f64 = self.tracks.iter().map(Track::work_left).sum();
        let has_unbegun = self.source.is_some() || !self.waiting.is_empty();
        if has_unbegun { self.work + 2.0 * running } else { running }
    }

    pub(crate) fn engine_used(&self) -> Engine {
        self.tracks.iter().map(|track| track.tree.engine_used()).fold(Engine::Links, Engine::max)
    }
}
