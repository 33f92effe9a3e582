//! The broad benchmark: `auto` against the best forced engine, on hundreds of small problems.

pub mod case;
pub mod questions;
mod record;
mod summary;
pub mod table;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::Options;
use crate::workspace::{ENGINES, scratch};
use case::{Case, Forced, Subject, Timing};
use summary::Comparison;
use table::Set;

/// Progress is shown after so many rows.
const PROGRESS_EVERY: usize = 40;

struct Outcome<'a> {
    case: &'a Case,
    forced: Forced,
    auto: Timing,
}

pub fn run(set: Set, subject: Subject, options: &Options) -> Result<()> {
    let cases = case::cases(set, &options.filters)?;
    let folder = scratch("broad")?;
    let forced_path = folder.join(format!("forced-{}.tsv", subject.backend));
    let kept = record::read_forced(&forced_path)?;
    let unmeasured = cases.iter().find(|case| options.alone && !kept.contains_key(&case.name));
    if let Some(Case { name, .. }) = unmeasured {
        bail!("the forced engines have not been timed on {name}; run once without --alone");
    }

    let mut outcomes = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        if at % PROGRESS_EVERY == 0 {
            eprintln!("row {} of {}", at + 1, cases.len());
        }
        let forced = if options.alone { kept[&case.name].clone() } else { case.time_forced(subject)? };
        let auto = case.time_auto(subject, forced.best().map(|(_, seconds)| seconds))?;
        outcomes.push(Outcome { case, forced, auto });
    }
    if !options.alone {
        record::keep_forced(&forced_path, &outcomes)?;
    }
    let path = folder.join(set.name()).with_extension("tsv");
    record::write(&path, &outcomes)?;

    let comparisons = outcomes.iter().filter_map(Comparison::of).collect_vec();
    let earlier = if options.alone { " The forced engines' times are from an earlier run." } else { "" };
    println!("{}, backend {}, set {}.{earlier}\n", super::processor(), subject.backend, set.name());
    println!("{}", summary::report(&comparisons, options.markdown));
    eprintln!("every row is in {}", path.display());

    let failures = outcomes.iter().flat_map(Outcome::failures).join("\n");
    ensure!(failures.is_empty(), "some runs failed:\n{failures}");
    Ok(())
}

impl Outcome<'_> {
    fn failures(&self) -> Vec<String> {
        let name = &self.case.name;
        let timings = ENGINES.into_iter().zip(&self.forced.0).chain([("auto", &self.auto)]);
        let failed = timings.filter_map(|(engine, timing)| match timing {
            Timing::Failed(failure) => Some(format!("{name}, {engine}: {failure}")),
            _ => None,
        });
        failed
            .chain(self.forced.best().is_none().then(|| format!("{name}: no forced engine finished")))
            .collect()
    }
}
