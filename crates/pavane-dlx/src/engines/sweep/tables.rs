//! Every state of a sweep with the moves between them. Each path through these tables is one solution, so a pass backwards over
//! them serves every question: it adds up numbers of paths for [samples](Sampler), or takes least costs for [the best](Paths).

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxBuildHasher;

use super::error::Result;
use super::graph::{END, Edge, FIRST, Graph};
use super::memory::Memory;
use super::trail::Labels;
use super::walk::Walk;
use crate::model::OptionId;
use crate::run::Control;
use crate::util::Lists;

/// The states hold the copies of pieces too, so the tables need more memory than a count.
pub struct Tables {
    graph: Graph,
    /// By an edge's label, the options that it takes.
    options: Lists<OptionId>,
    memory: Memory,
}

impl Tables {
    pub(super) fn from_walk(mut walk: Walk, control: &mut Control) -> Result<Self> {
        let last = walk.last_number();
        let trail = walk.trail.take().expect("a walk for tables keeps its edges");
        let (graph, labels) = trail.into_graph(&last, &walk.memory, control)?;
        // A label is a move, or after those a run of several.
        let moves = &walk.layout.moves.values;
        let mut options = Lists::default();
        moves.iter().for_each(|single| options.push(single.option));
        if let Labels::Moves(runs) = labels {
            runs.iter().for_each(|run| options.push(run.iter().filter_map(|&at| moves[at as usize].option)));
        }
        Ok(Self { graph, options, memory: walk.memory })
    }

    /// A value for each state, from those that its edges lead to. `combine` also gives the bytes that a value holds elsewhere.
    fn backwards<T: Clone + Default>(
        &self,
        at_end: T,
        combine: impl Fn(&[Edge], &[T]) -> (T, usize),
        control: &mut Control,
    ) -> Result<Vec<T>> {
        let mut values = self.memory.filled(self.graph.states(), T::default())?;
        values[END as usize] = at_end;
        for state in FIRST..self.graph.states() {
            let edges = &self.graph.edges[state];
            let (value, bytes) = combine(edges, &values);
            self.memory.claim(bytes)?;
            control.spend((size_of::<T>() + bytes) * edges.len())?;
            values[state] = value;
        }
        Ok(values)
    }

    /// Counts the paths from each state.
    pub fn into_sampler(self, control: &mut Control) -> Result<Sampler> {
        let add = |edges: &[Edge], paths: &[BigUint]| {
            let sum: BigUint = edges.iter().map(|edge| &paths[edge.to as usize]).sum();
            let bytes = 32 + sum.bits() as usize / 8;
            (sum, bytes)
        };
        let paths = self.backwards(1_u8.into(), add, control)?;
        Ok(Sampler { tables: self, paths })
    }

    /// Finds the least cost from each state, given each option's. With none, all are free. A seed mixes the order of the paths.
    pub(crate) fn into_paths(self, costs: &[i64], seed: Option<u64>, control: &mut Control) -> Result<Paths> {
        let cost_of = |options: &[OptionId]| {
            options.iter().filter_map(|option| costs.get(option.index())).map(|&cost| i128::from(cost)).sum()
        };
        let costs: Vec<i128> = self.options.iter().map(cost_of).collect();
        let cheapest = |edges: &[Edge], least: &[i128]| {
            let through = edges.iter().map(|edge| costs[edge.label as usize] + least[edge.to as usize]);
            (through.min().expect("every state has an edge"), 0)
        };
        let least = self.backwards(0, cheapest, control)?;
        let mut paths =
            Paths { tables: self, costs, least, seed, path: Vec::new(), solution: Vec::new(), steps: 0 };
        paths.restart();
        Ok(paths)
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

/// Lists the solutions up to a cost, depth first. The least costs are exact, so it meets no dead end.
pub(crate) struct Paths {
    tables: Tables,
    /// By label.
    costs: Vec<i128>,
    /// By state, the least that it costs to finish.
    least: Vec<i128>,
    seed: Option<u64>,
    path: Vec<Visit>,
    solution: Vec<OptionId>,
    /// The edges that it has looked at, and the options that it has handed over.
    pub steps: u64,
}

/// A state on the current path.
struct Visit {
    /// The edge that led to it, and the cost of the path up to here.
    edge: Edge,
    cost: i128,
    /// How many of its own edges have been tried.
    tried: usize,
}

impl Paths {
    /// The cost of the best solution, if there is one.
    pub(crate) fn least_cost(&self) -> i128 {
        self.least[self.tables.graph.root.to as usize]
    }

    pub(crate) fn restart(&mut self) {
        self.path = vec![Visit { edge: self.tables.graph.root, cost: 0, tried: 0 }];
    }

    /// The next solution that costs at most so much, with its options ascending.
    pub(crate) fn next(&mut self, cutoff: i128) -> Option<&[OptionId]> {
        while self.path.last()?.edge.to != END {
            self.step(cutoff);
        }
        self.solution.clear();
        let taken = self.path[1..].iter().flat_map(|visit| &self.tables.options[visit.edge.label as usize]);
        self.solution.extend(taken);
        self.solution.sort_unstable();
        self.steps += self.path.len() as u64;
        self.path.pop();
        Some(&self.solution)
    }

    /// Tries the next edge of the last state, or leaves that state.
    fn step(&mut self, cutoff: i128) {
        let Some(visit) = self.path.last_mut() else { return };
        let edges = &self.tables.graph.edges[visit.edge.to as usize];
        if visit.tried == edges.len() {
            self.path.pop();
            return;
        }
        let first = self.seed.map_or(0, |seed| FxBuildHasher.hash_one((seed, visit.edge.to)) as u16);
        let edge = edges[(usize::from(first) + visit.tried) % edges.len()];
        let cost = visit.cost + self.costs[edge.label as usize];
        visit.tried += 1;
        self.steps += 1;
        if cost + self.least[edge.to as usize] <= cutoff {
            self.path.push(Visit { edge, cost, tried: 0 });
        }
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
