//! The backend for AVX-512: 512 nodes a batch, and any function of three vectors in one instruction.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Routine, vector::Backend};
use crate::model::Simd;

#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        Simd::Avx512.is_available().then_some(Self(()))
    }

    pub(super) fn run<J: Routine>(self, routine: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt,lzcnt")]
        fn compiled_for_it<J: Routine>(backend: Avx512, routine: J) -> J::Output {
            routine.run(backend)
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { compiled_for_it(self, routine) }
    }
}

impl Backend for Avx512 {
    type Vector = __m512i;
    const WORDS: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m512i {
        // SAFETY: `self` proves the feature, and the slice has the 8 words that are read.
        unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m512i) {
        // SAFETY: `self` proves the feature, and the slice has the 8 words that are written.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), vector) }
    }

    intrinsics! {
        fn splat(word: u64) -> __m512i = _mm512_set1_epi64(word as i64);
        fn and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        fn or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        fn xor(a: __m512i, b: __m512i) -> __m512i = _mm512_xor_si512(a, b);
        fn without(a: __m512i, b: __m512i) -> __m512i = _mm512_andnot_si512(b, a);
        fn shift_left(a: __m512i, by: i32) -> __m512i = _mm512_sll_epi64(a, _mm_cvtsi32_si128(by));
        fn shift_right(a: __m512i, by: i32) -> __m512i = _mm512_srl_epi64(a, _mm_cvtsi32_si128(by));
        fn is_zero(a: __m512i) -> bool = _mm512_test_epi64_mask(a, a) == 0;
        fn nonzero_words(a: __m512i) -> u64 = _mm512_test_epi64_mask(a, a).into();
        // The constants are the truth tables of parity, majority and choice.
        fn add3(a: __m512i, b: __m512i, c: __m512i) -> (__m512i, __m512i) =
            (_mm512_ternarylogic_epi64::<0x96>(a, b, c), _mm512_ternarylogic_epi64::<0xe8>(a, b, c));
        fn select(mask: __m512i, a: __m512i, b: __m512i) -> __m512i = _mm512_ternarylogic_epi64::<0xca>(mask, a, b);
    }
}
