//! How the counts follow from the values of a plan's terms.

use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Constant(BigUint),
    Term(usize),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
    Difference(Box<Formula>, Box<Formula>),
    Quotient(Box<Formula>, u64),
}

impl Formula {
    pub(crate) fn constant(value: impl Into<BigUint>) -> Self {
        Self::Constant(value.into())
    }

    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Self::Constant(value) if value.is_zero())
    }

    /// `None` if a difference is negative or a division leaves a remainder. With right values neither
    /// can happen, so this checks the whole count.
    pub(crate) fn value(&self, terms: &[BigUint]) -> Option<BigUint> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Term(term) => terms.get(*term).cloned(),
            Self::Sum(parts) => parts.iter().map(|part| part.value(terms)).sum(),
            Self::Product(parts) => parts.iter().map(|part| part.value(terms)).product(),
            Self::Difference(from, less) => from.value(terms)?.checked_sub(&less.value(terms)?),
            Self::Quotient(dividend, divisor) => {
                let dividend = dividend.value(terms)?;
                (*divisor > 0 && (&dividend % divisor).is_zero()).then(|| dividend / divisor)
            }
        }
    }
}
