//! A depth-first search that can be paused, split and resumed.
//!
//! The walker keeps the path from the root on a stack of its own, and leaves the work at each node to an engine. It starts on
//! [`links`](crate::engines::links), and may [hand a subtree over](handover) to [`bits`](crate::engines::bits).
//!
//! # Invariants
//!
//! - `levels` is the path from the subtree's root to the current node. Each level but perhaps the last
//!   has its branch `next - 1` applied.
//! - The levels before `bits_from` are applied to `links`, and the others to `bits`.

mod handover;
mod probe;
mod restarts;
mod step;
mod subtree;
mod tree;

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::engines::bits::Bits;
use crate::engines::links::Links;
use crate::engines::priced::{Pricer, Pricing};
use crate::engines::stepper::Shape;
use crate::model::{Error, Matrix, OptionId, Simd, Subtree};
use crate::run::{Control, Engine, Event, Halt, Setup, Stopped, TUNING, unlimited};
use handover::Handover;
pub use probe::{Depth, Probe};
pub(crate) use restarts::{Restarts, shortest_run};
pub use tree::Tree;

/// The work of a search that ends sooner than a choice of engine would be made.
pub(crate) fn trial_work(matrix: &Matrix) -> u64 {
    TUNING.trial_work + TUNING.trial_entry_work * matrix.entry_count() as u64
}

/// What a walker has done since it was made. With one thread it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The solutions found.
    pub solutions: u128,
    /// The nodes of the tree visited.
    pub nodes: u64,
    /// A model of the cost, in units of about a nanosecond.
    pub work: u64,
}

/// A node on the path, with its branches.
#[derive(Clone, Copy)]
struct Level {
    shape: Shape,
    /// Where its options start in `branches`.
    first: usize,
    /// The branches `next..stop` are still to be tried here.
    next: u32,
    stop: u32,
    /// Whether the engine has entered branch `next - 1`.
    applied: bool,
    /// The nodes and the work before its node was opened.
    nodes_before: u64,
    work_before: u64,
}

#[derive(Clone, Copy)]
enum Phase {
    /// The current node has not been looked at.
    Open,
    /// So many of the current node's solutions are still to be handed out.
    Listing {
        left: usize,
        of: usize,
    },
    /// The current node is dealt with.
    Closed,
    Done,
}

/// The node at which `bits` took over from `links`.
#[derive(Clone, Copy)]
struct Takeover {
    /// How many levels lie above it.
    depth: usize,
    tally: Tally,
}

/// The state of one search of one [`Matrix`].
pub struct Walker {
    links: Links,
    bits: Option<Bits>,
    /// What opens the nodes of `links` in a priced search.
    pricer: Option<Box<Pricer>>,
    simd: Simd,
    engine: Engine,
    handover: Handover,
    /// Where `bits` took over, if it has the current node.
    bits_from: Option<Takeover>,
    /// The subtree whose root `bits` holds, if it holds one. Probes start there again and again.
    loaded: Option<Subtree>,
    /// The subtree that is being searched.
    base: Subtree,
    /// Whether `base` is only a part of a subtree that was refused.
    refused: bool,
    levels: Vec<Level>,
    /// The options of all levels, end to end.
    branches: Vec<OptionId>,
    phase: Phase,
    /// How many options the current node holds.
    taken: usize,
    /// Scratch for the options of the current node.
    path: Vec<OptionId>,
    shuffler: Option<Pcg64Mcg>,
    /// The depth at which the last probe could count exactly.
    leaf_taken: usize,
    /// Whether it has ever taken or barred one option, as multiplicities need.
    has_split_in_two: bool,
    solutions: u128,
}

impl Walker {
    /// A walker at the root of the whole problem.
    pub fn new(matrix: &Matrix) -> Self {
        unlimited(|control| Self::within(matrix, control))
    }

    /// A walker at the root, unless the control stops it while it is set up.
    pub fn within(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        Ok(Self {
            links: Links::new(matrix, control)?,
            bits: None,
            pricer: None,
            simd: Simd::fastest(),
            engine: Engine::Auto,
            handover: Handover::new(Engine::Auto),
            bits_from: None,
            loaded: None,
            base: Subtree::default(),
            refused: false,
            levels: Vec::new(),
            branches: Vec::new(),
            phase: Phase::Open,
            taken: 0,
            path: Vec::new(),
            shuffler: None,
            leaf_taken: 0,
            has_split_in_two: false,
            solutions: 0,
        })
    }

    /// A walker at the root, with the engine and backend that are set.
    pub fn set_up(matrix: &Matrix, setup: &Setup, control: &mut Control) -> Result<Self, Halt> {
        let mut walker = Self::within(matrix, control)?;
        walker.set_engine(setup.engine, setup.simd)?;
        Ok(walker)
    }

    /// A walker that branches by learnt weights. It keeps to `links`, since `bits` does not say which items run out.
    pub fn weighted(matrix: &Matrix, control: &mut Control) -> Result<Self, Halt> {
        let mut walker = Self::on_links(matrix, control)?;
        walker.links.learn_weights();
        Ok(walker)
    }

    /// A walker that keeps to the solutions under a cutoff.
    pub(crate) fn priced(
        matrix: &Matrix,
        pricing: Arc<Pricing>,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        Ok(Self { pricer: Some(Pricer::new(pricing).into()), ..Self::on_links(matrix, control)? })
    }

    pub(crate) fn on_links(matrix: &Matrix, control: &mut Control) -> Result<Self, Halt> {
        Self::set_up(matrix, &Setup { engine: Engine::Links, ..Setup::default() }, control)
    }

    /// Sets the engine and the backend, and goes back to the start of the subtree.
    pub fn set_engine(&mut self, engine: Engine, simd: Simd) -> Result<(), Error> {
        self.simd = simd.resolve()?;
        self.engine = engine;
        self.forget();
        Ok(())
    }

    /// With a seed, branches are tried in a random order that depends on that seed alone. It goes back to
    /// the start of the subtree.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.shuffler = seed.map(Pcg64Mcg::seed_from_u64);
        self.forget();
    }

    /// Goes back to the start of the subtree. If there is a seed, the order is a new one.
    pub fn restart(&mut self) {
        self.unwind_to(0);
        if self.refused {
            self.phase = Phase::Done;
        }
    }

    /// Drops what was learnt about the tree, since that bears on the order of solutions.
    fn forget(&mut self) {
        self.restart();
        self.handover = Handover::new(self.engine);
        self.loaded = None;
        if let Some(bits) = &mut self.bits {
            bits.reset(self.simd);
        }
    }

    /// Passes over the node at which a walker on `links` has paused.
    pub(crate) fn skip_node(&mut self) {
        debug_assert!(matches!(self.phase, Phase::Open));
        self.phase = Phase::Closed;
    }
}

impl Tree for Walker {
    fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        self.move_to(subtree)
    }

    /// `bits` then takes it whole if it can, which prunes far more than if it takes over further down.
    fn expect_large(&mut self) {
        self.handover.expect_large(self.base.taken.len(), self.links.option_count());
    }

    fn count(&mut self, work: u64, nodes: u64) -> Event {
        self.run(0, false, work, nodes)
    }

    fn find(&mut self, work: u64, nodes: u64) -> Event {
        self.run(0, true, work, nodes)
    }

    /// After a pause on `links`, it is the options of the current node.
    fn solution(&mut self) -> &[OptionId] {
        self.path.clone_from(&self.base.taken);
        let taken = self.levels.iter().filter_map(|level| level.current(&self.branches).taken());
        self.path.extend(taken);
        if let (Phase::Listing { left, of }, Some(bits), Some(_)) = (self.phase, &self.bits, self.bits_from) {
            self.path.extend(bits.solution(of - left - 1));
        }
        self.path.sort_unstable();
        self.links.charge(TUNING.shown_option_work * self.path.len() as u64);
        &self.path
    }

    #[inline]
    fn tally(&self) -> Tally {
        let (nodes, work) = self.bits.as_ref().map_or((0, 0), |bits| (bits.nodes, bits.work));
        Tally { solutions: self.solutions, nodes: self.links.visited + nodes, work: self.links.work() + work }
    }

    fn engine_used(&self) -> Engine {
        if self.bits.as_ref().is_some_and(|bits| bits.nodes > 0) { Engine::Bits } else { Engine::Links }
    }

    fn split(&mut self) -> Option<Subtree> {
        let depth = self.levels.iter().position(|level| level.next < level.stop)?;
        let Level { next, stop, .. } = self.levels[depth];
        let middle = next + (stop - next) / 2;
        self.levels[depth].stop = middle;
        Some(self.subtree(depth, middle..stop))
    }

    fn remaining(&self, most: usize) -> Vec<Subtree> {
        let open = self.levels.iter().enumerate().filter(|(_, level)| level.next < level.stop);
        let current = matches!(self.phase, Phase::Open).then_some(self.levels.len());
        let open = open.map(|(depth, level)| self.subtree(depth, level.next..level.stop));
        open.chain(current.into_iter().map(|depth| self.ancestor(depth))).take(most).collect()
    }

    fn work_left(&self) -> f64 {
        let now = self.tally().work;
        self.levels.iter().rev().fold(0.0, |left_below, level| {
            let tried = (now - level.work_before) as f64 + left_below;
            match level.shape {
                _ if level.next == level.stop => left_below,
                Shape::OneOf { .. } => {
                    left_below + tried * f64::from(level.stop - level.next) / f64::from(level.next)
                }
                Shape::Either { .. } => left_below + tried * (level.shape.odds(0) - 1.0),
            }
        })
    }

    /// Barring an option leaves a subtree that is nothing like that of taking it, so with such branches the forecast
    /// is often a thousand times too high.
    fn trust(&self) -> f64 {
        if self.has_split_in_two { TUNING.lopsided_search_trust } else { TUNING.search_trust }
    }

    fn probe(
        &mut self,
        subtree: &Subtree,
        seed: u64,
        depth: Depth,
        control: &mut Control,
    ) -> Result<Probe, Halt> {
        self.follow_path(subtree, seed, depth, control)
    }
}
