//! Saving a run's state now and then.

use std::time::{Duration, Instant};

use pavane_dlx::sweep::Recipe;

use super::{Claim, Draft, Kind, v1};
use crate::Error;
use crate::plan::{Plan, State};

/// However slow the disk, a thread works at least so many times as long as it saves.
const LEAST_PAUSE: u32 = 4;

pub(crate) struct Saver {
    claim: Claim,
    /// All that comes before the state.
    head: Draft,
    /// In a checkpoint the head is the plan, which changes with the lead of a race: the question's fingerprint,
    /// and what the head was written for.
    plan: Option<(String, Option<Edition>)>,
    every: Duration,
    /// When the last save ended, and how long it took. None if the first is due at once.
    last: Option<(Instant, Duration)>,
}

/// All that can change in a plan: each term's recipe, and the number of choices.
type Edition = (Vec<Option<Recipe>>, usize);

impl Saver {
    pub(crate) fn of_count(claim: Claim, fingerprint: String, is_new: bool, every: Duration) -> Self {
        let last = (!is_new).then(|| (Instant::now(), Duration::ZERO));
        Self { claim, head: Draft::default(), plan: Some((fingerprint, None)), every, last }
    }

    pub(crate) fn of_shard(claim: Claim, owner: &v1::Shard, every: Duration) -> Self {
        let head = Draft::new(Kind::ShardCheckpoint).record(owner);
        Self { claim, head, plan: None, every, last: Some((Instant::now(), Duration::ZERO)) }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last.is_none_or(|(ended, took)| ended.elapsed() >= self.every.max(took * LEAST_PAUSE))
    }

    pub(crate) fn save(&mut self, plan: &Plan, state: &State) -> Result<(), Error> {
        let started = Instant::now();
        if let Some((fingerprint, written)) = &mut self.plan {
            let recipes =
                plan.terms.iter().map(|term| term.method.recipe().map(|(recipe, _)| recipe.clone()));
            let edition = Some((recipes.collect(), plan.choices.len()));
            if *written != edition {
                self.head = Draft::new(Kind::Checkpoint).record(&v1::Plan::new(plan, fingerprint.clone()));
                *written = edition;
            }
        }
        self.claim.write(&self.head.clone().record(&v1::State::from(state)).finish())?;
        self.last = Some((Instant::now(), started.elapsed()));
        Ok(())
    }
}
