//! What a race asks of an engine.

use std::sync::Arc;

use super::Forecast;
use crate::model::{Frontier, Matrix, OptionId, Refutation};
use crate::run::{Control, Engine, Executor, Halt, Term};
use crate::util::Lists;

/// What a candidate hands over in a race for solutions. It can then go on. The default is that there are no more.
#[derive(Debug, Default)]
pub struct Found {
    /// The solutions, each with its options ascending.
    pub solutions: Lists<OptionId>,
    /// Whether there may be one that this candidate has never handed over.
    pub has_more: bool,
}

impl Found {
    /// No solutions so far, with more that may come.
    pub(crate) fn none_yet() -> Self {
        Self { solutions: Lists::default(), has_more: true }
    }

    pub(crate) fn one(solution: &[OptionId]) -> Self {
        let mut found = Self::none_yet();
        found.solutions.push(solution.iter().copied());
        found
    }

    /// What a heuristic has found, unless that is no solution.
    pub(crate) fn checked(solution: &[OptionId], matrix: &Matrix) -> Result<Self, Halt> {
        matrix.is_solved_by(solution).then(|| Self::one(solution)).ok_or(Halt::Inconsistent)
    }
}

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
pub(crate) type Candidates<T> = Vec<Box<dyn Candidate<T>>>;

/// One way to an answer, with all the work that it has done.
pub trait Candidate<T>: Status + Send {
    /// Works for about so long, or for the least that it can. A limit that stops it loses nothing stored.
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<T>, Halt>;
}

/// What a race knows of a candidate. One that wraps another names it as its [`inner`](Self::inner), and inherits all else.
pub trait Status {
    /// What it has cost, and what it expects to.
    fn forecast(&self) -> Forecast;

    /// The candidate that does its work, if that is another.
    fn inner(&self) -> Option<&dyn Status> {
        None
    }

    /// What it is, in a few words, such as "a sweep".
    fn describe(&self) -> String {
        self.inner().map(Status::describe).unwrap_or_default()
    }

    /// The most specialised engine that it has used, or will.
    fn engine(&self) -> Engine {
        self.inner().map_or(Engine::Links, Status::engine)
    }

    /// How it stands to the others.
    fn traits(&self) -> Traits {
        self.inner().map(Status::traits).unwrap_or_default()
    }

    /// Its count as tasks, once it has any.
    fn term(&self) -> Option<&Term> {
        self.inner()?.term()
    }

    /// A copy of how far it has come in the only pass of its term, if it is such a sweep.
    fn frontier(&self) -> Option<Arc<Frontier>> {
        self.inner()?.frontier()
    }

    /// The part of a listing that it has done, from 0 to 1, if it can tell.
    fn share_listed(&self) -> Option<f64> {
        self.inner()?.share_listed()
    }

    /// How many solutions it knows of.
    fn solutions(&self) -> u64 {
        self.inner().map_or(0, Status::solutions)
    }

    /// Its short proof, once it has finished with one.
    fn refutation(&self) -> Option<&Refutation> {
        self.inner()?.refutation()
    }
}

/// How a candidate stands to the others. The default is that of an ordinary search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The candidate leaves the race once more solutions than this are known.
    pub most_solutions: Option<u64>,
    /// Whether it looks only for a short proof that there is no solution.
    pub is_argument: bool,
    /// Whether it now searches a part of the first candidate's tree, which stands for the whole.
    pub replaces_first: bool,
    /// Whether, in a search for the best, it meets every solution whatever the cutoff.
    pub ignores_cutoff: bool,
    /// Whether it may hand a solution over more than once.
    pub repeats: bool,
    /// Whether it uses threads, and yet hands over the same solutions in the same order for any number of them.
    pub has_tracks: bool,
    /// Whether it makes an attempt on each thread that it is given.
    pub has_attempts: bool,
}

/// How a turn ended.
pub enum Turn<T> {
    /// It has nothing to show yet.
    Paused,
    /// It has the answer, or solutions to hand over.
    Answered(T),
    /// It will never have the answer.
    Withdrawn(Withdrawal),
}

impl<T> Turn<T> {
    pub(crate) fn and_then<U>(self, convert: impl FnOnce(T) -> Turn<U>) -> Turn<U> {
        match self {
            Self::Paused => Turn::Paused,
            Self::Answered(answer) => convert(answer),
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
