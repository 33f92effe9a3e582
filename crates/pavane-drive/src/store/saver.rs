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
    /// All that comes before the state, and what that was written for. A plan changes with the lead of a race.
    head: Option<(Draft, Edition)>,
    every: Duration,
    /// When the last save ended, and how long it took. None if the first is due at once.
    last: Option<(Instant, Duration)>,
}

enum Owner {
    /// The count of the question with this fingerprint.
    Count(String),
    Shard(v1::Shard),
}

/// All that can change in a head: each term's recipe, the number of choices, and the version.
type Edition = (Vec<Option<Recipe>>, usize, u64);

impl Saver {
    pub(crate) fn of_count(claim: Claim, fingerprint: String, is_new: bool, every: Duration) -> Self {
        let last = (!is_new).then(|| (Instant::now(), Duration::ZERO));
        Self { claim, owner: Owner::Count(fingerprint), head: None, every, last }
    }

    pub(crate) fn of_shard(claim: Claim, owner: v1::Shard, every: Duration) -> Self {
        Self {
            claim,
            owner: Owner::Shard(owner),
            head: None,
            every,
            last: Some((Instant::now(), Duration::ZERO)),
        }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last.is_none_or(|(ended, took)| ended.elapsed() >= self.every.max(took * LEAST_PAUSE))
    }

    pub(crate) fn save(&mut self, plan: &Plan, state: &State) -> Result<(), Error> {
        let started = Instant::now();
        let recipes = plan.terms.iter().map(|term| term.method.recipe().map(|(recipe, _)| recipe.clone()));
        let version = version(plan, state.tasks.iter());
        let edition = (recipes.collect(), plan.choices.len(), version);
        self.head.take_if(|(_, written)| *written != edition);
        let (head, _) = self.head.get_or_insert_with(|| match &self.owner {
            Owner::Count(question) => (
                Draft::new(Kind::Checkpoint, version).record(&v1::Plan::new(plan, question.clone())),
                edition,
            ),
            Owner::Shard(shard) => (Draft::new(Kind::ShardCheckpoint, version).record(shard), edition),
        });
        let written = self.claim.write(&head.clone().record(&v1::State::from(state)).finish());
        self.last = Some((Instant::now(), started.elapsed()));
        written
    }
}
