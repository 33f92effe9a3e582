//! The vector kernel: runs a stage of a program for many subsets of the pieces at once.
//!
//! A slot has 64 lanes. Lane `l` counts the paths that avoid the pieces in the set `l`, which are the lowest bits of a label.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, Not};

use num_traits::WrappingAdd;

use super::error::Result;
use super::program::{BYTE, ONE, Program, SHORT, Step, WIDE};
use crate::model::Simd;
use crate::run::{Control, TUNING};
use crate::util::Lists;

pub(super) const LANES: usize = 64;

/// The sum of the products so far, by lane.
pub(super) type Answers = [u64; LANES];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

pub(super) trait Word:
    Copy + Default + From<u8> + Into<u64> + Not<Output = Self> + BitAnd<Output = Self>
{
}
impl Word for u8 {}
impl Word for u16 {}
impl Word for u32 {}
impl Word for u64 {}

/// What a wide slot may hold.
pub(super) trait WideWord: Word + From<u16> {}
impl WideWord for u32 {}
impl WideWord for u64 {}

/// How the wide slots are added and multiplied.
pub(super) trait Arithmetic<T>: Copy {
    fn add(self, a: T, b: T) -> T;
    fn add_product(self, sum: u64, a: T, b: T) -> u64;
}

/// Modulo 2^64. The sums of a narrow program never wrap.
#[derive(Clone, Copy)]
pub(super) struct Wrapping;

impl<T: Word + WrappingAdd> Arithmetic<T> for Wrapping {
    #[inline(always)]
    fn add(self, a: T, b: T) -> T {
        a.wrapping_add(&b)
    }

    #[inline(always)]
    fn add_product(self, sum: u64, a: T, b: T) -> u64 {
        sum.wrapping_add(a.into().wrapping_mul(b.into()))
    }
}

/// Modulo a number below 2^63.
#[derive(Clone, Copy)]
pub(super) struct Modulo(pub u64);

impl Arithmetic<u64> for Modulo {
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        let less = a.wrapping_add(b).wrapping_sub(self.0);
        less.wrapping_add(self.0 & (less as i64 >> 63) as u64)
    }

    #[inline(always)]
    fn add_product(self, sum: u64, a: u64, b: u64) -> u64 {
        ((u128::from(sum) + u128::from(a) * u128::from(b)) % u128::from(self.0)) as u64
    }
}

#[derive(Default)]
pub(super) struct Bank<T> {
    slots: Vec<Lanes<T>>,
    /// By the low bits of a label, all ones in the lanes that allow it. The last allows nothing.
    masks: Vec<Lanes<T>>,
}

impl<T: Word> Bank<T> {
    /// Makes sure of so many slots.
    pub fn prepare(&mut self, slots: usize, control: &mut Control) -> Result<()> {
        let zero = T::default();
        for label in self.masks.len()..=LANES {
            let mask = |lane| if label < LANES && label & lane == 0 { !zero } else { zero };
            self.masks.push(Lanes(std::array::from_fn(mask)));
        }
        if self.slots.len() < slots {
            self.slots = Vec::new();
            self.slots.reserve_exact(slots);
            ask_for_huge_pages(self.slots.spare_capacity_mut());
            while self.slots.len() < slots {
                control.spend(100)?;
                self.slots.push(Lanes([1.into(); LANES]));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn clear(&mut self, slots: &[u32]) {
        slots.iter().for_each(|&slot| self.slots[slot as usize].0 = [T::default(); LANES]);
    }
}

pub(super) type Banks<'a, T> = (&'a mut Bank<u8>, &'a mut Bank<u16>, &'a mut Bank<T>);

/// One stage of one run.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub program: &'a Program,
    pub stage: usize,
    /// The pieces left out in every lane.
    pub left_out: u32,
    /// Whether the slots outgrow the cache.
    pub is_large: bool,
}

impl Stage<'_> {
    #[allow(unsafe_code)]
    pub fn dispatch<T: WideWord>(
        self,
        simd: Simd,
        banks: Banks<T>,
        answers: &mut Answers,
        arithmetic: impl Arithmetic<T>,
    ) {
        match simd {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has checked that this CPU has AVX-512.
            Simd::Avx512 if simd.is_available() => unsafe { self.run_avx512(banks, answers, arithmetic) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has checked that this CPU has AVX2.
            Simd::Avx2 if simd.is_available() => unsafe { self.run_avx2(banks, answers, arithmetic) },
            _ => self.run(banks, answers, arithmetic),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_avx2<T: WideWord>(self, banks: Banks<T>, answers: &mut Answers, arithmetic: impl Arithmetic<T>) {
        self.run(banks, answers, arithmetic);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
    fn run_avx512<T: WideWord>(self, banks: Banks<T>, answers: &mut Answers, arithmetic: impl Arithmetic<T>) {
        self.run(banks, answers, arithmetic);
    }

    #[inline(always)]
    fn run<T: WideWord>(
        self,
        (bytes, shorts, wide): Banks<T>,
        answers: &mut Answers,
        arithmetic: impl Arithmetic<T>,
    ) {
        let Program { cleared, steps, products, .. } = self.program;
        bytes.clear(&cleared[BYTE][self.stage]);
        shorts.clear(&cleared[SHORT][self.stage]);
        wide.clear(&cleared[WIDE][self.stage]);
        self.add_within(&steps[BYTE][BYTE], bytes, Wrapping);
        self.add_across(&steps[SHORT][BYTE], bytes, shorts, Wrapping);
        self.add_within(&steps[SHORT][SHORT], shorts, Wrapping);
        self.add_across(&steps[WIDE][BYTE], bytes, wide, arithmetic);
        self.add_across(&steps[WIDE][SHORT], shorts, wide, arithmetic);
        self.add_within(&steps[WIDE][WIDE], wide, arithmetic);
        let mut sums = *answers;
        for pair in &products[self.stage] {
            let (a, b) = (&wide.slots[pair[0] as usize].0, &wide.slots[pair[1] as usize].0);
            for lane in 0..LANES {
                sums[lane] = arithmetic.add_product(sums[lane], a[lane], b[lane]);
            }
        }
        *answers = sums;
    }

    #[inline(always)]
    fn add_within<T: Word>(self, steps: &Lists<Step>, bank: &mut Bank<T>, arithmetic: impl Arithmetic<T>) {
        let slots = &mut bank.slots[..];
        let masks = &bank.masks[..=LANES];
        self.each_step(
            steps,
            slots.as_ptr(),
            #[inline(always)]
            |from, mask, to| {
                let term = masked(&slots[from], &masks[mask]);
                add::<T, T>(&mut slots[to], &term, arithmetic);
            },
        );
    }

    #[inline(always)]
    fn add_across<S: Word, T: Word + From<S>>(
        self,
        steps: &Lists<Step>,
        from: &Bank<S>,
        to: &mut Bank<T>,
        arithmetic: impl Arithmetic<T>,
    ) {
        let sources = &from.slots[..];
        let masks = &from.masks[..=LANES];
        let targets = &mut to.slots[..];
        self.each_step(
            steps,
            sources.as_ptr(),
            #[inline(always)]
            |from, mask, to| add::<S, T>(&mut targets[to], &masked(&sources[from], &masks[mask]), arithmetic),
        );
    }

    /// Gives `take` the slot that each step reads, its mask, and the slot that it adds to.
    #[inline(always)]
    fn each_step<S>(self, steps: &Lists<Step>, sources: *const S, mut take: impl FnMut(usize, usize, usize)) {
        let range = steps.range(self.stage);
        let own = &steps[self.stage];
        let is_allowed = |step: &Step| step.label & self.left_out == 0;
        let mask = |step: &Step| select_unpredictable(is_allowed(step), step.label as usize % LANES, LANES);
        if !self.is_large {
            for step in own.iter().rev() {
                take(step.from as usize, mask(step), step.to as usize);
            }
            return;
        }
        // A step that adds nothing need not miss the cache.
        let source = |step: &Step| select_unpredictable(is_allowed(step), step.from, ONE) as usize;
        let upcoming = &steps.values[range.start.saturating_sub(TUNING.fetch_ahead)..][..own.len()];
        for (step, upcoming) in own.iter().zip(upcoming).rev() {
            prefetch(sources.wrapping_add(source(upcoming)));
            take(source(step), mask(step), step.to as usize);
        }
    }
}

#[inline(always)]
fn masked<T: Word>(value: &Lanes<T>, mask: &Lanes<T>) -> Lanes<T> {
    let mut masked = *value;
    for lane in 0..LANES {
        masked.0[lane] = masked.0[lane] & mask.0[lane];
    }
    masked
}

#[inline(always)]
fn add<S: Word, T: Word + From<S>>(sum: &mut Lanes<T>, term: &Lanes<S>, arithmetic: impl Arithmetic<T>) {
    for lane in 0..LANES {
        sum.0[lane] = arithmetic.add(sum.0[lane], <T as From<S>>::from(term.0[lane]));
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn prefetch<T>(value: *const T) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    for offset in (0..size_of::<T>()).step_by(64) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(value.cast::<i8>().wrapping_add(offset)) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch<T>(_: *const T) {}

/// Values are read at random, and with small pages most reads would miss the address cache too.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    use std::ffi::{c_int, c_void};
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }
    const MADV_HUGEPAGE: c_int = 14;
    const PAGE: usize = 1 << 21;
    let bytes = size_of_val(memory);
    let start = memory.as_mut_ptr().cast::<u8>();
    let skip = start.align_offset(PAGE);
    let length = bytes.saturating_sub(skip) / PAGE * PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no contents. It may fail.
        unsafe { madvise(start.add(skip).cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}
