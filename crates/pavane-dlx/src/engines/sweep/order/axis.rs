//! Orders that run along the longest axis of a problem, as one fills a rectangle from one short side to the other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Incidence, UNSEEN};
use crate::engines::sweep::error::Result;
use crate::run::{Control, TUNING};

/// Where the items lie.
struct Axis {
    /// By item, the first item of its connected part.
    parts: Vec<u32>,
    /// By item, how far it lies along that part, in options.
    depths: Vec<f64>,
}

/// What breadth-first searches have reached.
struct Spread {
    /// By item, how many options away from the start it is.
    distances: Vec<u32>,
    /// By option.
    is_passed: Vec<bool>,
}

impl Incidence {
    /// Orders of the items that are not global: as declared, and along the longest axis.
    pub(super) fn orders(&self, global: &[bool], control: &mut Control) -> Result<Vec<Vec<u32>>> {
        let declared: Vec<u32> =
            (0..).zip(global).filter(|(_, global)| !**global).map(|(item, _)| item).collect();
        let axis = self.axis(&declared, control)?;
        let mut orders = vec![declared];
        for pull in [TUNING.strong_axis_pull, TUNING.axis_pull, TUNING.weak_axis_pull] {
            orders.push(self.greedy(&orders[0], &axis, pull, control)?);
        }
        Ok(orders)
    }

    /// Searches each part three times, each from where the last ended. The last two start at its far ends.
    fn axis(&self, items: &[u32], control: &mut Control) -> Result<Axis> {
        let count = self.items.len();
        let mut parts = vec![UNSEEN; count];
        let mut depths = vec![0.0; count];
        let mut searches: [_; 3] = std::array::from_fn(|_| Spread {
            distances: vec![UNSEEN; count],
            is_passed: vec![false; self.options.len()],
        });
        for &seed in items {
            if parts[seed as usize] != UNSEEN {
                continue;
            }
            let mut start = seed;
            let mut reached = Vec::new();
            for search in &mut searches {
                reached = self.spread(start, search);
                control.handle(reached.len())?;
                let remoteness =
                    |&item: &u32| (search.distances[item as usize], Reverse(self.items[item as usize].len()));
                start = reached.iter().copied().max_by_key(remoteness).unwrap_or(seed);
            }
            for item in reached.into_iter().map(|item| item as usize) {
                parts[item] = seed;
                depths[item] =
                    (f64::from(searches[1].distances[item]) - f64::from(searches[2].distances[item])) / 2.0;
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
        Ok(Axis { parts, depths })
    }

    /// A breadth-first search, which returns the items that it reaches.
    fn spread(&self, start: u32, Spread { distances, is_passed }: &mut Spread) -> Vec<u32> {
        let mut queue = vec![start];
        let mut next = 0;
        distances[start as usize] = 0;
        while let Some(&item) = queue.get(next) {
            next += 1;
            for other in self.decide_options(item, is_passed) {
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
        Axis { parts, depths }: &Axis,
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
            for other in self.decide_options(item, &mut done).map(|other| other as usize) {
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
