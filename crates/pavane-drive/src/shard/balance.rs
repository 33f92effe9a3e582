//! Dealing a plan's tasks out to shards of about equal work.
//!
//! The task that looks largest is cut up until each is a small part of a shard. Then each, from the
//! largest down, goes to the shard that has least. The estimate of one task is poor, but a shard has
//! many, and their errors largely cancel.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::binary_heap::BinaryHeap;

use pavane_dlx::internal::{Control, Prober, Setup, TUNING};

use crate::Error;
use crate::plan::{Plan, State, TermTask};

/// No task should be more than one of so many parts of a shard.
const SHARD_PARTS: usize = 12;
/// A shard has only so many parts if it is small, or if there would be too many.
const FEW_SHARD_PARTS: usize = 2;
/// With very many shards there are fewer parts, so that the plan stays small.
const MOST_PARTS: usize = 50_000;
/// Cutting makes about so many tasks for each part.
const TASKS_PER_PART: usize = 3;
/// Cutting stops at so many tasks for each part.
const MOST_TASKS_PER_PART: usize = 12;
/// The work of all probes of tasks together, unless one for each takes more.
const DEALING_WORK: f64 = 8e9;

/// Estimates are cut off here, so that their sum is finite.
const MOST_WORK: f64 = 1e290;

/// Takes the state's tasks and deals them out. What is counted on the way is added to the state.
pub(super) fn deal(
    plan: &Plan,
    state: &mut State,
    shards: usize,
    setup: &Setup,
    control: &mut Control,
) -> Result<Vec<Vec<TermTask>>, Error> {
    let tasks = std::mem::take(&mut state.tasks);
    if shards == 1 {
        return Ok(vec![tasks]);
    }

    let few_parts = FEW_SHARD_PARTS * shards;
    let parts = (SHARD_PARTS * shards).min(MOST_PARTS.max(few_parts));
    let probers = plan.terms.iter().map(|term| term.method.prober(setup, control));
    let mut cutter = Cutter {
        probers: probers.collect::<Result<_, _>>()?,
        tasks: BTreeMap::new(),
        work: 0.0,
        made: 0,
        allowance: DEALING_WORK / (TASKS_PER_PART * parts) as f64,
    };
    tasks.into_iter().try_for_each(|task| cutter.add(task, control))?;

    let mut uncut = Vec::new();
    while let Some(((bits, _), task)) = cutter.tasks.pop_last() {
        let work = f64::from_bits(bits);
        let small = (cutter.work / few_parts as f64).clamp(TUNING.least_task_work, TUNING.small_task_work);
        if cutter.made >= (MOST_TASKS_PER_PART * parts) as u64
            || work <= small.max(cutter.work / parts as f64)
        {
            uncut.push((work, task));
            continue;
        }
        let term = task.term;
        let Some((pieces, sum)) = cutter.probers[term].cut(&task.task, control)? else {
            uncut.push((work, task));
            continue;
        };
        state.sums[term] += sum;
        cutter.work -= work;
        if cutter.work < work * 1e-6 {
            // So large a subtraction leaves mostly rounding error.
            let waiting = cutter.tasks.keys().map(|&(bits, _)| f64::from_bits(bits));
            cutter.work = waiting.chain(uncut.iter().map(|&(work, _)| work)).sum();
        }
        pieces.into_iter().try_for_each(|piece| cutter.add(TermTask { term, task: piece }, control))?;
    }
    Ok(pack(uncut, shards))
}

/// Gives each task, from the one with the most work down, to the shard that has least so far.
///
/// Loads are compared by their bits, which for floats that are not negative are in the order of their values.
fn pack(mut tasks: Vec<(f64, TermTask)>, shards: usize) -> Vec<Vec<TermTask>> {
    tasks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut dealt = vec![Vec::new(); shards];
    let mut loads: BinaryHeap<_> = (0..shards).map(|shard| Reverse((0, 0, shard))).collect();
    for (work, task) in tasks {
        if let Some(mut least) = loads.peek_mut() {
            let Reverse((bits, count, shard)) = *least;
            *least = Reverse(((f64::from_bits(bits) + work).to_bits(), count + 1, shard));
            dealt[shard].push(task);
        }
    }
    // A shard does one term at a time.
    dealt.iter_mut().for_each(|tasks: &mut Vec<TermTask>| tasks.sort_by_key(|task| task.term));
    dealt
}

/// The tasks that may still be cut up, with their estimated work.
struct Cutter {
    /// By term.
    probers: Vec<Box<dyn Prober>>,
    /// By the bits of their estimated work, and then by age.
    tasks: BTreeMap<(u64, u64), TermTask>,
    /// The sum of all estimates.
    work: f64,
    /// How many tasks there have been. It also seeds their probes.
    made: u64,
    /// The most work for the probes of one task.
    allowance: f64,
}

impl Cutter {
    fn add(&mut self, task: TermTask, control: &mut Control) -> Result<(), Error> {
        let work = self.probers[task.term].size(&task.task, self.made, self.allowance, control)?;
        let work = if work < MOST_WORK { work.max(1.0) } else { MOST_WORK };
        self.work += work;
        self.made += 1;
        self.tasks.insert((work.to_bits(), self.made), task);
        Ok(())
    }
}
