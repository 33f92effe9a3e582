//! The count of one leaf, by as many runs of its program as there are sets of lanes and moduli.

use num_bigint::BigUint;

use super::error::Result;
use super::lanes::{Arithmetic, Bank, LANES, Modulo, Stage, WideWord, Wrapping};
use super::program::{BYTE, Program, SHORT, WIDE};
use crate::model::Simd;
use crate::run::{Control, TUNING};
use crate::util::Congruence;

/// The slots of a program. The wide ones have 32 bits if it is narrow, and otherwise 64.
#[derive(Default)]
pub(super) struct Values {
    small: SmallBanks,
    narrow: Bank<u32>,
    wide: Bank<u64>,
    /// The steps taken.
    pub visits: u64,
}

#[derive(Default)]
struct SmallBanks {
    bytes: Bank<u8>,
    shorts: Bank<u16>,
}

/// What to count: the paths of a program that use every one of the lowest `pieces` pieces.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub program: &'a Program,
    pub pieces: u32,
    /// Enough bits for the number of all its paths, should the program not know that.
    pub bits: u64,
    pub simd: Simd,
}

/// The memory of a program's slots.
pub(super) fn slot_bytes(program: &Program) -> usize {
    let wide = if program.is_narrow { size_of::<u32>() } else { size_of::<u64>() };
    LANES * (program.slots(BYTE) + size_of::<u16>() * program.slots(SHORT) + wide * program.slots(WIDE))
}

impl Values {
    /// With `is_check`, all moduli are odd.
    pub fn count(&mut self, leaf: Leaf, is_check: bool, control: &mut Control) -> Result<BigUint> {
        let Self { small, narrow, wide, visits } = self;
        small.bytes.prepare(leaf.program.slots(BYTE), control)?;
        small.shorts.prepare(leaf.program.slots(SHORT), control)?;
        *visits += (leaf.program.size() << leaf.pieces.saturating_sub(LANES.ilog2())) as u64;
        if leaf.program.is_narrow {
            *wide = Bank::default();
            narrow.prepare(leaf.program.slots(WIDE), control)?;
            return Ok((signed_sum(leaf, small, narrow, Wrapping, control)? as u64).into());
        }
        *narrow = Bank::default();
        wide.prepare(leaf.program.slots(WIDE), control)?;
        let mut count = Congruence::default();
        if !is_check {
            let value = (signed_sum(leaf, small, wide, Wrapping, control)? as u64).into();
            count = Congruence { value, modulus: BigUint::from(1u8) << 64 };
        }
        let mut modulus = (1u64 << 63) + 1;
        let bits =
            leaf.program.paths.map_or(leaf.bits, |paths| u64::from(u128::BITS - paths.leading_zeros()));
        while count.modulus.bits() <= bits {
            modulus -= 2;
            if count.is_coprime_to(modulus) {
                let sum = signed_sum(leaf, small, wide, Modulo(modulus), control)?;
                count.join(sum.rem_euclid(modulus.into()) as u64, modulus);
            }
        }
        Ok(count.value)
    }
}

/// The sum over the subsets, with signs, of answers that are each right in this arithmetic.
fn signed_sum<T: WideWord>(
    Leaf { program, pieces, simd, .. }: Leaf,
    SmallBanks { bytes, shorts }: &mut SmallBanks,
    wide: &mut Bank<T>,
    arithmetic: impl Arithmetic<T>,
    control: &mut Control,
) -> Result<i128> {
    let mut total = 0;
    let is_large = slot_bytes(program) > TUNING.cached_slot_bytes;
    for left_out in (0..1u32 << pieces).step_by(LANES) {
        let mut answers = [0; LANES];
        for stage in (0..program.stages()).rev() {
            control.spend(TUNING.stage_steps * TUNING.evaluate_work as usize)?;
            Stage { program, stage, left_out, is_large }.dispatch(
                simd,
                (bytes, shorts, wide),
                &mut answers,
                arithmetic,
            );
        }
        for (lane, paths) in (0..1 << pieces).zip(answers.map(i128::from)) {
            total += if (left_out | lane).count_ones().is_multiple_of(2) { paths } else { -paths };
        }
    }
    Ok(total)
}
