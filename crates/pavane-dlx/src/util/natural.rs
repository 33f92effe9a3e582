//! Whole numbers in as few words as a known bound allows, for tables that hold millions of them.

use num_bigint::BigUint;
use num_traits::Zero;

/// A whole number. The default is 0.
pub trait Natural: Clone + Default + Send + Sync {
    fn one() -> Self;
    fn add(&mut self, more: &Self);
    fn times(&self, factor: &Self) -> Self;
    /// The bytes that it holds outside itself.
    fn heap_bytes(&self) -> usize;
    fn into_big(self) -> BigUint;
}

/// A number of so many words, the least first. Its user knows that no result overflows.
#[derive(Clone, Copy)]
pub(crate) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for Wide<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> Natural for Wide<WORDS> {
    fn one() -> Self {
        Self(std::array::from_fn(|word| u64::from(word == 0)))
    }

    #[inline]
    fn add(&mut self, more: &Self) {
        let mut carry = false;
        for (word, &more) in self.0.iter_mut().zip(&more.0) {
            (*word, carry) = word.carrying_add(more, carry);
        }
        debug_assert!(!carry, "the bound holds");
    }

    #[inline]
    fn times(&self, factor: &Self) -> Self {
        let mut product = [0; WORDS];
        for (place, &digit) in factor.0.iter().enumerate() {
            let mut carry = 0;
            for (sum, &word) in product[place..].iter_mut().zip(&self.0) {
                (*sum, carry) = word.carrying_mul_add(digit, *sum, carry);
            }
            debug_assert_eq!(carry, 0, "the bound holds");
        }
        Self(product)
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn into_big(self) -> BigUint {
        BigUint::from_bytes_le(self.0.map(u64::to_le_bytes).as_flattened())
    }
}

impl Natural for BigUint {
    fn one() -> Self {
        1_u8.into()
    }

    fn add(&mut self, more: &Self) {
        *self += more;
    }

    fn times(&self, factor: &Self) -> Self {
        self * factor
    }

    fn heap_bytes(&self) -> usize {
        const LEAST_BLOCK: usize = 32;
        if self.is_zero() { 0 } else { LEAST_BLOCK + self.bits() as usize / 8 }
    }

    fn into_big(self) -> BigUint {
        self
    }
}

/// Evaluates an expression in which the type `$number` is the narrowest [`Natural`] of at least so many bits.
macro_rules! with_natural {
    ($bits:expr, $number:ident => $body:expr) => {
        match $bits {
            ..=64 => {
                type $number = $crate::util::Wide<1>;
                $body
            }
            ..=128 => {
                type $number = $crate::util::Wide<2>;
                $body
            }
            ..=256 => {
                type $number = $crate::util::Wide<4>;
                $body
            }
            _ => {
                type $number = num_bigint::BigUint;
                $body
            }
        }
    };
}
pub(crate) use with_natural;
