//! The exchanges that a basis has had since it was factored. Each is the identity but for one column.

use super::vector::SparseVector;
use crate::util::Lists;

/// A column is kept whole if one in so many of its entries differs from 0, since the processor then takes several at once.
const DENSE_FROM: usize = 5;

#[derive(Clone, Copy)]
struct Exchange {
    place: usize,
    pivot: f64,
}

/// Each has the rest of its column in one of the two lists.
#[derive(Clone, Default)]
pub(super) struct Exchanges {
    exchanges: Vec<Exchange>,
    sparse: Lists<(u32, f64)>,
    dense: Lists<f64>,
}

impl Exchanges {
    pub fn len(&self) -> usize {
        self.exchanges.len()
    }

    pub fn entries(&self) -> usize {
        self.sparse.values.len() + self.dense.values.len()
    }

    pub fn clear(&mut self) {
        self.exchanges.clear();
        self.sparse.clear();
        self.dense.clear();
    }

    pub fn push(&mut self, place: usize, column: &SparseVector) {
        self.exchanges.push(Exchange { place, pivot: column.get(place) });
        if DENSE_FROM * column.entries().count() > column.values().len() {
            let start = self.dense.values.len();
            self.dense.push(column.values().iter().copied());
            self.dense.values[start + place] = 0.0;
            self.sparse.push([]);
        } else {
            let others = column.entries().filter(|&(other, _)| other != place);
            self.sparse.push(others.map(|(other, value)| (other as u32, value)));
            self.dense.push([]);
        }
    }

    /// Divides a column by them, the first first. Returns the steps.
    pub fn express(&self, vector: &mut SparseVector) -> usize {
        let mut steps = 2 * self.len();
        for (at, &Exchange { place, pivot }) in self.exchanges.iter().enumerate() {
            if vector.get(place) == 0.0 {
                continue;
            }
            let value = vector.get(place) / pivot;
            vector.set(place, value);
            match &self.dense[at] {
                [] => vector.subtract(&self.sparse[at], value),
                dense => vector.subtract_whole(dense, value),
            }
            steps += 4 + self.sparse[at].len() + self.dense[at].len() / DENSE_FROM;
        }
        steps
    }

    /// Divides a row by them, the last first. Returns the steps.
    pub fn price(&self, vector: &mut SparseVector) -> usize {
        for (at, &Exchange { place, pivot }) in self.exchanges.iter().enumerate().rev() {
            let others = match &self.dense[at] {
                [] => self.sparse[at].iter().map(|&(other, it)| it * vector.get(other as usize)).sum(),
                dense => dot(dense, vector.values()),
            };
            if others != 0.0 || vector.get(place) != 0.0 {
                vector.set(place, (vector.get(place) - others) / pivot);
            }
        }
        8 * self.len() + self.sparse.values.len() + self.dense.values.len() / DENSE_FROM
    }
}

/// In lanes, so that the compiler may use vectors. The order of the additions is the same on every machine.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let mut lanes = [0.0; 8];
    let (a, a_rest) = a.as_chunks::<8>();
    let (b, b_rest) = b.as_chunks::<8>();
    a.iter().zip(b).for_each(|(a, b)| (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]));
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
