//! The figures of a run as TSV, for other tools and for the runs that time `auto` alone.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::Outcome;
use super::case::{Forced, Timing};
use crate::bench::measure::Failure;
use crate::workspace::{ENGINES, read};

const FAILED: &str = "failed";

/// Every row of a run.
pub fn write(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let header = format!("name\tsource\targuments\t{}\tauto\tauto_engine", ENGINES.join("\t"));
    let line = |Outcome { case, forced, auto }: &Outcome| {
        let arguments = case.arguments.iter().map(|word| word.display()).join(" ");
        let times = forced.0.iter().chain([auto]).map(cell).join("\t");
        let engine = if let Timing::Done { engine: Some(engine), .. } = auto { engine } else { "" };
        format!("{}\t{}\t{arguments}\t{times}\t{engine}", case.name, case.source)
    };
    save(path, [header].into_iter().chain(outcomes.iter().map(line)))
}

/// The times of the forced engines that earlier runs kept, by row.
pub fn read_forced(path: &Path) -> Result<HashMap<String, Forced>> {
    let text = if path.exists() { read(path)? } else { String::new() };
    let rows: Option<_> = text.lines().map(parse_forced).collect();
    rows.with_context(|| format!("{} is damaged; delete it", path.display()))
}

/// Adds to what is kept, so that a run with filters loses no other row.
pub fn keep_forced(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let mut kept = read_forced(path)?;
    kept.extend(outcomes.iter().map(|outcome| (outcome.case.name.clone(), outcome.forced.clone())));
    save(path, kept.iter().map(|(name, forced)| forced_line(name, forced)).sorted())
}

fn save(path: &Path, lines: impl Iterator<Item = String>) -> Result<()> {
    let text: String = lines.map(|line| line + "\n").collect();
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn forced_line(name: &str, forced: &Forced) -> String {
    format!("{name}\t{}", forced.0.iter().map(cell).join("\t"))
}

fn parse_forced(line: &str) -> Option<(String, Forced)> {
    let (name, cells) = line.split_once('\t')?;
    let timings: Vec<_> = cells.split('\t').map(parse_cell).collect::<Option<_>>()?;
    Some((name.into(), Forced(timings.try_into().ok()?)))
}

fn cell(timing: &Timing) -> String {
    match timing {
        Timing::Done { seconds, .. } => format!("{seconds:.6}"),
        Timing::CutOff { seconds } => format!(">{seconds:.6}"),
        Timing::Failed(_) => FAILED.into(),
    }
}

fn parse_cell(cell: &str) -> Option<Timing> {
    Some(match cell.strip_prefix('>') {
        Some(limit) => Timing::CutOff { seconds: limit.parse().ok()? },
        None if cell == FAILED => Timing::Failed(Failure::Exit("failed in an earlier run".into())),
        None => Timing::Done { seconds: cell.parse().ok()?, engine: None },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_run_is_read_back_as_the_best() {
        let done = Timing::Done { seconds: 0.5, engine: None };
        let forced = Forced([Timing::CutOff { seconds: 0.25 }, Timing::Failed(Failure::Wrong), done]);
        let (name, read) = parse_forced(&forced_line("queens 8", &forced)).unwrap();
        assert_eq!((name.as_str(), read.best()), ("queens 8", Some(("sweep", 0.5))));
        assert_eq!(read.0.each_ref().map(Timing::at_least), [Some(0.25), None, Some(0.5)]);
        assert_eq!(parse_forced("queens 8\t1\t2"), None);
    }
}
