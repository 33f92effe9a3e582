//! One pivot: the choice of the variable that leaves the basis, and its exchange for the one that enters.

use super::basis::Factors;
use super::vector::SparseVector;
use super::{LEAST_PIVOT, Simplex, Variable};

/// A pivot is worked out from its row and from its column. If they differ by this share, the factors have worn out.
const PIVOT_MISMATCH: f64 = 1e-6;
/// The steepest edge is chosen among at most so many.
const MOST_EDGES: usize = 1000;
/// Rounding may not take an updated steepness below this.
const LEAST_STEEPNESS: f64 = 1e-4;

impl Simplex {
    /// The place of the basic variable that is furthest out of bounds for its steepness, unless all are within them.
    pub(super) fn steepest_place(&mut self) -> Option<usize> {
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
    pub(super) fn pivot(&mut self, place: usize) -> Result<(), Vec<f64>> {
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

    /// With `leaves_low`, the leaving variable is put at its lower bound, and otherwise at its upper.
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
            *length = (*length + ratio * (ratio * steepness - 2.0 * self.inverse_row.get(other)))
                .max(LEAST_STEEPNESS);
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
