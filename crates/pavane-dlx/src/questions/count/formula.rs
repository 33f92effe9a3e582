//! How the counts follow from the values of a plan's terms.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

/// How each count follows from the terms.
#[derive(Clone, Debug)]
pub struct Formulas {
    /// The number of all solutions. It is a product of constants and terms, so lower bounds on those give one on it.
    pub total: Formula,
    /// The classes under the rotations, if symmetries are told from reflections.
    pub up_to_rotation: Option<Formula>,
    /// The classes under all symmetries, if those are known.
    pub distinct: Option<Formula>,
}

/// Arithmetic on whole numbers.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Formula {
    Constant(BigUint),
    Term(usize),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
    Difference(Box<Formula>, Box<Formula>),
    Quotient(Box<Formula>, u64),
}

impl Formula {
    pub(super) fn constant(value: impl Into<BigUint>) -> Self {
        Self::Constant(value.into())
    }

    pub(super) fn is_zero(&self) -> bool {
        matches!(self, Self::Constant(value) if value.is_zero())
    }

    /// The value in floating point, which may be infinite.
    pub fn roughly(&self, terms: &[f64]) -> f64 {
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
    pub fn value(&self, terms: &[BigUint]) -> Option<BigUint> {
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
