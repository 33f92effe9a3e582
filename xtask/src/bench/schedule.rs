//! Runs the jobs in turns, so that a slow minute on the machine hits them all alike.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::limit::Limit;
use super::measure::{Failure, Job, Sample};

const ROUNDS: u32 = 3;
/// Unless a number of rounds is asked for, a job that has taken so many seconds is not run again.
const ENOUGH_SECONDS: f64 = 5.0;
/// A short job is the noisiest, so its turn lasts for so many seconds or so many runs.
const TURN: (f64, u32) = (0.2, 10);

#[derive(Clone)]
pub struct Record {
    /// One failure spoils all runs.
    pub best: Result<Sample, Failure>,
    pub runs: u32,
    seconds: f64,
}

/// A job that is listed twice is measured once. `unit` takes part in every round, since most targets rest on it.
pub fn run<'j>(
    jobs: impl Iterator<Item = &'j Job>,
    unit: Option<&'j Job>,
    rounds: Option<u32>,
    limit: Duration,
) -> Result<HashMap<&'j Job, Record>> {
    let jobs = unit.into_iter().chain(jobs).unique().collect_vec();
    let mut records: HashMap<&Job, Record> = HashMap::new();
    let last = rounds.unwrap_or(ROUNDS);
    for round in 1..=last {
        eprintln!("round {round} of {last}");
        for &job in &jobs {
            let may_rest = rounds.is_none() && unit != Some(job);
            let done = |record: &Record| record.best.is_err() || may_rest && record.seconds > ENOUGH_SECONDS;
            let mut spent = 0.0;
            for _ in 0..TURN.1 {
                if spent > TURN.0 || records.get(job).is_some_and(done) {
                    break;
                }
                let outcome = job.run(Limit::Wall(limit))?;
                let seconds = outcome.as_ref().map_or(0.0, |sample| sample.wall);
                let record =
                    records.entry(job).or_insert(Record { best: outcome.clone(), runs: 0, seconds: 0.0 });
                record.best = outcome.and_then(|sample| Ok(sample.best(record.best.clone()?)));
                record.runs += 1;
                record.seconds += seconds;
                spent += seconds;
            }
        }
    }
    Ok(records)
}
