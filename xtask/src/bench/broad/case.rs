//! A row of the broad benchmark, and the timing of one engine on it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::table::{self, Entry, Set};
use crate::bench::answer::Answer;
use crate::bench::input;
use crate::bench::limit::Limit;
use crate::bench::measure::{Failure, Job, Repeats};
use crate::problems::families::PUZZLE_KINDS;
use crate::workspace::{ENGINES, read, root};

const REPEATS: Repeats = Repeats { enough_seconds: 0.3, most_runs: 5 };
/// A forced engine may take this many times the best so far, so that noise does not cut off a better one.
const NOISE: f64 = 1.25;
/// The limit before there is a best time: many times what any row was chosen for.
const FIRST_SECONDS: f64 = 20.0;
/// `auto` may take so many times the best, and so many seconds more. Beyond that it has plainly chosen wrongly.
const AUTO_LIMIT: (f64, f64) = (20.0, 1.0);

pub struct Case {
    /// The input, as the table has it.
    pub name: String,
    /// The kind of a random puzzle or problem, or else `families` or `data`.
    pub source: String,
    /// What follows `pavane count`.
    pub arguments: Vec<OsString>,
    first: &'static str,
    /// `total`, `distinct` and `up_to_rotation`.
    counts: [String; 3],
}

/// Times are the CPU seconds of the whole process.
#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    /// With the engine that the command reported.
    Done {
        seconds: f64,
        engine: Option<&'static str>,
    },
    CutOff {
        seconds: f64,
    },
    Failed(Failure),
}

impl Timing {
    pub fn finished(&self) -> Option<f64> {
        if let Self::Done { seconds, .. } = *self { Some(seconds) } else { None }
    }

    /// A run that was cut off counts as if it had ended then.
    pub fn at_least(&self) -> Option<f64> {
        match *self {
            Self::Done { seconds, .. } | Self::CutOff { seconds } => Some(seconds),
            Self::Failed(_) => None,
        }
    }
}

/// The timings of the forced engines, in the order of [`ENGINES`].
#[derive(Clone, Debug, PartialEq)]
pub struct Forced(pub [Timing; 3]);

impl Forced {
    pub fn best(&self) -> Option<(&'static str, f64)> {
        let finished =
            ENGINES.into_iter().zip(&self.0).filter_map(|(name, time)| Some((name, time.finished()?)));
        finished.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The rows of a set whose name contains one of the filters, with their inputs ready.
pub fn cases(set: Set, filters: &[String]) -> Result<Vec<Case>> {
    let text = read(&root().join(table::PATH))?;
    let mut entries = table::parse(&text)?;
    entries.retain(|entry| entry.set == set && crate::matches(entry.input, filters));
    for filter in filters {
        let matched = entries.iter().any(|entry| entry.input.contains(filter));
        ensure!(matched, "no row of the set {} in {} matches {filter}", set.name(), table::PATH);
    }
    let arguments = input::arguments(&entries.iter().map(|entry| entry.input).collect_vec())?;
    let case = |(entry, arguments): (&Entry, _)| Case {
        name: entry.input.into(),
        source: source(entry.input).into(),
        arguments,
        first: entry.first,
        counts: entry.counts.map(String::from),
    };
    Ok(entries.iter().zip(arguments).map(case).collect())
}

fn source(input: &str) -> &str {
    match input::kind(input) {
        Some(kind) if PUZZLE_KINDS.contains(&kind) || matches!(kind, "banded" | "unstructured") => kind,
        Some(_) => "families",
        None => "data",
    }
}

/// The command under test.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub pavane: &'a Path,
    pub backend: &'a str,
    /// Variables to add to its environment.
    pub env: &'a [(String, String)],
}

impl Case {
    /// `best` is the time of the best forced engine, from which the limit follows.
    pub fn time_auto(&self, subject: Subject, best: Option<f64>) -> Result<Timing> {
        self.time(subject, "auto", best.map_or(FIRST_SECONDS, |best| AUTO_LIMIT.0 * best + AUTO_LIMIT.1))
    }

    /// The likely winner runs first, so that the others are cut off early.
    pub fn time_forced(&self, subject: Subject) -> Result<Forced> {
        let mut forced = Forced(ENGINES.map(|_| Timing::CutOff { seconds: 0.0 }));
        for (at, engine) in ENGINES.into_iter().enumerate().sorted_by_key(|&(_, engine)| engine != self.first)
        {
            let limit = forced.best().map_or(FIRST_SECONDS, |(_, best)| NOISE * best);
            forced.0[at] = self.time(subject, engine, limit)?;
        }
        Ok(forced)
    }

    /// How many distinct solutions there are.
    pub fn classes(&self) -> &str {
        if self.counts[1].is_empty() { &self.counts[0] } else { &self.counts[1] }
    }

    pub fn is_puzzle(&self) -> bool {
        Path::new(&self.arguments[0]).extension().is_none_or(|extension| extension != "dlx")
    }

    fn time(&self, subject: Subject, engine: &str, limit: f64) -> Result<Timing> {
        self.time_command(
            subject,
            &format!("count --engine {engine}"),
            Answer::Counts(self.counts.clone()),
            limit,
        )
    }

    /// Times a subcommand with its flags.
    pub fn time_command(
        &self,
        subject: Subject,
        command: &str,
        answer: Answer,
        limit: f64,
    ) -> Result<Timing> {
        let flags = ["--json", "--threads", "1", "--simd", subject.backend];
        let mut words = vec![subject.pavane.into()];
        words.extend(command.split(' ').chain(flags).map(OsString::from));
        words.extend(self.arguments.clone());
        let job = Job { words, env: subject.env.to_vec(), stdin: None, answer };
        Ok(match job.repeat(Limit::Cpu(Duration::from_secs_f64(limit)), REPEATS)? {
            Ok(sample) => Timing::Done { seconds: sample.cpu, engine: sample.engine },
            Err(Failure::TimedOut(_)) => Timing::CutOff { seconds: limit },
            Err(failure) => Timing::Failed(failure),
        })
    }
}
