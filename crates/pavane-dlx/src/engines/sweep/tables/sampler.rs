//! Uniform samples, from the number of paths that leave each state.

use num_bigint::BigUint;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::Tables;
use crate::engines::sweep::error::Result;
use crate::engines::sweep::graph::END;
use crate::model::OptionId;
use crate::run::{Control, Executor};

impl Tables {
    /// Counts the paths from each state.
    pub fn into_sampler(self, executor: &mut dyn Executor, control: &mut Control) -> Result<Sampler> {
        Ok(Sampler { paths: self.paths_to_end(executor, control)?, tables: self })
    }
}

/// Draws solutions, each exactly as likely as any other.
pub struct Sampler {
    tables: Tables,
    /// The number of ways to finish each state.
    paths: Vec<BigUint>,
}

impl Sampler {
    /// The number of solutions.
    pub fn count(&self) -> &BigUint {
        &self.paths[self.tables.graph.root.to as usize]
    }

    /// Independent samples without end, each with its options in order, or none if there is no
    /// solution. A seed gives the same ones on every platform.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Vec<OptionId>> + '_ {
        let mut rng = Pcg64::seed_from_u64(seed);
        let draws = std::iter::repeat_with(move || self.solution(below(self.count(), &mut rng)));
        draws.take(if self.tables.graph.is_empty() { 0 } else { usize::MAX })
    }

    /// The solution with this rank, which is below the count.
    fn solution(&self, mut rank: BigUint) -> Vec<OptionId> {
        let Tables { graph, options, .. } = &self.tables;
        let mut state = graph.root.to;
        let mut solution = Vec::new();
        while state > END {
            for edge in &graph.edges[state as usize] {
                let paths = &self.paths[edge.to as usize];
                if rank < *paths {
                    solution.extend(&options[edge.label as usize]);
                    state = edge.to;
                    break;
                }
                rank -= paths;
            }
        }
        solution.sort_unstable();
        solution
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
