//! The moves of the dance, each with its undoing.

use super::table::View;
use super::{Item, Links, Node};
use crate::{ItemId, OptionId};

impl Links {
    /// Removes a live option from all its lists.
    pub(crate) fn bar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = unlink(&mut self.nodes.view(), &mut self.items.view(), node));
    }

    pub(crate) fn unbar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = relink(&mut self.nodes.view(), &mut self.items.view(), node));
    }

    /// Takes a live option.
    pub(crate) fn take(&mut self, option: OptionId) {
        self.bar(option);
        self.commit(option, None);
    }

    pub(crate) fn untake(&mut self, option: OptionId) {
        self.uncommit(option, None);
        self.unbar(option);
    }

    /// Covers an item in order to branch on it, and appends those of its options that can be taken.
    #[inline(always)]
    pub(crate) fn branch_on(&mut self, ItemId(item): ItemId, options: &mut Vec<OptionId>) {
        let (start, first) = (self.trail.len(), options.len());
        self.steps += cover(&mut self.nodes.view(), &mut self.items.view(), item, |node| {
            self.trail.push(node);
            options.push(self.option_of[node]);
        });
        if self.weighted {
            options.extract_if(first.., |option| self.is_too_heavy(*option)).for_each(drop);
        }
        self.trail.push(start as u32);
    }

    #[inline(always)]
    pub(crate) fn unbranch(&mut self, ItemId(item): ItemId) {
        self.unhide_last_move();
        self.reactivate(item);
    }

    /// Takes one of the options that [`Self::branch_on`] gave for an item.
    #[inline(always)]
    pub(crate) fn take_branch(&mut self, option: OptionId, covered: ItemId) {
        if !self.plain {
            return self.commit(option, Some(covered));
        }
        // The covered item is stepped over by arithmetic, since a branch on it could not be predicted.
        let (start, span, mut passed) = (self.trail.len(), self.span(option), 0);
        let (nodes, items) = (&mut self.nodes.view(), &mut self.items.view());
        let (trail, mut steps) = (&mut self.trail, 0);
        for node in span.start..span.end - 1 {
            passed |= u32::from(nodes[node].item == covered.0);
            let item = nodes[node + passed].item;
            steps += cover(nodes, items, item, |node| trail.push(node));
        }
        trail.push(start as u32);
        self.steps += steps;
    }

    #[inline(always)]
    pub(crate) fn untake_branch(&mut self, option: OptionId, covered: ItemId) {
        if !self.plain {
            return self.uncommit(option, Some(covered));
        }
        self.unhide_last_move();
        let (span, mut passed) = (self.span(option), 0);
        for node in (span.start + 1..span.end).rev() {
            passed |= u32::from(self.nodes[node].item == covered.0);
            self.reactivate(self.nodes[node - passed].item);
        }
    }

    fn commit(&mut self, option: OptionId, covered: Option<ItemId>) {
        let start = self.trail.len() as u32;
        for node in self.span(option) {
            let item = self.nodes[node].item;
            if self.add_load(node) && Some(ItemId(item)) != covered {
                self.steps +=
                    cover(&mut self.nodes.view(), &mut self.items.view(), item, |node| self.trail.push(node));
            }
        }
        self.trail.push(start);
    }

    fn uncommit(&mut self, option: OptionId, covered: Option<ItemId>) {
        self.unhide_last_move();
        for node in self.span(option).rev() {
            let item = self.nodes[node].item;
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
            load.taken += entry.weight();
            self.items[item].need = load.lower.saturating_sub(load.taken);
            return load.room() == 0;
        };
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
        load.taken -= entry.weight();
        self.items[entry.item().0].need = load.lower.saturating_sub(load.taken);
        was_full
    }

    /// Hides the options that give an item another colour, or none.
    fn purify(&mut self, item: u32, colour: u32) {
        let mut node = self.nodes[item].down;
        while node != item {
            if self.entry(node).colour() != Some(colour) {
                self.trail.push(node);
                self.steps += hide(&mut self.nodes.view(), &mut self.items.view(), node);
            }
            node = self.nodes[node].down;
        }
    }

    #[inline(always)]
    fn reactivate(&mut self, item: u32) {
        let Item { left, right, .. } = self.items[item];
        self.items[left].right = item;
        self.items[right].left = item;
    }

    #[inline(always)]
    fn unhide_last_move(&mut self) {
        let start = self.trail.pop().expect("each move is undone once") as usize;
        let (nodes, items) = (&mut self.nodes.view(), &mut self.items.view());
        for &kept in self.trail[start..].iter().rev() {
            let mut node = nodes[kept].next;
            while node != kept {
                node = relink(nodes, items, node);
            }
        }
        self.trail.truncate(start);
    }
}

/// Takes an item out of play and hides its options, each of which it reports by a node. Returns the steps.
#[inline(always)]
fn cover(nodes: &mut View<Node>, items: &mut View<Item>, item: u32, mut hidden: impl FnMut(u32)) -> u64 {
    let Item { left, right, len, .. } = items[item];
    items[left].right = right;
    items[right].left = left;
    // Counting down ends the loop sooner than chasing the links would, so a wrong guess costs less.
    let (mut node, mut steps) = (item, 1);
    for _ in 0..len {
        node = nodes[node].down;
        hidden(node);
        steps += hide(nodes, items, node);
    }
    steps
}

/// Removes a node from its item's list, and returns the next node of its option.
#[inline(always)]
fn unlink(nodes: &mut View<Node>, items: &mut View<Item>, node: u32) -> u32 {
    let Node { up, down, item, next } = nodes[node];
    nodes[up].down = down;
    nodes[down].up = up;
    items[item].len -= 1;
    next
}

#[inline(always)]
fn relink(nodes: &mut View<Node>, items: &mut View<Item>, node: u32) -> u32 {
    let Node { up, down, item, next } = nodes[node];
    nodes[up].down = node;
    nodes[down].up = node;
    items[item].len += 1;
    next
}

/// Unlinks the other nodes of `kept`'s option, and returns the option's length.
#[inline(always)]
fn hide(nodes: &mut View<Node>, items: &mut View<Item>, kept: u32) -> u64 {
    let (mut node, mut length) = (nodes[kept].next, 1);
    while node != kept {
        node = unlink(nodes, items, node);
        length += 1;
    }
    length
}
