//! The best solutions so far, which all searches and threads share.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};

use crate::model::OptionId;
use crate::util::lock;

pub(crate) struct Incumbents {
    /// By option, in whole steps. Less is better.
    pub costs: Vec<i64>,
    /// How many solutions are wanted.
    pub places: usize,
    /// No solution costs more.
    most: i128,
    solutions: Mutex<BTreeSet<(i128, Vec<OptionId>)>>,
}

impl Incumbents {
    pub fn new(costs: Vec<i64>, places: usize) -> Self {
        let most = costs.iter().map(|&cost| i128::from(cost.max(0))).sum();
        Self { costs, places, most, solutions: Mutex::default() }
    }

    /// The solutions with their costs, the best first.
    pub fn solutions(&self) -> MutexGuard<'_, BTreeSet<(i128, Vec<OptionId>)>> {
        lock(&self.solutions)
    }

    /// The most that a solution may cost and still win a place.
    pub fn cutoff(&self) -> i128 {
        let solutions = self.solutions();
        solutions.last().filter(|_| solutions.len() == self.places).map_or(self.most, |(worst, _)| worst - 1)
    }

    /// Keeps a solution if it wins a place. Its options must ascend. One that has been offered before changes nothing.
    pub fn offer(&self, solution: &[OptionId]) {
        let cost = solution.iter().map(|option| i128::from(self.costs[option.index()])).sum();
        let mut solutions = self.solutions();
        if solutions.len() < self.places || solutions.last().is_some_and(|&(worst, _)| cost < worst) {
            solutions.insert((cost, solution.to_vec()));
            if solutions.len() > self.places {
                solutions.pop_last();
            }
        }
    }
}
