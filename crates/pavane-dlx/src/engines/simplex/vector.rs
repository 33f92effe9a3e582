//! A vector that costs only as much as it has entries, and triangular solves with it.

use crate::util::{Lists, ones};

/// A smaller number is taken for rounding noise.
pub(super) const NEGLIGIBLE: f64 = 1e-12;

/// For each index, the multiples of its entry to subtract from others.
pub(super) type Triangle = Lists<(u32, f64)>;

#[derive(Clone, Default)]
pub(super) struct SparseVector {
    values: Vec<f64>,
    /// A bit for each entry that may differ from 0.
    mask: Vec<u64>,
    /// How many more entries it may change before it sets every bit, which spares it setting each.
    patience: usize,
}

impl SparseVector {
    pub fn zeros(length: usize) -> Self {
        Self { values: vec![0.0; length], mask: vec![0; length.div_ceil(64)], patience: length / 2 + 1 }
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.values[index]
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: f64) {
        self.values[index] = value;
        self.mask[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn add(&mut self, index: usize, amount: f64) {
        self.set(index, self.values[index] + amount);
    }

    #[inline(always)]
    pub fn subtract(&mut self, entries: &[(u32, f64)], times: f64) {
        if entries.len() < self.patience {
            self.patience -= entries.len();
            return entries.iter().for_each(|&(index, entry)| self.add(index as usize, -entry * times));
        }
        self.mark_all();
        let values = &mut self.values[..];
        entries.iter().for_each(|&(index, entry)| values[index as usize] -= entry * times);
    }

    #[inline]
    pub fn subtract_whole(&mut self, others: &[f64], times: f64) {
        self.mark_all();
        self.values.iter_mut().zip(others).for_each(|(value, other)| *value -= other * times);
    }

    #[inline]
    fn mark_all(&mut self) {
        if std::mem::take(&mut self.patience) > 0 {
            self.mask.fill(u64::MAX);
            self.mask[(self.values.len() - 1) / 64] >>= self.values.len().wrapping_neg() % 64;
        }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The entries that are not negligible, ascending.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        let indices =
            self.mask.iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit));
        indices.map(|index| (index, self.values[index])).filter(|(_, value)| value.abs() > NEGLIGIBLE)
    }

    /// Changes each entry that may differ from 0.
    #[inline]
    pub fn update(&mut self, mut change: impl FnMut(usize, f64) -> f64) {
        for (word, &bits) in self.mask.iter().enumerate() {
            for index in ones(bits).map(|bit| 64 * word + bit) {
                self.values[index] = change(index, self.values[index]);
            }
        }
    }

    pub fn clear(&mut self) {
        match self.patience {
            0 => self.values.fill(0.0),
            _ => self.update(|_, _| 0.0),
        }
        self.mask.fill(0);
        self.patience = self.values.len() / 2 + 1;
    }

    /// Solves with a triangle in which each index changes only higher ones. Returns the steps.
    pub fn solve_upwards(&mut self, triangle: &Triangle) -> usize {
        let mut steps = self.mask.len();
        for word in 0..self.mask.len() {
            let mut unseen = u64::MAX;
            while self.mask[word] & unseen != 0 {
                let bit = (self.mask[word] & unseen).trailing_zeros();
                unseen = u64::MAX << bit << 1;
                steps += self.eliminate(64 * word + bit as usize, triangle);
            }
        }
        steps
    }

    /// Solves with a triangle in which each index changes only lower ones. Returns the steps.
    pub fn solve_downwards(&mut self, triangle: &Triangle) -> usize {
        let mut steps = self.mask.len();
        for word in (0..self.mask.len()).rev() {
            let mut unseen = u64::MAX;
            while self.mask[word] & unseen != 0 {
                let bit = (self.mask[word] & unseen).ilog2();
                unseen = (1 << bit) - 1;
                steps += self.eliminate(64 * word + bit as usize, triangle);
            }
        }
        steps
    }

    #[inline(always)]
    fn eliminate(&mut self, index: usize, triangle: &Triangle) -> usize {
        let value = self.values[index];
        if value.abs() <= NEGLIGIBLE {
            return 2;
        }
        self.subtract(&triangle[index], value);
        4 + triangle[index].len()
    }
}
