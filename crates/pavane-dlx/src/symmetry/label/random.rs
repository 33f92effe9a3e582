//! A few symmetries at random, for far less than it costs to find all. Two or three such most often generate the whole group.
//!
//! Each comes of one random way down the tree that looks at every level like the first way did.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::Graph;
use super::partition::Partition;
use crate::model::OptionId;
use crate::run::{Control, Stopped, TUNING};

/// The most ways down after the first.
const MOST_DESCENTS: usize = 8;
/// The search stops sooner once it has so many symmetries, if they took more than so much work.
const ENOUGH_SYMMETRIES: usize = 2;
const COSTLY_WORK: f64 = 5e6;
/// At each level, so many vertices are tried for one that looks as the first way's did.
const TRIES: usize = 8;

struct Descents<'g> {
    partition: Partition<'g>,
    /// The trace at each level of the first way down.
    traces: Vec<u64>,
    most_work: f64,
    rng: Pcg64Mcg,
}

impl Graph {
    /// Some checked symmetries, each as the images of the options, and the work of finding them. That is about `most_work` at most.
    pub fn random_symmetries(
        &self,
        most_work: f64,
        control: &mut Control,
    ) -> Result<(Vec<Vec<OptionId>>, f64), Stopped> {
        let partition = Partition::new(self, control)?;
        let root = partition.mark();
        let mut descents =
            Descents { partition, traces: Vec::new(), most_work, rng: Pcg64Mcg::seed_from_u64(0) };
        let mut symmetries = Vec::new();
        if !descents.reaches_leaf(true, control)? || descents.traces.is_empty() {
            return Ok((symmetries, descents.work()));
        }
        let first = descents.partition.order.clone();
        for _ in 0..MOST_DESCENTS {
            if symmetries.len() >= ENOUGH_SYMMETRIES && descents.work() > COSTLY_WORK {
                break;
            }
            descents.partition.undo(root);
            if !descents.reaches_leaf(false, control)? || descents.partition.order == first {
                continue;
            }
            descents.partition.steps += self.size() / 2;
            if let Some(images) = self.automorphism_between(&first, &descents.partition.order) {
                symmetries.push(self.on_options(&images));
            }
        }
        Ok((symmetries, descents.work()))
    }
}

impl Descents<'_> {
    fn work(&self) -> f64 {
        TUNING.labelling_work * self.partition.steps as f64
    }

    fn reaches_leaf(&mut self, is_first: bool, control: &mut Control) -> Result<bool, Stopped> {
        'levels: for depth in 0.. {
            let mut cell = self.partition.target();
            if cell.is_empty() {
                return Ok(true);
            }
            control.spend(cell.len())?;
            let mark = self.partition.mark();
            for &vertex in &*cell.partial_shuffle(&mut self.rng, TRIES).0 {
                if self.work() > self.most_work {
                    return Ok(false);
                }
                let trace = self.partition.single_out(vertex, control)?;
                self.traces.extend(is_first.then_some(trace));
                if self.traces.get(depth) == Some(&trace) {
                    continue 'levels;
                }
                self.partition.undo(mark);
            }
            break;
        }
        Ok(false)
    }
}
