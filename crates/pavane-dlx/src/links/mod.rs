//! Dancing links, with colours and multiplicities (after Knuth's Algorithms X, C and M).
//!
//! # Layout
//!
//! `nodes[i]` heads the circular list of item `i`. The entries of each option follow the heads, side
//! by side. `items` ends with a root, which heads the circular list of the primary items with room.
//!
//! # Invariants
//!
//! - An option is *live* if it is not taken or barred, and has no item that is full or holds another
//!   colour. Every item that is neither full nor coloured lists exactly its live options, `len` of them.
//! - Changes are undone in the reverse order, which lets each node's own links restore its neighbours'.
//! - A live option may weigh more than its item has room for. [`Links::conflict`] finds that out.

mod choose;
mod residual;

use crate::{Entry, ItemId, Matrix, OptionId};
pub(crate) use choose::Choice;

#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    /// Knuth's `TOP`.
    item: u32,
    /// The next node of the same option, in a circle.
    next: u32,
}

/// What choosing an item reads.
#[derive(Clone, Copy)]
struct Item {
    left: u32,
    right: u32,
    len: u32,
    /// The lower bound less the weight taken, if that is positive.
    need: u32,
}

/// The rest of an item's state.
#[derive(Clone, Copy, Default)]
struct Load {
    lower: u32,
    upper: u32,
    /// The weight taken. For a secondary item it counts only entries with no colour.
    taken: u32,
    heaviest: u32,
    /// How many taken options give the item `colour`.
    holders: u32,
    colour: u32,
}

/// Stands for no item and no node.
const NONE: u32 = u32::MAX;

pub(crate) struct Links {
    nodes: Vec<Node>,
    items: Vec<Item>,
    loads: Vec<Load>,
    /// The option and the entry of each node, less the heads.
    owners: Vec<(OptionId, Entry)>,
    /// For each option, one of its nodes on a primary item. `NONE` if no solution can hold it.
    leads: Vec<u32>,
    /// The options that overfill an item all by themselves.
    too_heavy: Vec<(OptionId, ItemId)>,
    /// No colours, weights, or bounds other than 1..=1 and 0..=1: each taken item is covered.
    plain: bool,
    weighted: bool,
    /// The residual problem's number for each item, and `NONE` between uses.
    renumbered: Vec<u32>,
    /// Links updated and items scanned.
    pub(crate) steps: u64,
}

impl Links {
    pub(crate) fn new(matrix: &Matrix) -> Self {
        let root = matrix.item_count() as u32;
        let mut nodes = Vec::with_capacity(root as usize + matrix.entry_count());
        nodes.extend((0..root).map(|item| Node { up: item, down: item, item, next: item }));
        let mut items: Vec<_> =
            (0..=root).map(|item| Item { left: item, right: item, len: 0, need: 0 }).collect();
        let mut loads = Vec::with_capacity(root as usize);
        for (item, kind) in (0..).zip(matrix.kinds()) {
            let (lower, upper) = kind.bounds();
            loads.push(Load { lower, upper, heaviest: 1, ..Load::default() });
            if kind.is_primary() && upper > 0 {
                let left = std::mem::replace(&mut items[root as usize].left, item);
                items[item as usize] = Item { left, right: root, len: 0, need: lower };
                items[left as usize].right = item;
            }
        }

        let mut owners = Vec::with_capacity(matrix.entry_count());
        let mut leads = vec![NONE; matrix.option_count()];
        for (option, entries) in matrix.usable_options() {
            let first = nodes.len() as u32;
            for (node, &entry) in (first..).zip(entries) {
                let item = entry.item().index();
                let up = std::mem::replace(&mut nodes[item].up, node);
                nodes[up as usize].down = node;
                let next = if (node - first) as usize + 1 == entries.len() { first } else { node + 1 };
                nodes.push(Node { up, down: item as u32, item: item as u32, next });
                owners.push((option, entry));
                items[item].len += 1;
                loads[item].heaviest = loads[item].heaviest.max(entry.weight());
                if matrix.kinds()[item].is_primary() {
                    leads[option.index()] = node;
                }
            }
        }
        let weighted = loads.iter().any(|load| load.heaviest > 1);
        let plain =
            loads.iter().all(|load| load.upper <= 1) && owners.iter().all(|(_, e)| e.colour().is_none());
        let unusable = matrix.options().filter(|(option, _)| leads[option.index()] == NONE);
        let too_heavy =
            unusable.filter_map(|(option, _)| Some((option, matrix.overfilled_by(option)?))).collect();
        Self {
            nodes,
            items,
            loads,
            owners,
            leads,
            too_heavy,
            plain,
            weighted,
            renumbered: Vec::new(),
            steps: 0,
        }
    }

    fn root(&self) -> u32 {
        self.loads.len() as u32
    }

    fn owner(&self, node: u32) -> (OptionId, Entry) {
        self.owners[node as usize - self.loads.len()]
    }

    /// Follows `step` around a circle, from just after `start` until just before it.
    fn circle(start: u32, step: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(step(start)), move |&at| Some(step(at))).take_while(move |&at| at != start)
    }

    fn column(&self, item: u32) -> impl Iterator<Item = u32> {
        Self::circle(item, |node| self.nodes[node as usize].down)
    }

    /// The nodes of a usable option.
    fn span(&self, option: OptionId) -> std::ops::RangeInclusive<u32> {
        let mut last = self.leads[option.index()];
        while self.nodes[last as usize].next > last {
            last += 1;
        }
        self.nodes[last as usize].next..=last
    }

    pub(crate) fn option_count(&self) -> usize {
        self.leads.len()
    }

    /// The item that an option overfills all by itself.
    pub(crate) fn overfilled_by(&self, option: OptionId) -> Option<ItemId> {
        self.too_heavy.iter().find(|&&(heavy, _)| heavy == option).map(|&(_, item)| item)
    }

    /// Whether some solution could hold the option, were nothing else taken.
    pub(crate) fn is_usable(&self, option: OptionId) -> bool {
        self.leads[option.index()] != NONE
    }

    /// Whether a live option may be too heavy to take.
    pub(crate) fn is_weighted(&self) -> bool {
        self.weighted
    }

    /// An item that keeps a usable option from being taken now.
    pub(crate) fn conflict(&self, option: OptionId) -> Option<ItemId> {
        let clashes = |entry: &Entry| {
            let load = &self.loads[entry.item().index()];
            entry.weight() > load.upper - load.taken
                || (load.holders > 0 && entry.colour() != Some(load.colour))
        };
        self.span(option).map(|node| self.owner(node).1).find(clashes).map(Entry::item)
    }

    /// Removes a live option from all its lists.
    pub(crate) fn bar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = unlink(&mut self.nodes, &mut self.items, node));
    }

    pub(crate) fn unbar(&mut self, option: OptionId) {
        self.span(option).for_each(|node| _ = relink(&mut self.nodes, &mut self.items, node));
    }

    /// Applies an option that is out of all lists but that of `covered`, which the caller has covered.
    #[inline]
    pub(crate) fn take(&mut self, option: OptionId, covered: Option<ItemId>) {
        let covered = covered.map_or(NONE, |item| item.0);
        for node in self.span(option) {
            let item = self.nodes[node as usize].item;
            let fills = if self.plain {
                self.loads[item as usize].taken = 1;
                true
            } else {
                self.add_load(node)
            };
            if fills && item != covered {
                self.cover(ItemId(item));
            }
        }
    }

    #[inline]
    pub(crate) fn untake(&mut self, option: OptionId, covered: Option<ItemId>) {
        let covered = covered.map_or(NONE, |item| item.0);
        for node in self.span(option).rev() {
            let item = self.nodes[node as usize].item;
            let was_full = if self.plain {
                self.loads[item as usize].taken = 0;
                true
            } else {
                self.remove_load(node)
            };
            if was_full && item != covered {
                self.uncover(ItemId(item));
            }
        }
    }

    /// Counts a node against its item, and says whether that fills it.
    fn add_load(&mut self, node: u32) -> bool {
        let entry = self.owner(node).1;
        let item = entry.item().index();
        let load = &mut self.loads[item];
        let Some(colour) = entry.colour() else {
            load.taken += entry.weight();
            self.items[item].need = load.lower.saturating_sub(load.taken);
            return load.taken == load.upper;
        };
        load.holders += 1;
        if load.holders == 1 {
            load.colour = colour;
            // Knuth's `purify`.
            let mut other = self.nodes[item].down;
            while other != item as u32 {
                if self.owner(other).1.colour() != Some(colour) {
                    self.steps += hide(&mut self.nodes, &mut self.items, other);
                }
                other = self.nodes[other as usize].down;
            }
        }
        false
    }

    /// Undoes [`Self::add_load`], and says whether the item was full.
    fn remove_load(&mut self, node: u32) -> bool {
        let entry = self.owner(node).1;
        let item = entry.item().index();
        let load = &mut self.loads[item];
        if entry.colour().is_none() {
            let was_full = load.taken == load.upper;
            load.taken -= entry.weight();
            self.items[item].need = load.lower.saturating_sub(load.taken);
            return was_full;
        }
        load.holders -= 1;
        if load.holders == 0 {
            let mut other = self.nodes[item].up;
            while other != item as u32 {
                if self.owner(other).1.colour() != entry.colour() {
                    unhide(&mut self.nodes, &mut self.items, other);
                }
                other = self.nodes[other as usize].up;
            }
        }
        false
    }

    /// Takes an item out of play, and its options out of all other lists.
    #[inline]
    pub(crate) fn cover(&mut self, ItemId(item): ItemId) {
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        let Item { left, right, .. } = items[item as usize];
        items[left as usize].right = right;
        items[right as usize].left = left;
        let (mut node, mut steps) = (nodes[item as usize].down, 1);
        while node != item {
            steps += hide(nodes, items, node);
            node = nodes[node as usize].down;
        }
        self.steps += steps;
    }

    #[inline]
    pub(crate) fn uncover(&mut self, ItemId(item): ItemId) {
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        let mut node = nodes[item as usize].up;
        while node != item {
            unhide(nodes, items, node);
            node = nodes[node as usize].up;
        }
        let Item { left, right, .. } = items[item as usize];
        items[left as usize].right = item;
        items[right as usize].left = item;
    }

    /// Whether the lists of the items in play are well formed and have the stated lengths.
    pub(crate) fn is_sane(&self) -> bool {
        self.active_items().all(|item| {
            let well_linked = |&node: &u32| self.nodes[self.nodes[node as usize].down as usize].up == node;
            self.column(item).filter(well_linked).count() == self.items[item as usize].len as usize
        })
    }
}

/// Removes a node from its item's list, and returns the next node of its option.
#[inline(always)]
fn unlink(nodes: &mut [Node], items: &mut [Item], node: u32) -> u32 {
    let Node { up, down, item, next } = nodes[node as usize];
    nodes[up as usize].down = down;
    nodes[down as usize].up = up;
    items[item as usize].len -= 1;
    next
}

#[inline(always)]
fn relink(nodes: &mut [Node], items: &mut [Item], node: u32) -> u32 {
    let Node { up, down, item, next } = nodes[node as usize];
    nodes[up as usize].down = node;
    nodes[down as usize].up = node;
    items[item as usize].len += 1;
    next
}

/// Unlinks the other nodes of `kept`'s option, and returns the option's length.
#[inline(always)]
fn hide(nodes: &mut [Node], items: &mut [Item], kept: u32) -> u64 {
    let (mut node, mut length) = (nodes[kept as usize].next, 1);
    while node != kept {
        node = unlink(nodes, items, node);
        length += 1;
    }
    length
}

#[inline(always)]
fn unhide(nodes: &mut [Node], items: &mut [Item], kept: u32) {
    let mut node = nodes[kept as usize].next;
    while node != kept {
        node = relink(nodes, items, node);
    }
}
