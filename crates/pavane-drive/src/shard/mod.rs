//! A count in shards, which run anywhere and in any order.

mod balance;
mod folder;
mod plan;
mod result;

use std::sync::TryLockError;
use std::time::Duration;

use pavane_dlx::strategy::Settings;

use crate::driver::execute;
use crate::plan::{Planner, State};
use crate::run::{Watch, build_sweeps};
use crate::store::fingerprint;
use crate::{Driver, Error, Question};
pub use folder::ShardFolder;
pub use plan::ShardPlan;
pub use result::ShardResult;

/// The most shards that a plan may have.
pub const MAX_SHARDS: usize = 100_000;

/// How long to sleep while another thread or process does what this one needs.
const NAP: Duration = Duration::from_millis(20);

impl Driver<'_> {
    /// Plans a count in exactly this many shards of about equal work. Some may be empty.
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
    pub fn split(&mut self, question: impl Into<Question>, shards: usize) -> Result<ShardPlan, Error> {
        if !(1..=MAX_SHARDS).contains(&shards) {
            return Err(Error::ShardCount(shards));
        }
        let (question, (mut settings, _, mut watch)) = (question.into(), self.prepare()?);
        // The plan is then the one with the least work in all, whichever machine makes it.
        settings.threads = 1;
        let (plan, mut state) = Planner::new(settings, &mut watch).plan(&question)?;
        let tasks = balance::deal(&plan, &mut state, shards, &settings, &mut watch)?;
        Ok(ShardPlan::new(plan, fingerprint(&question), state, tasks))
    }

    /// Counts one shard, numbered from 0. A sweep is built once for a plan and all its clones.
    pub fn work(&mut self, plan: &ShardPlan, shard: usize) -> Result<ShardResult, Error> {
        let (settings, own_pool, mut watch) = self.prepare()?;
        finish(plan, shard, plan.start(shard)?, (settings, own_pool), &mut watch)
    }
}

/// Does what is left of a shard.
fn finish(
    plan: &ShardPlan,
    shard: usize,
    mut state: State,
    (settings, own_pool): (Settings, bool),
    watch: &mut Watch,
) -> Result<ShardResult, Error> {
    let inner = &*plan.0;
    let turn = loop {
        match inner.building.try_lock() {
            Err(TryLockError::WouldBlock) => watch.planning(0.0, 0).map(|()| std::thread::sleep(NAP))?,
            turn => break turn,
        }
    };
    let built = build_sweeps(&inner.plan, &state, settings, watch);
    drop(turn);
    let outcome = built.and_then(|_| execute(&inner.plan, &mut state, settings, own_pool, watch, None));
    watch.save_if_stopped(outcome, &state)?;
    state.sums = inner.plan.reduced(&state.sums);
    Ok(ShardResult { plan: inner.checksum.clone(), shard, state })
}
