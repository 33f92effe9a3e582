//! The moves of the dance, each with its undoing.

use super::table::View;
use super::{Item, Links, Node, Spot, Supply};
use crate::model::{ItemId, OptionId};

impl Links {
    /// Removes a live option from all its lists.
    pub(crate) fn bar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = self.views().0.unlink(node));
    }

    pub(crate) fn unbar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = self.views().0.relink(node));
    }

    /// Takes a live option.
    pub(crate) fn take(&mut self, option: OptionId) {
        debug_assert_eq!(self.conflict(option), None, "the option fits");
        self.bar(option);
        self.commit(option, None);
    }

    pub(crate) fn untake(&mut self, option: OptionId) {
        self.uncommit(option, None);
        self.unbar(option);
    }

    /// Covers an item in order to branch on it, and appends those of its options that can be taken.
    #[inline(always)]
    pub(super) fn branch_on(&mut self, ItemId(item): ItemId, options: &mut Vec<OptionId>) {
        let start = self.trail.len();
        let first = options.len();
        self.cover(item);
        options.extend(self.trail[start..].iter().map(|&node| self.option_of[node]));
        if self.has_heavy_entries {
            options.extract_if(first.., |option| self.is_too_heavy(*option)).for_each(drop);
        }
        self.trail.push(start as u32);
    }

    #[inline(always)]
    pub(super) fn unbranch(&mut self, ItemId(item): ItemId) {
        self.unhide_last_move();
        self.reactivate(item);
    }

    /// Takes one of the options that [`Self::branch_on`] gave for an item.
    #[inline(always)]
    pub(super) fn take_branch(&mut self, option: OptionId, covered: ItemId) {
        if !self.plain {
            return self.commit(option, Some(covered));
        }
        // The covered item is stepped over by arithmetic, since a branch on it could not be predicted.
        let start = self.trail.len();
        let span = self.span(option);
        let mut passed = 0;
        let (mut views, trail) = self.views();
        let mut steps = 0;
        for node in span.start..span.end - 1 {
            passed |= u32::from(views.spots[node].item == covered.0);
            steps += views.cover(views.spots[node + passed].item, trail);
        }
        self.trail.push(start as u32);
        self.steps += steps;
    }

    #[inline(always)]
    pub(super) fn untake_branch(&mut self, option: OptionId, covered: ItemId) {
        if !self.plain {
            return self.uncommit(option, Some(covered));
        }
        self.unhide_last_move();
        let span = self.span(option);
        let mut passed = 0;
        for node in (span.start + 1..span.end).rev() {
            passed |= u32::from(self.spots[node].item == covered.0);
            self.reactivate(self.spots[node - passed].item);
        }
    }

    /// Counts an option against its items, and covers those that it fills, but for one that is `covered` already.
    fn commit(&mut self, option: OptionId, covered: Option<ItemId>) {
        let start = self.trail.len() as u32;
        for node in self.span(option) {
            let item = self.spots[node].item;
            if self.add_load(node) && Some(ItemId(item)) != covered {
                self.cover(item);
            }
        }
        self.trail.push(start);
    }

    fn uncommit(&mut self, option: OptionId, covered: Option<ItemId>) {
        self.unhide_last_move();
        for node in self.span(option).rev() {
            let item = self.spots[node].item;
            if self.remove_load(node) && Some(ItemId(item)) != covered {
                self.reactivate(item);
            }
        }
    }

    /// Counts a node against its item, and says whether that fills it.
    fn add_load(&mut self, node: u32) -> bool {
        let entry = self.entry(node);
        let ItemId(item) = entry.item();
        let load = &mut self.loads[item as usize];
        let Some(colour) = entry.colour() else {
            load.taken += u64::from(entry.weight());
            self.supplies[item].need = load.need();
            return load.room() == 0;
        };
        debug_assert!(load.holders == 0 || load.colour == colour, "an item has one colour");
        load.holders += 1;
        if load.holders == 1 {
            load.colour = colour;
            self.purify(item, colour);
        }
        false
    }

    /// Undoes [`Self::add_load`], and says whether the item was full.
    fn remove_load(&mut self, node: u32) -> bool {
        let entry = self.entry(node);
        let load = &mut self.loads[entry.item().index()];
        if entry.colour().is_some() {
            load.holders -= 1;
            return false;
        }
        let was_full = load.room() == 0;
        load.taken -= u64::from(entry.weight());
        self.supplies[entry.item().0].need = load.need();
        was_full
    }

    /// Hides the options that give an item another colour, or none.
    fn purify(&mut self, item: u32, colour: u32) {
        let mut node = self.nodes[item].down;
        while node != item {
            if self.entry(node).colour() != Some(colour) {
                self.trail.push(node);
                self.steps += self.views().0.hide(node);
            }
            node = self.nodes[node].down;
        }
    }

    #[inline(always)]
    fn cover(&mut self, item: u32) {
        let (mut views, trail) = self.views();
        self.steps += views.cover(item, trail);
    }

    #[inline(always)]
    fn reactivate(&mut self, item: u32) {
        let Item { left, right } = self.items[item];
        debug_assert_eq!(self.items[left].right, right, "moves are undone in the reverse order");
        self.items[left].right = item;
        self.items[right].left = item;
    }

    #[inline(always)]
    fn unhide_last_move(&mut self) {
        let start = self.trail.pop().expect("each move is undone once") as usize;
        let (mut views, trail) = self.views();
        for &kept in trail[start..].iter().rev() {
            let mut node = views.spots[kept].next;
            while node != kept {
                node = views.relink(node);
            }
        }
        trail.truncate(start);
    }

    #[inline(always)]
    fn views(&mut self) -> (Views<'_>, &mut Vec<u32>) {
        let views = Views {
            nodes: self.nodes.view(),
            spots: self.spots.view(),
            items: self.items.view(),
            supplies: self.supplies.view(),
        };
        (views, &mut self.trail)
    }
}

/// The tables that the moves work on, borrowed so that their addresses stay in registers.
struct Views<'a> {
    nodes: View<'a, Node>,
    spots: View<'a, Spot>,
    items: View<'a, Item>,
    supplies: View<'a, Supply>,
}

impl Views<'_> {
    /// Takes an item out of play and hides its options, which go on the trail. Returns the steps.
    #[inline(always)]
    fn cover(&mut self, item: u32, trail: &mut Vec<u32>) -> u64 {
        let Item { left, right } = self.items[item];
        self.items[left].right = right;
        self.items[right].left = left;
        // Counting down ends the loop sooner than chasing the links would, so a wrong guess costs less.
        let mut node = item;
        let mut steps = 1;
        trail.extend((0..self.supplies[item].len).map(|_| {
            node = self.nodes[node].down;
            steps += self.hide(node);
            node
        }));
        steps
    }

    /// Removes a node from its item's list, and returns the next node of its option.
    #[inline(always)]
    fn unlink(&mut self, node: u32) -> u32 {
        let (Node { up, down }, Spot { item, next }) = (self.nodes[node], self.spots[node]);
        debug_assert!(self.nodes[up].down == node && self.nodes[down].up == node, "the node is in its list");
        self.nodes[up].down = down;
        self.nodes[down].up = up;
        self.supplies[item].len -= 1;
        next
    }

    #[inline(always)]
    fn relink(&mut self, node: u32) -> u32 {
        let (Node { up, down }, Spot { item, next }) = (self.nodes[node], self.spots[node]);
        self.nodes[up].down = node;
        self.nodes[down].up = node;
        self.supplies[item].len += 1;
        next
    }

    /// Unlinks the other nodes of `kept`'s option, and returns the option's length.
    #[inline(always)]
    fn hide(&mut self, kept: u32) -> u64 {
        let mut node = self.spots[kept].next;
        let mut length = 1;
        while node != kept {
            node = self.unlink(node);
            length += 1;
        }
        length
    }
}
