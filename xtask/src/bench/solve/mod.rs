//! Hard problems, beside general solvers.

mod peers;
mod table;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::limit::Limit;
use super::measure::{Failure, Job, Repeats};
use super::report::{blank_or, rounded, table};
use super::statistics::geometric_mean;
use super::{Options, input};
use crate::workspace::{read, root};
use peers::Solver;
use table::Row;

/// An input that starts with this is a file of that library, whose name starts with its format.
const OR_LIBRARY: &str = "OR-Library ";
const DEFAULT_LIMIT_SECONDS: u64 = 10;
const REPEATS: Repeats = Repeats { enough_seconds: 0.5, most_runs: 3 };

/// The least time of a job. One that is cut off counts as if it had ended then.
#[derive(Clone, Copy)]
struct Time {
    seconds: f64,
    is_cut_off: bool,
}

pub fn run(set: &str, pavane: &Path, backend: &str, options: &Options) -> Result<()> {
    let text = read(&root().join(table::PATH))?;
    let mut rows = table::parse(&text)?;
    rows.retain(|row| row.set == set && crate::matches(row.input, &options.filters));
    rows.retain(|row| options.or_library.is_some() || !row.input.starts_with(OR_LIBRARY));
    ensure!(!rows.is_empty(), "no row of the set {set} in {} matches", table::PATH);
    let mut arguments = input::arguments(&rows.iter().map(|row| row.input).collect_vec())?;
    for (row, arguments) in rows.iter().zip(&mut arguments) {
        if let Some((name, folder)) = row.input.strip_prefix(OR_LIBRARY).zip(options.or_library.as_ref()) {
            *arguments =
                vec![folder.join(format!("{name}.txt.gz")).into(), "--format".into(), name[..3].into()];
        }
    }
    let is_of_candidates = rows.iter().all(|row| row.needs.is_some());
    let solvers = if options.alone || is_of_candidates || matches!(set, "questions" | "tables") {
        Vec::new()
    } else {
        Solver::installed()
    };
    let limit = Duration::from_secs(options.time_limit.unwrap_or(DEFAULT_LIMIT_SECONDS));

    // By row: Pavane's time, the baseline's if there is one, and the solvers'.
    let mut times = Vec::new();
    for (row, arguments) in rows.iter().zip(&arguments) {
        eprintln!("{} {}", row.command, row.input);
        let flags = ["--json", "--threads", "1", "--simd", backend].map(OsString::from);
        let job = |program: &Path| {
            let command = row.command.split(' ').map(OsString::from).collect_vec();
            let words = [&[program.into()], &command[..], arguments, &flags].concat();
            Job { words, env: vec![], stdin: None, answer: row.answer.clone() }
        };
        let mut line = Vec::new();
        for program in [pavane].into_iter().chain(options.baseline.as_deref()) {
            line.push(Some(time(&job(program), limit)?));
        }
        if let Some(strategy) = row.needs {
            let mut job = job(pavane);
            job.words.extend(["--without", strategy].map(OsString::from));
            line.push(Some(time(&job, limit)?));
        }
        for solver in &solvers {
            line.push(solver.job(pavane, arguments, &row.answer)?.map(|job| time(&job, limit)).transpose()?);
        }
        times.push(line);
    }

    let others = options
        .baseline
        .iter()
        .map(|_| super::BASELINE)
        .chain(is_of_candidates.then_some("without it"))
        .chain(solvers.iter().map(|it| it.name()))
        .collect_vec();
    let (unit, about_unit) = super::unit(None)?;
    println!("{}, backend {backend}, set {set}. {about_unit}\n", super::processor());
    println!("{}\n", measurements(&rows, &times, &others, options.markdown));
    println!("{}\n", comparison(&times, &others, options.markdown));
    if options.filters.is_empty() && rows.iter().any(|row| row.target.is_some()) {
        println!("{}", targets(&rows, &times, unit, options.markdown));
    }
    Ok(())
}

fn time(job: &Job, limit: Duration) -> Result<Time> {
    match job.repeat(Limit::Cpu(limit), REPEATS)? {
        Ok(sample) => Ok(Time { seconds: sample.cpu, is_cut_off: false }),
        Err(Failure::TimedOut(_)) => Ok(Time { seconds: limit.as_secs_f64(), is_cut_off: true }),
        Err(failure) => bail!("{:?}: {failure}", job.words),
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_cut_off { write!(f, ">{}", self.seconds) } else { f.write_str(&rounded(self.seconds)) }
    }
}

type Times = [Vec<Option<Time>>];

fn measurements(rows: &[Row], times: &Times, others: &[&str], markdown: bool) -> String {
    let line = |(row, times): (&Row, &Vec<Option<Time>>)| {
        let times = times.iter().map(|time| time.map(|time| time.to_string()).unwrap_or_default());
        [format!(
            "{}{} {}",
            row.needs.map(|it| format!("{it}: ")).unwrap_or_default(),
            row.command,
            row.input
        )]
        .into_iter()
        .chain(times)
        .collect()
    };
    table(&[&["row", "pavane"], others].concat(), rows.iter().zip(times).map(line).collect(), markdown)
}

fn comparison(times: &Times, others: &[&str], markdown: bool) -> String {
    let line = |(at, name): (usize, &&str)| {
        let pairs = times.iter().filter_map(|line| line[0].zip(line[at + 1])).collect_vec();
        let ratios = pairs.iter().map(|(ours, theirs)| theirs.seconds / ours.seconds).collect_vec();
        let counts = [
            pairs.len(),
            ratios.iter().filter(|&&ratio| ratio < 1.0).count(),
            pairs.iter().filter(|(_, theirs)| theirs.is_cut_off).count(),
            pairs.iter().filter(|(ours, _)| ours.is_cut_off).count(),
        ];
        [name.to_string(), blank_or(geometric_mean(ratios))]
            .into_iter()
            .chain(counts.map(|it| it.to_string()))
            .collect()
    };
    let header = ["against", "its time / ours", "rows", "it wins", "it is cut off", "we are"];
    table(&header, others.iter().enumerate().map(line).collect(), markdown)
}

fn targets(rows: &[Row], times: &Times, unit: Option<f64>, markdown: bool) -> String {
    let line = |(at, row): (usize, &Row)| {
        let (most, span) = row.target?;
        let ours = times[at..at + span].iter().filter_map(|line| line[0]).collect_vec();
        let units = ours.iter().map(|it| it.seconds).sum::<f64>() / unit?;
        let is_cut_off = ours.iter().any(|it| it.is_cut_off);
        let more = if span > 1 { format!(" and {} more", span - 1) } else { String::new() };
        let measured = format!("{}{}", if is_cut_off { ">" } else { "" }, rounded(units));
        let verdict = if units <= most && !is_cut_off { "met" } else { "short" };
        Some(vec![format!("{} {}{more}", row.command, row.input), most.to_string(), measured, verdict.into()])
    };
    table(
        &["rows", "target, in units", "measured", "verdict"],
        rows.iter().enumerate().filter_map(line).collect(),
        markdown,
    )
}
