//! What a run tells its caller, on the way and at the end.

use std::time::{Duration, Instant};

use pavane_dlx::{Cost, Count, Engine, Refutation};

/// The solutions of a problem, counted in three ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Every solution.
    pub total: Count,
    /// The classes of solutions under the rotations, if the symmetries are known.
    pub up_to_rotation: Option<Count>,
    /// The classes under rotations and reflections, if the symmetries are known.
    pub distinct: Option<Count>,
}

/// A finished count.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub counts: Counts,
    /// The most specialised engine that took part in counting the total.
    pub engine: Engine,
    /// The nodes visited, or for a sweep its states and edges.
    pub nodes: u64,
    /// What was chosen and why, in a sentence for each part of the plan.
    pub choices: Vec<String>,
    /// What the user should be told, such as that the answer came from a finished checkpoint.
    pub notes: Vec<String>,
    /// A short proof, if the total was found to be 0 by one.
    pub refutation: Option<Refutation>,
}

/// How far a run has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Whether it is still choosing a method, and has no forecast yet.
    pub planning: bool,
    /// The estimated share of the work that is done, from 0 to 1.
    pub share: f64,
    /// A lower bound on the total, unless nothing is known. In a listing, how many have been listed.
    pub solutions: Option<Count>,
    /// The nodes visited.
    pub nodes: u64,
    /// A rough estimate of the time that remains.
    pub time_left: Option<Duration>,
    /// In a search for the best, the best cost so far.
    pub best: Option<Cost>,
    /// In a search for the best, a cost that no solution can beat.
    pub bound: Option<Cost>,
    /// Where each distinct solution is looked at, as in taking them apart, how many have been.
    pub examined: Option<u64>,
}

impl Progress {
    /// That of work which began then, and goes on as it has.
    pub(crate) fn at(share: f64, started: Instant) -> Self {
        let seconds_left = started.elapsed().as_secs_f64() * (1.0 - share) / share;
        Self { share, time_left: Duration::try_from_secs_f64(seconds_left).ok(), ..Self::default() }
    }
}
