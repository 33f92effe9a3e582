//! The choice of an order. It uses only exactly rounded arithmetic, and so is the same everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::error::Result;
use super::memory::Memory;
use super::proof::pieces_of;
use super::recipe::{MOST_PIECES, check_items};
use super::{Settings, globals};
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
            for &option in &self.items[item as usize] {
                if !std::mem::replace(&mut done[option as usize], true) {
                    for &other in &self.options[option as usize] {
                        decided[other as usize] += 1;
                        if !std::mem::replace(&mut is_touched[other as usize], true) {
                            touched.push(other as usize);
                        }
                    }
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

    /// Orders of the items that are not global: as declared, and along the longest axis.
    fn orders(&self, global: &[bool], control: &mut Control) -> Result<Vec<Vec<u32>>> {
        let declared: Vec<u32> =
            (0..).zip(global).filter(|(_, global)| !**global).map(|(item, _)| item).collect();
        let (parts, depths) = self.axis(&declared, control)?;
        let mut orders = vec![declared];
        for pull in [TUNING.strong_axis_pull, TUNING.axis_pull, TUNING.weak_axis_pull] {
            orders.push(self.greedy(&orders[0], &parts, &depths, pull, control)?);
        }
        Ok(orders)
    }

    /// Each item's connected part, and how far it lies along that part, in options.
    fn axis(&self, items: &[u32], control: &mut Control) -> Result<(Vec<u32>, Vec<f64>)> {
        let count = self.items.len();
        let mut parts = vec![UNSEEN; count];
        let mut depths = vec![0.0; count];
        let mut searches: [_; 3] =
            std::array::from_fn(|_| (vec![UNSEEN; count], vec![false; self.options.len()]));
        for &seed in items {
            if parts[seed as usize] != UNSEEN {
                continue;
            }
            let mut start = seed;
            let mut reached = Vec::new();
            for (distances, done) in &mut searches {
                reached = self.spread(start, distances, done);
                control.handle(reached.len())?;
                let remoteness =
                    |&item: &u32| (distances[item as usize], Reverse(self.items[item as usize].len()));
                start = reached.iter().copied().max_by_key(remoteness).unwrap_or(seed);
            }
            for item in reached.into_iter().map(|item| item as usize) {
                parts[item] = seed;
                depths[item] = (f64::from(searches[1].0[item]) - f64::from(searches[2].0[item])) / 2.0;
            }
        }
        // Averaging over neighbours straightens the fronts, which start as arcs around two corners.
        let mean = |values: &[f64], at: &[u32]| {
            at.iter().map(|&at| values[at as usize]).sum::<f64>() / at.len().max(1) as f64
        };
        for _ in 0..TUNING.axis_smoothing {
            control.handle(self.items.values.len())?;
            let centres: Vec<_> = self.options.iter().map(|items| mean(&depths, items)).collect();
            (0..count).for_each(|item| {
                depths[item] = (depths[item] + 3.0 * mean(&centres, &self.items[item])) / 4.0
            });
        }
        Ok((parts, depths))
    }

    /// A breadth-first search, which returns the items that it reaches.
    fn spread(&self, start: u32, distances: &mut [u32], done: &mut [bool]) -> Vec<u32> {
        let mut queue = vec![start];
        let mut next = 0;
        distances[start as usize] = 0;
        while let Some(&item) = queue.get(next) {
            next += 1;
            let fresh = self.items[item as usize]
                .iter()
                .filter(|&&at| !std::mem::replace(&mut done[at as usize], true));
            for &other in fresh.flat_map(|&option| &self.options[option as usize]) {
                if distances[other as usize] == UNSEEN {
                    distances[other as usize] = distances[item as usize] + 1;
                    queue.push(other);
                }
            }
        }
        queue
    }

    /// Takes next the item with the fewest undecided options, held to the axis by `pull`.
    fn greedy(
        &self,
        items: &[u32],
        parts: &[u32],
        depths: &[f64],
        pull: f64,
        control: &mut Control,
    ) -> Result<Vec<u32>> {
        let mut left: Vec<_> = self.items.iter().map(<[u32]>::len).collect();
        let scale = pull * self.items.values.len() as f64 / items.len().max(1) as f64;
        let key = |item: usize, left: usize| {
            Reverse((parts[item], (64.0 * (left as f64 + scale * depths[item])) as i64, item as u32))
        };
        let mut heap: BinaryHeap<_> =
            items.iter().map(|&item| key(item as usize, left[item as usize])).collect();
        let mut placed = vec![false; left.len()];
        let mut done = vec![false; self.options.len()];
        let mut order = Vec::new();
        let mut touched = Vec::new();
        let mut touched_by = vec![UNSEEN; left.len()];
        while let Some(Reverse((_, _, item))) = heap.pop() {
            if std::mem::replace(&mut placed[item as usize], true) {
                continue;
            }
            control.handle(self.items[item as usize].len())?;
            order.push(item);
            let fresh = self.items[item as usize]
                .iter()
                .filter(|&&at| !std::mem::replace(&mut done[at as usize], true));
            for other in fresh.flat_map(|&option| &self.options[option as usize]).map(|&other| other as usize)
            {
                left[other] -= 1;
                if std::mem::replace(&mut touched_by[other], item) != item && !placed[other] {
                    touched.push(other);
                }
            }
            heap.extend(touched.drain(..).map(|other| key(other, left[other])));
        }
        Ok(order)
    }
}
