//! The other questions on the rows of the broad benchmark. None should be much slower than a harder one.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::case::{self, Case, Subject, Timing};
use super::table::Set;
use crate::bench::Options;
use crate::bench::answer::Answer;
use crate::bench::report::{blank_or, rounded, table};
use crate::bench::statistics::geometric_mean;

/// No question may take over so many times the harder one, and so many seconds more.
const BOUND: (f64, f64) = (4.0, 0.050);
/// One is cut off at so many times that bound.
const PATIENCE: f64 = 3.0;

/// A question's seconds on one row, and those of the harder one.
struct Pair<'a> {
    question: &'static str,
    harder: &'static str,
    row: &'a str,
    seconds: [f64; 2],
}

fn bound(harder: f64) -> f64 {
    BOUND.0 * harder + BOUND.1
}

impl Pair<'_> {
    fn is_over(&self) -> bool {
        self.seconds[0] > bound(self.seconds[1])
    }
}

fn measure<'a>(case: &'a Case, subject: Subject) -> Result<Vec<Pair<'a>>> {
    let count = case.time_auto(subject, None)?;
    let Timing::Done { seconds: counting, engine } = count else { bail!("{}: {count:?}", case.name) };
    let classes = case.classes();
    let mut pairs = Vec::new();
    let mut ask = |question: &'static str, answer, harder: &'static str, its_seconds: f64| {
        let timing = case.time_command(subject, question, answer, PATIENCE * bound(its_seconds))?;
        let Some(seconds) = timing.at_least() else { bail!("{question} {}: {timing:?}", case.name) };
        pairs.push(Pair { question, harder, row: &case.name, seconds: [seconds, its_seconds] });
        Ok(seconds)
    };
    let verdict = Answer::Verdict(classes != "0");
    ask("solve", verdict.clone(), "count", counting)?;
    let unique = ask("solve --unique", Answer::Verdict(classes == "1"), "count", counting)?;
    ask("solve --limit 2", verdict.clone(), "solve --unique", unique)?;
    // A search can count what it could never list, by symmetry and by batches.
    if engine == Some("sweep") {
        ask("sample --seed 1", verdict.clone(), "count by tables", counting)?;
        ask(
            if case.is_puzzle() { "best --goal fewest-pieces" } else { "best --goal cheapest" },
            verdict,
            "count by tables",
            counting,
        )?;
    }
    Ok(pairs)
}

pub fn run(set: Set, subject: Subject, options: &Options) -> Result<()> {
    let cases = case::cases(set, &options.filters)?;
    let pairs: Vec<Pair> = cases.iter().map(|case| measure(case, subject)).flatten_ok().try_collect()?;
    let summary = |(question, pairs): (&str, Vec<&Pair>)| {
        let mean = geometric_mean(pairs.iter().map(|pair| pair.seconds[0] / pair.seconds[1]));
        let over = pairs.iter().filter(|pair| pair.is_over()).count();
        vec![
            question.into(),
            pairs[0].harder.into(),
            pairs.len().to_string(),
            blank_or(mean),
            over.to_string(),
        ]
    };
    let groups =
        pairs.iter().into_group_map_by(|pair| pair.question).into_iter().sorted_by_key(|group| group.0);
    let header = ["question", "against", "rows", "its time / that", "over the bound"];
    println!("{}, backend {}, set {}.\n", crate::bench::processor(), subject.backend, set.name());
    println!("{}\n", table(&header, groups.map(summary).collect(), options.markdown));
    let line = |pair: &Pair| {
        vec![format!("{} {}", pair.question, pair.row), rounded(pair.seconds[0]), rounded(pair.seconds[1])]
    };
    let over = pairs.iter().filter(|pair| pair.is_over()).map(line).collect();
    println!(
        "{}",
        table(&["over the bound", "seconds, at least", "the harder question"], over, options.markdown)
    );
    Ok(())
}
