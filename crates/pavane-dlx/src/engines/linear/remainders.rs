//! Arguments by remainders.
//!
//! An option's *size* is its weight where every equation weighs 1. The first argument is that all sizes have a common divisor, prime or
//! not, and a solution's has not.
//!
//! Then comes elimination, modulo that divisor's prime factors and a few small primes.
//! It keeps a basis of the weightings of the equations under which every option so far weighs a multiple of the
//! prime. Each option removes at most one from it. If one is left at the end under which a solution would not,
//! there is no solution.

use num_integer::Integer;

use super::system::System;
use super::{Arguer, Outcome};

/// An elimination with a larger basis would take minutes.
const LARGEST_BASIS: usize = 100_000_000;
/// Colourings of boards seldom need a larger one, unless it divides the sizes.
const SMALL_PRIMES: [u8; 4] = [2, 3, 5, 7];

/// A prime below 256, with what finds a remainder by it without a division (after Lemire et al.).
#[derive(Clone, Copy)]
struct Prime {
    value: u32,
    reciprocal: u64,
}

impl Prime {
    fn new(value: u8) -> Self {
        Self { value: value.into(), reciprocal: u64::MAX / u64::from(value) + 1 }
    }

    #[inline]
    fn remainder(self, number: u32) -> u32 {
        ((u128::from(self.reciprocal.wrapping_mul(number.into())) * u128::from(self.value)) >> 64) as u32
    }
}

pub(crate) struct Remainders {
    system: System,
    /// By row, its number among the equations.
    equation_of: Vec<Option<usize>>,
    equations: usize,
    /// The weight of equation `e` in weighting `k` is at `e * equations + k`. The first `weightings` are in use.
    basis: Vec<u8>,
    weightings: usize,
    /// The common divisor of the sizes, until that argument is tried.
    divisor: Option<i64>,
    /// The primes that are yet to be tried, from the back.
    primes: Vec<Prime>,
    /// The next option.
    option: usize,
    /// By weighting, what that option weighs.
    weights: Vec<u32>,
    work: u64,
}

impl Remainders {
    /// It eliminates only if the basis takes at most so many bytes.
    pub fn new(system: System, memory: usize) -> Self {
        let mut numbers = 0_usize..;
        let equation_of = system.rows.iter().map(|row| row.is_equation().then(|| numbers.next())?).collect();
        let equations = numbers.start;
        let size = |column: &[(u32, i64)]| -> i64 {
            column
                .iter()
                .filter(|&&(row, _)| system.rows[row as usize].is_equation())
                .map(|&(_, it)| it)
                .sum()
        };
        let divisor = system.columns.iter().fold(0, |divisor: i64, column| divisor.gcd(&size(column)));
        let is_prime = |&number: &u8| (2..number).all(|factor| number % factor != 0);
        let factors =
            (8..=u8::MAX).filter(|&it| divisor > 0 && divisor % i64::from(it) == 0).filter(is_prime);
        let fits = equations.saturating_mul(equations) <= memory.min(LARGEST_BASIS);
        let primes = factors.chain(SMALL_PRIMES).filter(|_| fits).rev().map(Prime::new).collect();
        Self {
            system,
            equation_of,
            equations,
            basis: Vec::new(),
            weightings: 0,
            divisor: (divisor > 1).then_some(divisor),
            primes,
            option: 0,
            weights: Vec::new(),
            work: 0,
        }
    }

    fn reset(&mut self) {
        self.basis.clear();
        self.basis.resize(self.equations * self.equations, 0);
        self.basis.iter_mut().step_by(self.equations + 1).for_each(|weight| *weight = 1);
        self.weightings = self.equations;
        self.work += self.basis.len() as u64 / 4;
    }

    /// Weighs an option under each weighting.
    fn weigh(&mut self, option: usize, prime: Prime) {
        self.weights.clear();
        self.weights.resize(self.weightings, 0);
        for &(row, coefficient) in &self.system.columns[option] {
            let Some(equation) = self.equation_of[row as usize] else { continue };
            let factor = coefficient.rem_euclid(prime.value.into()) as u32;
            let basis = &self.basis[equation * self.equations..];
            self.weights.iter_mut().zip(basis).for_each(|(sum, &weight)| *sum += factor * u32::from(weight));
            self.work += 4 + self.weightings as u64 / 4;
        }
    }

    /// Cancels one weighting against the others, so that the option weighs a multiple of the prime under them.
    fn admit(&mut self, option: usize, prime: Prime) {
        self.weigh(option, prime);
        let remainders = self.weights.iter().map(|&weight| prime.remainder(weight)).enumerate();
        let mut others: Vec<_> = remainders.filter(|&(_, remainder)| remainder != 0).collect();
        self.work += self.weightings as u64;
        let Some((pivot, remainder)) = others.pop() else { return };
        let cancel = (1..prime.value)
            .find(|factor| prime.remainder(factor * remainder + 1) == 0)
            .expect("it is prime");
        self.weightings -= 1;
        for weights in self.basis.chunks_exact_mut(self.equations) {
            if weights[pivot] != 0 {
                let share = u32::from(weights[pivot]) * cancel;
                others.iter().for_each(|&(k, it)| {
                    weights[k] = prime.remainder(u32::from(weights[k]) + share * it) as u8
                });
                self.work += 2 * others.len() as u64;
            }
            weights[pivot] = weights[self.weightings];
        }
        // The longer the rows of the basis, the more of them miss the cache.
        self.work += (self.equations * (2 + self.equations / 300).min(12)) as u64;
    }

    /// The weighting that refutes the problem with the fewest rows, if any does.
    fn conclude(&self, prime: u32) -> Option<Outcome> {
        let rows = &self.system.rows;
        let prime = i64::from(prime);
        let Self { basis, equations, equation_of, .. } = self;
        let weighting = |k: usize| {
            let weight = move |equation: usize| i64::from(basis[equation * equations + k]);
            equation_of.iter().map(move |equation| equation.map_or(0, weight))
        };
        let refutes = |&k: &usize| {
            weighting(k).zip(rows).map(|(weight, row)| weight * row.lower).sum::<i64>() % prime != 0
        };
        let size = |&k: &usize| weighting(k).filter(|&weight| weight != 0).count();
        let best = (0..self.weightings).filter(refutes).min_by_key(size)?;
        let weights: Vec<_> = weighting(best).collect();
        let refutation = self.system.check(&weights, Some(prime));
        debug_assert!(refutation.is_some(), "the basis weighs every option as it should");
        refutation.map(Outcome::Refuted)
    }
}

impl Arguer for Remainders {
    fn step(&mut self) -> Option<Outcome> {
        if let Some(divisor) = self.divisor.take() {
            let ones: Vec<_> = self.system.rows.iter().map(|row| row.is_equation().into()).collect();
            self.work += self.system.columns.values.len() as u64;
            return self.system.check(&ones, Some(divisor)).map(Outcome::Refuted);
        }
        let Some(&prime) = self.primes.last() else { return Some(Outcome::Failed) };
        if self.option == 0 {
            self.reset();
        }
        if self.option == self.system.columns.len() || self.weightings == 0 {
            self.primes.pop();
            self.option = 0;
            self.work += (self.weightings * self.system.rows.len()) as u64;
            return self.conclude(prime.value);
        }
        self.admit(self.option, prime);
        self.option += 1;
        None
    }

    fn work(&self) -> u64 {
        self.work
    }
}
