//! Saving a run's state now and then.

use std::time::{Duration, Instant};

use pavane_dlx::internal::Recipe;

use super::{Claim, Draft, Kind, v1, version};
use crate::Error;
use crate::plan::{Plan, State};

/// However slow the disk, a thread works at least so many times as long as it saves.
const LEAST_PAUSE: u32 = 4;

pub(crate) struct Saver {
    claim: Claim,
    owner: Owner,
    /// The encoded records that come before the state. They change only with the lead of a race, so saves share them.
    head: Option<(Draft, HeadKey)>,
    every: Duration,
    /// `None` if the first save is due at once.
    last: Option<LastSave>,
}

struct LastSave {
    ended: Instant,
    took: Duration,
}

impl LastSave {
    /// Stands for the file that a run starts from.
    fn just_now() -> Self {
        Self { ended: Instant::now(), took: Duration::ZERO }
    }
}

enum Owner {
    /// The count of the question with this fingerprint.
    Count(String),
    Shard(v1::Shard),
}

/// All that can change in a head.
#[derive(PartialEq)]
struct HeadKey {
    recipes: Vec<Option<Recipe>>,
    choices: usize,
    version: u64,
}

impl Saver {
    pub(crate) fn of_count(claim: Claim, fingerprint: String, is_new: bool, every: Duration) -> Self {
        let last = (!is_new).then(LastSave::just_now);
        Self { claim, owner: Owner::Count(fingerprint), head: None, every, last }
    }

    pub(crate) fn of_shard(claim: Claim, owner: v1::Shard, every: Duration) -> Self {
        Self { claim, owner: Owner::Shard(owner), head: None, every, last: Some(LastSave::just_now()) }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last.as_ref().is_none_or(|last| last.ended.elapsed() >= self.every.max(last.took * LEAST_PAUSE))
    }

    pub(crate) fn save(&mut self, plan: &Plan, state: &State) -> Result<(), Error> {
        let started = Instant::now();
        let recipes = plan.terms.iter().map(|term| term.method.recipe().map(|(recipe, _)| recipe.clone()));
        let version = version(plan, state.tasks.iter());
        let key = HeadKey { recipes: recipes.collect(), choices: plan.choices.len(), version };
        self.head.take_if(|(_, written_for)| *written_for != key);
        let encode_head = || match &self.owner {
            Owner::Count(question) => {
                Draft::new(Kind::Checkpoint, version).record(&v1::Plan::new(plan, question.clone()))
            }
            Owner::Shard(shard) => Draft::new(Kind::ShardCheckpoint, version).record(shard),
        };
        let (head, _) = self.head.get_or_insert_with(|| (encode_head(), key));
        let written = self.claim.write(&head.clone().record(&v1::State::from(state)).finish());
        self.last = Some(LastSave { ended: Instant::now(), took: started.elapsed() });
        written
    }
}
