//! Listing, and the best, from the least cost of finishing each state.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Algebra, Tables};
use crate::engines::sweep::error::Result;
use crate::engines::sweep::graph::{END, Edge};
use crate::model::OptionId;
use crate::run::{Control, Executor};

/// The least cost to the end, given the cost of each label.
struct LeastCost<'a>(&'a [i128]);

impl Algebra for LeastCost<'_> {
    type Value = i128;

    fn at_end(&self) -> i128 {
        0
    }

    fn combine(&self, edges: &[Edge], least: &[i128]) -> i128 {
        let through = edges.iter().map(|edge| self.0[edge.label as usize] + least[edge.to as usize]);
        through.min().expect("every state has an edge")
    }
}

impl Tables {
    /// Finds the least cost from each state, given each option's. With none, all are free. A seed mixes the order of the paths.
    pub(crate) fn into_paths(
        self,
        costs: &[i64],
        seed: Option<u64>,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Paths> {
        let costs = self.sums_by_label(|option| costs.get(option.index()).map_or(0, |&cost| cost.into()))?;
        let least = self.backwards(&LeastCost(&costs), executor, control)?;
        let mut paths =
            Paths { tables: self, costs, least, seed, path: Vec::new(), solution: Vec::new(), steps: 0 };
        paths.restart();
        Ok(paths)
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
