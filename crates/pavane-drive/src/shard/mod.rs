//! A count in shards, which run anywhere and in any order.

mod balance;
mod folder;
mod plan;
mod result;

use num_bigint::BigUint;
use pavane_dlx::internal::{Control, Forecast, OneThread, Race, Setup, SlotState};

use crate::plan::{State, snapshot};
use crate::run::Run;
use crate::store::fingerprint;
use crate::{Driver, Error, Question};
pub use folder::ShardFolder;
pub use plan::ShardPlan;
pub use result::ShardResult;

/// A race is settled for good once its leader has had this share of its time.
const SETTLED_SHARE: f64 = 0.02;
/// A race is settled for good once its leader has had this long.
const LONGEST_SETTLING: f64 = 3e9;
/// A race with rivals is settled no sooner than this.
const SHORTEST_SETTLING: f64 = 5e6;

/// The most shards that a plan may have.
pub const MAX_SHARDS: usize = 100_000;

impl Driver<'_> {
    /// Plans a count in exactly `shards` parts of about equal work, some of which may be empty. [`work`](Self::work)
    /// counts a shard on any machine, and [`ShardPlan::merge`] adds up the results.
    ///
    /// ```
    /// use pavane_drive::{Driver, ShardPlan};
    ///
    /// let problem = pavane_dlx::text::read("a b c \n a \n b \n c \n a b \n b c")?;
    /// let bytes = Driver::new().split(&problem, 4)?.to_bytes();
    ///
    /// let plan = ShardPlan::from_bytes(&bytes)?;
    /// let results = (0..plan.shards()).map(|shard| Driver::new().work(&plan, shard));
    /// let results = results.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(plan.merge(results)?.counts.total, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(&self, question: impl Into<Question>, shards: usize) -> Result<ShardPlan, Error> {
        if !(1..=MAX_SHARDS).contains(&shards) {
            return Err(Error::ShardCount(shards));
        }
        let question = question.into();
        let run = Run::new(self)?;
        // The plan is then the one with the least work in all, whichever machine makes it.
        let setup = Setup { cores: 1, needs_tasks: true, ..run.setup };
        run.controlled(|control| {
            let mut counting = question.counting(&setup, control)?;
            for slot in 0..counting.slots.len() {
                while let SlotState::Racing(race) = &mut counting.slots[slot].state
                    && let Some(time) = time_to_settle(race)
                {
                    race.shorten_turn(time);
                    counting.turn(slot, &mut OneThread(setup), control)?;
                }
                counting.announce(slot);
            }
            let (plan, mut state) = snapshot(&counting, |race| race.leader().term(), usize::MAX);
            let tasks = balance::deal(&plan, &mut state, shards, &setup, control)?;
            state.nodes = run.budget.nodes();
            Ok(ShardPlan::new(plan, fingerprint(&question), state, tasks))
        })
    }

    /// Counts one shard of a plan. Shards are numbered from 0. Calls with the same plan, or with its clones, share the
    /// tables of a sweep, so those are built only once.
    pub fn work(&self, plan: &ShardPlan, shard: usize) -> Result<ShardResult, Error> {
        let run = Run::new(self)?;
        let state = plan.start(shard)?;
        run.controlled(|control| finish(plan, shard, state, &run, control))
    }
}

/// A race must be decided for good before its tasks are dealt out. This is how much longer it needs for that, or `None`
/// if it has gone on long enough.
fn time_to_settle(race: &Race<BigUint>) -> Option<f64> {
    let leader = race.leader();
    let has_rivals = race.candidates().count() > 1;
    if leader.term().is_none() {
        return Some(f64::INFINITY);
    }
    let Forecast { spent, left, trust, .. } = leader.forecast();
    let enough = (SETTLED_SHARE * (spent + left)).min(LONGEST_SETTLING);
    let for_leader = if trust < 1.0 { enough - spent } else { 0.0 };
    let for_rivals = if has_rivals { SHORTEST_SETTLING - race.spent() } else { 0.0 };
    Some(for_leader.max(for_rivals)).filter(|&time| time > 0.0)
}

/// Does what is left of a shard.
fn finish(
    plan: &ShardPlan,
    shard: usize,
    mut state: State,
    run: &Run,
    control: &mut Control,
) -> Result<ShardResult, Error> {
    run.finish_tasks(plan.whole(), &mut state, control)?;
    state.sums = plan.whole().reduced(&state.sums);
    Ok(ShardResult { plan: plan.checksum().to_owned(), shard, state })
}
