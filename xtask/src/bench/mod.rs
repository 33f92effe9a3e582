//! The benchmark: whole processes, run in turns, with every answer checked.

mod answer;
pub mod broad;
mod estimates;
mod input;
mod jobs;
mod limit;
mod measure;
mod overshoot;
mod peer;
mod report;
mod row;
mod rows;
mod schedule;
mod solve;
pub mod statistics;
mod target;
mod tools;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::regress::list::List;
use crate::workspace::{self, BACKENDS, Program, read, root};
use broad::case::Subject;
use broad::table::Set;
use jobs::Planner;
use measure::{Failure, Job};
use peer::Peer;
use report::{Figures, Line, Report, rounded};
use row::{Rival, Row};
use target::BASELINE;

#[derive(clap::Args)]
pub struct Options {
    /// Only the rows whose name contains one of these
    filters: Vec<String>,
    /// In place of the usual rows, time `auto` against the best forced engine on a set of small problems
    #[arg(long, value_name = "SET", num_args = 0..=1, default_missing_value = "judge")]
    #[arg(conflicts_with_all = ["baseline", "peer", "rounds", "long", "time_limit"])]
    broad: Option<Set>,
    /// With --broad, time `solve`, short listings, `sample` and `best` against harder questions
    #[arg(long, requires = "broad", conflicts_with = "alone")]
    questions: bool,
    /// In place of the usual rows, check the ranges of `pavane estimate` against real counts
    #[arg(long, conflicts_with_all = ["broad", "baseline", "peer", "rounds", "long", "alone"])]
    estimates: bool,
    /// In place of the usual rows, measure how far runs overshoot --time-limit and --memory
    #[arg(long, conflicts_with_all = ["broad", "estimates", "solve", "baseline", "peer", "rounds", "long", "alone"])]
    limits: bool,
    /// In place of the usual rows, time hard problems beside CaDiCaL, CP-SAT and HiGHS, where those are installed
    #[arg(long, value_name = "SET", num_args = 0..=1, default_missing_value = "targets")]
    #[arg(value_parser = ["targets", "fit", "judge", "best", "symmetry", "questions", "candidates", "packings", "field", "unseen", "tables"], conflicts_with_all = ["broad", "estimates", "peer", "rounds", "long"])]
    solve: Option<String>,
    /// A folder with the OR-Library's files, such as scp41.txt.gz, for the rows of --solve best that need them
    #[arg(long, value_name = "FOLDER", requires = "solve")]
    or_library: Option<PathBuf>,
    /// Time another build of `pavane` too, in turns with this one, on every row that runs the command
    #[arg(long, value_name = "PATH", value_parser = |path: &str| std::fs::canonicalize(path))]
    baseline: Option<PathBuf>,
    /// Time another program too, on the rows that match its filters. It gets the row's DLX text on standard
    /// input; in COMMAND, {dlx} is that file and {size} the row's size
    #[arg(long, value_name = "NAME[@FILTER,...]=COMMAND")]
    peer: Vec<Peer>,
    /// The backend [default: the fastest that this CPU has]
    #[arg(long, value_parser = BACKENDS)]
    simd: Option<String>,
    /// Run everything in so many rounds [default: 3, and fewer for a run of over a few seconds]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The rows and rivals that take minutes too
    #[arg(long)]
    long: bool,
    /// Pavane alone, for tuning: no other engine or program, and their figures from the last full run
    #[arg(long, conflicts_with = "peer")]
    alone: bool,
    /// End a run after so long [default: 120, 3600 with --long, 60 with --estimates, or 10 with --solve]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u64>,
    /// Print the tables as Markdown
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    program: Program,
}

struct Entrant {
    name: String,
    is_peer: bool,
    job: Job,
}

pub fn run(options: &Options) -> Result<()> {
    let pavane = options.program.path()?;
    let backends = workspace::backends(&pavane)?;
    let backend = options.simd.as_deref().unwrap_or(backends[0]);
    ensure!(backends.contains(&backend), "this CPU lacks {backend}");
    if let Some(set) = &options.solve {
        return solve::run(set, &pavane, backend, options);
    }
    let subject = Subject { pavane: &pavane, backend, env: &[] };
    match options.broad {
        Some(set) if options.questions => broad::questions::run(set, subject, options),
        Some(set) => broad::run(set, subject, options),
        None if options.estimates => estimates::run(&pavane, backend, options),
        None if options.limits => overshoot::run(&pavane, backend, options),
        None => run_rows(pavane, backend, options),
    }
}

fn run_rows(pavane: PathBuf, backend: &str, options: &Options) -> Result<()> {
    let rows = options.rows()?;
    let counts = read(&root().join("data/counts.tsv"))?;
    let mut planner = Planner { pavane, backend, list: List::parse(&counts)?, tools: Default::default() };

    let entrants: Vec<Vec<Entrant>> =
        rows.iter().map(|row| options.entrants(row, &mut planner)).try_collect()?;
    for Peer { name, .. } in &options.peer {
        ensure!(
            entrants.iter().flatten().any(|entrant| entrant.name == *name),
            "{name} takes none of the rows"
        );
    }
    let unit_job = (!options.alone).then(|| planner.rival(&rows::UNIT, &Rival::Classic)).transpose()?;
    let limit = Duration::from_secs(options.time_limit.unwrap_or(if options.long { 3600 } else { 120 }));
    let jobs = entrants.iter().flatten().map(|entrant| &entrant.job);
    let records = schedule::run(jobs, unit_job.as_ref(), options.rounds, limit)?;

    let line = |Entrant { name, is_peer, job }: &Entrant| {
        let record = &records[job];
        Line { name: name.clone(), is_peer: *is_peer, runs: record.runs, best: record.best.clone() }
    };
    let figures = entrants.iter().map(|entrants| Figures(entrants.iter().map(line).collect()));
    let measured = unit_job.as_ref().and_then(|job| records[job].best.as_ref().ok());
    let (unit, about_unit) = unit(measured.map(|sample| sample.cpu))?;
    let report =
        Report { rows: rows.iter().zip(figures).collect(), unit, backend, markdown: options.markdown };
    println!("{}, backend {backend}. {about_unit}\n", processor());
    println!("{}\n\n{}", report.measurements(), report.targets());

    let lines = report.rows.iter().flat_map(|(_, figures)| &figures.0);
    let mut ours = lines.filter(|line| !line.is_peer && line.name != BASELINE);
    let sound = ours.all(|line| matches!(line.best, Ok(_) | Err(Failure::TimedOut(_))));
    ensure!(sound, "a run failed or gave a wrong answer");
    Ok(())
}

impl Options {
    fn rows(&self) -> Result<Vec<Row>> {
        let mut rows = rows::all();
        let name = |row: &Row| if row.long { format!("{} (with --long)", row.name) } else { row.name.into() };
        let names = rows.iter().map(name).join(", ");
        rows.retain(|row| (self.long || !row.long) && crate::matches(row.name, &self.filters));
        for filter in &self.filters {
            ensure!(
                rows.iter().any(|row| row.name.contains(filter)),
                "no row matches {filter}. There are {names}"
            );
        }
        Ok(rows)
    }

    fn entrants(&self, row: &Row, planner: &mut Planner) -> Result<Vec<Entrant>> {
        let job = planner.pavane(&row.work, "auto", row.threads)?;
        let baseline = self.baseline.as_ref().and_then(|program| planner.baseline(&job, program));
        let mut entrants = vec![Entrant { name: "pavane".into(), is_peer: false, job }];
        entrants.extend(baseline.map(|job| Entrant { name: BASELINE.into(), is_peer: false, job }));
        let rivals = row.rivals.iter().chain(row.slow_rivals.iter().filter(|_| self.long));
        for rival in rivals.filter(|rival| !self.alone || matches!(rival, Rival::OneThread | Rival::Tenth(_)))
        {
            let job = planner.rival(&row.work, rival)?;
            entrants.push(Entrant {
                name: rival.name().into(),
                is_peer: matches!(rival, Rival::Crate(_)),
                job,
            });
        }
        for peer in &self.peer {
            let job = planner.peer(row, peer)?;
            entrants.extend(job.map(|job| Entrant { name: peer.name.clone(), is_peer: true, job }));
        }
        Ok(entrants)
    }
}

/// The unit, and a sentence on it. One that was measured is kept for the runs that measure none.
fn unit(measured: Option<f64>) -> Result<(Option<f64>, String)> {
    let path = workspace::scratch("bench")?.join("unit");
    if let Some(unit) = measured {
        std::fs::write(&path, unit.to_string()).context("cannot keep the unit")?;
        return Ok((measured, format!("The unit, classic.c on raw-6x10, is {} s.", rounded(unit))));
    }
    Ok(match read(&path).ok().and_then(|text| text.parse().ok()) {
        Some(unit) => (Some(unit), format!("The unit, {} s, is from an earlier run.", rounded(unit))),
        None => (None, "The unit has not been measured.".into()),
    })
}

fn processor() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    model.map_or(std::env::consts::ARCH, |(_, model)| model).to_owned()
}
