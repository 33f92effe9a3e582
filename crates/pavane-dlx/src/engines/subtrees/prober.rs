//! Guesses at subtrees.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::subtree_of;
use super::survey::Survey;
use crate::engines::branching::Branching;
use crate::engines::walk::{Depth, Tree, Walker};
use crate::model::{Matrix, Subtree};
use crate::run::{Control, Effort, Engine, Event, Findings, HORIZON, Halt, Prober, Setup, TUNING, Task};

/// So many probes look for a tree beyond the horizon.
const ENDLESS_PROBES: u64 = 3;

pub(super) struct TreeProber {
    /// A search that works as the runners' do, once it has learnt the tree.
    walker: Box<dyn Tree>,
    /// A search that visits one node at a time, where `bits` would take a whole subtree.
    stepper: Walker,
    is_endless: bool,
}

impl TreeProber {
    pub(super) fn new(
        matrix: &Arc<Matrix>,
        branching: &Branching,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let mut stepper = Walker::on_links(matrix, control)?;
        // In a wide and very deep tree, a probe by `bits` runs out of work near the top. No search of such a
        // tree will end, so there the figures of `links` will do.
        let is_wide = matches!(branching, Branching::Plain) && matrix.item_count() > TUNING.wide_items;
        let is_endless = is_wide && looks_endless(&mut stepper, control)?;
        Ok(Self { walker: branching.tree(matrix, setup, control)?, stepper, is_endless })
    }

    fn walker(&mut self) -> &mut dyn Tree {
        if self.is_endless { &mut self.stepper } else { &mut *self.walker }
    }
}

impl Prober for TreeProber {
    fn survey(
        &mut self,
        tasks: &[Task],
        seed: u64,
        wants_more: &mut dyn FnMut(&Effort) -> bool,
        control: &mut Control,
    ) -> Result<Findings, Halt> {
        let subtrees = tasks.iter().map(|task| {
            subtree_of(task).map(|(subtree, weight)| (subtree.clone(), weight.to_f64().unwrap_or(f64::MAX)))
        });
        let mut survey = Survey::new(subtrees.collect::<Result<Vec<_>, _>>()?, seed, Depth::Full);
        while !tasks.is_empty() && wants_more(&survey.effort()) {
            survey.probe(self.walker(), control)?;
        }
        Ok(survey.findings())
    }

    fn size(&mut self, task: &Task, seed: u64, allowance: f64, control: &mut Control) -> Result<f64, Halt> {
        let subtree = subtree_of(task)?.0;
        let walker = self.walker();
        // Many rough probes are less likely to miss a large branch than a few good ones.
        let mut survey = Survey::new([(subtree.clone(), 1.0)], seed, Depth::Quick);
        let mean = loop {
            survey.probe(walker, control)?;
            let bias = if walker.engine_used() == Engine::Bits { TUNING.quick_probe_bias } else { 1.0 };
            let Findings { mean, effort, .. } = survey.findings();
            if effort.work as f64 >= allowance || !wants_more(&effort, mean.work / bias) {
                break mean.work / bias;
            }
        };
        let affordable = allowance.clamp(2.0 * TUNING.least_task_work, 2.0 * TUNING.small_task_work);
        if mean > affordable {
            return Ok(mean);
        }
        // A task that looks small must prove it, or it would never be cut.
        walker.start(subtree)?;
        let before = walker.tally().work;
        let event = walker.count(affordable as u64, u64::MAX);
        let work = (walker.tally().work - before) as f64;
        Ok(if event == Event::Finished { work } else { 2.0 * work })
    }

    fn cut(&mut self, task: &Task, control: &mut Control) -> Result<Option<(Vec<Task>, BigUint)>, Halt> {
        let (subtree, weight) = subtree_of(task)?;
        let walker = &mut self.stepper;
        walker.start(subtree)?;
        // A node at a time at first, and then ever more, since forced moves may go on for long.
        let before = walker.tally();
        let mut nodes = 1;
        let mut given = None;
        while given.is_none() && walker.count(u64::MAX, nodes) != Event::Finished {
            control.check()?;
            given = walker.split();
            nodes = nodes + nodes.div_ceil(4);
        }
        let after = walker.tally();
        control.visited(after.nodes - before.nodes);
        let tasks = walker
            .remaining(usize::MAX)
            .into_iter()
            .chain(given)
            .map(|subtree| Task::Search { subtree, weight: weight.clone() });
        Ok(Some((tasks.collect(), weight * (after.solutions - before.solutions))))
    }
}

fn looks_endless(walker: &mut Walker, control: &mut Control) -> Result<bool, Halt> {
    for seed in 0..ENDLESS_PROBES {
        if walker.probe(&Subtree::default(), seed, Depth::Full, control)?.guess.work > HORIZON {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The larger a task is beside its probes, the more it gets. Probes that end at once say little, since the work
/// may lie in one branch of many, so those are repeated most.
fn wants_more(effort: &Effort, task_work: f64) -> bool {
    let work = effort.work as f64;
    (effort.probes < TUNING.few_task_probes && work < task_work)
        || (effort.probes < TUNING.some_task_probes && work < task_work / 2.0)
        || (effort.probes < TUNING.many_task_probes && work < TUNING.probe_share * task_work)
        || (effort.probes < TUNING.short_task_probes && work < TUNING.least_task_work)
}
