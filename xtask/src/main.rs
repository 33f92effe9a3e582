//! Pavane's regression, benchmark and checks. `docs/contributing.md` is the manual.

mod bench;
mod calibrate;
mod ci;
mod problems;
mod regress;
mod workspace;

use std::io::Write;
use std::process::{ExitCode, Stdio};

use anyhow::Result;
use clap::Parser;

/// Pavane's regression, benchmark and checks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the counts of data/counts.tsv on every engine and backend, and that no row needs more nodes
    Regress(regress::Options),
    /// Time Pavane against its yardsticks, its peers and its targets
    Bench(bench::Options),
    /// Refit numbers of the tuning table on the broad benchmark
    Calibrate(calibrate::Options),
    /// Write one of the benchmark's inputs
    Problem {
        kind: problems::Kind,
        /// Such as 6x10 for a board, or 14 for queens. After `family`, a kind and its numbers
        size: Vec<String>,
    },
    /// Hold every way of saying "no solution" to the oracles, on far more problems than the tests do
    Soak {
        #[arg(default_value_t = 1_000_000)]
        problems: u64,
    },
    /// Run every check of the Rust code
    Ci {
        /// Run only this part
        part: Option<ci::Part>,
    },
}

/// Whether a name contains one of the filters, or there are none.
fn matches(name: &str, filters: &[String]) -> bool {
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Regress(options) => regress::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Problem { kind, size } => {
            Ok(std::io::stdout().write_all(kind.text(&size.join(" "))?.as_bytes())?)
        }
        Task::Calibrate(options) => calibrate::run(&options),
        Task::Soak { problems } => {
            let mut tests = workspace::cargo(
                "test --release --package pavane-dlx --test it -- soak:: best:: weights:: finders:: summaries:: conflicts:: --nocapture",
            );
            workspace::run(tests.env("PAVANE_SOAK", problems.to_string()).stdout(Stdio::inherit())).map(drop)
        }
        Task::Ci { part } => ci::run(part),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

#[test]
fn the_commands_in_the_docs_are_accepted() {
    for page in ["docs/contributing.md", "docs/performance.md"] {
        let text = workspace::read(&workspace::root().join(page)).unwrap().replace("\\\n", " ");
        let commands = text.split("cargo xtask ").skip(1);
        let commands = Vec::from_iter(commands.filter_map(|rest| rest.split(['\n', '`', '|']).next()));
        assert!(!commands.is_empty(), "{page}");
        for command in commands {
            let words = shlex::split(&format!("xtask {command}")).unwrap();
            assert_eq!(Task::try_parse_from(words).err().map(|error| error.to_string()), None, "{command}");
        }
    }
}
