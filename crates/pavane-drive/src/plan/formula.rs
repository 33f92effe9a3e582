//! How the counts follow from the values of a plan's terms.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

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

    /// The value in floating point, which may be infinite.
    pub(crate) fn roughly(&self, terms: &[f64]) -> f64 {
        let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        match self {
            Self::Constant(value) => value.to_f64().unwrap_or(f64::INFINITY),
            Self::Term(term) => terms[*term],
            Self::Sum(parts) => parts.iter().map(|part| part.roughly(terms)).sum(),
            Self::Product(parts) => parts.iter().map(|part| part.roughly(terms)).fold(1.0, times),
            Self::Difference(from, less) => (from.roughly(terms) - less.roughly(terms)).max(0.0),
            Self::Quotient(dividend, divisor) => dividend.roughly(terms) / *divisor as f64,
        }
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
