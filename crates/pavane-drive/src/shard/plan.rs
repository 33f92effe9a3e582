//! A plan whose tasks are dealt out to shards.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use super::{MAX_SHARDS, ShardResult};
use crate::plan::{Plan, State, TermTask};
use crate::store::{Document, Draft, Kind, is_fingerprint_of, require, v1, version};
use crate::{Error, Fault, Question, Report};

/// A count that [`Driver::split`](crate::Driver::split) has cut into shards. It holds the whole problem, so a machine
/// that counts a shard needs nothing else. Clones are cheap.
#[derive(Clone)]
pub struct ShardPlan(Arc<Inner>);

struct Inner {
    plan: Arc<Plan>,
    /// The fingerprint of the question.
    question: String,
    /// What was counted in making the plan.
    base: State,
    /// By shard.
    tasks: Vec<Vec<TermTask>>,
    /// The plan as it was first written. Results name it by its checksum.
    bytes: Vec<u8>,
    checksum: String,
}

impl ShardPlan {
    pub(super) fn new(plan: Plan, question: String, base: State, tasks: Vec<Vec<TermTask>>) -> Self {
        let records: Vec<Vec<v1::Task>> =
            tasks.iter().map(|tasks| tasks.iter().map(Into::into).collect()).collect();
        let draft = Draft::new(Kind::Plan, version(&plan, tasks.iter().flatten()))
            .record(&v1::Plan::new(&plan, question.clone()))
            .record(&v1::State::from(&base))
            .record(&records);
        let checksum = draft.checksum();
        let bytes = draft.finish();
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

    /// The plan as bytes, to be stored or sent to another machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.bytes.clone()
    }

    /// The number of shards.
    pub fn shards(&self) -> usize {
        self.0.tasks.len()
    }

    /// The number of shards that have no work. Each still needs a result, like any other.
    pub fn empty_shards(&self) -> usize {
        self.0.tasks.iter().filter(|tasks| tasks.is_empty()).count()
    }

    /// What was chosen and why, as in [`Report::choices`].
    pub fn choices(&self) -> &[String] {
        &self.0.plan.choices
    }

    /// Whether the plan was made for this question: the same problem, assumptions and symmetries.
    pub fn is_for(&self, question: &Question) -> bool {
        is_fingerprint_of(&self.0.question, question)
    }

    /// Adds up the results of all shards, in any order. A shard may have several results, if they agree.
    ///
    /// It fails with [`Error::MissingShards`] if a shard has none, with [`Fault::Foreign`] if a result is for another
    /// plan, and with [`Fault::Disagreement`] if two results for one shard differ.
    pub fn merge(&self, results: impl IntoIterator<Item: Borrow<ShardResult>>) -> Result<Report, Error> {
        let mut known = Results::new(self);
        results.into_iter().try_for_each(|result| known.add(result.borrow()))?;
        known.report()
    }

    /// The terms and formulas that all the shards share.
    pub(super) fn whole(&self) -> &Arc<Plan> {
        &self.0.plan
    }

    /// What results and checkpoints name the plan by.
    pub(super) fn checksum(&self) -> &str {
        &self.0.checksum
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
        let first = self.states[*shard].get_or_insert_with(|| state.clone());
        if first.sums == state.sums { Ok(()) } else { Err(Fault::Disagreement(*shard)) }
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
