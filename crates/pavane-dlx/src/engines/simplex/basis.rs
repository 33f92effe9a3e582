//! A simplex's basis, as triangular factors and the exchanges that were made since.
//!
//! The variables are the system's columns, and then a slack for each row, whose column is minus that row's unit vector.
//! Factoring numbers both the rows and the basic variables in the order of the pivots. Those numbers are *places*, and every vector
//! here goes by them. The basis is then `L D U E₁ E₂ …`, with an `E` for each exchange.

use super::elimination::{Pivot, SparseElimination};
use super::exchanges::Exchanges;
use super::vector::{SparseVector, Triangle};
use crate::engines::linear::System;
use crate::run::TUNING;
use crate::util::Lists;

/// What an entry of the factors takes, in all their copies.
const ENTRY_BYTES: usize = 96;
/// Rounding errors grow with each exchange, so the basis is factored afresh after so many at the latest.
const MOST_EXCHANGES: usize = 1000;

/// Calls `visit` with each row and coefficient of a variable's column.
#[inline]
pub(crate) fn for_column(system: &System, variable: usize, mut visit: impl FnMut(usize, f64)) {
    match variable.checked_sub(system.columns.len()) {
        Some(row) => visit(row, -1.0),
        None => system.columns[variable].iter().for_each(|&(row, it)| visit(row as usize, it as f64)),
    }
}

#[inline]
pub(crate) fn dot_column(system: &System, variable: usize, by_row: &[f64]) -> f64 {
    let mut sum = 0.0;
    for_column(system, variable, |row, coefficient| sum += coefficient * by_row[row]);
    sum
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Factors {
    Fresh,
    Exchanged,
    Unfinished,
    TooLarge,
}

#[derive(Clone)]
pub(super) struct Basis {
    /// By place, its variable and its row. By row, its place.
    pub variables: Vec<u32>,
    pub rows: Vec<u32>,
    places_of_rows: Vec<u32>,
    pub state: Factors,
    /// `L` and `U` by columns and by rows, without their diagonals, and `D`.
    lower_columns: Triangle,
    lower_rows: Triangle,
    upper_columns: Triangle,
    upper_rows: Triangle,
    diagonal: Vec<f64>,
    exchanges: Exchanges,
    elimination: SparseElimination,
    most_entries: usize,
    /// All steps, and those that exchanges have added to solves since the factoring.
    pub steps: u64,
    exchange_steps: u64,
}

impl Basis {
    /// The basis of all slacks, which is yet to be factored.
    pub fn of_slacks(system: &System, memory: usize) -> Self {
        let size = system.rows.len();
        let mut basis = Self {
            variables: (system.columns.len() as u32..).take(size).collect(),
            rows: vec![0; size],
            places_of_rows: vec![0; size],
            state: Factors::Unfinished,
            lower_columns: Lists::default(),
            lower_rows: Lists::default(),
            upper_columns: Lists::default(),
            upper_rows: Lists::default(),
            diagonal: Vec::new(),
            exchanges: Exchanges::default(),
            elimination: SparseElimination::default(),
            most_entries: memory / ENTRY_BYTES,
            steps: 0,
            exchange_steps: 0,
        };
        basis.begin_factoring(system);
        basis
    }

    /// Whether factoring afresh would pay, or is needed.
    pub fn is_stale(&self) -> bool {
        self.exchange_steps as f64 > TUNING.refactoring_odds * self.elimination.steps as f64
            || self.exchanges.len() >= MOST_EXCHANGES
            || self.exchanges.entries() > self.most_entries
    }

    pub fn begin_factoring(&mut self, system: &System) {
        self.state = Factors::Unfinished;
        self.elimination.reset(self.variables.len());
        for (place, &variable) in (0..).zip(&self.variables) {
            for_column(system, variable as usize, |row, value| {
                self.elimination.add(row as u32, place, value)
            });
        }
        self.elimination.begin();
        self.steps += self.elimination.steps;
    }

    /// Goes on factoring for about so many steps. If that ends it, the variables have new places, and a slack stands in for each
    /// that depends on others.
    pub fn factor(&mut self, system: &System, steps: u64) {
        let before = self.elimination.steps;
        while self.state == Factors::Unfinished && self.elimination.steps - before <= steps {
            if self.elimination.entries > self.most_entries {
                self.state = Factors::TooLarge;
            } else if !self.elimination.step() {
                self.take_factors(system);
            }
        }
        self.steps += self.elimination.steps - before;
    }

    fn take_factors(&mut self, system: &System) {
        const NO_PLACE: u32 = u32::MAX;
        let size = self.variables.len();
        let SparseElimination { pivots, lower, upper, steps, .. } = &mut self.elimination;
        let mut places_of_columns = vec![NO_PLACE; size];
        self.places_of_rows.fill(NO_PLACE);
        for (place, &Pivot { row, column, .. }) in (0..).zip(&*pivots) {
            self.places_of_rows[row as usize] = place;
            places_of_columns[column as usize] = place;
        }
        self.variables = pivots.iter().map(|pivot| self.variables[pivot.column as usize]).collect();
        self.diagonal = pivots.iter().map(|pivot| pivot.value).collect();
        for (row, place) in self.places_of_rows.iter_mut().enumerate() {
            if *place == NO_PLACE {
                *place = self.variables.len() as u32;
                self.variables.push((system.columns.len() + row) as u32);
                self.diagonal.push(-1.0);
            }
            self.rows[*place as usize] = row as u32;
        }

        let renumber = |triangle: &Triangle, places: &[u32]| {
            let mut renumbered = Lists::default();
            for entries in triangle.iter().chain(std::iter::repeat(&[][..])).take(size) {
                let entries = entries.iter().map(|&(index, value)| (places[index as usize], value));
                renumbered.push(entries.filter(|&(place, _)| place != NO_PLACE));
            }
            renumbered
        };
        self.lower_columns = renumber(lower, &self.places_of_rows);
        self.upper_rows = renumber(upper, &places_of_columns);
        self.lower_rows = transposed(&self.lower_columns);
        self.upper_columns = transposed(&self.upper_rows);
        *steps += 10 * (lower.values.len() + upper.values.len() + 2 * size) as u64;
        self.exchanges.clear();
        self.exchange_steps = 0;
        self.state = Factors::Fresh;
    }

    /// Adds a multiple of a variable's column to a vector.
    #[inline]
    pub fn add_column(&self, system: &System, variable: usize, times: f64, vector: &mut SparseVector) {
        for_column(system, variable, |row, it| vector.add(self.places_of_rows[row] as usize, times * it));
    }

    /// Turns a column into the multiples of the basic variables that make it (FTRAN).
    pub fn express(&mut self, vector: &mut SparseVector) {
        let mut steps = vector.solve_upwards(&self.lower_columns);
        vector.update(|place, value| value / self.diagonal[place]);
        steps += vector.solve_downwards(&self.upper_columns);
        let exchange_steps = self.exchanges.express(vector);
        self.note_solve(steps, exchange_steps);
    }

    /// Turns a number for each basic variable into the prices of the rows under which their columns are worth those (BTRAN).
    pub fn price(&mut self, vector: &mut SparseVector) {
        let exchange_steps = self.exchanges.price(vector);
        let mut steps = vector.solve_upwards(&self.upper_rows);
        vector.update(|place, value| value / self.diagonal[place]);
        steps += vector.solve_downwards(&self.lower_rows);
        self.note_solve(steps, exchange_steps);
    }

    fn note_solve(&mut self, steps: usize, exchange_steps: usize) {
        self.steps += (steps + exchange_steps) as u64;
        self.exchange_steps += exchange_steps as u64;
    }

    /// Gives a place to a variable whose column is expressed.
    pub fn exchange(&mut self, place: usize, variable: usize, column: &SparseVector) {
        self.exchanges.push(place, column);
        self.variables[place] = variable as u32;
        self.state = Factors::Exchanged;
    }
}

fn transposed(triangle: &Triangle) -> Triangle {
    triangle.regrouped(triangle.len(), |index, (other, value)| (other as usize, (index, value)))
}
