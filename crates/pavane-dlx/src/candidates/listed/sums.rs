//! Shares and polynomials, added up solution by solution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Collector;
use crate::model::{OptionId, Polynomial, Shares};
use crate::run::Halt;
use crate::symmetry::Permutation;

#[derive(Clone)]
pub(super) struct OptionSums {
    total: u128,
    options: usize,
    /// By option, from the first solution on.
    sums: Vec<u128>,
}

impl OptionSums {
    pub fn new(options: usize) -> Self {
        Self { total: 0, options, sums: Vec::new() }
    }
}

impl Collector for OptionSums {
    type Summary = Shares;

    fn add(&mut self, solution: &[OptionId], weight: u64) {
        self.sums.resize(self.options, 0);
        self.total += u128::from(weight);
        solution.iter().for_each(|option| self.sums[option.index()] += u128::from(weight));
    }

    /// The options of an orbit have equal shares, and only their sum is right as yet.
    fn finish(&mut self, symmetries: &[&Permutation]) -> Result<Shares, Halt> {
        let order = symmetries.len() as u128;
        let share = |option: usize| {
            if symmetries.is_empty() {
                return Ok(self.sums[option].into());
            }
            let sum: u128 = symmetries.iter().map(|it| self.sums[it.images[option].index()]).sum();
            sum.is_multiple_of(order).then(|| (sum / order).into()).ok_or(Halt::Inconsistent)
        };
        Ok(Shares {
            total: self.total.into(),
            by_option: (0..self.sums.len()).map(share).collect::<Result<_, Halt>>()?,
        })
    }
}

#[derive(Clone)]
pub(super) struct ExponentSums {
    exponents: Arc<[i128]>,
    counts: FxHashMap<i128, u128>,
}

impl ExponentSums {
    pub fn new(exponents: Arc<[i128]>) -> Self {
        Self { exponents, counts: FxHashMap::default() }
    }
}

impl Collector for ExponentSums {
    type Summary = Polynomial;

    fn add(&mut self, solution: &[OptionId], weight: u64) {
        let exponent = solution.iter().map(|option| self.exponents[option.index()]).sum();
        *self.counts.entry(exponent).or_default() += u128::from(weight);
    }

    fn bytes(&self) -> usize {
        self.counts.capacity() * size_of::<(i128, u128)>()
    }

    fn finish(&mut self, _: &[&Permutation]) -> Result<Polynomial, Halt> {
        Ok(self.counts.drain().map(|(exponent, count)| (exponent, count.into())).collect())
    }
}
