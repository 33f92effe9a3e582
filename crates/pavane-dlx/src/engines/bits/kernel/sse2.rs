//! Half of the portable backend on x86-64, where every processor has SSE2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::Backend;

#[derive(Clone, Copy)]
pub(super) struct Sse2;

impl Backend for Sse2 {
    type Vector = __m128i;
    const WORDS: usize = 2;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m128i {
        // SAFETY: the slice has the 2 words that are read.
        unsafe { _mm_loadu_si128(words[..2].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m128i) {
        // SAFETY: the slice has the 2 words that are written.
        unsafe { _mm_storeu_si128(words[..2].as_mut_ptr().cast(), vector) }
    }

    intrinsics! {
        fn splat(word: u64) -> __m128i = _mm_set1_epi64x(word as i64);
        fn and(a: __m128i, b: __m128i) -> __m128i = _mm_and_si128(a, b);
        fn or(a: __m128i, b: __m128i) -> __m128i = _mm_or_si128(a, b);
        fn xor(a: __m128i, b: __m128i) -> __m128i = _mm_xor_si128(a, b);
        fn without(a: __m128i, b: __m128i) -> __m128i = _mm_andnot_si128(b, a);
        fn shift_left(a: __m128i, by: i32) -> __m128i = _mm_sll_epi64(a, _mm_cvtsi32_si128(by));
        fn shift_right(a: __m128i, by: i32) -> __m128i = _mm_srl_epi64(a, _mm_cvtsi32_si128(by));
        fn is_zero(a: __m128i) -> bool = _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xffff;
        fn nonzero_words(a: __m128i) -> u64 = {
            // SSE2 compares only 32 bits at a time, so each half of a word first takes in the other.
            let joined = _mm_or_si128(a, _mm_shuffle_epi32::<0b10_11_00_01>(a));
            _mm_movemask_pd(_mm_castsi128_pd(_mm_cmpeq_epi32(joined, _mm_setzero_si128()))) as u64 ^ 3
        };
    }
}
