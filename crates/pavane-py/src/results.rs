//! Answers as plain Python values. Each struct becomes a dictionary, with the fields of the Python class of its name.

use num_bigint::BigUint;
use pavane_dlx::OptionId;
use pavane_drive::Report;
use pavane_solve::{Input, Packing};
use pyo3::prelude::*;

/// A solution as the numbers of its options.
pub fn numbers(solution: &[OptionId]) -> Vec<usize> {
    solution.iter().map(|option| option.index()).collect()
}

#[derive(IntoPyObject)]
pub struct Count {
    total: BigUint,
    distinct: Option<BigUint>,
    up_to_rotation: Option<BigUint>,
    engine: String,
    nodes: u64,
    reason: Option<String>,
}

impl Count {
    /// A count that has its reason if it is 0.
    pub fn explained(report: Report, input: &Input) -> Self {
        let reason = if report.counts.total == 0 { reason(input, &report) } else { None };
        Self { reason, ..report.into() }
    }
}

/// Why a count is 0. A puzzle's own obstacle reads better than the search's proof.
fn reason(input: &Input, report: &Report) -> Option<String> {
    let obstacle = input.packing().and_then(Packing::obstacle).map(|obstacle| obstacle.to_string());
    obstacle.or_else(|| report.refutation.as_ref().map(|proof| input.explain(proof)))
}

impl From<Report> for Count {
    fn from(Report { counts, engine, nodes, .. }: Report) -> Self {
        Self {
            total: counts.total.into(),
            distinct: counts.distinct.map(BigUint::from),
            up_to_rotation: counts.up_to_rotation.map(BigUint::from),
            engine: engine.to_string(),
            nodes,
            reason: None,
        }
    }
}

#[derive(IntoPyObject)]
pub struct Progress {
    planning: bool,
    share: f64,
    at_least: Option<BigUint>,
    nodes: u64,
    seconds_left: Option<f64>,
    best: Option<String>,
    bound: Option<String>,
}

impl From<&pavane_drive::Progress> for Progress {
    fn from(progress: &pavane_drive::Progress) -> Self {
        Self {
            planning: progress.planning,
            share: progress.share,
            at_least: progress.solutions.clone().map(BigUint::from),
            nodes: progress.nodes,
            seconds_left: progress.time_left.map(|time| time.as_secs_f64()),
            best: progress.best.map(|cost| cost.to_string()),
            bound: progress.bound.map(|cost| cost.to_string()),
        }
    }
}
