//! From a matrix to a sweep, in instalments.

mod plan;

use super::cost::Profile;
use super::edge_log::{EdgeLog, Equals, Labels};
use super::error::Result;
use super::growth::Prediction;
use super::layout::SweepLayout;
use super::memory::Memory;
use super::passes::{Body, Sweep};
use super::proof::{mirror_twins, moves_a_piece, pieces_of};
use super::recipe::MOST_PIECES;
use super::walk::Walk;
use super::{Settings, Tables, order};
use crate::model::{Frontier, Matrix, Recipe};
use crate::run::{Control, Executor, TUNING};
use crate::util::Lists;

/// What a sweep is likely to cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuildCost {
    /// The time spent so far, setting up included.
    pub spent: u64,
    /// The time of the whole build.
    pub build: f64,
    /// The work of all passes.
    pub passes: f64,
    /// The most bytes that the build will hold.
    pub bytes: f64,
    /// The largest frontier to come, against the latest.
    pub growth: f64,
}

/// A sweep under construction.
pub struct SweepBuilder {
    walk: Walk,
    recipe: Recipe,
    /// The place of each piece's twin.
    twins: Vec<usize>,
    /// The variant, if the passes are still to be planned.
    to_plan: Option<u32>,
    setup_work: u64,
}

impl SweepBuilder {
    /// Chooses an order and sets up, in time nearly linear in the size of the matrix.
    pub fn new(matrix: &Matrix, settings: &Settings, control: &mut Control) -> Result<Self> {
        let (order, work) = order::choose(matrix, settings, control)?;
        let mut pieces = pieces_of(matrix, &order);
        pieces.truncate(MOST_PIECES);
        let identity: Vec<_> = (0..pieces.len()).collect();
        let symmetries = settings.symmetries.iter().filter(|_| settings.variant == 0 && pieces.len() > 1);
        let (twins, mirror) = symmetries
            .filter(|images| moves_a_piece(matrix, images, &pieces))
            .find_map(|images| Some((mirror_twins(matrix, images, &pieces)?, images.clone())))
            .unwrap_or((identity, Vec::new()));
        let recipe = Recipe { order, pieces, mirror, passes: 1, ..Recipe::default() };
        let mut builder = Self::start(matrix, recipe, twins, settings.memory, control)?;
        builder.to_plan = Some(settings.variant);
        builder.charge_setup(work);
        Ok(builder)
    }

    /// Sets up a sweep that keeps the pieces in its states, and the moves on its edges.
    pub fn for_tables(matrix: &Matrix, settings: &Settings, control: &mut Control) -> Result<Self> {
        let (order, work) = order::choose(matrix, settings, control)?;
        let mut builder =
            Self::start(matrix, Recipe { order, ..Recipe::default() }, Vec::new(), settings.memory, control)?;
        builder.walk.edge_log = Some(EdgeLog::new(Labels::Moves(Lists::default())));
        builder.charge_setup(work);
        Ok(builder)
    }

    /// The tables, once it knows every state.
    pub fn into_tables(self, equals: Equals, control: &mut Control) -> Result<Tables> {
        Tables::from_walk(self.walk, equals, control)
    }

    /// Sets up the sweep that a stored recipe describes, within `memory` bytes. A recipe that might
    /// give a wrong count for this matrix is refused, here or by [`finish`](Self::finish).
    pub fn from_recipe(
        matrix: &Matrix,
        recipe: &Recipe,
        memory: usize,
        control: &mut Control,
    ) -> Result<Self> {
        Self::start(matrix, recipe.clone(), recipe.check(matrix)?, memory, control)
    }

    fn start(
        matrix: &Matrix,
        recipe: Recipe,
        twins: Vec<usize>,
        memory: usize,
        control: &mut Control,
    ) -> Result<Self> {
        let memory = Memory::new(memory);
        let layout = SweepLayout::new(matrix, &recipe.order, &recipe.pieces, &memory, control)?;
        let edge_log = (!recipe.is_all_build()).then(|| EdgeLog::new(Labels::Pieces));
        let walk = Walk::new(layout, edge_log, memory)?;
        Ok(Self { setup_work: walk.time, walk, recipe, twins, to_plan: None })
    }

    fn charge_setup(&mut self, work: u64) {
        self.walk.time += work;
        self.setup_work += work;
    }

    /// Builds until every state is known, or the time spent in all reaches `budget`. After
    /// `OverBudget` or `Stopped` it can be called again, and loses nothing.
    pub fn advance(&mut self, budget: u64, executor: &mut dyn Executor, control: &mut Control) -> Result<()> {
        self.walk.advance(budget, executor, control)
    }

    /// All that a walk which carries counts needs to go on.
    pub(crate) fn frontier(&self) -> Option<Frontier> {
        self.walk.frontier()
    }

    pub(crate) fn restore(&mut self, frontier: &Frontier, cores: usize, control: &mut Control) -> Result<()> {
        self.walk.restore(frontier, cores, control)
    }

    /// The time spent so far, setting up included.
    pub fn spent(&self) -> u64 {
        self.walk.time
    }

    /// The time since it was set up.
    pub(crate) fn walked(&self) -> u64 {
        self.walk.time - self.setup_work
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.walk.states + self.walk.edges
    }

    /// The recipe, if the build is the only pass. Otherwise it is not known until the end.
    pub(crate) fn only_pass(&self) -> Option<&Recipe> {
        self.walk.edge_log.is_none().then_some(&self.recipe)
    }

    /// The likely cost, from the states met so far.
    pub fn cost(&self) -> BuildCost {
        let walk = &self.walk;
        let Prediction { size, work, peak: growth } = self.walk.predict();
        let build = walk.time as f64 + work * walk.work_on_states as f64 / walk.speedup(growth);
        let mut cost =
            BuildCost { spent: walk.time, build, passes: 0.0, bytes: growth * walk.frontier_bytes(), growth };
        if walk.edge_log.is_some() {
            let edges = (1.0 + size) * walk.edges as f64;
            cost.build += TUNING.graph_work * edges;
            cost.bytes += TUNING.graph_bytes * edges;
            if !self.recipe.is_all_build() {
                let profile = Profile::typical(TUNING.live_edges * edges, self.recipe.pieces.len());
                let saving = if self.recipe.mirror.is_empty() { 1.0 } else { TUNING.mirror_saving };
                cost.passes = profile.work(profile.leading()) / saving;
            }
        }
        BuildCost { bytes: cost.bytes.max(walk.memory.peak() as f64), ..cost }
    }

    /// Builds whatever is left, and plans the passes.
    pub fn finish(mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Sweep> {
        self.walk.advance(u64::MAX, executor, control)?;
        let last = self.walk.last_number();
        let body = match self.walk.edge_log.take() {
            None => Body::Counted(last),
            Some(edge_log) => {
                control.share = 1.0;
                let (graph, _) = edge_log.into_graph(&last, Equals::Merge, &self.walk.memory, control)?;
                Body::Subsets(self.plan(graph, control)?)
            }
        };
        let nodes = self.nodes();
        Ok(Sweep { recipe: self.recipe, body, nodes, bytes: self.walk.memory.peak() })
    }
}
