//! The dual simplex method, on a sparse basis. It solves the linear relaxation, in which a solution may take a fraction of an option.
//!
//! Its floats only ever suggest: whatever they rule out is worked out again in integers.
//!
//! It minimises the cost of fractions of a [`System`]'s columns, where each row's slack is the sum of its coefficients. Every
//! variable has two bounds. So any basis gives *prices* (dual values) that are feasible, once each variable outside it is put at
//! the bound that its reduced cost favours, and the last node's basis is a good start for the next.
//!
//! A [`pivot`] takes a basic variable that is out of bounds, by the steepest edge. It moves the prices until the reduced cost of
//! an [`entering`] variable is 0, and exchanges the two. The [`basis`] is kept as the factors of an [`elimination`], and the
//! [`exchanges`] since.

mod basis;
mod elimination;
mod entering;
mod exchanges;
mod pivot;
mod vector;

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::engines::linear::System;
use crate::run::TUNING;
use crate::util::DrawSet;
use basis::{Basis, Factors};
pub(crate) use basis::{dot_column, for_column};
use entering::PivotRow;
use vector::SparseVector;

/// A value may be so far out of its bounds.
const TOLERANCE: f64 = 1e-7;
/// A smaller pivot is taken for rounding noise.
const LEAST_PIVOT: f64 = 1e-7;
/// Costs, of which the largest is 1, are nudged by up to this much at random. Ties would make the method cycle.
pub(crate) const NUDGE: f64 = 1e-8;
/// A reduced cost this small may be due to rounding alone.
pub(crate) const COST_NOISE: f64 = NUDGE / 1e3;

pub(crate) enum SimplexOutcome {
    /// The fractions are the best, or the prices show that any cost more than the cutoff.
    Priced,
    /// No fractions meet the rows, as these weights on the rows show.
    Infeasible(Vec<f64>),
    Unfinished,
    /// The factors have outgrown the memory, and it can do no more.
    TooLarge,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    cost: f64,
    lower: f64,
    upper: f64,
    value: f64,
    /// If it is basic, the square of the length of its row in the basis's inverse.
    steepness: f64,
    is_basic: bool,
}

#[derive(Clone)]
pub(crate) struct Simplex {
    system: Arc<System>,
    basis: Basis,
    variables: Vec<Variable>,
    /// By variable, which way it can move: 1 or -1 from a bound, and 0 if it is basic or fixed.
    directions: Vec<i8>,
    /// By variable, its reduced cost. That is kept up only while the variable can move.
    reduced: Vec<f64>,
    /// The variables that the last restriction did not fix at 0, with every slack.
    live: Vec<u32>,
    /// The places whose variables are out of bounds.
    infeasible: DrawSet,
    cost: f64,
    /// Whether the values and the reduced costs must be worked out afresh.
    is_outdated: bool,
    /// By row, its price (its dual value), as last worked out.
    prices: Vec<f64>,
    pivot_row: PivotRow,
    /// The leaving variable's row of the inverse, and scratch for a column.
    inverse_row: SparseVector,
    column: SparseVector,
    pub pivots: u64,
    steps: u64,
}

impl Simplex {
    /// About the bytes that a simplex takes beside its factors.
    pub fn least_bytes(system: &System) -> usize {
        300 * system.rows.len() + 80 * system.columns.len() + 20 * system.columns.values.len()
    }

    /// A simplex with a cost for each column, and each column fixed at 0. The factors may take `memory` bytes.
    pub fn new(system: Arc<System>, costs: impl Iterator<Item = f64>, memory: usize) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let column =
            |cost: f64| Variable { cost: cost + NUDGE * rng.random_range(0.5..1.0), ..Variable::default() };
        let mut variables: Vec<_> = costs.map(column).collect();
        variables.extend(system.rows.iter().map(|row| Variable {
            lower: row.lower as f64,
            upper: row.upper as f64,
            steepness: 1.0,
            is_basic: true,
            ..Variable::default()
        }));
        let rows = system.rows.len();
        Self {
            basis: Basis::of_slacks(&system, memory),
            directions: vec![0; variables.len()],
            reduced: vec![0.0; variables.len()],
            live: Vec::new(),
            infeasible: DrawSet::new(rows),
            cost: 0.0,
            is_outdated: true,
            prices: vec![0.0; rows],
            pivot_row: PivotRow::new(rows, variables.len()),
            inverse_row: SparseVector::zeros(rows),
            column: SparseVector::zeros(rows),
            pivots: 0,
            steps: 0,
            variables,
            system,
        }
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        TUNING.simplex_step_work * (self.steps + self.basis.steps)
    }

    /// What its fractions cost. No fractions that meet the rows cost less.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The fraction that it has of a column.
    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    /// The columns of which it has more than next to nothing, with their fractions.
    pub fn fractions(&self, least: f64) -> impl Iterator<Item = (usize, f64)> {
        let columns = self.live.iter().map(|&it| it as usize).filter(|&it| it < self.system.columns.len());
        columns.map(|column| (column, self.value(column))).filter(move |&(_, value)| value > least)
    }

    /// Fixes some columns at 1, frees others, and fixes the rest at 0.
    pub fn restrict(&mut self, taken: impl Iterator<Item = usize>, free: impl Iterator<Item = usize>) {
        let slacks = self.system.columns.len()..self.variables.len();
        for column in self.live.drain(..).map(|it| it as usize).filter(|it| !slacks.contains(it)) {
            self.variables[column] =
                Variable { lower: 0.0, upper: 0.0, value: 0.0, ..self.variables[column] };
            self.directions[column] = 0;
        }
        for (column, least) in taken.map(|column| (column, 1.0)).chain(free.map(|column| (column, 0.0))) {
            self.variables[column].lower = least;
            self.variables[column].upper = 1.0;
            self.live.push(column as u32);
        }
        self.live.extend(slacks.map(|slack| slack as u32));
        self.pivot_row.forget_rows();
        self.is_outdated = true;
    }

    /// Works out the price of each row. While the basis is being factored, the last prices stand.
    pub fn prices(&mut self) -> &[f64] {
        if matches!(self.basis.state, Factors::Fresh | Factors::Exchanged) {
            for (place, &variable) in self.basis.variables.iter().enumerate() {
                self.column.set(place, self.variables[variable as usize].cost);
            }
            self.basis.price(&mut self.column);
            self.column.update(|place, price| {
                self.prices[self.basis.rows[place] as usize] = price;
                0.0
            });
            self.column.clear();
        }
        &self.prices
    }

    /// A column's nudged cost, less its coefficients at the prices that were last worked out.
    pub fn reduced_cost(&self, column: usize) -> f64 {
        self.variables[column].cost - dot_column(&self.system, column, &self.prices)
    }

    /// Works the reduced costs and the values out from the basis.
    fn recompute(&mut self) {
        self.prices();
        self.cost = 0.0;
        for at in 0..self.live.len() {
            let index = self.live[at] as usize;
            let Variable { lower, upper, is_basic, cost, value, .. } = self.variables[index];
            self.directions[index] = 0;
            if is_basic {
                continue;
            }
            let mut is_high = false;
            if lower < upper {
                let reduced = self.reduced_cost(index);
                // Where rounding errors alone decide the sign, it stays where it is.
                is_high = if reduced.abs() < COST_NOISE { value == upper } else { reduced < 0.0 };
                self.reduced[index] = reduced;
                self.directions[index] = if is_high { -1 } else { 1 };
            }
            let value = if is_high { upper } else { lower };
            self.variables[index].value = value;
            if value != 0.0 {
                self.cost += cost * value;
                self.basis.add_column(&self.system, index, value, &mut self.column);
            }
        }
        self.steps += self.live_entries();
        for place in 0..self.basis.variables.len() {
            self.variables[self.basis.variables[place] as usize].value = 0.0;
            self.shift_basic(place, 0.0);
        }
        self.balance();
        self.is_outdated = false;
    }

    /// About the work that follows a restriction, before the first pivot.
    pub fn restriction_work(&self) -> u64 {
        TUNING.simplex_step_work * (self.live_entries() + 12 * self.prices.len() as u64)
    }

    /// About the steps of one pass over the live columns.
    fn live_entries(&self) -> u64 {
        let columns = &self.system.columns;
        (self.live.len() * (3 + columns.values.len() / columns.len().max(1))) as u64
    }

    #[inline]
    fn shift(&mut self, variable: usize, by: f64) {
        self.variables[variable].value += by;
        self.cost += self.variables[variable].cost * by;
    }

    #[inline]
    fn shift_basic(&mut self, place: usize, by: f64) {
        self.shift(self.basis.variables[place] as usize, by);
        self.infeasible.set(place as u32, self.miss(place).abs() > TOLERANCE);
        self.steps += 6;
    }

    /// What the variable in a place must gain to be within its bounds.
    #[inline]
    fn miss(&self, place: usize) -> f64 {
        let Variable { lower, upper, value, .. } = self.variables[self.basis.variables[place] as usize];
        value.max(lower).min(upper) - value
    }

    /// Has the basis make up for the columns that have been added to `column`, and clears that.
    fn balance(&mut self) {
        let mut column = std::mem::take(&mut self.column);
        self.basis.express(&mut column);
        column.entries().for_each(|(place, excess)| self.shift_basic(place, -excess));
        column.clear();
        self.column = column;
    }

    /// Pivots until the fractions are the best or cost more than `cutoff`, or the work comes to about `last_work`.
    pub fn solve(&mut self, cutoff: f64, last_work: u64) -> SimplexOutcome {
        while self.work() < last_work {
            match self.basis.state {
                Factors::TooLarge => return SimplexOutcome::TooLarge,
                Factors::Unfinished => self.factor(last_work),
                Factors::Exchanged if self.basis.is_stale() => self.basis.begin_factoring(&self.system),
                _ if self.is_outdated => self.recompute(),
                _ if self.cost > cutoff => return SimplexOutcome::Priced,
                _ => {
                    let Some(place) = self.steepest_place() else { return SimplexOutcome::Priced };
                    if let Err(weights) = self.pivot(place) {
                        return SimplexOutcome::Infeasible(weights);
                    }
                }
            }
        }
        SimplexOutcome::Unfinished
    }

    fn factor(&mut self, last_work: u64) {
        let before = self.basis.variables.clone();
        self.basis.factor(&self.system, (last_work - self.work()) / TUNING.simplex_step_work);
        before.iter().for_each(|&variable| self.variables[variable as usize].is_basic = false);
        for &variable in &self.basis.variables {
            let variable = &mut self.variables[variable as usize];
            variable.is_basic = true;
            variable.steepness = variable.steepness.max(LEAST_PIVOT);
        }
        self.is_outdated = true;
    }
}
