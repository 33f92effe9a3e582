//! What the cells of the tables hold.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::model::{OptionId, Polynomial};
use crate::run::{Control, Stopped};

/// Values that add over alternatives, and multiply over independent choices.
pub(crate) trait Semiring: Send {
    /// A cell of a table. The default is the value of no solution.
    type Value: Default + Send;

    /// The value of the empty solution.
    fn one() -> Self::Value;

    /// The value of one option.
    fn of(&self, option: OptionId) -> Self::Value;

    fn add(sum: &mut Self::Value, more: Self::Value);

    /// The product of two values. It is stopped for want of memory if it would take more than `room` bytes.
    fn times(
        a: Self::Value,
        b: &Self::Value,
        room: usize,
        control: &mut Control,
    ) -> Result<Self::Value, Stopped>;

    /// What a value takes beyond an ordinary cell.
    fn extra_bytes(value: &Self::Value) -> usize;

    fn product<'a>(
        first: Self::Value,
        mut factors: impl Iterator<Item = &'a Self::Value>,
        room: usize,
        control: &mut Control,
    ) -> Result<Self::Value, Stopped>
    where
        Self::Value: 'a,
    {
        factors.try_fold(first, |product, factor| Self::times(product, factor, room, control))
    }
}

/// Numbers of solutions.
#[derive(Clone)]
pub(crate) struct Counts;

impl Semiring for Counts {
    type Value = BigUint;

    fn one() -> BigUint {
        1_u8.into()
    }

    fn of(&self, _: OptionId) -> BigUint {
        Self::one()
    }

    fn add(sum: &mut BigUint, more: BigUint) {
        *sum += more;
    }

    fn times(a: BigUint, b: &BigUint, _: usize, control: &mut Control) -> Result<BigUint, Stopped> {
        control.spend(b.bits() as usize)?;
        Ok(a * b)
    }

    fn extra_bytes(_: &BigUint) -> usize {
        0
    }
}

/// Generating polynomials, given the exponent of each option.
#[derive(Clone)]
pub(crate) struct Polynomials(pub Arc<[i128]>);

impl Semiring for Polynomials {
    type Value = Polynomial;

    fn one() -> Polynomial {
        Polynomial::power(0)
    }

    fn of(&self, option: OptionId) -> Polynomial {
        Polynomial::power(self.0[option.index()])
    }

    fn add(sum: &mut Polynomial, more: Polynomial) {
        sum.add_shifted(&more, 0);
    }

    fn times(
        a: Polynomial,
        b: &Polynomial,
        room: usize,
        control: &mut Control,
    ) -> Result<Polynomial, Stopped> {
        let most_terms =
            room / (a.heap_bytes() / a.terms.len().max(1) + b.heap_bytes() / b.terms.len().max(1)).max(1);
        let mut product = FxHashMap::<i128, BigUint>::default();
        for (exponent, coefficient) in &a.terms {
            for (raise, factor) in &b.terms {
                control.handle(1 + (coefficient.bits() + factor.bits()) as usize / 64)?;
                *product.entry(exponent + raise).or_default() += coefficient * factor;
            }
            if product.len() > most_terms.max(a.terms.len()).max(b.terms.len()) {
                return Err(Stopped::Memory);
            }
        }
        Ok(product.into_iter().collect())
    }

    fn extra_bytes(value: &Polynomial) -> usize {
        value.heap_bytes()
    }
}
