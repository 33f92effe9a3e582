//! The choice of the variable that enters the basis, by a ratio test that flips bounds.

use super::basis::{dot_column, for_column};
use super::vector::SparseVector;
use super::{COST_NOISE, LEAST_PIVOT, Simplex, TOLERANCE, Variable};
use crate::util::Lists;

/// The live columns are sorted into rows once so many passes over them have been made.
const PASSES_BEFORE_ROWS: u32 = 2;

/// The leaving variable's row of the tableau, and what it takes to find that.
#[derive(Clone)]
pub(super) struct PivotRow {
    /// The variables that can move and are in the row, each with its entry.
    pub entries: Vec<(u32, f64)>,
    /// The live variables of each row, with their coefficients. Where few rows have a weight, reading only those is quicker.
    rows: Option<Lists<(u32, f32)>>,
    /// How many passes since the last restriction would have been quicker by rows.
    sparse_passes: u32,
    /// Scratch by row and by variable, which is 0 between uses.
    weights: Vec<f64>,
    sums: SparseVector,
    /// For each variable that could make up for the leaving one: the step of the prices at which its reduced cost is 0, and
    /// its place among the entries.
    breakpoints: Vec<(f64, u32)>,
}

impl PivotRow {
    pub fn new(rows: usize, variables: usize) -> Self {
        Self {
            entries: Vec::new(),
            rows: None,
            sparse_passes: 0,
            weights: vec![0.0; rows],
            sums: SparseVector::zeros(variables),
            breakpoints: Vec::new(),
        }
    }

    pub fn forget_rows(&mut self) {
        self.rows = None;
        self.sparse_passes = 0;
    }
}

impl Simplex {
    pub(super) fn find_pivot_row(&mut self) {
        self.pivot_row.entries.clear();
        let is_sparse = 3 * self.inverse_row.entries().count() < self.prices.len();
        self.pivot_row.sparse_passes += u32::from(is_sparse);
        if is_sparse && self.pivot_row.sparse_passes > PASSES_BEFORE_ROWS {
            self.add_up_rows();
        } else {
            self.weigh_columns();
        }
    }

    fn weigh_columns(&mut self) {
        let PivotRow { entries, weights, .. } = &mut self.pivot_row;
        self.inverse_row
            .entries()
            .for_each(|(place, weight)| weights[self.basis.rows[place] as usize] = weight);
        for &variable in self.live.iter().filter(|&&it| self.directions[it as usize] != 0) {
            let entry = dot_column(&self.system, variable as usize, weights);
            if entry.abs() > LEAST_PIVOT {
                entries.push((variable, entry));
            }
        }
        weights.fill(0.0);
        self.steps += self.live_entries();
    }

    fn add_up_rows(&mut self) {
        if self.pivot_row.rows.is_none() {
            let mut entries = Vec::new();
            for &variable in &self.live {
                for_column(&self.system, variable as usize, |row, it| {
                    entries.push((row as u32, variable, it as f32))
                });
            }
            let by_row = entries.iter().map(|&(row, variable, it)| (row as usize, (variable, it)));
            self.pivot_row.rows = Some(Lists::grouped(self.prices.len(), by_row));
            self.steps += 3 * self.live_entries();
        }
        let PivotRow { entries, rows: Some(rows), sums, .. } = &mut self.pivot_row else { return };
        for (place, weight) in self.inverse_row.entries() {
            let row = &rows[self.basis.rows[place] as usize];
            row.iter().for_each(|&(variable, it)| sums.add(variable as usize, weight * f64::from(it)));
            self.steps += 4 + 2 * row.len() as u64;
        }
        sums.update(|variable, entry| {
            if self.directions[variable] != 0 && entry.abs() > LEAST_PIVOT {
                entries.push((variable as u32, entry));
            }
            0.0
        });
        sums.clear();
        self.steps += self.variables.len() as u64 / 32;
    }

    /// The variable whose reduced cost reaches 0 first as the prices move, and its entry in the pivot row. One that cannot make up
    /// the miss goes over to its other bound, and the prices move on.
    pub(super) fn entering(&mut self, miss: f64) -> Option<(usize, f64)> {
        let PivotRow { entries, breakpoints, .. } = &mut self.pivot_row;
        breakpoints.clear();
        for (at, &(variable, entry)) in (0..).zip(&*entries) {
            let direction = f64::from(self.directions[variable as usize]);
            if direction * entry * miss < 0.0 {
                // Of those that tie, a large entry is the safest pivot.
                let reduced = (direction * self.reduced[variable as usize]).max(0.0) + COST_NOISE;
                breakpoints.push((reduced / entry.abs(), at));
            }
        }
        self.steps += 3 * entries.len() as u64;

        let mut left = miss.abs();
        let mut sorted = 0;
        let passed = (0..breakpoints.len()).find(|&at| {
            // Most often the first will do, so the rest are sorted only as they are needed.
            if at == sorted {
                let order = |&(step, at): &(f64, u32)| (step.to_bits(), at);
                sorted = breakpoints.len().min(8 * at + 1);
                breakpoints[at..].select_nth_unstable_by_key(sorted - at - 1, order);
                breakpoints[at..sorted].sort_unstable_by_key(order);
                self.steps += (breakpoints.len() - at) as u64;
            }
            let (variable, entry) = entries[breakpoints[at].1 as usize];
            let Variable { lower, upper, .. } = self.variables[variable as usize];
            left -= entry.abs() * (upper - lower);
            left <= TOLERANCE
        })?;

        let entry_at = |simplex: &Self, at: usize| {
            simplex.pivot_row.entries[simplex.pivot_row.breakpoints[at].1 as usize]
        };
        (0..passed).for_each(|at| self.flip_bound(entry_at(self, at).0 as usize));
        if passed > 0 {
            self.balance();
        }
        let (variable, entry) = entry_at(self, passed);
        Some((variable as usize, entry))
    }

    /// Moves a variable to its other bound. The basis is yet to make up for that.
    fn flip_bound(&mut self, variable: usize) {
        let Variable { lower, upper, .. } = self.variables[variable];
        let change = f64::from(self.directions[variable]) * (upper - lower);
        self.directions[variable] *= -1;
        self.shift(variable, change);
        self.basis.add_column(&self.system, variable, change, &mut self.column);
    }
}
