//! Numbers of solutions by a sum over their options, such as their cost.

use std::cmp::Ordering;

use num_bigint::BigUint;

use crate::util::Natural;

/// A generating polynomial. The default is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial<N = BigUint> {
    /// Each exponent with its coefficient. The exponents ascend, and no coefficient is 0.
    pub terms: Vec<(i128, N)>,
}

impl<N: Natural> Polynomial<N> {
    /// The polynomial of one solution with this exponent.
    pub(crate) fn power(exponent: i128) -> Self {
        Self { terms: vec![(exponent, N::one())] }
    }

    /// Adds another, whose exponents are all raised by `shift`.
    pub(crate) fn add_shifted(&mut self, other: &Self, shift: i128) {
        let shifted = |(exponent, coefficient): &(i128, N)| (exponent + shift, coefficient.clone());
        let mut sum = Vec::with_capacity(self.terms.len().max(other.terms.len()));
        let mut theirs = &other.terms[..];
        for (exponent, mut coefficient) in self.terms.drain(..) {
            while let [next, rest @ ..] = theirs {
                match (next.0 + shift).cmp(&exponent) {
                    Ordering::Less => sum.push(shifted(next)),
                    Ordering::Equal => coefficient.add(&next.1),
                    Ordering::Greater => break,
                }
                theirs = rest;
            }
            sum.push((exponent, coefficient));
        }
        sum.extend(theirs.iter().map(shifted));
        self.terms = sum;
    }

    /// The bytes that it holds outside itself.
    pub(crate) fn heap_bytes(&self) -> usize {
        let digits: usize = self.terms.iter().map(|(_, coefficient)| coefficient.heap_bytes()).sum();
        self.terms.capacity() * size_of::<(i128, N)>() + digits
    }

    pub(crate) fn into_big(self) -> Polynomial {
        Polynomial { terms: self.terms.into_iter().map(|(exponent, it)| (exponent, it.into_big())).collect() }
    }
}

impl FromIterator<(i128, BigUint)> for Polynomial {
    /// No exponent may come twice.
    fn from_iter<I: IntoIterator<Item = (i128, BigUint)>>(terms: I) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable_by_key(|&(exponent, _)| exponent);
        Self { terms }
    }
}
