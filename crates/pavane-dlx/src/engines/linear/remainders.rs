//! Elimination modulo small primes.
//!
//! It keeps a basis of the weightings of the equations under which every option so far weighs a multiple of the
//! prime. Each option removes at most one from it. If one is left at the end under which a solution would not,
//! there is no solution.

use super::system::System;
use super::{Arguer, Outcome};

/// An elimination with a larger basis would take minutes.
const LARGEST_BASIS: usize = 100_000_000;
/// Colourings of boards seldom need a larger one.
const PRIMES: [u32; 4] = [2, 3, 5, 7];

pub(crate) struct Remainders {
    system: System,
    /// By row, its number among the equations.
    equation_of: Vec<Option<usize>>,
    equations: usize,
    /// The weight of equation `e` in weighting `k` is at `e * equations + k`. The first `weightings` are in use.
    basis: Vec<u8>,
    weightings: usize,
    /// The place of the prime, and the next option.
    prime: usize,
    option: usize,
    /// By weighting, what that option weighs.
    weights: Vec<u32>,
    work: u64,
}

impl Remainders {
    /// `None` if the basis would take more than so many bytes.
    pub fn new(system: System, memory: usize) -> Option<Self> {
        let mut numbers = 0_usize..;
        let equation_of = system.rows.iter().map(|row| row.is_equation().then(|| numbers.next())?).collect();
        let equations = numbers.start;
        let basis = Vec::new();
        let weights = Vec::new();
        let bytes = equations.checked_mul(equations)?;
        let remainders = Self {
            system,
            equation_of,
            equations,
            basis,
            weightings: 0,
            prime: 0,
            option: 0,
            weights,
            work: 0,
        };
        (bytes <= memory.min(LARGEST_BASIS)).then_some(remainders)
    }

    fn reset(&mut self) {
        self.basis.clear();
        self.basis.resize(self.equations * self.equations, 0);
        self.basis.iter_mut().step_by(self.equations + 1).for_each(|weight| *weight = 1);
        self.weightings = self.equations;
        self.work += self.basis.len() as u64 / 8;
    }

    /// Weighs an option under each weighting.
    fn weigh<const PRIME: u32>(&mut self, option: usize) {
        self.weights.clear();
        self.weights.resize(self.weightings, 0);
        for &(row, coefficient) in &self.system.options[option] {
            let Some(equation) = self.equation_of[row as usize] else { continue };
            let factor = coefficient.rem_euclid(PRIME.into()) as u32;
            let basis = &self.basis[equation * self.equations..];
            self.weights.iter_mut().zip(basis).for_each(|(sum, &weight)| *sum += factor * u32::from(weight));
            self.work += 4 + self.weightings as u64 / 4;
        }
    }

    /// Cancels one weighting against the others, so that the option weighs a multiple of the prime under them.
    fn admit<const PRIME: u32>(&mut self, option: usize) {
        self.weigh::<PRIME>(option);
        let remainders = self.weights.iter().map(|weight| weight % PRIME).enumerate();
        let mut others: Vec<_> = remainders.filter(|&(_, remainder)| remainder != 0).collect();
        self.work += self.weightings as u64;
        let Some((pivot, remainder)) = others.pop() else { return };
        let cancel =
            (1..PRIME).find(|factor| (factor * remainder + 1).is_multiple_of(PRIME)).expect("it is prime");
        self.weightings -= 1;
        for weights in self.basis.chunks_exact_mut(self.equations) {
            if weights[pivot] != 0 {
                let share = u32::from(weights[pivot]) * cancel;
                others
                    .iter()
                    .for_each(|&(k, it)| weights[k] = ((u32::from(weights[k]) + share * it) % PRIME) as u8);
                self.work += 2 * others.len() as u64;
            }
            weights[pivot] = weights[self.weightings];
        }
        self.work += 2 * self.equations as u64;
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
        let Some(&prime) = PRIMES.get(self.prime) else { return Some(Outcome::Failed) };
        if self.option == 0 {
            self.reset();
        }
        if self.option == self.system.options.len() || self.weightings == 0 {
            self.prime += 1;
            self.option = 0;
            self.work += (self.weightings * self.system.rows.len()) as u64;
            return self.conclude(prime);
        }
        // A remainder by a constant takes no division.
        match prime {
            2 => self.admit::<2>(self.option),
            3 => self.admit::<3>(self.option),
            5 => self.admit::<5>(self.option),
            _ => self.admit::<7>(self.option),
        }
        self.option += 1;
        None
    }

    fn work(&self) -> u64 {
        self.work
    }
}
