//! A plan whose tasks are dealt out to shards.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use pavane_dlx::internal::Task;

use super::{MAX_SHARDS, ShardResult};
use crate::plan::{Plan, State};
use crate::store::{Document, Draft, Kind, is_fingerprint_of, require, v1, version};
use crate::{Error, Fault, Question, Report};

/// A count in shards. It holds the whole problem, so a worker needs nothing else. Clones are cheap.
#[derive(Clone)]
pub struct ShardPlan(pub(super) Arc<Inner>);

pub(super) struct Inner {
    pub(super) plan: Arc<Plan>,
    pub(super) question: String,
    /// What was counted in making the plan.
    base: State,
    tasks: Vec<Vec<(usize, Task)>>,
    /// The plan as it was first written. Results name it by its checksum.
    bytes: Vec<u8>,
    pub(super) checksum: String,
}

impl ShardPlan {
    pub(super) fn new(plan: Plan, question: String, base: State, tasks: Vec<Vec<(usize, Task)>>) -> Self {
        let records: Vec<Vec<v1::Task>> =
            tasks.iter().map(|tasks| tasks.iter().map(Into::into).collect()).collect();
        let draft = Draft::new(Kind::Plan, version(&plan, tasks.iter().flatten()))
            .record(&v1::Plan::new(&plan, question.clone()))
            .record(&v1::State::from(&base))
            .record(&records);
        let (checksum, bytes) = (draft.checksum(), draft.finish());
        Self(Inner { plan: plan.into(), question, base, tasks, bytes, checksum }.into())
    }

    /// Reads and checks what [`Self::to_bytes`] gave, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::read(bytes)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let mut document = Document::open(bytes, Kind::Plan)?;
        let record: v1::Plan = document.record()?;
        let question = record.question.clone();
        let checksum = document.checksum.clone();
        let plan = record.decode()?;
        let base = document.record::<v1::State>()?.decode(&plan)?;
        require(base.tasks.is_empty(), "a task is in no shard")?;
        let records: Vec<Vec<v1::Task>> = document.last_record()?;
        require((1..=MAX_SHARDS).contains(&records.len()), "it has no shards, or too many")?;
        let decode = |tasks: Vec<v1::Task>| tasks.into_iter().map(|task| task.decode(&plan)).collect();
        let tasks = records.into_iter().map(decode).collect::<Result<_, _>>()?;
        let bytes = bytes.to_vec();
        Ok(Self(Inner { plan: plan.into(), question, base, tasks, bytes, checksum }.into()))
    }

    /// The plan, to be stored or sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.bytes.clone()
    }

    /// The number of shards.
    pub fn shards(&self) -> usize {
        self.0.tasks.len()
    }

    /// The number of shards that have no work. They need a result like any other.
    pub fn empty_shards(&self) -> usize {
        self.0.tasks.iter().filter(|tasks| tasks.is_empty()).count()
    }

    /// What was chosen and why, as in [`Report::choices`].
    pub fn choices(&self) -> &[String] {
        &self.0.plan.choices
    }

    /// Whether the plan counts this problem, with these assumptions and symmetries.
    pub fn is_for(&self, question: &Question) -> bool {
        is_fingerprint_of(&self.0.question, question)
    }

    /// The answer, from a result for every shard. A shard may have several, if they agree.
    ///
    /// It fails with [`Error::MissingShards`], [`Fault::Foreign`] or [`Fault::Disagreement`].
    pub fn merge(&self, results: impl IntoIterator<Item: Borrow<ShardResult>>) -> Result<Report, Error> {
        let mut known = Results::new(self);
        results.into_iter().try_for_each(|result| known.add(result.borrow()))?;
        known.report()
    }

    /// The state of a shard on which no work is done.
    pub(super) fn start(&self, shard: usize) -> Result<State, Error> {
        let tasks = self.0.tasks.get(shard).ok_or(Error::NoSuchShard { shard, shards: self.shards() })?;
        let sums = vec![Default::default(); self.0.plan.terms.len()];
        Ok(State { sums, tasks: tasks.clone(), ..State::default() })
    }
}

impl fmt::Debug for ShardPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShardPlan")
            .field("shards", &self.shards())
            .field("checksum", &self.0.checksum)
            .finish()
    }
}

/// The results of a plan so far, one for each shard.
pub(super) struct Results<'a> {
    plan: &'a Inner,
    states: Vec<Option<State>>,
}

impl<'a> Results<'a> {
    pub(super) fn new(plan: &'a ShardPlan) -> Self {
        Self { plan: &plan.0, states: vec![None; plan.shards()] }
    }

    pub(super) fn add(&mut self, ShardResult { plan, shard, state }: &ShardResult) -> Result<(), Fault> {
        if *plan != self.plan.checksum {
            return Err(Fault::Foreign(*shard));
        }
        let fits = *shard < self.states.len() && state.sums.len() == self.plan.base.sums.len();
        require(fits, "the result does not fit its plan")?;
        match self.states[*shard].get_or_insert_with(|| state.clone()).sums == state.sums {
            true => Ok(()),
            false => Err(Fault::Disagreement(*shard)),
        }
    }

    pub(super) fn missing(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&shard| self.states[shard].is_none()).collect()
    }

    pub(super) fn report(&self) -> Result<Report, Error> {
        let missing = self.missing();
        if !missing.is_empty() {
            return Err(Error::MissingShards(missing));
        }
        let mut whole = self.plan.base.clone();
        for state in self.states.iter().flatten() {
            whole.sums.iter_mut().zip(&state.sums).for_each(|(sum, part)| *sum += part);
            whole.nodes = whole.nodes.saturating_add(state.nodes);
            whole.engine = whole.engine.max(state.engine);
        }
        self.plan.plan.report(&whole)
    }
}
