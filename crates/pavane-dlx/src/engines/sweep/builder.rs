//! From a matrix to a sweep, in instalments.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::circuit::Circuit;
use super::cost::{LEAF_PIECES, Profile};
use super::error::{Result, require};
use super::graph::Graph;
use super::growth::Prediction;
use super::layout::Layout;
use super::memory::Memory;
use super::passes::{Body, Subsets, Sweep};
use super::program::Program;
use super::proof::{mirror_twins, pieces_of};
use super::recipe::{MOST_PIECES, blocks};
use super::trail::{Equals, Labels, Trail};
use super::values::slot_bytes;
use super::walk::Walk;
use super::{Settings, Tables, order};
use crate::model::{Frontier, Matrix, Recipe};
use crate::run::{Control, Executor, TUNING};
use crate::util::{Lists, ones};

/// The pieces are ranked by about so many edges.
const RANKING_EDGES: usize = 100_000;
/// For each state, while a graph is folded: its paths both ways, its node, and the start and factor of up to two.
const FOLDING_BYTES: usize = 48;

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
            .filter(|images| super::proof::moves_a_piece(matrix, images, &pieces))
            .find_map(|images| Some((mirror_twins(matrix, images, &pieces)?, images.clone())))
            .unwrap_or((identity, Vec::new()));
        let recipe = Recipe { order, pieces, mirror, passes: 1, ..Recipe::default() };
        let mut builder = Self::start(matrix, recipe, twins, settings.memory, control)?;
        builder.to_plan = Some(settings.variant);
        builder.walk.time += work;
        builder.setup_work += work;
        Ok(builder)
    }

    /// Sets up a sweep that keeps the pieces in its states, and the moves on its edges.
    pub fn for_tables(matrix: &Matrix, settings: &Settings, control: &mut Control) -> Result<Self> {
        let (order, work) = order::choose(matrix, settings, control)?;
        let mut builder =
            Self::start(matrix, Recipe { order, ..Recipe::default() }, Vec::new(), settings.memory, control)?;
        builder.walk.trail = Some(Trail::new(Labels::Moves(Lists::default())));
        builder.walk.time += work;
        builder.setup_work += work;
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
        let layout = Layout::new(matrix, &recipe.order, &recipe.pieces, &memory, control)?;
        let trail = (!recipe.is_all_build()).then(|| Trail::new(Labels::Pieces));
        let walk = Walk::new(layout, trail, memory)?;
        Ok(Self { setup_work: walk.time, walk, recipe, twins, to_plan: None })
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
        self.walk.trail.is_none().then_some(&self.recipe)
    }

    /// The likely cost, from the states met so far.
    pub fn cost(&self) -> BuildCost {
        let walk = &self.walk;
        let Prediction { size, work, peak: growth } = self.walk.predict();
        let build = walk.time as f64 + work * walk.work_on_states as f64 / walk.speedup(growth);
        let mut cost =
            BuildCost { spent: walk.time, build, passes: 0.0, bytes: growth * walk.frontier_bytes(), growth };
        if walk.trail.is_some() {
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
        let body = match self.walk.trail.take() {
            None => Body::Counted(last),
            Some(trail) => {
                control.share = 1.0;
                let (graph, _) = trail.into_graph(&last, Equals::Merge, &self.walk.memory, control)?;
                Body::Subsets(self.plan(graph, control)?)
            }
        };
        let nodes = self.nodes();
        Ok(Sweep { recipe: self.recipe, body, nodes, bytes: self.walk.memory.peak() })
    }

    fn plan(&mut self, mut graph: Graph, control: &mut Control) -> Result<Subsets> {
        let bits = graph.path_bits(control)?;
        if let Some(variant) = self.to_plan {
            self.rank_pieces(&mut graph, control)?;
            // The spare bits allow for a later release whose bound is rounded differently.
            let power = BigUint::from(1u8) << (bits + 2).next_multiple_of(64);
            self.recipe.modulus = Some(power - (2 * u64::from(variant)).saturating_sub(1));
        }
        let recipe = &mut self.recipe;
        let memory = &self.walk.memory;
        require(recipe.modulus.as_ref().is_some_and(|m| m.bits() > bits), "the modulus is too small")?;
        let is_check = recipe.modulus.as_ref().is_some_and(|modulus| modulus.bit(0));

        // Folding holds two graphs, and a few numbers for each state.
        let graph_bytes = graph.bytes();
        let folding_bytes = graph.bytes() + FOLDING_BYTES * graph.states();
        memory.claim(folding_bytes)?;
        let circuit = if is_check {
            Circuit::unfolded(graph)
        } else {
            Circuit::folded(graph.inlined(control)?, control)?
        };
        memory.release(graph_bytes + folding_bytes);
        // A scratch holds a chain of ever smaller circuits, the marks of one, a program and its slots.
        let leaf_bytes = 2 * circuit.bytes() + Program::most_bytes(&circuit);
        memory.claim(circuit.bytes() + leaf_bytes)?;

        let profile = Profile::sampled(&circuit, self.twins.len(), control)?;
        if self.to_plan.is_some() {
            let leading = profile.leading();
            let splits_twins = leading > 0 && self.twins[leading - 1] == leading;
            recipe.leading = leading + usize::from(splits_twins);
        }
        let depth = recipe.pieces.len().saturating_sub(recipe.leading + LEAF_PIECES as usize);
        let mut program = Program::default();
        program.compile(&circuit, is_check, control)?;
        let further_bytes = depth * circuit.bytes() + slot_bytes(&program);
        memory.claim(further_bytes)?;

        let blocks = blocks(&self.twins[..recipe.leading]);
        recipe.passes = blocks.len() as u64;
        let work = profile.work(recipe.leading) * blocks.len() as f64 / f64::from(1 << recipe.leading);
        Ok(Subsets { circuit, bits, is_check, blocks, work, scratch_bytes: leaf_bytes + further_bytes })
    }

    /// Puts first the pieces on most edges, since leaving them out shrinks the graph most. Twins
    /// stay side by side.
    fn rank_pieces(&mut self, graph: &mut Graph, control: &mut Control) -> Result<()> {
        let count = self.twins.len();
        let bit = |place: usize| count - 1 - place;
        let mut uses = [0u64; MOST_PIECES];
        let sample = graph.edges.values.iter().step_by(graph.size() / RANKING_EDGES + 1);
        sample.flat_map(|edge| ones(edge.label.into())).for_each(|bit| uses[bit] += 1);
        let mut ranked: Vec<_> = (0..count).collect();
        ranked.sort_by_key(|&place| {
            let twin = self.twins[place];
            (Reverse(uses[bit(place)] + uses[bit(twin)]), place.min(twin))
        });
        let mut places = vec![0; count];
        ranked.iter().enumerate().for_each(|(new, &old)| places[old] = new);
        for edge in graph.edges.values.iter_mut().chain([&mut graph.root]) {
            control.spend(5)?;
            edge.label = ones(edge.label.into()).map(|old| 1 << bit(places[bit(old)])).sum();
        }
        self.recipe.pieces = ranked.iter().map(|&old| self.recipe.pieces[old]).collect();
        self.twins = ranked.iter().map(|&old| places[self.twins[old]]).collect();
        Ok(())
    }
}
