//! The regression: the known counts on every engine and backend, and the nodes that they take.

mod best;
pub mod list;
mod nodes;
mod series;
mod verify;

use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};

use crate::workspace::{self, Program, read, root};
use list::List;
use nodes::{Change, Record};
use verify::{Outcome, Verifier};

/// The folders of `data/` whose every file is in the list.
const FOLDERS: [&str; 2] = ["puzzles", "dlx"];

#[derive(clap::Args)]
pub struct Options {
    /// Only the rows whose input contains one of these
    filters: Vec<String>,
    /// The slow rows and engines too
    #[arg(long)]
    all: bool,
    /// Run `auto` alone, and write its nodes to data/nodes.tsv
    #[arg(long)]
    record: bool,
    /// Print each row's time and nodes
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    program: Program,
}

struct Regression<'a> {
    options: &'a Options,
    list: List<'a>,
    verifier: Verifier,
    passed: usize,
    failed: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let text = read(&root().join("data/counts.tsv"))?;
    let list = List::parse(&text)?;
    let pavane = options.program.path()?;
    let backends = workspace::backends(&pavane)?;
    let mut regression =
        Regression { options, list, verifier: Verifier::new(pavane.clone())?, passed: 0, failed: 0 };

    let outcomes = regression.pass("auto", " --threads 1", options.all)?;
    ensure!(!outcomes.is_empty(), "no row matches; the slow rows need --all");
    let path = root().join("data/nodes.tsv");
    let mut record = Record::parse(&read(&path)?)?;
    if options.record {
        ensure!(regression.failed == 0, "nothing was recorded, since a count is wrong");
        record.0.retain(|input, _| regression.list.rows.iter().any(|row| row.input == input));
        record.0.extend(outcomes.into_iter().map(|outcome| (outcome.input, outcome.nodes)));
        return Ok(std::fs::write(path, record.to_string())?);
    }
    outcomes.iter().filter(|outcome| outcome.ok).for_each(|outcome| regression.guard(&record, outcome));

    regression.pass("auto", "", false)?;
    for engine in ["links", "tries", "learn"] {
        regression.pass(engine, "", options.all)?;
    }
    for (engine, backend) in iproduct!(["bits", "sweep"], &backends) {
        regression.pass(engine, &format!(" --simd {backend}"), options.all)?;
    }
    for is_right in [best::run(&pavane, &options.filters)?, series::run(&pavane, &options.filters)?].concat()
    {
        *if is_right { &mut regression.passed } else { &mut regression.failed } += 1;
    }
    for backend in workspace::BACKENDS.iter().filter(|backend| !backends.contains(backend)) {
        println!("not run: this CPU lacks {backend}");
    }
    println!("regression: {} passed, {} failed", regression.passed, regression.failed);
    ensure!(regression.failed == 0, "the regression failed");
    Ok(())
}

impl Regression<'_> {
    /// Checks the rows that suit an engine, on all cores unless the flags say otherwise.
    fn pass(&mut self, engine: &str, flags: &str, slow_too: bool) -> Result<Vec<Outcome>> {
        let rows = self.list.rows.iter().filter(|row| row.suits(engine, slow_too));
        let rows = rows.filter(|row| crate::matches(row.input, &self.options.filters)).collect_vec();
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let flags = format!("--engine {engine}{flags}");
        let outcomes = self.verifier.run(&self.list.text_of(&rows), &flags, |outcome| {
            if self.options.verbose {
                println!("{:>9.3} s {:>14} nodes  {}", outcome.seconds, outcome.nodes, outcome.input);
            }
        })?;
        for (row, outcome) in rows.iter().zip(&outcomes) {
            if outcome.ok {
                self.passed += 1;
            } else {
                println!("FAILED with {flags}: expected {:?}, got {}", row.counts, outcome.line);
                self.failed += 1;
            }
        }
        let seconds: f64 = outcomes.iter().map(|outcome| outcome.seconds).sum();
        println!("{flags:<32}{:>3} rows {seconds:>7.1} s", rows.len());
        Ok(outcomes)
    }

    fn guard(&mut self, record: &Record, Outcome { input, nodes, .. }: &Outcome) {
        let fault = match record.compare(input, *nodes) {
            Change::Grew { from } => Some(format!("its nodes grew from {from} to {nodes}")),
            Change::Unrecorded
                if !self.list.rows.iter().any(|row| row.input == input && row.suits("auto", false)) =>
            {
                None
            }
            Change::Unrecorded => Some("its nodes are not recorded".to_owned()),
            Change::Shrank { from } => {
                println!("{input}: its nodes fell from {from} to {nodes}; keep the gain with --record");
                None
            }
            Change::Steady => None,
        };
        if let Some(fault) = fault {
            println!("FAILED {input}: {fault}; if that is meant, run with --record");
            self.failed += 1;
        }
    }
}
