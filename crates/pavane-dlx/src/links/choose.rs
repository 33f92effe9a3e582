//! The choice of what to branch on.

use super::{Links, Supply};
use crate::tuning::TUNING;
use crate::{ItemId, OptionId};

/// How the search goes on from a node.
pub(super) enum Choice {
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
        Self::circle(self.root(), |item| self.items[item].right)
    }

    /// Chooses the first item in need that leaves the fewest branches.
    #[inline]
    pub(super) fn choose(&mut self) -> Choice {
        let (branches, item) = if self.plain {
            // `need` is 0 or 1 here, and 0 makes all ones.
            self.fewest(|_, _, state| state.len | state.need.wrapping_sub(1))
        } else {
            self.fewest(|links, item, state| match state.need {
                0 => u32::MAX,
                1 => state.len,
                need => {
                    let heaviest = links.loads[item as usize].heaviest;
                    (state.len + 1).saturating_sub(need.div_ceil(heaviest))
                }
            })
        };
        match branches {
            0 => Choice::Dead,
            u32::MAX => {
                let optional = self.active_items().find(|&item| self.supplies[item].len > 0);
                optional.map_or(Choice::Solved, |item| Choice::Either { item: ItemId(item), among: 2 })
            }
            _ if self.plain || self.loads[item as usize].room() == 1 => Choice::OneOf(ItemId(item)),
            _ => {
                let Supply { len, need } = self.supplies[item];
                Choice::Either { item: ItemId(item), among: len / need }
            }
        }
    }

    #[inline(always)]
    fn fewest(&mut self, branches: impl Fn(&Self, u32, Supply) -> u32) -> (u32, u32) {
        // The items ascend along their list, so the least key is the first with the fewest branches.
        let (root, mut least, mut scanned) = (self.root(), u64::MAX, 0);
        let mut item = self.items[root].right;
        while item != root {
            let state = self.supplies[item];
            least = least.min(u64::from(branches(self, item, state)) << 32 | u64::from(item));
            (item, scanned) = (self.items[item].right, scanned + 1);
            if least >> 32 <= u64::from(scanned >= TUNING.links_look_for_dead) {
                break;
            }
        }
        self.steps += scanned / 2;
        ((least >> 32) as u32, least as u32)
    }

    /// The live options of an item.
    pub(super) fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.column(item.0).map(|node| self.option_of[node])
    }
}
