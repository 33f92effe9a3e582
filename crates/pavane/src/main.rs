//! The `pavane` command.

#![forbid(unsafe_code)]

mod apart;
mod commands;
mod help;
mod input;
mod json;
mod meter;
mod names;
mod outcome;
mod output;
#[cfg(feature = "play")]
mod play;
mod search;
mod stopping;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{counting, inspecting, manual, solving};

const EXAMPLES: &str = "\
Examples:
  pavane count 6x10                              the twelve pentominoes in a box
  pavane count 3x3x3 --pieces soma               another set
  pavane count 8x8 --pieces dominoes --copies any
  pavane series 5xn --copies any --n 1..100      a sequence, as an OEIS b-file
  pavane solve puzzle.toml --svg solution.svg    a puzzle of your own, and its picture
  pavane solve 3x4x5 --all | head                solutions as they are found
  pavane count problem.dlx --json                any exact-cover problem
  pavane solve matrix.csv                        or one as a table of 0 and 1
  pavane best rota.dlx                           its cheapest solution, with a proof
  pavane verify counts.tsv                       known counts, as a regression

Exit status: 0 done, 1 the answer is no, 2 bad input, 3 incomplete, 130 interrupted.";

/// Counts, solves and draws packing puzzles and other exact-cover problems.
#[derive(Parser)]
#[command(name = "pavane", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Counting(counting::Command),
    #[command(flatten)]
    Solving(solving::Command),
    #[cfg(feature = "play")]
    Play(play::Play),
    #[command(flatten)]
    Inspecting(inspecting::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

fn main() -> ExitCode {
    std::sync::LazyLock::force(&stopping::STARTED);
    let matches = help::with_groups(Cli::command()).try_get_matches();
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
    let cli = cli.unwrap_or_else(|error| inspecting::with_tip(error).exit());
    outcome::exit_code(match cli.command {
        Command::Counting(command) => command.run(),
        Command::Solving(command) => command.run(),
        Command::Inspecting(command) => command.run(),
        #[cfg(feature = "play")]
        Command::Play(command) => command.run(),
        Command::Manual(command) => command.run(Cli::command()),
    })
}
