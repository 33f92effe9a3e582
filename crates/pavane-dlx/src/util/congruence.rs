//! A large number from its remainders, by the Chinese remainder theorem.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

/// A number is known to be `value` modulo `modulus`.
pub(crate) struct Congruence {
    pub value: BigUint,
    pub modulus: BigUint,
}

impl Default for Congruence {
    fn default() -> Self {
        Self { value: BigUint::ZERO, modulus: BigUint::one() }
    }
}

impl Congruence {
    pub fn is_coprime_to(&self, modulus: u64) -> bool {
        (&self.modulus % modulus).gcd(&modulus.into()).is_one()
    }

    /// Learns one more remainder. It is ignored unless its modulus is coprime to those before it.
    pub fn join(&mut self, remainder: u64, modulus: u64) {
        self.join_with(remainder, modulus, []);
    }

    /// Learns one more remainder of this number, and of others that are known under the same modulus.
    pub fn join_with<'a>(
        &'a mut self,
        remainder: u64,
        modulus: u64,
        others: impl IntoIterator<Item = (&'a mut BigUint, u64)>,
    ) {
        let Some(inverse) = (&self.modulus % modulus).modinv(&modulus.into()) else { return };
        let word = |number: BigUint| u128::try_from(number).expect("it is below the modulus");
        let inverse = word(inverse);
        let wide = u128::from(modulus);
        for (value, remainder) in others.into_iter().chain([(&mut self.value, remainder)]) {
            let gap = (u128::from(remainder) + wide - word(&*value % modulus)) % wide;
            *value += &self.modulus * (gap * inverse % wide) as u64;
        }
        self.modulus *= modulus;
    }

    /// The size of a number of either sign that is below half of the modulus, and has this remainder.
    pub fn magnitude(&self, value: &BigUint) -> BigUint {
        (&self.modulus - value).min(value.clone())
    }
}
