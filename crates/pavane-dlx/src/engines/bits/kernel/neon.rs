//! Half of the portable backend on 64-bit ARM. It is compiled only for targets that always have NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::vector::Backend;

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Backend for Neon {
    type Vector = uint64x2_t;
    const WORDS: usize = 2;

    #[inline(always)]
    fn load(self, words: &[u64]) -> uint64x2_t {
        // SAFETY: the slice has the 2 words that are read.
        unsafe { vld1q_u64(words[..2].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: uint64x2_t) {
        // SAFETY: the slice has the 2 words that are written.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), vector) }
    }

    intrinsics! {
        fn splat(word: u64) -> uint64x2_t = vdupq_n_u64(word);
        fn and(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = vandq_u64(a, b);
        fn or(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = vorrq_u64(a, b);
        fn xor(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = veorq_u64(a, b);
        fn without(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = vbicq_u64(a, b);
        fn shift_left(a: uint64x2_t, by: i32) -> uint64x2_t = vshlq_u64(a, vdupq_n_s64(by.into()));
        fn shift_right(a: uint64x2_t, by: i32) -> uint64x2_t = vshlq_u64(a, vdupq_n_s64((-by).into()));
        fn is_zero(a: uint64x2_t) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(a)) == 0;
        fn nonzero_words(a: uint64x2_t) -> u64 = vaddvq_u64(vandq_u64(vtstq_u64(a, a), vcombine_u64(vcreate_u64(1), vcreate_u64(2))));
    }
}
