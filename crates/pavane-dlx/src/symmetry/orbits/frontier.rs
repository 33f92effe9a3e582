//! The top of a search, with one subtree for all that leave the same problem.
//!
//! # Invariants
//!
//! - The count is the sum over the nodes of the weight times the subtree's solutions. Where options have costs, some node
//!   holds a cheapest solution.
//! - The node with the most options is opened first. A child has fewer than its parent, so all that can merge with a node
//!   have done so by then, and no form need be kept afterwards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::examine::{Examined, Examiner, Split};
use crate::model::{ItemId, Kind, Matrix, OptionId, Subtree};
use crate::run::{Control, Halt, Task};
use crate::symmetry::label::{Allowance, Form};

/// What a node takes besides its lists, with its share of the table.
const NODE_BYTES: usize = 512;

/// The top of a search.
pub struct OrbitFrontier {
    examiner: Examiner,
    table: Table,
    /// The nodes that cannot be opened.
    leaves: Vec<Node>,
    is_begun: bool,
    /// The branches that a plain search would have made, and how many of them were dropped as images of others.
    pub(crate) branches: u64,
    pub(crate) spared: u64,
}

struct Node {
    weight: BigUint,
    examined: Examined,
}

#[derive(Default)]
struct Table {
    nodes: BTreeMap<Form, Node>,
    bytes: usize,
    merges: u64,
}

/// Why a node was not opened.
enum Refusal {
    /// The allowance was too small.
    Unaffordable,
    /// It has nothing to branch on, or equal problems got different forms so that weights are not whole numbers.
    Leaf,
    Halted(Halt),
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl OrbitFrontier {
    /// Its one node is the whole problem. An option that `costs` lacks is free.
    pub fn new(matrix: &Matrix, costs: Vec<i64>, control: &mut Control) -> Result<Self, Halt> {
        let examiner = Examiner::new(matrix, costs, control)?;
        let table = Table::default();
        Ok(Self { examiner, table, leaves: Vec::new(), is_begun: false, branches: 0, spared: 0 })
    }

    pub(crate) fn work(&self) -> f64 {
        self.examiner.work
    }

    /// Opens the largest node, unless that takes more than `work`. Each canonical form may take `form_work`. Says whether
    /// there is a node that may yet be opened within the memory. After an error it cannot go on.
    pub fn open(
        &mut self,
        form_work: f64,
        work: f64,
        memory: usize,
        control: &mut Control,
    ) -> Result<bool, Halt> {
        let allowance = Allowance { work: form_work, memory };
        if !std::mem::replace(&mut self.is_begun, true) {
            let root = self.examiner.examine(Subtree::default(), None, allowance, control)?;
            self.table.add(root, 1_u8.into());
            return Ok(true);
        }
        let Some((form, node)) = self.table.pop() else { return Ok(false) };
        let last_work = self.work() + work;
        let room = memory.saturating_sub(self.table.bytes);
        let mut opener = Opener {
            examiner: &mut self.examiner,
            allowance,
            last_work,
            room,
            branches: 0,
            spared: 0,
            control,
        };
        let children = match &node.examined.split {
            Some(split) if split.kind == Kind::ONCE => opener.take_one(&node, split),
            Some(split) => opener.take_some(&node, split.item),
            None => Err(Refusal::Leaf),
        };
        match children {
            Ok(children) => {
                let branches = opener.branches;
                let spared = opener.spared;
                let before = self.table.merges;
                for (form, child) in children.nodes {
                    self.table.add(Some((form, child.examined)), child.weight);
                }
                self.branches += branches;
                self.spared += spared + children.merges + self.table.merges - before;
            }
            Err(Refusal::Unaffordable) => {
                self.table.add(Some((form, node.examined)), node.weight);
                return Ok(self.work() > last_work);
            }
            Err(Refusal::Leaf) => self.leaves.push(node),
            Err(Refusal::Halted(halt)) => return Err(halt),
        }
        Ok(true)
    }

    pub(crate) fn subtrees(&self) -> Vec<&Subtree> {
        self.table.nodes.values().chain(&self.leaves).map(|node| &node.examined.subtree).collect()
    }

    /// What is left to search, the largest first.
    pub fn into_tasks(self) -> Vec<Task> {
        let task = |Node { weight, examined }| Task::Search { subtree: examined.subtree, weight };
        let nodes = self.leaves.into_iter().chain(self.table.nodes.into_values().rev());
        if self.is_begun { nodes.map(task).collect() } else { vec![Task::whole()] }
    }
}

/// The making of one node's children.
struct Opener<'a, 'c> {
    examiner: &'a mut Examiner,
    allowance: Allowance,
    last_work: f64,
    /// The bytes that each table may take.
    room: usize,
    branches: u64,
    spared: u64,
    control: &'a mut Control<'c>,
}

impl Opener<'_, '_> {
    fn add(
        &mut self,
        table: &mut Table,
        subtree: Subtree,
        pinned: Option<ItemId>,
        weight: BigUint,
    ) -> Result<(), Refusal> {
        if self.examiner.work > self.last_work || table.bytes > self.room {
            return Err(Refusal::Unaffordable);
        }
        table.add(self.examiner.examine(subtree, pinned, self.allowance, self.control)?, weight);
        Ok(())
    }

    /// Adds a child for each orbit of an item's options.
    fn branch(
        &mut self,
        table: &mut Table,
        node: &Node,
        split: &Split,
        pinned: Option<ItemId>,
    ) -> Result<(), Refusal> {
        for &(option, times) in &split.orbits {
            let mut subtree = node.examined.subtree.clone();
            subtree.taken.push(option);
            self.branches += times as u64;
            self.spared += times as u64 - 1;
            self.add(table, subtree, pinned, &node.weight * times)?;
        }
        Ok(())
    }

    fn take_one(&mut self, node: &Node, split: &Split) -> Result<Table, Refusal> {
        let mut children = Table::default();
        self.branch(&mut children, node, split, None)?;
        Ok(children)
    }

    /// Makes a child for each set of an item's options that the item allows. The sets grow an option at a time, in every
    /// order. So each of `size` options is reached from `size` smaller ones, and its weight is divided by that.
    fn take_some(&mut self, node: &Node, item: ItemId) -> Result<Table, Refusal> {
        let mut children = Table::default();
        let mut sets = Table::default();
        self.add(&mut sets, node.examined.subtree.clone(), Some(item), node.weight.clone())?;
        for size in 1_u64.. {
            if sets.nodes.is_empty() {
                break;
            }
            let mut larger = Table::default();
            for set in sets.nodes.values() {
                let split = set.examined.split.as_ref();
                if split.is_none_or(|split| split.kind.bounds().0 == 0) {
                    let mut closed = set.examined.subtree.clone();
                    closed.barred.extend(split.iter().flat_map(|split| &split.options));
                    self.add(&mut children, closed, None, set.weight.clone())?;
                }
                split.map_or(Ok(()), |split| self.branch(&mut larger, set, split, Some(item)))?;
            }
            for set in larger.nodes.values_mut() {
                let (quotient, remainder) = set.weight.div_rem(&size.into());
                if !remainder.is_zero() {
                    return Err(Refusal::Leaf);
                }
                set.weight = quotient;
            }
            sets = larger;
        }
        Ok(children)
    }
}

impl Table {
    /// Of two subtrees with one form, the cheaper stays.
    fn add(&mut self, examined: Option<(Form, Examined)>, weight: BigUint) {
        let Some((form, examined)) = examined else { return };
        let bytes = bytes(&form, &examined);
        match self.nodes.entry(form) {
            Entry::Vacant(place) => {
                place.insert(Node { weight, examined });
                self.bytes += bytes;
            }
            Entry::Occupied(mut known) => {
                if examined.cost < known.get().examined.cost {
                    self.bytes = self.bytes + bytes - self::bytes(known.key(), &known.get().examined);
                    known.get_mut().examined = examined;
                }
                known.get_mut().weight += weight;
                self.merges += 1;
            }
        }
    }

    fn pop(&mut self) -> Option<(Form, Node)> {
        self.nodes.pop_last().inspect(|(form, node)| self.bytes -= bytes(form, &node.examined))
    }
}

fn bytes(form: &Form, Examined { subtree, split, .. }: &Examined) -> usize {
    let split =
        split.as_ref().map_or(0, |split| size_of_val(&split.orbits[..]) + size_of_val(&split.options[..]));
    NODE_BYTES
        + form.bytes()
        + split
        + size_of::<OptionId>() * (subtree.taken.capacity() + subtree.barred.capacity())
}
