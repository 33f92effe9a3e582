//! A search that takes or drops one option at a time (after Morris's breakout method).
//!
//! An item's *violation* is how far its load is out of bounds, or with colours how many pairs of its options clash. A step flips
//! the option that most lowers the sum of the violations times their penalties. Where each would raise it, the item's penalty grows.
//! All are halved now and then, or the search would freeze.
//!
//! With costs, the sum has one more term: the cost, times a *pressure* that grows at each solution.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::LocalSearch;
use super::layout::{LocalLayout, MOST_LOOKS, NO_CLASS, Use, ascending, looks};
use crate::engines::incumbents::Incumbents;
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use crate::util::DrawSet;

/// From a solution, it leaves by the best of so many flips that lower the cost.
const CHEAPER_FLIPS: usize = 50;

#[derive(Clone, Copy)]
struct Item {
    lower: i64,
    upper: i64,
    load: i64,
    violation: i64,
    penalty: f64,
}

/// An option, and what flipping it would add to the sum.
#[derive(Clone, Copy)]
struct Flip {
    option: u32,
    change: f64,
}

pub(crate) struct Flips {
    layout: LocalLayout,
    items: Vec<Item>,
    /// By class, how many of its entries are taken.
    class_loads: Vec<u32>,
    taken: DrawSet,
    faulty: DrawSet,
    /// By option, the flip after which it may be flipped again.
    tabu_until: Vec<u64>,
    flips: u64,
    /// How often a penalty has grown since all were halved.
    raises: usize,
    costs: Option<Costs>,
    /// Whether the set of options is one that it has returned.
    is_known: bool,
    fewest_faults: usize,
    rng: Pcg64Mcg,
    work: u64,
}

struct Costs {
    incumbents: Arc<Incumbents>,
    total: i128,
    /// What a unit of cost counts as, and what that grows by.
    pressure: f64,
    pressure_step: f64,
    /// The options whose flip would lower the cost.
    cheaper: DrawSet,
}

impl Flips {
    /// With incumbents, it returns only solutions that could join them.
    pub fn new(
        matrix: &Matrix,
        incumbents: Option<Arc<Incumbents>>,
        seed: u64,
        control: &mut Control,
    ) -> Result<Self, Stopped> {
        let layout = LocalLayout::new(matrix, control)?;
        let item =
            |&(lower, upper): &(i64, i64)| Item { lower, upper, load: 0, violation: lower, penalty: 1.0 };
        Ok(Self {
            items: layout.bounds.iter().map(item).collect(),
            class_loads: vec![0; layout.classes],
            taken: DrawSet::new(matrix.option_count()),
            faulty: layout.needed_items(),
            tabu_until: vec![0; matrix.option_count()],
            flips: 0,
            raises: 0,
            costs: incumbents.map(|incumbents| Costs::new(matrix, incumbents)),
            is_known: false,
            fewest_faults: usize::MAX,
            rng: Pcg64Mcg::seed_from_u64(seed),
            work: 0,
            layout,
        })
    }

    /// 1 if a flip would take the option, and -1 if it would drop it.
    fn sign(&self, option: u32) -> i64 {
        if self.taken.contains(option) { -1 } else { 1 }
    }

    /// What a flip would add to the violation of one of the option's items.
    #[inline]
    fn change(&self, entry: Use, sign: i64) -> i64 {
        let item = &self.items[entry.item as usize];
        if entry.class != NO_CLASS {
            return sign * (item.load - i64::from(self.class_loads[entry.class as usize]));
        }
        let load = item.load + sign * i64::from(entry.weight);
        (item.lower - load).max(load - item.upper).max(0) - item.violation
    }

    /// The flip that leaves the least sum, unless all are tabu, and the work of finding it.
    fn best_flip(&self, options: impl Iterator<Item = u32>) -> (Option<Flip>, u64) {
        let mut best: Option<Flip> = None;
        let mut entries = 0;
        for option in options.filter(|&option| self.tabu_until[option as usize] <= self.flips) {
            let sign = self.sign(option);
            let uses = &self.layout.uses[option as usize];
            let penalised = |&it: &Use| self.items[it.item as usize].penalty * self.change(it, sign) as f64;
            let cost =
                self.costs.as_ref().map_or(0.0, |costs| costs.pressure * (sign * costs.of(option)) as f64);
            let change = cost + uses.iter().map(penalised).sum::<f64>();
            entries += uses.len() as u64 + 2;
            if best.is_none_or(|best| change < best.change) {
                best = Some(Flip { option, change });
            }
        }
        (best, TUNING.local_entry_work * entries)
    }

    fn flip(&mut self, option: u32) {
        let sign = self.sign(option);
        for &entry in &self.layout.uses[option as usize] {
            let change = self.change(entry, sign);
            let item = &mut self.items[entry.item as usize];
            item.violation += change;
            item.load += sign * i64::from(entry.weight);
            debug_assert!(item.violation >= 0 && item.load >= 0, "each flip is undone as it was done");
            if let Some(load) = self.class_loads.get_mut(entry.class as usize) {
                *load = load.wrapping_add_signed(sign as i32);
            }
            self.faulty.set(entry.item, item.violation > 0);
        }
        self.taken.set(option, sign > 0);
        self.flips += 1;
        self.tabu_until[option as usize] = self.flips + self.rng.random_range(0..=TUNING.flip_tenure);
        self.is_known = false;
        self.fewest_faults = self.fewest_faults.min(self.faulty.members.len());
        self.work += 4 * TUNING.local_entry_work * self.layout.uses[option as usize].len() as u64;
        if let Some(costs) = &mut self.costs {
            let added = sign * costs.of(option);
            costs.total += i128::from(added);
            costs.cheaper.set(option, added > 0);
        }
    }

    fn mend(&mut self, item: u32) {
        let Item { load, lower, .. } = self.items[item as usize];
        let column = &self.layout.options[item as usize];
        let looks = looks(column, &mut self.rng);
        let (best, work) =
            self.best_flip(looks.filter(|&option| self.taken.contains(option) != (load < lower)));
        self.work += work + column.len().min(MOST_LOOKS) as u64;
        match best {
            Some(Flip { option, change }) if change <= 0.0 => self.flip(option),
            Some(_) => self.penalise(item),
            // All that could mend it are tabu, so time must pass.
            None => self.flips += 1,
        }
    }

    fn penalise(&mut self, item: u32) {
        self.items[item as usize].penalty += 1.0;
        self.raises += 1;
        if self.raises as f64 >= TUNING.flip_memory * self.items.len() as f64 {
            self.raises = 0;
            self.items.iter_mut().for_each(|item| item.penalty = (item.penalty / 2.0).ceil());
            self.costs.iter_mut().for_each(|costs| costs.pressure /= 2.0);
        }
    }

    /// Moves on from a solution.
    fn leave(&mut self) {
        let options = self.layout.uses.len() as u32;
        let some: Vec<u32> = match &mut self.costs {
            Some(costs) if !costs.cheaper.members.is_empty() => {
                costs.pressure += costs.pressure_step;
                (0..CHEAPER_FLIPS).filter_map(|_| costs.cheaper.draw(&mut self.rng)).collect()
            }
            _ if options > 0 => vec![self.rng.random_range(0..options)],
            _ => Vec::new(),
        };
        let usable = some.into_iter().filter(|&option| !self.layout.uses[option as usize].is_empty());
        let (best, work) = self.best_flip(usable);
        self.work += work;
        match best {
            Some(Flip { option, .. }) => self.flip(option),
            None => self.flips += 1,
        }
    }
}

impl LocalSearch for Flips {
    fn step(&mut self) -> Option<Vec<OptionId>> {
        self.work += TUNING.local_step_work;
        if let Some(item) = self.faulty.draw(&mut self.rng) {
            self.mend(item);
            return None;
        }
        let is_cheap = self.costs.as_ref().is_none_or(|costs| costs.total <= costs.incumbents.cutoff());
        if is_cheap && !std::mem::replace(&mut self.is_known, true) {
            self.work += TUNING.local_step_work * self.taken.members.len() as u64;
            return Some(ascending(&self.taken));
        }
        self.leave();
        None
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn fewest_faults(&self) -> usize {
        self.fewest_faults
    }

    fn few_faults(&self) -> f64 {
        TUNING.few_flip_faults
    }
}

impl Costs {
    fn new(matrix: &Matrix, incumbents: Arc<Incumbents>) -> Self {
        let mut cheaper = DrawSet::new(matrix.option_count());
        let mut sizes = 1.0;
        for (option, _) in matrix.usable_options() {
            let cost = incumbents.costs[option.index()];
            cheaper.set(option.0, cost < 0);
            sizes += cost.unsigned_abs() as f64;
        }
        let pressure_step = TUNING.cost_pressure * matrix.option_count() as f64 / sizes;
        Self { incumbents, total: 0, pressure: pressure_step, pressure_step, cheaper }
    }

    fn of(&self, option: u32) -> i64 {
        self.incumbents.costs[option as usize]
    }
}
