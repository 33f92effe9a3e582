//! The inverse of a simplex's basis, as a dense matrix.
//!
//! The variables are the options, and then a slack for each row, whose column is minus that row's unit vector.

use crate::engines::linear::System;

/// A smaller pivot is taken for rounding noise.
pub(super) const LEAST_PIVOT: f64 = 1e-7;
/// A smaller multiple of a row is not worth subtracting.
const NEGLIGIBLE: f64 = 1e-11;

#[derive(Clone)]
pub(super) struct Basis {
    /// By place, its variable, and by variable, its place if it has one.
    pub variables: Vec<usize>,
    pub places: Vec<Option<u32>>,
    /// A row for each place.
    inverse: Vec<f64>,
    /// By place, the square of its row's length.
    pub norms: Vec<f64>,
    /// The multiplications done.
    pub steps: u64,
}

/// Calls `visit` with each row and coefficient of a variable's column.
#[inline]
pub(super) fn for_column(system: &System, variable: usize, mut visit: impl FnMut(usize, f64)) {
    match variable.checked_sub(system.options.len()) {
        Some(row) => visit(row, -1.0),
        None => system.options[variable].iter().for_each(|&(row, it)| visit(row as usize, it as f64)),
    }
}

#[inline]
pub(super) fn dot_column(system: &System, variable: usize, by_row: &[f64]) -> f64 {
    let mut sum = 0.0;
    for_column(system, variable, |row, coefficient| sum += coefficient * by_row[row]);
    sum
}

/// In lanes, so that the compiler may use vectors. The order of the additions is the same on every machine.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let mut lanes = [0.0; 8];
    let (a, a_rest) = a.as_chunks::<8>();
    let (b, b_rest) = b.as_chunks::<8>();
    a.iter().zip(b).for_each(|(a, b)| (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]));
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

impl Basis {
    pub fn of_slacks(system: &System) -> Self {
        let (options, rows) = (system.options.len(), system.rows.len());
        let mut inverse = vec![0.0; rows * rows];
        inverse.iter_mut().step_by(rows + 1).for_each(|entry| *entry = -1.0);
        let places = (0..options).map(|_| None).chain((0..rows as u32).map(Some)).collect();
        Self {
            variables: (options..options + rows).collect(),
            places,
            inverse,
            norms: vec![1.0; rows],
            steps: 0,
        }
    }

    pub fn row(&self, place: usize) -> &[f64] {
        &self.inverse[place * self.norms.len()..][..self.norms.len()]
    }

    /// A variable's column in terms of the basis.
    pub fn express(&self, system: &System, variable: usize) -> Vec<f64> {
        (0..self.norms.len()).map(|place| dot_column(system, variable, self.row(place))).collect()
    }

    /// Gives a place to a variable whose column is expressed.
    pub fn exchange(&mut self, place: usize, variable: usize, column: &[f64]) {
        let pivot_row: Vec<_> = self.row(place).iter().map(|entry| entry / column[place]).collect();
        for (at, row) in self.inverse.chunks_exact_mut(column.len()).enumerate() {
            if at == place {
                row.copy_from_slice(&pivot_row);
            } else if column[at].abs() > NEGLIGIBLE {
                row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= column[at] * pivot);
            } else {
                continue;
            }
            self.norms[at] = dot(row, row);
            self.steps += 2 * column.len() as u64;
        }
        self.places[std::mem::replace(&mut self.variables[place], variable)] = None;
        self.places[variable] = Some(place as u32);
    }

    /// Inverts the basis afresh, which rids it of rounding errors. A slack stands in for a column that depends on
    /// the others.
    pub fn refresh(&mut self, system: &System) {
        let old = std::mem::replace(self, Self::of_slacks(system));
        self.steps = old.steps;
        for &option in old.variables.iter().filter(|&&variable| variable < system.options.len()) {
            let column = self.express(system, option);
            let free = (0..column.len()).filter(|&place| old.places[self.variables[place]].is_none());
            let best = free.max_by(|&a, &b| column[a].abs().total_cmp(&column[b].abs()));
            if let Some(place) = best.filter(|&place| column[place].abs() > LEAST_PIVOT) {
                self.exchange(place, option, &column);
            }
        }
    }
}
