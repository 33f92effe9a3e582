//! The choice of the order in which to sweep the items. The fewer items are open at once, the fewer states there are.
//!
//! [`globals`] guesses which items to leave out, [`axis`] proposes orders of the others, and the narrowest is taken.
//! It uses only exactly rounded arithmetic, and so is the same everywhere.

mod axis;
mod globals;

use super::Settings;
use super::error::Result;
use super::memory::Memory;
use super::proof::pieces_of;
use super::recipe::{MOST_PIECES, check_items};
use crate::engines::side::side;
use crate::model::{ItemId, Matrix};
use crate::run::{Control, TUNING};
use crate::util::Lists;

const UNSEEN: u32 = u32::MAX;

/// The narrowest of the orders given and found, and the work of choosing it.
pub(crate) fn choose(
    matrix: &Matrix,
    settings: &Settings,
    control: &mut Control,
) -> Result<(Vec<ItemId>, u64)> {
    settings.orders.iter().try_for_each(|order| check_items(matrix, order))?;
    let numbers = |order: &Vec<ItemId>| order.iter().map(|item| item.0).collect::<Vec<_>>();
    let mut orders: Vec<_> = settings.orders.iter().map(numbers).collect();
    let given = orders.len();
    let mut best = 0;
    if given != 1 || settings.find_order {
        Memory::new(settings.memory).claim(32 * matrix.entry_count() + 100 * matrix.item_count())?;
        let mut options = Lists::default();
        for (_, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            options.push(entries.iter().map(|entry| entry.item().0));
        }
        let whole = Incidence::new(options, matrix.item_count());
        let mut widths = vec![TUNING.global_item_width; given];
        if given == 0 || settings.find_order {
            for (global, width) in whole.guesses(matrix, orders.first(), control)? {
                orders.extend(whole.without(&global).orders(&global, control)?);
                widths.resize(orders.len(), width);
            }
        }
        let costs = orders.iter().zip(widths).map(|(order, width)| whole.cost(order, width, control));
        let mut costs: Vec<_> = costs.collect::<Result<_>>()?;
        costs[..given].iter_mut().for_each(|cost| *cost *= TUNING.given_order_discount);
        best = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    }
    let work = matrix.entry_count() as u64
        * (TUNING.given_order_work * given + TUNING.found_order_work * (orders.len() - given)) as u64;
    let mut order: Vec<_> = orders.swap_remove(best).into_iter().map(ItemId).collect();
    if settings.variant % 2 == 1 {
        order.reverse();
    }
    Ok((order, work))
}

fn positions(order: &[u32], count: usize) -> Vec<u32> {
    let mut positions = vec![UNSEEN; count];
    (0..).zip(order).for_each(|(at, &item)| positions[item as usize] = at);
    positions
}

/// Each option's items, and each item's options.
struct Incidence {
    options: Lists<u32>,
    items: Lists<u32>,
}

impl Incidence {
    fn new(options: Lists<u32>, count: usize) -> Self {
        Self { items: options.transposed(count), options }
    }

    /// Sets of items to leave out of the order, each with what one of them adds to the width.
    fn guesses(
        &self,
        matrix: &Matrix,
        given: Option<&Vec<u32>>,
        control: &mut Control,
    ) -> Result<Vec<(Vec<bool>, f64)>> {
        if let Some(order) = given {
            let global = positions(order, self.items.len()).iter().map(|&at| at == UNSEEN).collect();
            return Ok(vec![(global, TUNING.global_item_width)]);
        }
        let reaching = globals::guesses(&self.options, &self.items, control)?;
        let adds_up = |side: &Vec<bool>| {
            let swept: Vec<_> = (0..side.len()).filter(|&item| !side[item]).map(ItemId::new).collect();
            pieces_of(matrix, &swept).len() + swept.len() == side.len()
        };
        let side = side(&self.options, &self.items, MOST_PIECES, control)?;
        Ok(match side.filter(|side| !reaching.contains(side) && adds_up(side)) {
            // Those that reach far are then only some of a side, and would have to stay in the state.
            Some(side) => vec![(vec![false; side.len()], 0.0), (side, TUNING.side_item_width)],
            None => reaching.into_iter().map(|global| (global, TUNING.global_item_width)).collect(),
        })
    }

    fn without(&self, global: &[bool]) -> Self {
        let mut options = Lists::default();
        self.options
            .iter()
            .for_each(|items| options.push(items.iter().copied().filter(|&at| !global[at as usize])));
        Self::new(options, global.len())
    }

    /// Marks an item's options as decided, and gives the items of those that were not, once for each such option.
    fn decide_options<'a>(&'a self, item: u32, is_decided: &'a mut [bool]) -> impl Iterator<Item = u32> {
        let options = self.items[item as usize].iter().map(|&option| option as usize);
        let undecided = options.filter(|&option| !std::mem::replace(&mut is_decided[option], true));
        undecided.flat_map(|option| &self.options[option]).copied()
    }

    /// A figure that grows with the number of states. An item adds most to a frontier's width when
    /// half of its options are decided. The sixth powers of the widths add up, so that the widest decide.
    fn cost(&self, order: &[u32], global_width: f64, control: &mut Control) -> Result<f64> {
        let count = self.items.len();
        let mut decided = vec![0u32; count];
        let mut done = vec![false; self.options.len()];
        let mut doubts = vec![0.0; count];
        let mut is_touched = vec![false; count];
        let mut touched = Vec::new();
        let positions = positions(order, count);
        let mut width = 1.0 + global_width * (count - order.len()) as f64;
        let mut cost = 0.0;
        for &item in order {
            control.handle(self.items[item as usize].len())?;
            for other in self.decide_options(item, &mut done).map(|other| other as usize) {
                decided[other] += 1;
                if !std::mem::replace(&mut is_touched[other], true) {
                    touched.push(other);
                }
            }
            for other in touched.drain(..) {
                is_touched[other] = false;
                let share = f64::from(decided[other]) / self.items[other].len() as f64;
                let doubt = if positions[other] == UNSEEN { 0.0 } else { 4.0 * share * (1.0 - share) };
                width += doubt - std::mem::replace(&mut doubts[other], doubt);
            }
            let cube = width * width * width;
            cost += cube * cube;
        }
        Ok(if order.is_empty() { f64::INFINITY } else { cost })
    }
}
