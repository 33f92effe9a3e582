//! From a finished graph to its passes: the order of the pieces, the modulus, the circuit, and the blocks of subsets.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::SweepBuilder;
use crate::engines::sweep::circuit::Circuit;
use crate::engines::sweep::cost::{LEAF_PIECES, Profile};
use crate::engines::sweep::error::{Result, require};
use crate::engines::sweep::graph::Graph;
use crate::engines::sweep::passes::Subsets;
use crate::engines::sweep::program::Program;
use crate::engines::sweep::recipe::{MOST_PIECES, blocks};
use crate::engines::sweep::values::slot_bytes;
use crate::run::Control;
use crate::util::ones;

/// The pieces are ranked by about so many edges.
const RANKING_EDGES: usize = 100_000;
/// For each state, while a graph is folded: its paths both ways, its node, and the start and factor of up to two.
const FOLDING_BYTES: usize = 48;

impl SweepBuilder {
    /// Completes a new recipe, or checks the modulus of a stored one, and makes what the passes run on.
    pub(super) fn plan(&mut self, mut graph: Graph, control: &mut Control) -> Result<Subsets> {
        let bits = graph.path_bits(control)?;
        if let Some(variant) = self.to_plan {
            self.rank_pieces(&mut graph, control)?;
            // The spare bits allow for a later release whose bound is rounded differently.
            // Variant 0 gets a power of two, and each other one an odd modulus of its own.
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
