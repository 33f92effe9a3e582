//! The vector kernel: works out a circuit for many subsets of the pieces at once.
//!
//! A value is 256 bytes: 64 lanes of 32 bits, or 32 of 64. Lane `l` counts the paths that avoid the
//! pieces in the set `l`, which are the lowest bits of a label.

use std::ops::{BitAnd, Not, Range};

use num_bigint::BigUint;

use super::circuit::Circuit;
use super::error::Result;
use super::graph::FIRST;
use crate::Simd;
use crate::control::Control;
use crate::tuning::TUNING;

pub(super) const VALUE_BYTES: usize = size_of::<Lanes<u32, 64>>();

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T, const N: usize>([T; N]);

/// The values of a circuit's slots, in one width of lane at a time.
#[derive(Default)]
pub(super) struct Values {
    narrow: Bank<u32, 64>,
    wide: Bank<u64, 32>,
    /// The edges visited.
    pub visits: u64,
}

/// What to count: the paths of a circuit that use every one of the lowest `pieces` pieces.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub circuit: &'a Circuit,
    pub pieces: u32,
    pub simd: Simd,
}

impl Values {
    /// With `odd`, a wide circuit is counted by other arithmetic, for an independent check.
    pub fn count(&mut self, leaf: Leaf, odd: bool, control: &mut Control) -> Result<BigUint> {
        let Self { narrow, wide, visits } = self;
        if leaf.circuit.narrow {
            wide.slots = Vec::new();
            return Ok((narrow.signed_sum(leaf, u32::wrapping_add, visits, control)? as u64).into());
        }
        narrow.slots = Vec::new();
        let (mut count, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        if !odd {
            count = (wide.signed_sum(leaf, u64::wrapping_add, visits, control)? as u64).into();
            product <<= 64;
        }
        // Chinese remainders, over whichever odd numbers are coprime to those before them.
        let mut modulus = (1u64 << 63) + 1;
        while product.bits() <= leaf.circuit.bits {
            modulus -= 2;
            let Some(inverse) = (&product % modulus).modinv(&BigUint::from(modulus)) else { continue };
            let add = move |a: u64, b: u64| {
                let less = a.wrapping_add(b).wrapping_sub(modulus);
                less.wrapping_add(modulus & (less as i64 >> 63) as u64)
            };
            let residue = wide.signed_sum(leaf, add, visits, control)?.rem_euclid(modulus.into());
            let gap = BigUint::from(residue as u64 + modulus) - &count % modulus;
            count += gap * inverse % modulus * &product;
            product *= modulus;
        }
        Ok(count)
    }
}

trait Word: Copy + Default + From<u8> + Into<u64> + Not<Output = Self> + BitAnd<Output = Self> {}
impl Word for u32 {}
impl Word for u64 {}

#[derive(Default)]
struct Bank<T, const N: usize> {
    slots: Vec<Lanes<T, N>>,
    /// By the low bits of a label, all ones in the lanes that allow it. The last allows nothing.
    masks: Vec<Lanes<T, N>>,
}

/// A stretch of one evaluation.
struct Stretch<'a> {
    circuit: &'a Circuit,
    /// The pieces left out in every lane.
    left_out: u32,
    nodes: Range<usize>,
    products: &'a [[u32; 2]],
}

impl<T: Word, const N: usize> Bank<T, N> {
    /// The sum over the subsets, with signs, of answers that are each right modulo 2^64 or as `add` is.
    fn signed_sum(
        &mut self,
        Leaf { circuit, pieces, simd }: Leaf,
        add: impl Fn(T, T) -> T + Copy,
        visits: &mut u64,
        control: &mut Control,
    ) -> Result<i128> {
        let zero = T::default();
        for label in self.masks.len()..=N {
            let mask = |lane| if label < N && label & lane == 0 { !zero } else { zero };
            self.masks.push(Lanes(std::array::from_fn(mask)));
        }
        if self.slots.len() < circuit.slots {
            self.slots = Vec::new();
            self.slots.reserve_exact(circuit.slots);
            ask_for_huge_pages(self.slots.spare_capacity_mut());
            while self.slots.len() < circuit.slots {
                control.spend(100)?;
                self.slots.push(Lanes([1.into(); N]));
            }
        }
        const STRETCH: usize = 1 << 13;
        let (mut total, end) = (0, circuit.edges.len());
        for left_out in (0..1u32 << pieces).step_by(N) {
            let sums = (FIRST..end).step_by(STRETCH).map(|start| (start..end.min(start + STRETCH), &[][..]));
            let products = circuit.products.chunks(STRETCH).map(|products| (0..0, products));
            let mut answers = [0; N];
            for (nodes, products) in sums.chain(products) {
                control.spend(30 * (nodes.len() + products.len()))?;
                self.dispatch(simd, Stretch { circuit, left_out, nodes, products }, &mut answers, add);
            }
            *visits += circuit.edges.values.len() as u64;
            for (lane, paths) in (0..1 << pieces).zip(answers.map(i128::from)) {
                total += if (left_out | lane).count_ones().is_multiple_of(2) { paths } else { -paths };
            }
        }
        Ok(total)
    }

    #[allow(unsafe_code)]
    fn dispatch(&mut self, simd: Simd, stretch: Stretch, answers: &mut [u64; N], add: impl Fn(T, T) -> T) {
        match simd {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has checked that this CPU has AVX-512.
            Simd::Avx512 if simd.is_available() => unsafe { self.run_avx512(stretch, answers, add) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has checked that this CPU has AVX2.
            Simd::Avx2 if simd.is_available() => unsafe { self.run_avx2(stretch, answers, add) },
            _ => self.run(stretch, answers, add, |_| ()),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_avx2(&mut self, stretch: Stretch, answers: &mut [u64; N], add: impl Fn(T, T) -> T) {
        self.run(stretch, answers, add, |value| prefetch(value));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f")]
    fn run_avx512(&mut self, stretch: Stretch, answers: &mut [u64; N], add: impl Fn(T, T) -> T) {
        self.run(stretch, answers, add, |value| prefetch(value));
    }

    #[inline(always)]
    fn run(
        &mut self,
        Stretch { circuit, left_out, nodes, products }: Stretch,
        answers: &mut [u64; N],
        add: impl Fn(T, T) -> T,
        fetch: impl Fn(&Lanes<T, N>),
    ) {
        let (slots, masks) = (&mut self.slots[..], &self.masks[..=N]);
        let edges = &circuit.edges.values[..];
        let upcoming =
            edges.get(TUNING.fetch_ahead..).filter(|_| circuit.slots > TUNING.cached_slots).unwrap_or(&[]);
        for node in nodes {
            let (mut sum, range) = ([T::default(); N], circuit.edges.range(node));
            for (at, edge) in range.clone().zip(&edges[range]) {
                if let Some(edge) = upcoming.get(at) {
                    fetch(&slots[edge.to as usize]);
                }
                let mask =
                    std::hint::select_unpredictable(edge.label & left_out == 0, edge.label as usize % N, N);
                let (value, mask) = (&slots[edge.to as usize].0, &masks[mask].0);
                for lane in 0..N {
                    sum[lane] = add(sum[lane], value[lane] & mask[lane]);
                }
            }
            slots[circuit.slot_of[node] as usize].0 = sum;
        }
        for pair in products {
            let [before, after] = pair.map(|slot| &slots[slot as usize].0);
            for lane in 0..N {
                answers[lane] =
                    answers[lane].wrapping_add(before[lane].into().wrapping_mul(after[lane].into()));
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse")]
#[inline]
fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    for offset in (0..size_of::<T>()).step_by(64) {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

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
    let (bytes, start) = (size_of_val(memory), memory.as_mut_ptr().cast::<u8>());
    let skip = start.align_offset(PAGE);
    let length = bytes.saturating_sub(skip) / PAGE * PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no contents. It may fail.
        unsafe { madvise(start.add(skip).cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}
