//! Whether a stored [`Frontier`] means the same to this walk as to the one that stored it.

use super::layout::Layout;
use super::slots::{Change, has_bit};
use super::table::hash;
use crate::model::{Frontier, Sheet};

impl Frontier {
    pub(super) fn fits(&self, layout: &Layout) -> bool {
        let is_sound = |sheet: &Sheet| {
            let stride = layout.words.saturating_add(sheet.limbs);
            let is_at_level = |state: &[u64]| match layout.cells.get(sheet.level) {
                Some(cell) => !has_bit(state, cell.bit),
                None => sheet.level == layout.cells.len(),
            };
            sheet.limbs > 0
                && sheet.rows.len().is_multiple_of(stride)
                && !sheet.rows.is_empty()
                && sheet.rows.chunks(stride).all(is_at_level)
        };
        self.layout == meaning(layout) && self.sheets.iter().all(is_sound)
    }
}

/// A hash of the words of a state, the bit of each level, and what each move does to the levels and the fields.
pub(super) fn meaning(layout: &Layout) -> u64 {
    let of_move = |at: usize| {
        let changes = layout.changes[at].iter().flat_map(|&(field, change)| {
            let (Change::Add { weight: amount, .. }
            | Change::Approach { weight: amount, .. }
            | Change::Paint(amount)) = change;
            [field.place, field.width, amount]
        });
        let option = layout.moves.values[at].option.map_or(0, |option| option.0 + 1);
        hash([option].into_iter().chain(layout.covers[at].iter().copied()).chain(changes).map(u64::from))
    };
    let bits = layout.cells.iter().map(|cell| cell.bit.into());
    hash([layout.words as u64].into_iter().chain(bits).chain((0..layout.covers.len()).map(of_move)))
}
