//! What a run tells its caller, on the way and at the end.

use std::time::{Duration, Instant};

use pavane_dlx::{Cost, Count, Engine, Refutation};

/// The solutions of a problem, counted in three ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The number of all solutions.
    pub total: Count,
    /// The number of solutions if those that a rotation maps to each other count as one. `None` if the question was not
    /// given its symmetries, or asks only for the total.
    pub up_to_rotation: Option<Count>,
    /// The number of solutions if those that any symmetry maps to each other count as one. `None` if the question has
    /// no symmetries, or asks only for the total.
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
    /// A short proof that there is no solution, if that is how the total was found to be 0.
    pub refutation: Option<Refutation>,
}

/// How far a run has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Whether the run is still choosing a method, and has no forecast yet.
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
    /// In a run that examines each distinct solution, as to take it apart, how many it has examined.
    pub examined: Option<u64>,
}

impl Progress {
    /// The progress of work that has done `share` since `started`, and goes on at the same pace.
    pub(crate) fn at(share: f64, started: Instant) -> Self {
        let seconds_left = started.elapsed().as_secs_f64() * (1.0 - share) / share;
        Self { share, time_left: Duration::try_from_secs_f64(seconds_left).ok(), ..Self::default() }
    }
}
