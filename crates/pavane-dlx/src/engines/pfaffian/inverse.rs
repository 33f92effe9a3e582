//! The matchings that hold each edge, from the entries of the inverse that lie within the band (Kenyon's formula, by Takahashi's
//! recurrence).
//!
//! Let `Z` be the inverse of `A`. The edge `(r, c)` is in `−Pf · A[r][c] · Z[r][c]` matchings. Elimination is undone a pivot at a time.
//! If that was `a = A[f][p]`, with the rest of its rows `u` and `v`, and `Z` is known for the later vertices, then
//!
//! ```text
//! Z[f][j] = Σ v[k] Z[k][j] / a     Z[p][j] = −Σ u[k] Z[k][j] / a     Z[f][p] = (−1 − Σ v[k] Z[p][k]) / a
//! ```

use super::band::{Band, Failure, Pivot, Sparse};
use super::modulus::Modulus;
use crate::run::Control;

/// `Z` on a window of vertices. Vertex `i` has the slot `i % width`. The slots of vertices that are yet to come back hold nothing
/// of use, and no entry that is used depends on them.
struct Window {
    width: usize,
    entries: Vec<u64>,
    modulus: Modulus,
}

impl Window {
    fn at(&self, row: usize, column: usize) -> u64 {
        self.entries[row % self.width * self.width + column % self.width]
    }

    /// Minus the sum of some rows, each times its factor and a common one that is scaled twice.
    fn negated_sum(&self, factors: &Sparse, common: u64) -> Vec<u64> {
        let mut sum = vec![0; self.width];
        for &(row, factor) in factors {
            let factor = self.modulus.multiply_scaled(factor, common);
            let entries = &self.entries[row % self.width * self.width..][..self.width];
            for (sum, &entry) in sum.iter_mut().zip(entries) {
                *sum = self.modulus.subtract(*sum, self.modulus.multiply_scaled(entry, factor));
            }
        }
        sum
    }

    /// Sets a vertex's row, and its column to match.
    fn set(&mut self, vertex: usize, mut row: Vec<u64>) {
        let own = vertex % self.width;
        row[own] = 0;
        for (slot, entry) in row.into_iter().enumerate() {
            self.entries[own * self.width + slot] = entry;
            self.entries[slot * self.width + own] = self.modulus.negate(entry);
        }
    }
}

impl Band {
    /// By edge, the matchings that take it in one given way. `pivots` are all those that gave the Pfaffian.
    pub fn matchings_by_edge(
        &self,
        pivots: &[Pivot],
        pfaffian: u64,
        modulus: Modulus,
        memory: usize,
        control: &mut Control,
    ) -> Result<Vec<u64>, Failure> {
        let width = self.widest_window(pivots);
        if width.saturating_mul(width).saturating_mul(size_of::<u64>()) > memory {
            return Err(Failure::TooLarge);
        }
        let mut window = Window { width, entries: vec![0; width * width], modulus };
        let mut is_back = vec![false; self.rows.len()];
        let mut matchings = vec![0; self.rows.values.len()];
        let scaled_pfaffian = modulus.scale(pfaffian);
        for Pivot { first, partner, inverse, own, theirs } in pivots.iter().rev() {
            let twice_scaled = modulus.scale(modulus.scale(*inverse));
            window.set(*partner, window.negated_sum(own, twice_scaled));
            let mut row = window.negated_sum(theirs, modulus.negate(twice_scaled));
            row[partner % width] = modulus.subtract(row[partner % width], *inverse);
            window.set(*first, row);
            control.spend(2 * width * (own.len() + theirs.len() + 2))?;

            is_back[*first] = true;
            is_back[*partner] = true;
            // An edge is read when the second of its ends comes back. Only the partner can have a smaller neighbour that is back.
            for row in (*first..=*partner).filter(|&row| is_back[row]) {
                let is_new = |column: usize| {
                    is_back[column] && (row == *first || row == *partner || column == *partner)
                };
                for entry in self.rows[row].iter().filter(|entry| is_new(entry.column as usize)) {
                    let product =
                        modulus.multiply_scaled(window.at(row, entry.column as usize), scaled_pfaffian);
                    matchings[entry.edge as usize] =
                        if entry.value < 0 { product } else { modulus.negate(product) };
                }
            }
        }
        Ok(matchings)
    }

    /// The most vertices from a pivot's first to the last that it or an earlier one has met.
    fn widest_window(&self, pivots: &[Pivot]) -> usize {
        let mut reach = 0;
        let width = |pivot: &Pivot| {
            let filled = pivot.own.last().into_iter().chain(pivot.theirs.last()).map(|&(column, _)| column);
            let edges = self.rows[pivot.first].iter().chain(&self.rows[pivot.partner]);
            reach = filled
                .chain(edges.map(|entry| entry.column as usize))
                .fold(pivot.partner.max(reach), usize::max);
            reach - pivot.first + 1
        };
        pivots.iter().map(width).max().unwrap_or(0)
    }
}
