//! The vector kernel: counts a graph's paths for sixteen subsets of the pieces at once.
//!
//! Lane `l` of a value counts the paths that avoid the pieces in the set `l`, which are the four
//! lowest bits of a label. The graph is first compiled to a flat program with no branches, whose
//! values share slots so that they stay in cache.

use num_bigint::BigUint;

use super::error::Result;
use super::graph::{END, FIRST, Graph};
use super::meter::Pulse;
use crate::Simd;

pub(super) const LANE_BITS: u32 = 4;
const LANES: usize = 1 << LANE_BITS;
/// In a step's label: the step is its state's first, so the sum starts afresh.
const FRESH: u32 = 1 << 31;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes([u64; LANES]);

/// By the low bits of a label, all ones in the lanes that allow it. The last allows nothing.
static ALLOWED: [Lanes; LANES + 1] = {
    let mut masks = [Lanes([0; LANES]); LANES + 1];
    let mut at = 0;
    while at < LANES * LANES {
        masks[at / LANES].0[at % LANES] = if (at / LANES) & (at % LANES) == 0 { !0 } else { 0 };
        at += 1;
    }
    masks
};

/// Adds the value in slot `from` to the running sum, and stores that in slot `into`.
#[derive(Clone, Copy, Default)]
struct Step {
    from: u32,
    into: u32,
    label: u32,
}

/// A graph as steps. Slot 0 holds the end's value, and the last step gives the answer.
#[derive(Default)]
pub(super) struct Program {
    steps: Vec<Step>,
    slot_of: Vec<u32>,
    free: Vec<u32>,
    slots: usize,
    values: Vec<Lanes>,
}

impl Program {
    /// The bytes that it takes to run what was compiled last.
    pub fn bytes(&self) -> usize {
        self.steps.len() * size_of::<Step>() + 8 * self.slot_of.len() + self.slots * size_of::<Lanes>()
    }

    /// Going backwards, a state takes a slot at its last use and gives it up where it is computed.
    pub fn compile(&mut self, graph: &Graph, pulse: &mut Pulse) -> Result<()> {
        const UNSET: u32 = u32::MAX;
        let Self { steps, slot_of, free, .. } = self;
        steps.reserve_exact((graph.size() + 1).saturating_sub(steps.len()));
        steps.resize(graph.size() + 1, Step::default());
        slot_of.clear();
        slot_of.resize(graph.states(), UNSET);
        slot_of[graph.root.to as usize] = 2;
        slot_of[END as usize] = 0;
        steps[graph.size()] =
            Step { from: slot_of[graph.root.to as usize], into: 1, label: graph.root.label | FRESH };
        free.clear();
        free.extend((3..graph.states() as u32 + 4).rev());
        let (mut top, mut lowest) = (free.len() - 1, free.len() - 1);
        for state in (FIRST..graph.states()).rev() {
            let (range, into) = (graph.edges.range(state), slot_of[state]);
            pulse.spend(4 * range.len())?;
            for (step, edge) in steps[range.clone()].iter_mut().zip(&graph.edges.values[range.clone()]) {
                let known = slot_of[edge.to as usize];
                let from = std::hint::select_unpredictable(known == UNSET, free[top], known);
                top -= usize::from(known == UNSET);
                slot_of[edge.to as usize] = from;
                *step = Step { from, into, label: edge.label };
            }
            steps[range.start].label |= FRESH;
            lowest = lowest.min(top);
            top += 1;
            if top == free.len() {
                free.push(into);
            }
            free[top] = into;
        }
        self.slots = graph.states() + 3 - lowest;
        Ok(())
    }

    /// The number of paths that use every one of the lowest `pieces` pieces, given that it has at
    /// most `bits` bits. With `odd`, it is found by other arithmetic, for an independent check.
    pub fn count(
        &mut self,
        pieces: u32,
        bits: u64,
        odd: bool,
        simd: Simd,
        pulse: &mut Pulse,
    ) -> Result<BigUint> {
        if self.values.len() < self.slots {
            self.values = Vec::new();
            self.values.resize(self.slots, Lanes([0; LANES]));
        }
        self.values[0] = Lanes([1; LANES]);
        let (mut count, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        if !odd {
            count = (self.signed_sum(pieces, Wrapping, simd, pulse)? as u64).into();
            product <<= 64;
        }
        // Chinese remainders, over whichever odd numbers are coprime to those before them.
        let mut modulus = (1u64 << 62) + 1;
        while product.bits() <= bits {
            modulus -= 2;
            let Some(inverse) = (&product % modulus).modinv(&BigUint::from(modulus)) else { continue };
            let residue = self.signed_sum(pieces, Modulo(modulus), simd, pulse)?.rem_euclid(modulus.into());
            let gap = BigUint::from(residue as u64 + modulus) - &count % modulus;
            count += gap * inverse % modulus * &product;
            product *= modulus;
        }
        Ok(count)
    }

    fn signed_sum(&mut self, pieces: u32, ring: impl Ring, simd: Simd, pulse: &mut Pulse) -> Result<i128> {
        let mut total = 0;
        for left_out in (0..1u32 << pieces).step_by(LANES) {
            let mut sum = Lanes([0; LANES]);
            for steps in self.steps.chunks(1 << 16) {
                pulse.spend(3 * steps.len())?;
                dispatch(simd, steps, &mut self.values, &mut sum, left_out, ring);
            }
            for (lane, paths) in (0..1 << pieces).zip(sum.0.map(i128::from)) {
                total += if (left_out | lane).count_ones().is_multiple_of(2) { paths } else { -paths };
            }
        }
        Ok(total)
    }
}

trait Ring: Copy {
    fn add(self, a: u64, b: u64) -> u64;
}

/// Modulo 2^64.
#[derive(Clone, Copy)]
struct Wrapping;

impl Ring for Wrapping {
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a.wrapping_add(b)
    }
}

/// Modulo a number below 2^62.
#[derive(Clone, Copy)]
struct Modulo(u64);

impl Ring for Modulo {
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        let less = (a + b).wrapping_sub(self.0);
        less.wrapping_add(self.0 & (less as i64 >> 63) as u64)
    }
}

#[inline(always)]
fn run(steps: &[Step], values: &mut [Lanes], carried: &mut Lanes, left_out: u32, ring: impl Ring) {
    let mut sum = carried.0;
    for step in steps {
        let keep = u64::from(step.label >> 31).wrapping_sub(1);
        let mask =
            std::hint::select_unpredictable(step.label & left_out == 0, step.label as usize % LANES, LANES);
        let (value, allowed) = (&values[step.from as usize].0, &ALLOWED[mask].0);
        for lane in 0..LANES {
            sum[lane] = ring.add(sum[lane] & keep, value[lane] & allowed[lane]);
        }
        values[step.into as usize].0 = sum;
    }
    carried.0 = sum;
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2(steps: &[Step], values: &mut [Lanes], sum: &mut Lanes, left_out: u32, ring: impl Ring) {
    run(steps, values, sum, left_out, ring);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn run_avx512(steps: &[Step], values: &mut [Lanes], sum: &mut Lanes, left_out: u32, ring: impl Ring) {
    run(steps, values, sum, left_out, ring);
}

#[allow(unsafe_code)]
fn dispatch(
    simd: Simd,
    steps: &[Step],
    values: &mut [Lanes],
    sum: &mut Lanes,
    left_out: u32,
    ring: impl Ring,
) {
    match simd {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the guard has checked that this CPU has AVX-512.
        Simd::Avx512 if simd.is_available() => unsafe { run_avx512(steps, values, sum, left_out, ring) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the guard has checked that this CPU has AVX2.
        Simd::Avx2 if simd.is_available() => unsafe { run_avx2(steps, values, sum, left_out, ring) },
        _ => run(steps, values, sum, left_out, ring),
    }
}
