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
        let Some(inverse) = (&self.modulus % modulus).modinv(&modulus.into()) else { return };
        let gap = BigUint::from(remainder) + modulus - &self.value % modulus;
        self.value += gap * inverse % modulus * &self.modulus;
        self.modulus *= modulus;
    }
}
