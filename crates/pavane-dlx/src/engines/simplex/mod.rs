//! The dual simplex method, on a sparse basis. Its floats only ever suggest: whatever they rule out is worked out again in integers.
//!
//! It minimises the cost of fractions of a [`System`]'s columns, where each row's slack is the sum of its coefficients. Every
//! variable has two bounds. So any basis gives prices that are feasible, once each variable outside it is put at
//! the bound that its reduced cost favours, and the last node's basis is a good start for the next.
//!
//! A pivot takes a basic variable that is out of bounds, by the steepest edge. It moves the prices until another variable's reduced
//! cost is 0, and exchanges the two.

mod basis;
mod elimination;
mod entering;
mod exchanges;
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
/// A pivot is worked out from its row and from its column. If they differ by this share, the factors have worn out.
const PIVOT_MISMATCH: f64 = 1e-6;
/// Costs, of which the largest is 1, are nudged by up to this much at random. Ties would make the method cycle.
pub(crate) const NUDGE: f64 = 1e-8;
/// The steepest edge is chosen among at most so many.
const MOST_EDGES: usize = 1000;

pub(crate) enum Outcome {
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
    /// By variable. It is kept up only while that can move.
    reduced: Vec<f64>,
    /// Those that the last restriction did not fix at 0, with every slack.
    live: Vec<u32>,
    /// The places whose variables are out of bounds.
    infeasible: DrawSet,
    cost: f64,
    /// Whether the values and the reduced costs must be worked out afresh.
    is_outdated: bool,
    /// By row, as they were last worked out.
    prices: Vec<f64>,
    pivot_row: PivotRow,
    /// The leaving variable's row of the inverse, and scratch for a column.
    inverse_row: SparseVector,
    column: SparseVector,
    pub pivots: u64,
    steps: u64,
}

impl Simplex {
    /// About what it takes beside its factors.
    pub fn least_bytes(system: &System) -> usize {
        300 * system.rows.len() + 80 * system.columns.len() + 20 * system.columns.values.len()
    }

    /// It takes a cost for each column, and fixes each at 0. The factors may take so many bytes.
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

    /// The cost so far.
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
            let Variable { lower, upper, value, .. } = &mut self.variables[column];
            (*lower, *upper, *value) = (0.0, 0.0, 0.0);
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

    /// By row.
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
                is_high = if reduced.abs() < NUDGE / 1e3 { value == upper } else { reduced < 0.0 };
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

    /// Pivots until its work comes to about `last_work`.
    pub fn solve(&mut self, cutoff: f64, last_work: u64) -> Outcome {
        while self.work() < last_work {
            match self.basis.state {
                Factors::TooLarge => return Outcome::TooLarge,
                Factors::Unfinished => self.factor(last_work),
                Factors::Exchanged if self.basis.is_stale() => self.basis.begin_factoring(&self.system),
                _ if self.is_outdated => self.recompute(),
                _ if self.cost > cutoff => return Outcome::Priced,
                _ => match self.steepest_place().map(|place| self.pivot(place)) {
                    None => return Outcome::Priced,
                    Some(Err(weights)) => return Outcome::Infeasible(weights),
                    Some(Ok(())) => {}
                },
            }
        }
        Outcome::Unfinished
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

    fn steepest_place(&mut self) -> Option<usize> {
        let places = &self.infeasible.members;
        let mut steepest = None;
        let mut most = 0.0;
        for &place in places.iter().rev().take(MOST_EDGES) {
            let place = place as usize;
            let slope =
                self.miss(place).powi(2) / self.variables[self.basis.variables[place] as usize].steepness;
            if steepest.is_none() || slope > most {
                steepest = Some(place);
                most = slope;
            }
        }
        self.steps += 3 * places.len().min(MOST_EDGES) as u64;
        steepest
    }

    /// Takes the variable in a place out of the basis. If none can take its place, it returns the weights that show why.
    fn pivot(&mut self, place: usize) -> Result<(), Vec<f64>> {
        self.pivots += 1;
        let miss = self.miss(place);
        self.inverse_row.clear();
        self.inverse_row.set(place, 1.0);
        self.basis.price(&mut self.inverse_row);
        self.find_pivot_row();
        let Some((entering, entry)) = self.entering(miss) else {
            let mut weights = vec![0.0; self.prices.len()];
            let entries = self.inverse_row.entries();
            entries.for_each(|(place, it)| weights[self.basis.rows[place] as usize] = -miss.signum() * it);
            return Err(weights);
        };

        let mut column = std::mem::take(&mut self.column);
        self.basis.add_column(&self.system, entering, 1.0, &mut column);
        self.basis.express(&mut column);
        let is_sound = (column.get(place) - entry).abs() <= PIVOT_MISMATCH * entry.abs();
        if is_sound || (self.basis.state == Factors::Fresh && column.get(place).abs() > LEAST_PIVOT) {
            self.exchange(place, entering, &column, miss > 0.0);
        } else {
            self.basis.begin_factoring(&self.system);
        }
        column.clear();
        self.column = column;
        Ok(())
    }

    fn exchange(&mut self, place: usize, entering: usize, column: &SparseVector, leaves_low: bool) {
        let leaving = self.basis.variables[place] as usize;
        let pivot = column.get(place);
        let price_step = self.reduced[entering] / pivot;
        for &(variable, entry) in &self.pivot_row.entries {
            self.reduced[variable as usize] -= price_step * entry;
        }
        self.reduced[leaving] = -price_step;

        // The new lengths of the inverse's rows follow from the old, by Forrest and Goldfarb's formula.
        let steepness: f64 = self.inverse_row.entries().map(|(_, entry)| entry * entry).sum();
        self.basis.express(&mut self.inverse_row);
        let Variable { lower, upper, value, .. } = self.variables[leaving];
        let bound = if leaves_low { lower } else { upper };
        let step = (value - bound) / pivot;
        for (other, entry) in column.entries() {
            let ratio = entry / pivot;
            let length = &mut self.variables[self.basis.variables[other] as usize].steepness;
            *length = (*length + ratio * (ratio * steepness - 2.0 * self.inverse_row.get(other))).max(1e-4);
            self.shift_basic(other, -step * entry);
        }

        self.variables[leaving].value = bound;
        self.variables[leaving].is_basic = false;
        self.directions[leaving] = i8::from(lower < upper) * if leaves_low { 1 } else { -1 };
        self.variables[entering].steepness = steepness / (pivot * pivot);
        self.variables[entering].is_basic = true;
        self.directions[entering] = 0;
        self.basis.exchange(place, entering, column);
        self.shift_basic(place, step);
        self.steps += 200 + self.pivot_row.entries.len() as u64;
    }
}
