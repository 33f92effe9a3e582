//! Uniformly random solutions.

use num_bigint::BigUint;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::error::Result;
use super::graph::{END, FIRST, Graph};
use super::trail::Labels;
use super::walk::Walk;
use crate::model::OptionId;
use crate::run::Control;
use crate::util::Lists;

/// Draws solutions, each exactly as likely as any other.
///
/// It keeps every state, with the copies of pieces in it, so it needs more memory than a count.
pub struct Sampler {
    graph: Graph,
    /// The number of ways to finish each state.
    paths: Vec<BigUint>,
    /// The option of each move, and the moves of the labels that have several.
    options: Vec<Option<OptionId>>,
    runs: Lists<u32>,
}

impl Sampler {
    pub(super) fn from_walk(mut walk: Walk, control: &mut Control) -> Result<Self> {
        let (last, trail) =
            (walk.last_number(), walk.trail.take().expect("a walk for samples keeps its edges"));
        let (graph, labels) = trail.into_graph(&last, &walk.memory, control)?;
        let mut paths = walk.memory.filled(graph.states(), BigUint::ZERO)?;
        paths[END as usize] = 1u8.into();
        for state in FIRST..graph.states() {
            let sum: BigUint = graph.edges[state].iter().map(|edge| &paths[edge.to as usize]).sum();
            let bytes = 32 + sum.bits() as usize / 8;
            walk.memory.claim(bytes)?;
            control.spend(bytes * graph.edges[state].len())?;
            paths[state] = sum;
        }
        let options = walk.layout.moves.values.iter().map(|each| each.option).collect();
        let runs = if let Labels::Moves(runs) = labels { runs } else { Lists::default() };
        Ok(Self { graph, paths, options, runs })
    }

    /// The number of solutions.
    pub fn count(&self) -> &BigUint {
        &self.paths[self.graph.root.to as usize]
    }

    /// Independent samples without end, each with its options in order, or none if there is no
    /// solution. A seed gives the same ones on every platform.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Vec<OptionId>> + '_ {
        let mut rng = Pcg64::seed_from_u64(seed);
        let draws = std::iter::repeat_with(move || self.solution(below(self.count(), &mut rng)));
        draws.take(if self.graph.is_empty() { 0 } else { usize::MAX })
    }

    /// The solution with this rank, which is below the count.
    fn solution(&self, mut rank: BigUint) -> Vec<OptionId> {
        let (mut state, mut moves) = (self.graph.root.to, Vec::new());
        while state > END {
            for edge in &self.graph.edges[state as usize] {
                let paths = &self.paths[edge.to as usize];
                if rank < *paths {
                    match (edge.label as usize).checked_sub(self.options.len()) {
                        Some(run) => moves.extend(&self.runs[run]),
                        None => moves.push(edge.label),
                    }
                    state = edge.to;
                    break;
                }
                rank -= paths;
            }
        }
        let mut options: Vec<_> = moves.into_iter().filter_map(|at| self.options[at as usize]).collect();
        options.sort_unstable();
        options
    }
}

/// A uniform number below a positive bound, by rejection.
fn below(bound: &BigUint, rng: &mut Pcg64) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let draw =
            BigUint::new((0..digits).map(|_| rng.next_u32()).collect()) >> (32 * digits - bound.bits());
        if draw < *bound {
            return draw;
        }
    }
}
