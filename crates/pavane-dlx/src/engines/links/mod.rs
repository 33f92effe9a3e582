//! Dancing links, with colours and multiplicities (after Knuth's Algorithms X, C and M).
//!
//! Each item has a doubly linked list of the options that could still cover it. Taking an option unlinks every option that clashes
//! with it. An unlinked node keeps its own links, so it can be put back when the search backs up.
//!
//! [`choose`] picks the item to branch on, [`dance`] makes and undoes the moves, and [`stepper`] offers both to a walker.
//!
//! # Layout
//!
//! `nodes[i]` heads the circular list of item `i`. The entries of each option follow the heads, side
//! by side. `items` ends with a root, which heads the circular list of the primary items with room.
//! `spots` runs beside `nodes`, and `supplies` beside `items`.
//!
//! # Invariants
//!
//! - An option is *live* if it is not taken or barred, and has no item that is full or holds another
//!   colour. Every item that is neither full nor coloured lists exactly its live options, `len` of them.
//! - Changes are undone in the reverse order, which lets each node's own links restore its neighbours'.
//!   A trail of the hidden options makes that one loop, where retracing the lists would take one an item.
//! - A live option may weigh more than its item has room for. [`Links::is_too_heavy`] finds that out.

mod choose;
mod dance;
mod residual;
mod stepper;
mod table;

use std::ops::Range;

use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use table::Table;

// Each of these four has 8 bytes, so that an address is a base and a scaled index, with no shift.

/// An entry's neighbours in its item's list: Knuth's `ULINK` and `DLINK`.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
}

/// The fields of a node that never change.
#[derive(Clone, Copy)]
struct Spot {
    /// Knuth's `TOP`.
    item: u32,
    /// The next node of the same option, in a circle.
    next: u32,
}

/// An item's neighbours among the primary items with room: Knuth's `LLINK` and `RLINK`.
#[derive(Clone, Copy)]
struct Item {
    left: u32,
    right: u32,
}

/// What the choice of an item reads.
#[derive(Clone, Copy, Default)]
struct Supply {
    /// The length of the item's list: Knuth's `LEN`.
    len: u32,
    /// The lower bound less the weight taken, if that is positive.
    need: u32,
}

/// The rest of an item's state.
#[derive(Clone, Copy, Default)]
struct Load {
    lower: u32,
    upper: u32,
    /// The weight taken. For a secondary item it counts only entries with no colour. With no upper bound
    /// it may pass 32 bits.
    taken: u64,
    /// The largest weight of any entry on the item.
    heaviest: u32,
    /// How many taken options give the item `colour`.
    holders: u32,
    colour: u32,
}

impl Load {
    /// An item with no upper bound is never full.
    fn room(self) -> u32 {
        debug_assert!(
            self.upper == Kind::UNBOUNDED || self.taken <= self.upper.into(),
            "no item is overfilled"
        );
        if self.upper == Kind::UNBOUNDED { Kind::UNBOUNDED } else { self.upper - self.taken as u32 }
    }

    fn need(self) -> u32 {
        u64::from(self.lower).saturating_sub(self.taken) as u32
    }
}

/// Stands for no item and no node.
const NONE: u32 = u32::MAX;

pub(crate) struct Links {
    nodes: Table<Node>,
    spots: Table<Spot>,
    items: Table<Item>,
    supplies: Table<Supply>,
    /// Where each option's nodes start, and last where they all end.
    starts: Table<u32>,
    loads: Vec<Load>,
    /// A node of each hidden option, in the order of hiding. After each move's nodes comes the index of their first.
    trail: Vec<u32>,
    /// The option of each node. Those of the heads mean nothing.
    option_of: Table<OptionId>,
    /// The entry of each node, less the heads.
    entries: Vec<Entry>,
    /// For each option, one of its nodes on a primary item. `NONE` if no solution can hold it.
    leads: Vec<u32>,
    /// The options that overfill an item all by themselves.
    too_heavy: Vec<(OptionId, ItemId)>,
    /// No colours, weights, or bounds other than 1..=1 and 0..=1: a branch just covers its items, and
    /// leaves their loads alone, since nothing reads those of a covered item.
    plain: bool,
    has_heavy_entries: bool,
    /// By item, one more than how often it has run out of options. It is empty unless that steers the search.
    failures: Vec<f32>,
    /// The residual problem's number for each item, and `NONE` between uses.
    renumbered: Vec<u32>,
    /// Links updated and items scanned.
    steps: u64,
    /// The nodes of the search visited.
    pub(crate) visited: u64,
}

impl Links {
    pub(crate) fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let root = matrix.item_count() as u32;
        let mut nodes = Vec::with_capacity(root as usize + matrix.entry_count());
        let mut spots = Vec::with_capacity(nodes.capacity());
        nodes.extend((0..root).map(|item| Node { up: item, down: item }));
        spots.extend((0..root).map(|item| Spot { item, next: item }));
        let mut items: Vec<_> = (0..=root).map(|item| Item { left: item, right: item }).collect();
        let mut supplies = vec![Supply::default(); root as usize];
        let mut loads = Vec::with_capacity(root as usize);
        for (item, kind) in (0..).zip(matrix.kinds()) {
            let (lower, upper) = kind.bounds();
            loads.push(Load { lower, upper, heaviest: 1, ..Load::default() });
            if kind.is_primary() && upper > 0 {
                let left = std::mem::replace(&mut items[root as usize].left, item);
                items[item as usize] = Item { left, right: root };
                supplies[item as usize].need = lower;
                items[left as usize].right = item;
            }
        }

        let mut option_of = Vec::with_capacity(nodes.capacity());
        option_of.resize(root as usize, OptionId(0));
        let mut all_entries = Vec::with_capacity(matrix.entry_count());
        let mut leads = vec![NONE; matrix.option_count()];
        let mut starts = Vec::with_capacity(matrix.option_count() + 1);
        for (option, entries) in matrix.options() {
            control.handle(entries.len())?;
            let first = nodes.len() as u32;
            starts.push(first);
            let lead = entries.iter().rposition(|entry| matrix.kinds()[entry.item().index()].is_primary());
            let Some(lead) = lead.filter(|_| matrix.overfilled_by(option).is_none()) else { continue };
            leads[option.index()] = first + lead as u32;
            all_entries.extend_from_slice(entries);
            option_of.resize(option_of.len() + entries.len(), option);
            spots.extend(
                entries
                    .iter()
                    .enumerate()
                    .map(|(at, it)| Spot { item: it.item().0, next: first + at as u32 + 1 }),
            );
            spots[first as usize + entries.len() - 1].next = first;
            for (node, item) in (first..).zip(entries.iter().map(|entry| entry.item().index())) {
                let up = std::mem::replace(&mut nodes[item].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node { up, down: item as u32 });
                supplies[item].len += 1;
            }
        }
        starts.push(nodes.len() as u32);
        if matrix.has_weights() {
            for entry in &all_entries {
                let heaviest = &mut loads[entry.item().index()].heaviest;
                *heaviest = entry.weight().max(*heaviest);
            }
        }
        let has_heavy_entries = loads.iter().any(|load| load.heaviest > 1);
        let plain = !matrix.has_colours() && loads.iter().all(|load| load.upper <= 1);
        let unusable = matrix.options().filter(|(option, _)| leads[option.index()] == NONE);
        let too_heavy =
            unusable.filter_map(|(option, _)| Some((option, matrix.overfilled_by(option)?))).collect();
        Ok(Self {
            nodes: Table::new(nodes),
            spots: Table::new(spots),
            items: Table::new(items),
            supplies: Table::new(supplies),
            starts: Table::new(starts),
            loads,
            trail: Vec::new(),
            option_of: Table::new(option_of),
            entries: all_entries,
            leads,
            too_heavy,
            plain,
            has_heavy_entries,
            failures: Vec::new(),
            renumbered: Vec::new(),
            steps: 0,
            visited: 0,
        })
    }

    /// The cost so far: so much for each step, and for each node.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        TUNING.links_step_work * self.steps + TUNING.links_node_work * self.visited
    }

    /// Adds work that was done on its behalf.
    pub(crate) fn charge(&mut self, work: u64) {
        self.steps += work / TUNING.links_step_work;
    }

    fn root(&self) -> u32 {
        self.loads.len() as u32
    }

    fn entry(&self, node: u32) -> Entry {
        self.entries[node as usize - self.loads.len()]
    }

    /// Follows `step` around a circle, from just after `start` until just before it.
    fn circle(start: u32, step: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(step(start)), move |&at| Some(step(at))).take_while(move |&at| at != start)
    }

    fn column(&self, item: u32) -> impl Iterator<Item = u32> {
        Self::circle(item, |node| self.nodes[node].down)
    }

    /// The nodes of a usable option.
    #[inline]
    fn span(&self, option: OptionId) -> Range<u32> {
        self.starts[option.0]..self.starts[option.0 + 1]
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

    /// Whether a live option weighs more than one of its items has room for.
    #[inline]
    fn is_too_heavy(&self, option: OptionId) -> bool {
        self.has_heavy_entries && self.conflict(option).is_some()
    }

    /// An item that keeps a usable option from being taken now.
    pub(crate) fn conflict(&self, option: OptionId) -> Option<ItemId> {
        let clashes = |entry: &Entry| {
            let load = &self.loads[entry.item().index()];
            entry.weight() > load.room() || (load.holders > 0 && entry.colour() != Some(load.colour))
        };
        self.span(option).map(|node| self.entry(node)).find(clashes).map(Entry::item)
    }

    /// Whether the lists of the items in play are well formed and have the stated lengths.
    pub(crate) fn is_sane(&self) -> bool {
        self.active_items().all(|item| {
            let well_linked = |&node: &u32| self.nodes[self.nodes[node].down].up == node;
            self.column(item).filter(well_linked).count() == self.supplies[item].len as usize
        })
    }
}
