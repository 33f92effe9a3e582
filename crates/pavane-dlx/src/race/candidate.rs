//! What a race asks of an engine.

use std::sync::Arc;

use crate::model::{Frontier, OptionId, Refutation};
use crate::run::{Control, Crew, Engine, Halt, TUNING, Term};

/// A solution, with its options ascending, or `None` if there is none.
pub type Found = Option<Vec<OptionId>>;

/// Which uniform samples are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// How many.
    pub count: usize,
    /// What decides them.
    pub seed: u64,
}

/// Solutions, or none if there is none.
pub type Samples = Vec<Vec<OptionId>>;

/// The candidates for one question.
pub(crate) type Field<T> = Vec<Box<dyn Candidate<T>>>;

/// One way to an answer, with all the work that it has done.
pub trait Candidate<T>: Send {
    /// Works for about so long, or for the least that it can. A limit that stops it loses nothing stored.
    fn advance(&mut self, time: f64, crew: &mut dyn Crew, control: &mut Control) -> Result<Turn<T>, Halt>;

    /// What it has cost, and what it expects to.
    fn forecast(&self) -> Forecast;

    /// What it is, in a few words, such as "a sweep".
    fn describe(&self) -> String;

    /// The most specialised engine that it has used, or will.
    fn engine(&self) -> Engine;

    /// Its count as tasks, once it has any.
    fn term(&self) -> Option<&Term> {
        None
    }

    /// A copy of how far it has come in the only pass of its term, if it is such a sweep.
    fn frontier(&self) -> Option<Arc<Frontier>> {
        None
    }

    /// How many solutions it knows of.
    fn solutions(&self) -> u64 {
        0
    }

    /// It leaves the race once any candidate knows of more.
    fn most_solutions(&self) -> u64 {
        u64::MAX
    }

    /// Whether it now searches a part of the tree that the first candidate does, which stands for the whole.
    fn is_heir(&self) -> bool {
        false
    }

    /// Whether, in a search for the best, it passes over solutions that cost more than the ceiling.
    fn prunes(&self) -> bool {
        true
    }

    /// Its short proof, once it has finished with one.
    fn refutation(&self) -> Option<&Refutation> {
        None
    }
}

/// How a turn ended.
pub enum Turn<T> {
    /// It can go on.
    Paused,
    /// It has the answer.
    Finished(T),
    /// It will never have it.
    Withdrawn(Withdrawal),
}

impl<T> Turn<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> Turn<U>) -> Turn<U> {
        match self {
            Self::Paused => Turn::Paused,
            Self::Finished(answer) => convert(answer),
            Self::Withdrawn(why) => Turn::Withdrawn(why),
        }
    }
}

/// Why a candidate left the race.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Withdrawal {
    /// Its tables passed the limit.
    #[error("outgrew the memory allowed")]
    Memory,
    /// It cannot answer this question, for the reason given.
    #[error("does not apply: {0}")]
    DoesNotApply(&'static str),
}

/// A candidate's costs. *Time* is work by the clock: that of tasks is divided by the cores that share them.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The time that it has had.
    pub spent: f64,
    /// The time that it expects to need still. It may be infinite.
    pub left: f64,
    /// From 0 to 1, how far such forecasts have been found to hold. See [`Self::hope`].
    pub trust: f64,
    /// The least time that its next turn will take.
    pub least_turn: f64,
    /// The nodes that it expects to visit in a unit of time.
    pub node_rate: f64,
    /// Whether it is building tables, and runs no tasks.
    pub is_building: bool,
    /// Whether it rests on growth that is yet to be seen, so that it may be too low by any amount.
    pub is_open_ended: bool,
    /// Whether it expects to outgrow its memory.
    pub lacks_memory: bool,
    /// Whether it cannot tell how far it has come, so that `left` is only its claim on the time.
    pub is_blind: bool,
}

impl Forecast {
    /// A forecast that is taken at its word.
    pub(crate) fn new(spent: f64, left: f64) -> Self {
        Self {
            spent,
            left,
            trust: 1.0,
            least_turn: TUNING.shortest_turn,
            node_rate: 0.0,
            is_building: false,
            is_open_ended: false,
            lacks_memory: false,
            is_blind: false,
        }
    }

    /// That of a candidate which may end at any moment or never. It expects to need as long again as it has had.
    pub(crate) fn blind(spent: f64) -> Self {
        Self { is_blind: true, ..Self::new(spent, spent) }
    }

    pub(crate) fn expecting(self, left: f64) -> Self {
        Self { left, ..self }
    }

    /// The time left, if things go well. A forecast of many times what has been spent rests on little, so only
    /// the power `trust` of that multiple counts. Beyond the horizon, no forecast is better than another.
    pub fn hope(&self) -> f64 {
        let (seen, left) = (self.spent.max(TUNING.shortest_turn), self.left.min(TUNING.horizon));
        if left <= seen { left } else { seen * libm::pow(left / seen, self.trust) }
    }
}
