//! A search that keeps a packing (after Stinson's hill-climbing).
//!
//! The options taken never clash or overfill an item. An option is *worth* the penalties of the items that need it. A step covers a
//! faulty item by the option that gains most, once those that it must eject are counted. They may not come back in the next step.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::LocalSearch;
use super::layout::{LocalLayout, NO_CLASS, Use, ascending, looks};
use crate::model::{Matrix, OptionId};
use crate::run::{CHECK_WORK, Control, Stopped, TUNING};
use crate::util::DrawSet;

/// With this, a penalty times a weight fits 63 bits.
const MOST_PENALTY: i64 = 1 << 30;

/// A taken option on one of its items.
#[derive(Clone, Copy)]
struct Holder {
    option: u32,
    weight: u32,
}

#[derive(Clone, Default)]
struct Item {
    /// How much more weight fits.
    room: i64,
    /// What a unit of weight on it is worth, which is 0 if it has no lower bound.
    penalty: i64,
    /// The class of its holders, if it has colours and holders.
    class: u32,
    holders: Vec<Holder>,
}

pub(crate) struct Ejections {
    layout: LocalLayout,
    items: Vec<Item>,
    taken: DrawSet,
    faulty: DrawSet,
    /// By option: what it was worth when it was taken, and the step from which it may be taken again.
    worths: Vec<i64>,
    tabu_until: Vec<u64>,
    /// The options that the latest trial would eject.
    ejected: DrawSet,
    steps: u64,
    /// Whether the set of options is one that it has returned.
    is_known: bool,
    fewest_faults: usize,
    rng: Pcg64Mcg,
    work: u64,
}

impl Ejections {
    pub fn new(matrix: &Matrix, seed: u64, control: &mut Control) -> Result<Self, Stopped> {
        let layout = LocalLayout::new(matrix, control)?;
        let item = |&(lower, upper): &(i64, i64)| Item {
            room: upper,
            penalty: (lower > 0).into(),
            ..Item::default()
        };
        Ok(Self {
            items: layout.bounds.iter().map(item).collect(),
            taken: DrawSet::new(matrix.option_count()),
            faulty: layout.needed_items(),
            worths: vec![0; matrix.option_count()],
            tabu_until: vec![0; matrix.option_count()],
            ejected: DrawSet::new(matrix.option_count()),
            steps: 0,
            is_known: false,
            fewest_faults: usize::MAX,
            rng: Pcg64Mcg::seed_from_u64(seed),
            work: 0,
            layout,
        })
    }

    fn worth(&self, option: u32) -> i64 {
        let uses = self.layout.uses[option as usize].iter();
        let worths = uses.map(|entry| self.items[entry.item as usize].penalty * i64::from(entry.weight));
        worths.fold(0, i64::saturating_add)
    }

    /// Lists what taking an option would eject, and returns the worth of that. It gives up once that passes `enough`.
    #[inline]
    fn try_out(&mut self, option: u32, enough: i64) -> i64 {
        self.ejected.clear();
        let mut loss = 0_i64;
        for &Use { item, weight, class } in &self.layout.uses[option as usize] {
            let item = &self.items[item as usize];
            self.work += TUNING.local_entry_work;
            let mut excess = match class {
                NO_CLASS => i64::from(weight) - item.room,
                _ if class == item.class => 0,
                _ => item.holders.len() as i64,
            };
            if excess <= 0 {
                continue;
            }
            self.work += TUNING.local_entry_work * item.holders.len() as u64;
            let leaving = item.holders.iter().filter(|holder| self.ejected.contains(holder.option));
            excess -= leaving.map(|holder| i64::from(holder.weight)).sum::<i64>();
            // The first holder has been there longest.
            for holder in &item.holders {
                if excess <= 0 {
                    break;
                }
                if !self.ejected.contains(holder.option) {
                    self.ejected.set(holder.option, true);
                    excess -= i64::from(holder.weight);
                    loss = loss.saturating_add(self.worths[holder.option as usize]);
                }
            }
            if loss > enough {
                break;
            }
        }
        loss
    }

    fn set(&mut self, option: u32, is_taken: bool) {
        self.taken.set(option, is_taken);
        self.is_known = false;
        for &Use { item: number, weight, class } in &self.layout.uses[option as usize] {
            let item = &mut self.items[number as usize];
            if is_taken {
                debug_assert!(class == NO_CLASS || item.holders.is_empty() || class == item.class);
                item.holders.push(Holder { option, weight });
                item.class = class;
                item.room -= i64::from(weight);
            } else {
                // Where all go, the last goes first.
                let place = item.holders.iter().rposition(|holder| holder.option == option);
                item.holders.remove(place.expect("a taken option holds its items"));
                item.room += i64::from(weight);
            }
            debug_assert!(class != NO_CLASS || item.room >= 0, "the options taken are a packing");
            let (lower, upper) = self.layout.bounds[number as usize];
            self.faulty.set(number, class == NO_CLASS && upper - item.room < lower);
            self.work += TUNING.local_entry_work * (4 + item.holders.len() as u64 / 8);
        }
    }

    fn eject(&mut self, option: u32) {
        self.set(option, false);
        self.tabu_until[option as usize] = self.steps + 2;
    }

    fn cover(&mut self, item: u32) {
        let columns = std::mem::take(&mut self.layout.options);
        let mut best = None;
        let mut least = i64::MAX;
        let last_work = self.work + CHECK_WORK;
        for option in looks(&columns[item as usize], &mut self.rng) {
            if self.taken.contains(option) || self.tabu_until[option as usize] > self.steps {
                continue;
            }
            let worth = self.worth(option);
            let net_loss = self.try_out(option, least.saturating_add(worth - 1)) - worth;
            self.work += TUNING.local_entry_work * 4;
            if net_loss < least {
                least = net_loss;
                best = Some(option);
            }
            if self.work > last_work {
                break;
            }
        }
        self.layout.options = columns;
        let Some(option) = best else { return };
        if least >= 0 {
            let penalty = &mut self.items[item as usize].penalty;
            *penalty = MOST_PENALTY.min(*penalty + 1);
        }
        self.try_out(option, i64::MAX);
        while let Some(&other) = self.ejected.members.last() {
            self.ejected.set(other, false);
            self.eject(other);
        }
        self.worths[option as usize] = self.worth(option);
        self.set(option, true);
        self.fewest_faults = self.fewest_faults.min(self.faulty.members.len());
    }
}

impl LocalSearch for Ejections {
    fn step(&mut self) -> Option<Vec<OptionId>> {
        self.steps += 1;
        self.work += TUNING.local_step_work;
        if let Some(item) = self.faulty.draw(&mut self.rng) {
            self.cover(item);
        } else if !std::mem::replace(&mut self.is_known, true) {
            self.work += TUNING.local_step_work * self.taken.members.len() as u64;
            return Some(ascending(&self.taken));
        } else if let Some(option) = self.taken.draw(&mut self.rng) {
            self.eject(option);
        }
        None
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn fewest_faults(&self) -> usize {
        self.fewest_faults
    }

    fn few_faults(&self) -> f64 {
        TUNING.few_ejection_faults
    }
}
