//! Good prices, by the dual simplex method. They only ever suggest: see [`Prices`](super::prices::Prices).
//!
//! It minimises the cost of fractions of the options, where each row's slack is the sum of its coefficients. Every
//! variable has two bounds. So any basis gives prices that are feasible, once each variable outside it is put at
//! the bound that its reduced cost favours, and the last node's basis is a good start for the next.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::basis::{Basis, LEAST_PIVOT, dot, dot_column, for_column};
use crate::engines::linear::System;
use crate::model::OptionId;

/// The basis is inverted afresh after so many pivots.
const REFRESH_PIVOTS: u64 = 5;
/// A value may be so far out of its bounds.
const TOLERANCE: f64 = 1e-7;
/// Costs, of which the largest is 1, are nudged by up to this much at random. Ties would make the method cycle.
const NUDGE: f64 = 1e-8;

pub(super) enum Outcome {
    /// The fractions are the best, or the prices show that they cost more than the cutoff.
    Priced,
    /// No fractions meet the rows, as these weights on the rows show.
    Infeasible(Vec<f64>),
    Unfinished,
}

#[derive(Clone)]
pub(super) struct Simplex {
    basis: Basis,
    /// By variable. Reduced costs are kept only for those that are `free`.
    costs: Vec<f64>,
    bounds: Vec<(f64, f64)>,
    pub values: Vec<f64>,
    reduced: Vec<f64>,
    /// The variables whose bounds differ, and the options that are fixed at 1.
    free: Vec<usize>,
    taken: Vec<usize>,
    /// The free variables outside the basis that are in the leaving one's row, with their entries there.
    pivot_row: Vec<(usize, f64)>,
    pub pivots: u64,
    steps: u64,
}

impl Simplex {
    pub fn new(system: &System, costs: impl Iterator<Item = f64>) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let variables = system.options.len() + system.rows.len();
        let mut costs: Vec<_> = costs.map(|cost| cost + NUDGE * rng.random_range(0.5..1.0)).collect();
        costs.resize(variables, 0.0);
        let slacks = system.rows.iter().map(|row| (row.lower as f64, row.upper as f64));
        Self {
            basis: Basis::of_slacks(system),
            costs,
            bounds: (0..system.options.len()).map(|_| (0.0, 0.0)).chain(slacks).collect(),
            values: vec![0.0; variables],
            reduced: vec![0.0; variables],
            free: Vec::new(),
            taken: Vec::new(),
            pivot_row: Vec::new(),
            pivots: 0,
            steps: 0,
        }
    }

    /// The cost so far. A multiplication in a dense row takes a third of the time of one in a sparse column.
    pub fn work(&self) -> u64 {
        self.steps + self.basis.steps / 3
    }

    /// Fixes some options at 1, frees others, and fixes the rest at 0.
    pub fn restrict(&mut self, system: &System, taken: &[OptionId], live: &[OptionId]) {
        let options = system.options.len();
        for option in self.free.drain(..).chain(self.taken.drain(..)).filter(|&variable| variable < options) {
            self.bounds[option] = (0.0, 0.0);
            self.values[option] = 0.0;
        }
        self.taken.extend(taken.iter().map(|option| option.index()));
        self.taken.iter().for_each(|&option| (self.bounds[option], self.values[option]) = ((1.0, 1.0), 1.0));
        self.free.extend(live.iter().map(|option| option.index()));
        self.free.iter().for_each(|&option| self.bounds[option] = (0.0, 1.0));
        self.free.extend(
            (options..self.bounds.len()).filter(|&slack| self.bounds[slack].0 < self.bounds[slack].1),
        );
        self.recompute(system);
    }

    /// By row.
    pub fn prices(&mut self) -> Vec<f64> {
        let mut prices = vec![0.0; self.basis.variables.len()];
        for (place, &variable) in self.basis.variables.iter().enumerate() {
            let cost = self.costs[variable];
            if cost != 0.0 {
                prices
                    .iter_mut()
                    .zip(self.basis.row(place))
                    .for_each(|(price, entry)| *price += cost * entry);
                self.basis.steps += prices.len() as u64;
            }
        }
        prices
    }

    /// Works the reduced costs and the values out from the basis.
    fn recompute(&mut self, system: &System) {
        let prices = self.prices();
        let slacks = system.options.len()..self.bounds.len();
        slacks.clone().for_each(|slack| self.values[slack] = self.bounds[slack].0);
        for &variable in &self.free {
            self.reduced[variable] = self.costs[variable] - dot_column(system, variable, &prices);
            let (lower, upper) = self.bounds[variable];
            self.values[variable] = if self.reduced[variable] < 0.0 { upper } else { lower };
        }
        self.steps += self.sparse_steps(system);
        self.basis.variables.iter().for_each(|&variable| self.values[variable] = 0.0);
        let options = self.free.iter().filter(|it| !slacks.contains(it));
        let mut sums = vec![0.0; prices.len()];
        for variable in
            options.chain(&self.taken).copied().chain(slacks.clone()).filter(|&it| self.values[it] != 0.0)
        {
            for_column(system, variable, |row, coefficient| sums[row] += coefficient * self.values[variable]);
        }
        self.balance(&sums);
    }

    fn sparse_steps(&self, system: &System) -> u64 {
        (self.free.len() * (3 + system.options.values.len() / system.options.len().max(1))) as u64
    }

    /// Has the basis make up for what has been added to each row.
    fn balance(&mut self, added: &[f64]) {
        for (place, &variable) in self.basis.variables.iter().enumerate() {
            self.values[variable] -= dot(self.basis.row(place), added);
        }
        self.basis.steps += (added.len() * added.len()) as u64;
    }

    /// Pivots until its work comes to `last_work` at most.
    pub fn solve(&mut self, system: &System, cutoff: f64, last_work: u64) -> Outcome {
        while self.work() < last_work {
            let Some((place, miss)) = self.worst_place() else { return Outcome::Priced };
            if self.cost() > cutoff {
                return Outcome::Priced;
            }
            self.pivots += 1;
            let Some((entering, entry)) = self.entering(system, place, miss) else {
                return Outcome::Infeasible(
                    self.basis.row(place).iter().map(|it| -miss.signum() * it).collect(),
                );
            };
            self.pivot(system, place, miss, entering, entry);
        }
        Outcome::Unfinished
    }

    fn cost(&self) -> f64 {
        let outside = self.free.iter().chain(&self.taken).filter(|&&it| self.basis.places[it].is_none());
        outside.chain(&self.basis.variables).map(|&it| self.costs[it] * self.values[it]).sum()
    }

    /// The place whose variable is furthest out of bounds by the steepest edge, and what it must gain.
    fn worst_place(&self) -> Option<(usize, f64)> {
        let miss = |&variable: &usize| {
            let (value, (lower, upper)) = (self.values[variable], self.bounds[variable]);
            value.max(lower).min(upper) - value
        };
        let misses =
            self.basis.variables.iter().map(miss).enumerate().filter(|(_, miss)| miss.abs() > TOLERANCE);
        let steepness = |&(place, miss): &(usize, f64)| miss * miss / self.basis.norms[place];
        misses.max_by(|a, b| steepness(a).total_cmp(&steepness(b)))
    }

    /// The variable whose reduced cost reaches 0 first as the prices move, and its entry in the place's row. One
    /// that cannot make up the miss goes over to its other bound, and the prices move on.
    fn entering(&mut self, system: &System, place: usize, miss: f64) -> Option<(usize, f64)> {
        let row = self.basis.row(place);
        let mut helpers = Vec::new();
        self.pivot_row.clear();
        for &variable in self.free.iter().filter(|&&it| self.basis.places[it].is_none()) {
            let entry = dot_column(system, variable, row);
            if entry.abs() > LEAST_PIVOT {
                self.pivot_row.push((variable, entry));
                let is_low = self.values[variable] == self.bounds[variable].0;
                if (entry * miss < 0.0) == is_low {
                    // Of those that tie, a large entry is the safest pivot.
                    helpers.push((
                        (self.reduced[variable].abs() + NUDGE / 1e3) / entry.abs(),
                        variable,
                        entry,
                    ));
                }
            }
        }
        self.steps += 2 * self.sparse_steps(system);
        let mut left = miss.abs();
        let mut added = Vec::new();
        let mut sorted = 0;
        for at in 0..helpers.len() {
            // Most often the first will do, so the rest are sorted only as they are needed.
            if at == sorted {
                sorted = helpers.len().min(4 * at + 1);
                helpers[at..]
                    .select_nth_unstable_by(sorted - at - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                helpers[at..sorted].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            }
            let (_, variable, entry) = helpers[at];
            let (lower, upper) = self.bounds[helpers[at].1];
            left -= entry.abs() * (upper - lower);
            if left <= TOLERANCE {
                if at > 0 {
                    self.balance(&added);
                }
                return Some((variable, entry));
            }
            let change = if self.values[variable] == lower { upper - lower } else { lower - upper };
            self.values[variable] += change;
            added.resize(system.rows.len(), 0.0);
            for_column(system, variable, |row, coefficient| added[row] += coefficient * change);
        }
        None
    }

    fn pivot(&mut self, system: &System, place: usize, miss: f64, entering: usize, entry: f64) {
        let column = self.basis.express(system, entering);
        let leaving = self.basis.variables[place];
        let price_step = self.reduced[entering] / entry;
        let (lower, upper) = self.bounds[leaving];
        self.pivot_row.iter().for_each(|&(variable, entry)| self.reduced[variable] -= price_step * entry);
        self.reduced[leaving] = -price_step;

        let bound = if miss > 0.0 { lower } else { upper };
        let step = (self.values[leaving] - bound) / entry;
        self.basis
            .variables
            .iter()
            .zip(&column)
            .for_each(|(&variable, it)| self.values[variable] -= step * it);
        self.values[entering] += step;
        self.values[leaving] = bound;
        self.basis.exchange(place, entering, &column);
        self.steps += 20 * column.len() as u64;
        if self.pivots.is_multiple_of(REFRESH_PIVOTS * column.len() as u64) {
            self.basis.refresh(system);
            self.recompute(system);
        }
    }
}
