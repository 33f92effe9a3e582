//! The backend that needs no detection: two of the 128-bit vectors that every processor of its kind has.
//!
//! Those are written out, since the compiler leaves most of the kernel scalar when it is given arrays of words.

use super::vector::Backend;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use super::neon::Neon as Half;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
use super::scalar::Scalar as Half;
#[cfg(target_arch = "x86_64")]
use super::sse2::Sse2 as Half;

pub(super) const PORTABLE: Pair<Half> = Pair(Half);

/// Vectors twice as long as a backend's.
#[derive(Clone, Copy)]
pub(super) struct Pair<B>(pub B);

/// Methods that do to each half what the backend does.
macro_rules! by_halves {
    ($($name:ident($($vector:ident),+ $(; $by:ident)?);)*) => {$(
        #[inline(always)]
        fn $name(self, $($vector: Self::Vector),+ $(, $by: i32)?) -> Self::Vector {
            [self.0.$name($($vector[0]),+ $(, $by)?), self.0.$name($($vector[1]),+ $(, $by)?)]
        }
    )*};
}

impl<B: Backend> Backend for Pair<B> {
    type Vector = [B::Vector; 2];
    const WORDS: usize = 2 * B::WORDS;

    by_halves! {
        and(a, b);
        or(a, b);
        xor(a, b);
        without(a, b);
        shift_left(a; by);
        shift_right(a; by);
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        [self.0.splat(word); 2]
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Vector {
        let (low, high) = words[..Self::WORDS].split_at(B::WORDS);
        [self.0.load(low), self.0.load(high)]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: Self::Vector) {
        let (low, high) = words[..Self::WORDS].split_at_mut(B::WORDS);
        self.0.store(low, vector[0]);
        self.0.store(high, vector[1]);
    }

    #[inline(always)]
    fn is_zero(self, a: Self::Vector) -> bool {
        self.0.is_zero(self.0.or(a[0], a[1]))
    }

    #[inline(always)]
    fn nonzero_words(self, a: Self::Vector) -> u64 {
        self.0.nonzero_words(a[0]) | self.0.nonzero_words(a[1]) << B::WORDS
    }
}
