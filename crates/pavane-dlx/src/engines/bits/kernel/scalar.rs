//! Half of the portable backend in plain Rust, for processors that have neither SSE2 nor NEON.

use std::array::from_fn;

use super::vector::Backend;

#[derive(Clone, Copy)]
pub(super) struct Scalar;

type Words = [u64; 2];

impl Backend for Scalar {
    type Vector = Words;
    const WORDS: usize = 2;

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        [word; 2]
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Words {
        let words = &words[..2];
        from_fn(|k| words[k])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: Words) {
        words[..2].copy_from_slice(&vector);
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        from_fn(|k| a[k] & b[k])
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        from_fn(|k| a[k] | b[k])
    }

    #[inline(always)]
    fn xor(self, a: Words, b: Words) -> Words {
        from_fn(|k| a[k] ^ b[k])
    }

    #[inline(always)]
    fn without(self, a: Words, b: Words) -> Words {
        from_fn(|k| a[k] & !b[k])
    }

    #[inline(always)]
    fn shift_left(self, a: Words, by: i32) -> Words {
        from_fn(|k| a[k] << by)
    }

    #[inline(always)]
    fn shift_right(self, a: Words, by: i32) -> Words {
        from_fn(|k| a[k] >> by)
    }

    #[inline(always)]
    fn is_zero(self, a: Words) -> bool {
        a[0] | a[1] == 0
    }

    #[inline(always)]
    fn nonzero_words(self, a: Words) -> u64 {
        (0..2).fold(0, |bits, k| bits | u64::from(a[k] != 0) << k)
    }
}
