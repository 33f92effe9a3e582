//! Linear proofs that hold for a problem as it was given, so that a reader can check them.

use crate::candidates::argue_until;
use crate::engines::linear::{Arguer, Outcome, Remainders, Shortfall, System};
use crate::model::{Certificate, ItemId, Kind, Matrix, Refutation};
use crate::run::{Control, Stopped};

/// The work that each kind of argument has in [`seek`], for each entry and at least.
const ARGUMENT_ENTRY_WORK: u64 = 10_000;
const LEAST_ARGUMENT_WORK: u64 = 5_000_000;

/// The weights of a proof about some of a problem's items, if they make one for all of it without the help of colours.
pub(super) fn certify(
    proof: &Refutation,
    items: &[ItemId],
    whole: &Matrix,
    control: &mut Control,
) -> Result<Option<Certificate>, Stopped> {
    let Some(Certificate { weights, modulus }) = proof.on_items() else { return Ok(None) };
    let system = System::new(whole, control)?;
    let mut by_row = vec![0; system.rows.len()];
    for (item, weight) in weights {
        let item = items[item.index()].index();
        let (lower, upper) = whole.kinds()[item].bounds();
        // A weight on a side that has no bound can only weaken a shortfall.
        let is_idle = modulus.is_none() && if weight > 0 { lower == 0 } else { upper == Kind::UNBOUNDED };
        by_row[item] = if is_idle { 0 } else { weight };
    }
    let has_stated_bounds = |item: usize| whole.kinds()[item].bounds().0 == whole.kinds()[item].bounds().1;
    let is_plain =
        modulus.is_none() || (0..whole.item_count()).all(|item| by_row[item] == 0 || has_stated_bounds(item));
    Ok(system.check(&by_row, modulus).filter(|_| is_plain).and_then(|checked| checked.on_items()))
}

/// Gives each kind of argument a short try on `part`, the problem of some items, and returns the first proof that holds for the whole.
pub(super) fn seek(
    part: &Matrix,
    items: &[ItemId],
    whole: &Matrix,
    memory: usize,
    control: &mut Control,
) -> Result<Option<Certificate>, Stopped> {
    let arguers: [Box<dyn Arguer>; 2] = [
        Box::new(Shortfall::new(System::new(part, control)?)),
        Box::new(Remainders::new(System::new(part, control)?, memory)),
    ];
    let work = LEAST_ARGUMENT_WORK.max(ARGUMENT_ENTRY_WORK * part.entry_count() as u64);
    for mut arguer in arguers {
        if let Some(Outcome::Refuted(proof)) = argue_until(&mut *arguer, work, control)?
            && let Some(certificate) = certify(&proof, items, whole, control)?
        {
            return Ok(Some(certificate));
        }
    }
    Ok(None)
}
