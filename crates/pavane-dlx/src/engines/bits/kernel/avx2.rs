//! The backend for AVX2: 256 nodes a batch.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Routine, vector::Backend};
use crate::model::Simd;

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        Simd::Avx2.is_available().then_some(Self(()))
    }

    pub(super) fn run<J: Routine>(self, routine: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        fn compiled_for_it<J: Routine>(backend: Avx2, routine: J) -> J::Output {
            routine.run(backend)
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { compiled_for_it(self, routine) }
    }
}

impl Backend for Avx2 {
    type Vector = __m256i;
    const WORDS: usize = 4;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m256i {
        // SAFETY: `self` proves the feature, and the slice has the 4 words that are read.
        unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m256i) {
        // SAFETY: `self` proves the feature, and the slice has the 4 words that are written.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), vector) }
    }

    intrinsics! {
        fn splat(word: u64) -> __m256i = _mm256_set1_epi64x(word as i64);
        fn and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        fn xor(a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
        fn without(a: __m256i, b: __m256i) -> __m256i = _mm256_andnot_si256(b, a);
        fn shift_left(a: __m256i, by: i32) -> __m256i = _mm256_sll_epi64(a, _mm_cvtsi32_si128(by));
        fn shift_right(a: __m256i, by: i32) -> __m256i = _mm256_srl_epi64(a, _mm_cvtsi32_si128(by));
        fn is_zero(a: __m256i) -> bool = _mm256_testz_si256(a, a) != 0;
        fn nonzero_words(a: __m256i) -> u64 =
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, _mm256_setzero_si256()))) as u64 ^ 15;
    }
}
