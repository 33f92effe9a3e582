//! Dealing a plan's tasks out to shards of about equal work.
//!
//! The task that looks largest is cut up until each is a small part of a shard. Then each, from the
//! largest down, goes to the shard that has least. The estimate of one task is poor, but a shard has
//! many, and their errors largely cancel.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::binary_heap::BinaryHeap;

use num_bigint::BigUint;
use pavane_dlx::strategy::{Settings, Survey, haste};
use pavane_dlx::walk::{Event, Subtree, Walker};

use crate::Error;
use crate::plan::{Job, Plan, State, Task};
use crate::run::Watch;

/// No task should be more than one of so many parts of a shard.
const PARTS: usize = 12;
/// With very many shards there are fewer parts, so that the plan stays small.
const MOST_PARTS: usize = 50_000;
/// A task of less work is not worth cutting.
const LEAST_WORK: f64 = 100_000.0;
/// A task of this much work is measured by counting it, so a shard needs only `FEW_PARTS` of them.
const SMALL_WORK: f64 = 2_000_000.0;
const FEW_PARTS: usize = 2;
/// The work of all probes together, unless one for each task takes more.
const BUDGET: f64 = 8e9;
/// Within that, a task has at least so many probes if they cost less than the given share of it.
const PROBES: [(u64, f64); 3] = [(8, 1.0), (32, 0.5), (64, 0.01)];
/// Probes that end at once say little, since the work may lie in one branch of many. They are repeated
/// up to this many times, until they have cost `LEAST_WORK`.
const SHORT_PROBES: u64 = 200;
/// Estimates are cut off here, so that their sum is finite.
const MOST_WORK: f64 = 1e290;

/// Takes the state's tasks and deals them out. What is counted on the way is added to the state.
pub(super) fn deal(
    plan: &Plan,
    state: &mut State,
    shards: usize,
    settings: &Settings,
    watch: &mut Watch,
) -> Result<Vec<Vec<Task>>, Error> {
    let tasks = std::mem::take(&mut state.tasks);
    if shards == 1 {
        return Ok(vec![tasks]);
    }
    let parts = (PARTS * shards).min(MOST_PARTS.max(FEW_PARTS * shards));
    let walkers = plan.terms.iter().map(|term| Ok((term.stepper(settings)?, term.prober(settings)?)));
    let mut cutter = Cutter {
        plan,
        state,
        walkers: walkers.collect::<Result<_, Error>>()?,
        watch,
        tasks: BTreeMap::new(),
        work: 0.0,
        made: 0,
        // Cutting makes about three tasks for each part.
        allowance: BUDGET / (3 * parts) as f64,
    };
    tasks.into_iter().try_for_each(|task| cutter.add(task))?;

    let mut whole = Vec::new();
    while let Some(((bits, _), task)) = cutter.tasks.pop_last() {
        let work = f64::from_bits(bits);
        let small = (cutter.work / (FEW_PARTS * shards) as f64).clamp(LEAST_WORK, SMALL_WORK);
        if cutter.made >= 12 * parts as u64 || work <= small.max(cutter.work / parts as f64) {
            whole.push((work, task));
            continue;
        }
        let Some(pieces) = cutter.cut(&task)? else {
            whole.push((work, task));
            continue;
        };
        cutter.work -= work;
        if cutter.work < work * 1e-6 {
            // So large a subtraction leaves mostly rounding error.
            let waiting = cutter.tasks.keys().map(|&(bits, _)| f64::from_bits(bits));
            cutter.work = waiting.chain(whole.iter().map(|&(work, _)| work)).sum();
        }
        pieces.into_iter().try_for_each(|job| cutter.add(Task { term: task.term, job }))?;
    }
    Ok(pack(whole, shards))
}

/// The bits of a float that is not negative are in the same order as its value.
fn pack(mut tasks: Vec<(f64, Task)>, shards: usize) -> Vec<Vec<Task>> {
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
    // A worker sets an engine up anew whenever the term changes.
    dealt.iter_mut().for_each(|tasks: &mut Vec<Task>| tasks.sort_by_key(|task| task.term));
    dealt
}

struct Cutter<'a, 'w> {
    plan: &'a Plan,
    state: &'a mut State,
    /// By term, one to cut with and one to probe with.
    walkers: Vec<(Walker, Walker)>,
    watch: &'a mut Watch<'w>,
    /// By the bits of their estimated work, and then by age.
    tasks: BTreeMap<(u64, u64), Task>,
    /// The sum of all estimates.
    work: f64,
    made: u64,
    /// The most work for the probes of one task.
    allowance: f64,
}

impl Cutter<'_, '_> {
    fn add(&mut self, task: Task) -> Result<(), Error> {
        let work = match (&task.job, &self.plan.terms[task.term].sweep) {
            (Job::Search { subtree, .. }, _) => self.probe(task.term, subtree)?,
            (Job::Passes(passes), sweep) => {
                sweep.as_ref().map_or(0.0, |sweep| sweep.pass_work) * (passes.end - passes.start) as f64
            }
        };
        let work = if work < MOST_WORK { work.max(1.0) } else { MOST_WORK };
        (self.work, self.made) = (self.work + work, self.made + 1);
        self.tasks.insert((work.to_bits(), self.made), task);
        Ok(())
    }

    fn probe(&mut self, term: usize, subtree: &Subtree) -> Result<f64, Error> {
        let walker = &mut self.walkers[term].1;
        // Many rough probes are less likely to miss a large branch than a few good ones.
        let mut survey = Survey::new([(subtree.clone(), 1)], self.made).hasty();
        loop {
            self.watch.planning(0.0, self.state.nodes)?;
            survey.probe(walker)?;
            let (count, mean, spent) =
                (survey.probes(), survey.work() / haste(walker), survey.spent() as f64);
            let wants_more = PROBES.iter().any(|&(least, share)| count < least && spent < share * mean)
                || (count < SHORT_PROBES && spent < LEAST_WORK);
            if !wants_more || spent >= self.allowance {
                let affordable = self.allowance.clamp(2.0 * LEAST_WORK, 2.0 * SMALL_WORK);
                if mean > affordable {
                    return Ok(mean);
                }
                // A task that looks small must prove it, or it would never be cut.
                walker.start(subtree)?;
                let before = walker.tally().work;
                let event = walker.count(affordable as u64, u64::MAX);
                let work = (walker.tally().work - before) as f64;
                return Ok(if event == Event::Finished { work } else { 2.0 * work });
            }
        }
    }

    /// Smaller jobs that make up what is left of the task, or `None` for a single pass.
    fn cut(&mut self, task: &Task) -> Result<Option<Vec<Job>>, Error> {
        let (subtree, weight) = match &task.job {
            Job::Search { subtree, weight } => (subtree, *weight),
            Job::Passes(passes) => {
                let middle = passes.start.midpoint(passes.end);
                let halves = vec![Job::Passes(passes.start..middle), Job::Passes(middle..passes.end)];
                return Ok((middle > passes.start).then_some(halves));
            }
        };
        let walker = &mut self.walkers[task.term].0;
        walker.start(subtree)?;
        let (before, mut nodes, mut given) = (walker.tally(), 1, None);
        while given.is_none() && walker.count(u64::MAX, nodes) != Event::Finished {
            self.watch.planning(0.0, self.state.nodes)?;
            (given, nodes) = (walker.split(), nodes + nodes.div_ceil(4));
        }
        let after = walker.tally();
        self.state.sums[task.term] += BigUint::from(after.solutions - before.solutions) * weight;
        self.state.nodes += after.nodes - before.nodes;
        let pieces = walker.remaining().into_iter().chain(given);
        Ok(Some(pieces.map(|subtree| Job::Search { subtree, weight }).collect()))
    }
}
