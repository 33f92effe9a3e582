//! A circuit as steps for the lanes to take.
//!
//! The lanes wait on memory, so each node is held in the narrowest of three *banks* that its value fits: 8 bits, 16 bits,
//! or wide. No lane exceeds that value, since a lane only leaves paths out. A *step* adds one slot to another.
//!
//! The nodes go in *stages*. A stage first clears its nodes' slots, then takes its steps, and last multiplies. Its steps
//! are sorted by their two banks, so that no loop over them branches. That order is sound because a sum is never
//! narrower than its terms.

use std::hint::select_unpredictable;

use super::circuit::{Circuit, evaluate};
use super::error::{Result, SweepError};
use super::graph::{DEAD, END, Edge, FIRST};
use crate::run::{Control, TUNING};
use crate::util::Lists;

pub(super) const BYTE: usize = 0;
pub(super) const SHORT: usize = 1;
pub(super) const WIDE: usize = 2;

/// The slot that holds 1 in every bank.
pub(super) const ONE: u32 = 0;
/// Beside those of its terms, a product may take a slot for its factor, and a wide one for each side.
const FACTOR_SLOTS: usize = 3;
/// A node has at most two slots, and a [`Place`] has 30 bits for one.
const MOST_NODES: usize = (1 << 29) - 1;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
    pub label: u32,
}

/// Each [`Lists`] has a list for each stage. It is made backwards, so it is run from the last entry to the first.
#[derive(Default)]
pub(super) struct Program {
    /// By bank, the slots to clear.
    pub cleared: [Lists<u32>; 3],
    /// By the bank that is added to, and then by the one that is read.
    pub steps: [[Lists<Step>; 3]; 3],
    /// The answer is the sum of the products of these wide slots.
    pub products: Lists<[u32; 2]>,
    /// The answer with no piece left out, if it is small enough to be known.
    pub paths: Option<u128>,
    /// Whether every node fits 32 bits, and the answer 64.
    pub is_narrow: bool,
    /// Scratch, by node.
    values: Vec<u64>,
    places: Vec<Place>,
    pools: [Pool; 3],
}

/// A node's bank in the lowest two bits, and above them its slot plus 1, or 0 while it has none.
#[derive(Clone, Copy)]
struct Place(u32);

impl Place {
    fn bank(self) -> usize {
        (self.0 as usize & 3).min(WIDE)
    }

    fn slot(self) -> Option<u32> {
        (self.0 >> 2).checked_sub(1)
    }

    fn at(self, slot: u32) -> Self {
        Self((slot + 1) << 2 | self.0 & 3)
    }
}

/// The free slots of a bank. The one that was last given up is taken first, since it is in the cache.
#[derive(Default)]
struct Pool {
    /// The next to be taken is at `used`.
    free: Vec<u32>,
    used: usize,
    most_used: usize,
}

impl Pool {
    /// Makes sure that more than so many are free.
    #[inline]
    fn reserve(&mut self, slots: usize) {
        while self.free.len() <= self.used + slots {
            self.free.push(ONE + 1 + self.free.len() as u32);
        }
    }

    /// The given slot, or else a free one.
    #[inline]
    fn or_take(&mut self, slot: Option<u32>) -> u32 {
        let free = self.free[self.used];
        self.used += usize::from(slot.is_none());
        select_unpredictable(slot.is_none(), free, slot.unwrap_or(0))
    }

    fn give_up(&mut self, slots: &[u32]) {
        self.most_used = self.most_used.max(self.used);
        self.used -= slots.len();
        self.free[self.used..][..slots.len()].copy_from_slice(slots);
    }
}

impl Program {
    /// With `is_check`, every node has 64 bits.
    pub fn compile(&mut self, circuit: &Circuit, is_check: bool, control: &mut Control) -> Result<()> {
        if circuit.nodes() > MOST_NODES {
            return Err(SweepError::TooLarge);
        }
        self.choose_banks(circuit, is_check, control)?;
        self.cleared.iter_mut().for_each(Lists::clear);
        self.steps.as_flattened_mut().iter_mut().for_each(Lists::clear);
        self.products.clear();
        self.pools = Default::default();
        // Going backwards, a node takes a slot at its last use, and gives it up at the stage that works it out.
        let mut stage_steps = 0;
        for node in (FIRST..circuit.nodes()).rev() {
            let edges = &circuit.sums[node];
            let factor = circuit.factors[node];
            let place = self.places[node];
            self.pools.iter_mut().for_each(|pool| pool.reserve(edges.len() + FACTOR_SLOTS));
            if factor.to != DEAD {
                let pair = [edges, &[factor]].map(|edges| {
                    let slot = self.pools[WIDE].or_take(None);
                    self.add_sum(edges, WIDE, slot);
                    slot
                });
                self.products.values.push(pair);
            } else if let Some(slot) = place.slot() {
                self.add_sum(edges, place.bank(), slot);
            }
            stage_steps += edges.len();
            if stage_steps >= TUNING.stage_steps || node == FIRST {
                control.spend(10 * std::mem::take(&mut stage_steps))?;
                self.end_stage();
            }
        }
        Ok(())
    }

    fn choose_banks(&mut self, circuit: &Circuit, is_check: bool, control: &mut Control) -> Result<()> {
        let Self { values, places, .. } = self;
        evaluate(&circuit.sums, values, control)?;
        let largest = values.iter().copied().max().unwrap_or(0);
        let product =
            |(factor, &value): (&Edge, &u64)| u128::from(values[factor.to as usize]) * u128::from(value);
        let paths = circuit.factors.iter().zip(&*values).map(product).try_fold(0, u128::checked_add);
        self.paths = paths.filter(|_| largest < u64::MAX);
        self.is_narrow =
            !is_check && largest <= u32::MAX.into() && paths.is_some_and(|paths| paths <= u64::MAX.into());

        let bank = |value: u64| u32::from(value > u8::MAX.into()) + u32::from(value > u16::MAX.into());
        places.clear();
        places.extend(values.iter().map(|&value| Place(if is_check { WIDE as u32 } else { bank(value) })));
        places[END as usize] = places[END as usize].at(ONE);
        Ok(())
    }

    #[inline]
    fn add_sum(&mut self, edges: &[Edge], bank: usize, to: u32) {
        self.cleared[bank].values.push(to);
        for edge in edges {
            let place = &mut self.places[edge.to as usize];
            debug_assert!(place.bank() <= bank, "a sum is never narrower than its terms");
            let from = self.pools[place.bank()].or_take(place.slot());
            *place = place.at(from);
            self.steps[bank][place.bank()].values.push(Step { from, to, label: edge.label });
        }
    }

    fn end_stage(&mut self) {
        self.steps.as_flattened_mut().iter_mut().for_each(|steps| steps.push([]));
        self.products.push([]);
        for (cleared, pool) in self.cleared.iter_mut().zip(&mut self.pools) {
            cleared.push([]);
            pool.give_up(&cleared[cleared.len() - 1]);
        }
    }

    /// About the most that the program of a circuit takes. Its lists grow by doubling.
    pub fn most_bytes(circuit: &Circuit) -> usize {
        let node = size_of::<u64>() + size_of::<Place>() + 2 * size_of::<[u32; 2]>();
        2 * size_of::<Step>() * circuit.size() + node * circuit.nodes()
    }

    pub fn stages(&self) -> usize {
        self.products.len()
    }

    /// The steps of all stages.
    pub fn size(&self) -> usize {
        self.steps.as_flattened().iter().map(|steps| steps.values.len()).sum()
    }

    pub fn slots(&self, bank: usize) -> usize {
        self.pools[bank].most_used + 1
    }
}
