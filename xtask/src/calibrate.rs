//! Refits numbers of the tuning table on the broad benchmark's set `fit`.
//!
//! It builds the command so that the environment can replace them. Then, one entry at a time, it times `auto`
//! with a lower and a higher value. The values take turns on each row, so that a slow minute hits them alike.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::bench::broad::case::{self, Case, Subject};
use crate::bench::broad::table::Set;
use crate::bench::statistics::geometric_mean;
use crate::workspace::{self, cargo, read, root, scratch};

const TABLE: &str = "crates/pavane-dlx/src/run/tuning.rs";
/// The basis of the entries that are fitted here, unless others are named.
const BASIS: &str = "Broad";
/// A new value must save this share of the time, which is more than the noise of a run.
const LEAST_GAIN: f64 = 0.02;
/// And it may take no row over this many times as long, and so many seconds more.
const WORST_LOSS: (f64, f64) = (2.0, 0.02);

#[derive(clap::Args)]
pub struct Options {
    /// The entries to fit [default: all whose basis is Broad, which take half a minute or more each]
    entries: Vec<String>,
    /// Only the rows whose name contains one of these
    #[arg(long, value_name = "FILTER")]
    rows: Vec<String>,
    /// Write the values that were better into the table
    #[arg(long)]
    write: bool,
}

/// A line of the table.
#[derive(Debug, PartialEq)]
struct Entry {
    name: String,
    is_whole: bool,
    unit: String,
    basis: String,
    value: f64,
    /// Where the value stands in the table's text.
    place: Range<usize>,
}

pub fn run(options: &Options) -> Result<()> {
    let path = root().join(TABLE);
    let mut text = read(&path)?;
    let mut entries = entries(&text);
    for name in &options.entries {
        ensure!(entries.iter().any(|entry| entry.name == *name), "{TABLE} has no entry {name}");
    }
    entries.retain(|entry| {
        if options.entries.is_empty() { entry.basis == BASIS } else { options.entries.contains(&entry.name) }
    });

    let mut build =
        cargo("build --release --package pavane --no-default-features --features pavane-dlx/calibrate");
    build.arg("--target-dir").arg(scratch("calibrate")?);
    let pavane = workspace::build(build)?;
    let backend = workspace::backends(&pavane)?[0];
    let cases = case::cases(Set::Fit, &options.rows)?;

    let mut fitted: Vec<(&Entry, f64)> = Vec::new();
    for entry in &entries {
        let values = entry.trials();
        let setting =
            |(entry, value): (&Entry, f64)| (format!("PAVANE_TUNING_{}", entry.name), entry.literal(value));
        let envs =
            values.map(|value| fitted.iter().copied().chain([(entry, value)]).map(setting).collect_vec());
        let times = time(&cases, envs.each_ref().map(|env| Subject { pavane: &pavane, backend, env }))?;
        let ratios = [1, 2].map(|trial| ratio(&times, trial));
        let show = |trial: usize| {
            let verdict = ratios[trial - 1]
                .map_or("slows a row too much".into(), |ratio| format!("{ratio:.3} of the time"));
            format!("{}: {verdict}", entry.literal(values[trial]))
        };
        println!("{} = {}; {}; {}", entry.name, entry.literal(entry.value), show(1), show(2));
        let gains = ratios.into_iter().zip(&values[1..]).filter_map(|(ratio, &value)| Some((ratio?, value)));
        let best = gains.filter(|&(ratio, _)| ratio < 1.0 - LEAST_GAIN).min_by(|a, b| a.0.total_cmp(&b.0));
        fitted.extend(best.map(|(_, value)| (entry, value)));
    }

    println!("{} of {} entries have a better value", fitted.len(), entries.len());
    // From the end, so that the places of the others still hold.
    for &(entry, value) in fitted.iter().rev() {
        println!("{} = {}", entry.name, entry.literal(value));
        text.replace_range(entry.place.clone(), &entry.literal(value));
    }
    if options.write {
        std::fs::write(&path, text).with_context(|| format!("cannot write {TABLE}"))?;
    }
    Ok(())
}

/// By row, the seconds of each subject. The first sets the limit for the others.
fn time(cases: &[Case], subjects: [Subject; 3]) -> Result<Vec<[f64; 3]>> {
    let row = |case: &Case| {
        let mut seconds = [None; 3];
        for (at, subject) in subjects.into_iter().enumerate() {
            let timing = case.time_auto(subject, seconds[0])?;
            seconds[at] = Some(timing.at_least().with_context(|| format!("{}: {timing:?}", case.name))?);
        }
        Ok(seconds.map(Option::unwrap_or_default))
    };
    cases.iter().map(row).collect()
}

/// The geometric mean of a trial's times against the first's, unless it loses too much on some row.
fn ratio(times: &[[f64; 3]], trial: usize) -> Option<f64> {
    let is_safe = times.iter().all(|row| row[trial] <= WORST_LOSS.0 * row[0] + WORST_LOSS.1);
    geometric_mean(times.iter().map(|row| row[trial] / row[0])).filter(|_| is_safe)
}

/// The lines of the form `name: type = value, "unit", Basis;`.
fn entries(text: &str) -> Vec<Entry> {
    let entry = |line: &str| {
        let (name, rest) = line.trim().strip_suffix(';')?.split_once(": ")?;
        let (kind, rest) = rest.split_once(" = ")?;
        let (literal, rest) = rest.split_once(", \"")?;
        let (unit, basis) = rest.rsplit_once("\", ")?;
        let start = literal.as_ptr().addr() - text.as_ptr().addr();
        Some(Entry {
            name: name.into(),
            is_whole: kind != "f64",
            unit: unit.into(),
            basis: basis.into(),
            value: literal.replace('_', "").parse().ok()?,
            place: start..start + literal.len(),
        })
    };
    text.lines().filter_map(entry).collect()
}

impl Entry {
    /// Its value, a lower one and a higher one.
    fn trials(&self) -> [f64; 3] {
        match self.unit.as_str() {
            // A small step in an exponent is a large one in what it gives.
            "exponent" => [self.value, self.value - 0.05, (self.value + 0.05).min(0.95)],
            "share" => [self.value, self.value / 1.5, (self.value * 1.5).min(1.0)],
            _ => [self.value, self.value / 1.5, self.value * 1.5],
        }
    }

    /// To three digits, as Rust writes it.
    fn literal(&self, value: f64) -> String {
        let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
        if self.is_whole { format!("{:.0}", rounded.max(1.0)) } else { format!("{rounded:?}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_read() {
        let text = read(&root().join(TABLE)).unwrap();
        let body = &text[text.find("\ntuning! {").unwrap()..];
        let entries = entries(&text);
        assert_eq!(entries.len(), body.lines().filter(|line| line.ends_with(';')).count());
        let first = &entries[0];
        assert_eq!(
            (&*first.name, first.value, &text[first.place.clone()]),
            ("shortest_turn", 2e5, "200_000.0")
        );
        assert!(entries.iter().any(|entry| entry.basis == BASIS));
    }

    #[test]
    fn a_value_keeps_its_type() {
        let [whole, real] = &entries("a: u64 = 4, \"work\", Broad;\nb: f64 = 3.0, \"factor\", Broad;")[..]
        else {
            panic!()
        };
        assert_eq!(whole.trials().map(|value| whole.literal(value)), ["4", "3", "6"]);
        assert_eq!(real.trials().map(|value| real.literal(value)), ["3.0", "2.0", "4.5"]);
    }

    #[test]
    fn a_gain_in_the_mean_does_not_excuse_a_cliff() {
        let times = [[1.0, 0.5, 0.01], [1.0, 0.5, 2.5]];
        assert_eq!([1, 2].map(|trial| ratio(&times, trial)), [Some(0.5), None]);
    }
}
