//! The choice of what to branch on.

use super::{Links, Supply};
use crate::model::{ItemId, OptionId};

/// After so many items, a forced move ends the search for a dead one. That keeps a long chain of forced moves linear.
const LINKS_LOOK_FOR_DEAD: u64 = 64;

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
        let (branches, item) = if !self.failures.is_empty() {
            self.lightest()
        } else if self.plain {
            // `need` is 0 or 1 here, and 0 makes all ones.
            self.fewest(|_, _, state| state.len | state.need.wrapping_sub(1))
        } else {
            self.fewest(Self::branches)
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

    /// Whether the node is solved or dead, or has an item with one option.
    pub(crate) fn is_forced(&mut self) -> bool {
        match self.choose() {
            Choice::OneOf(ItemId(item)) => self.supplies[item].len == 1,
            choice => !matches!(choice, Choice::Either { .. }),
        }
    }

    /// Whether the options taken are a solution, though perhaps more can be added.
    pub(crate) fn is_satisfied(&self) -> bool {
        self.active_items().all(|item| self.supplies[item].need == 0)
    }

    /// The options of the item that it would branch on.
    pub(crate) fn scarcest_options(&mut self) -> impl Iterator<Item = OptionId> {
        let item = match self.choose() {
            Choice::OneOf(item) | Choice::Either { item, .. } => Some(item),
            Choice::Solved | Choice::Dead => None,
        };
        item.into_iter().flat_map(|item| self.options_of(item))
    }

    /// How many branches an item leaves, or `u32::MAX` if it is not in need.
    #[inline(always)]
    fn branches(&self, item: u32, Supply { len, need }: Supply) -> u32 {
        match need {
            0 => u32::MAX,
            1 => len,
            _ => (len + 1).saturating_sub(need.div_ceil(self.loads[item as usize].heaviest)),
        }
    }

    /// Has it count how often each item runs out of options, and branch on the fewest for each such time. That
    /// brings the hard part of a problem to the top of the tree (after Boussemart et al., and Knuth's SSXCC-WTD).
    pub(crate) fn learn_weights(&mut self) {
        self.failures = vec![1.0; self.loads.len()];
    }

    /// The scan of [`Self::fewest`] by dom/wdeg. An item that has run out of options gains weight.
    #[inline(never)]
    fn lightest(&mut self) -> (u32, u32) {
        let (key, item) = self.fewest(|links, item, state| match links.branches(item, state) {
            urgent_or_idle @ (0 | 1 | u32::MAX) => urgent_or_idle,
            // Positive floats have the order of their bits.
            branches => (branches as f32 / links.failures[item as usize]).to_bits(),
        });
        if key == 0 {
            self.failures[item as usize] += 1.0;
        }
        (key, item)
    }

    /// The least number of branches that an item leaves, and the first item that leaves so few.
    #[inline(always)]
    fn fewest(&mut self, branches: impl Fn(&Self, u32, Supply) -> u32) -> (u32, u32) {
        // The items ascend along their list, so the least key is the first with the fewest branches.
        let root = self.root();
        let mut least = u64::MAX;
        let mut scanned = 0;
        let mut item = self.items[root].right;
        while item != root {
            let state = self.supplies[item];
            least = least.min(u64::from(branches(self, item, state)) << 32 | u64::from(item));
            item = self.items[item].right;
            scanned += 1;
            if least >> 32 <= u64::from(scanned >= LINKS_LOOK_FOR_DEAD) {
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
