//! Arithmetic modulo an odd number just below 2^63, with Montgomery's multiplication.

use num_integer::Integer;

#[derive(Clone, Copy)]
pub(super) struct Modulus {
    value: u64,
    /// Its inverse modulo 2^64.
    inverse: u64,
}

impl Modulus {
    pub const FIRST: Self = Self::new((1 << 63) - 1);
    /// No product of such moduli gains more bits from one more.
    pub const BITS: u64 = 63;

    const fn new(value: u64) -> Self {
        // Each of Newton's steps doubles the bits that are right, from three.
        let mut inverse = value;
        while value.wrapping_mul(inverse) != 1 {
            inverse = inverse.wrapping_mul(2_u64.wrapping_sub(value.wrapping_mul(inverse)));
        }
        Self { value, inverse }
    }

    pub fn value(self) -> u64 {
        self.value
    }

    /// The next smaller one that passes Fermat's test. One that is no prime after all can lack an inverse, but gives no wrong remainder.
    pub fn next_prime(mut self) -> Self {
        loop {
            self = Self::new(self.value - 2);
            let one = self.scale(1);
            let square_and_double = |power: u64, bit: u32| {
                let square = self.multiply_scaled(power, power);
                if self.value >> bit & 1 == 1 { self.subtract(square, self.negate(square)) } else { square }
            };
            if (0..u64::BITS).rev().fold(one, square_and_double) == self.scale(2) {
                return self;
            }
        }
    }

    /// A number times 2^64.
    pub fn scale(self, number: u64) -> u64 {
        ((u128::from(number) << 64) % u128::from(self.value)) as u64
    }

    /// The product over 2^64. So it is the plain product if one factor is scaled, and scaled if both are.
    #[inline(always)]
    pub fn multiply_scaled(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.value);
        self.subtract((product >> 64) as u64, (multiple >> 64) as u64)
    }

    #[inline(always)]
    pub fn subtract(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.value))
    }

    pub fn negate(self, number: u64) -> u64 {
        self.subtract(0, number)
    }

    pub fn invert(self, number: u64) -> Option<u64> {
        let euclid = (number as i64).extended_gcd(&(self.value as i64));
        (euclid.gcd == 1).then(|| euclid.x.rem_euclid(self.value as i64) as u64)
    }
}
