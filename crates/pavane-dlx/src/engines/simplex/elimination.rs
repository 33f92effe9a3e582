//! Gaussian elimination on a sparse square matrix, with pivots that keep it sparse (after Markowitz).
//!
//! A column or a row with one entry is taken first, since that changes no other entry. Otherwise the pivot is in the shortest
//! column, and in the shortest row where it is not too small.

use super::LEAST_PIVOT;
use super::vector::{NEGLIGIBLE, Triangle};
use crate::util::largest_magnitude;

/// A pivot is at least this share of the largest entry in its column.
const STABLE_SHARE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub column: u32,
    pub value: f64,
}

#[derive(Clone, Default)]
pub(super) struct SparseElimination {
    /// The entries that are left of each column.
    columns: Vec<Vec<(u32, f64)>>,
    /// The columns in which each row has had an entry, and how many it has now.
    rows: Vec<Vec<u32>>,
    row_lengths: Vec<u32>,
    /// By length, the columns that have had it. None that is shorter than `shortest` is listed.
    by_length: Vec<Vec<u32>>,
    shortest: usize,
    /// The rows that have had one entry.
    short_rows: Vec<u32>,
    /// By row, its multiple of the pivot's row. It is 0 between pivots.
    multiples: Vec<f64>,
    /// A column that depends on others has no pivot, and then neither has some row.
    pub pivots: Vec<Pivot>,
    /// For each pivot, the rest of its column by row, and the rest of its row by column. Both are divided by the pivot.
    pub lower: Triangle,
    pub upper: Triangle,
    /// The entries that it has ever held.
    pub entries: usize,
    pub steps: u64,
}

impl SparseElimination {
    /// Starts on a matrix of zeros.
    pub fn reset(&mut self, size: usize) {
        self.columns.resize_with(size, Vec::new);
        self.rows.resize_with(size, Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
        self.row_lengths.clear();
        self.row_lengths.resize(size, 0);
        self.multiples.resize(size, 0.0);
        self.pivots.clear();
        self.lower.clear();
        self.upper.clear();
        self.entries = 0;
        self.steps = 30 * size as u64;
    }

    pub fn add(&mut self, row: u32, column: u32, value: f64) {
        self.columns[column as usize].push((row, value));
        self.rows[row as usize].push(column);
        self.row_lengths[row as usize] += 1;
        self.entries += 1;
        self.steps += 10;
    }

    /// Gets ready for the first step, once every entry is added.
    pub fn begin(&mut self) {
        (0..self.columns.len() as u32).for_each(|column| self.list(column));
        self.short_rows.clear();
        self.short_rows
            .extend((0..).zip(&self.row_lengths).filter(|&(_, &length)| length == 1).map(|(row, _)| row));
    }

    fn list(&mut self, column: u32) {
        let length = self.columns[column as usize].len();
        if length > 0 {
            self.by_length.resize_with(self.by_length.len().max(length + 1), Vec::new);
            self.by_length[length].push(column);
            self.shortest = self.shortest.min(length);
        }
    }

    /// Deals with one column, unless none is left.
    pub fn step(&mut self) -> bool {
        let Some(column) = self.shortest_column() else { return false };
        let has_choice = self.columns[column as usize].len() > 1;
        let pivot = has_choice.then(|| self.pivot_of_short_row()).flatten().or_else(|| self.pivot_in(column));
        match pivot {
            Some(pivot) => self.eliminate(pivot),
            None => self.take_column(column).iter().for_each(|&(row, _)| self.shorten(row)),
        }
        true
    }

    fn shortest_column(&mut self) -> Option<u32> {
        loop {
            let listed = self.by_length.get_mut(self.shortest)?;
            match listed.last() {
                Some(&column) if self.columns[column as usize].len() == self.shortest => return Some(column),
                Some(_) => drop(listed.pop()),
                None => self.shortest += 1,
            }
        }
    }

    fn pivot_of_short_row(&mut self) -> Option<Pivot> {
        while let Some(row) = self.short_rows.pop() {
            let entry_in = |&column: &u32| {
                let &(_, value) = self.columns[column as usize].iter().find(|&&(other, _)| other == row)?;
                (value.abs() > LEAST_PIVOT).then_some(Pivot { row, column, value })
            };
            if self.row_lengths[row as usize] == 1
                && let Some(pivot) = self.rows[row as usize].iter().find_map(entry_in)
            {
                return Some(pivot);
            }
        }
        None
    }

    fn pivot_in(&self, column: u32) -> Option<Pivot> {
        let entries = &self.columns[column as usize];
        let largest = largest_magnitude(entries.iter().map(|&(_, value)| value));
        let least = LEAST_PIVOT.max(STABLE_SHARE * largest);
        let stable = entries.iter().filter(|(_, value)| value.abs() >= least);
        let &(row, value) = stable.min_by_key(|&&(row, _)| self.row_lengths[row as usize])?;
        Some(Pivot { row, column, value })
    }

    fn take_column(&mut self, column: u32) -> Vec<(u32, f64)> {
        std::mem::take(&mut self.columns[column as usize])
    }

    fn shorten(&mut self, row: u32) {
        self.row_lengths[row as usize] -= 1;
        if self.row_lengths[row as usize] == 1 {
            self.short_rows.push(row);
        }
    }

    fn eliminate(&mut self, pivot: Pivot) {
        let mut others = self.take_column(pivot.column);
        others.retain(|&(row, _)| row != pivot.row);
        others.iter_mut().for_each(|(_, value)| *value /= pivot.value);
        others.iter().for_each(|&(row, _)| self.shorten(row));
        self.row_lengths[pivot.row as usize] = 0;
        for at in 0..self.rows[pivot.row as usize].len() {
            let column = self.rows[pivot.row as usize][at];
            let entries = &mut self.columns[column as usize];
            self.steps += 4 + entries.len() as u64;
            let Some(place) = entries.iter().position(|&(row, _)| row == pivot.row) else { continue };
            let (_, value) = entries.swap_remove(place);
            if value.abs() > NEGLIGIBLE {
                self.upper.values.push((column, value / pivot.value));
                self.subtract(column, &others, value);
            }
            self.list(column);
        }
        self.upper.push([]);
        self.lower.push(others.drain(..));
        self.columns[pivot.column as usize] = others;
        self.pivots.push(pivot);
    }

    /// Takes a multiple of the pivot's column from another.
    fn subtract(&mut self, column: u32, pivot_column: &[(u32, f64)], times: f64) {
        if pivot_column.is_empty() {
            return;
        }
        pivot_column.iter().for_each(|&(row, multiple)| self.multiples[row as usize] = multiple);
        for (row, value) in &mut self.columns[column as usize] {
            *value -= times * std::mem::take(&mut self.multiples[*row as usize]);
        }
        for &(row, _) in pivot_column {
            let added = -times * std::mem::take(&mut self.multiples[row as usize]);
            if added.abs() > NEGLIGIBLE {
                self.add(row, column, added);
            }
        }
        self.steps += (3 * pivot_column.len() + self.columns[column as usize].len()) as u64;
    }
}
