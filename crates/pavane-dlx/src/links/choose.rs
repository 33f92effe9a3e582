//! The choice of what to branch on.

use super::{Links, NONE};
use crate::{ItemId, OptionId};

/// After a forced move is found, the search for a dead item looks only this much further. That keeps a
/// long chain of forced moves linear.
const LOOK_PAST_FORCED: u32 = 32;

/// How the search goes on from a node.
pub(crate) enum Choice {
    Solved,
    Dead,
    /// Exactly one of this item's options is in each solution below.
    OneOf(ItemId),
    /// Any one of this item's options is taken, or else barred. About one solution in `among` takes it.
    Either {
        item: ItemId,
        among: u32,
    },
}

impl Links {
    pub(super) fn active_items(&self) -> impl Iterator<Item = u32> {
        Self::circle(self.root(), |item| self.items[item as usize].right)
    }

    /// Chooses the item in need that leaves the fewest branches.
    #[inline]
    pub(crate) fn choose(&mut self) -> Choice {
        let root = self.root();
        let (mut best, mut fewest, mut optional) = (NONE, u32::MAX, NONE);
        let (mut item, mut scanned, mut scan_until) = (self.items[root as usize].right, 0, u32::MAX);
        while item != root && scanned < scan_until {
            let state = self.items[item as usize];
            let branches = match state.need {
                1 => state.len,
                0 => {
                    optional = if state.len > 0 { item } else { optional };
                    u32::MAX
                }
                need => (state.len + 1).saturating_sub(need.div_ceil(self.loads[item as usize].heaviest)),
            };
            if branches < fewest {
                (best, fewest) = (item, branches);
                match branches {
                    0 => break,
                    1 => scan_until = scanned + LOOK_PAST_FORCED,
                    _ => {}
                }
            }
            (item, scanned) = (state.right, scanned + 1);
        }
        self.steps += u64::from(scanned / 2);

        let either = |item: u32, among| Choice::Either { item: ItemId(item), among };
        match (best, optional) {
            _ if fewest == 0 => Choice::Dead,
            (NONE, NONE) => Choice::Solved,
            (NONE, item) => either(item, 2),
            (item, _) => match self.loads[item as usize] {
                load if load.upper - load.taken == 1 => Choice::OneOf(ItemId(item)),
                _ => either(item, fewest),
            },
        }
    }

    /// Roughly the steps of one way down from the root.
    pub(crate) fn descent_steps(&self) -> u64 {
        let items = self.items.len() as u64;
        self.nodes.len() as u64 + items * items.min(1 << 14) / 8
    }

    /// The live options of an item.
    pub(crate) fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.column(item.0).map(|node| self.owner(node).0)
    }
}
