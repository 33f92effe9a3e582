//! The commands that find solutions.

mod check;
mod gallery;
mod sample;
mod solve;

use anyhow::Result;
use clap::Subcommand;
use pavane_solve::Input;

use crate::outcome::{Outcome, note};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Sample(sample::Sample),
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

/// Says that there is no solution. A reason, if there is one, was among the input's notes.
fn no_solution(input: &Input) -> Outcome {
    note("there is no solution");
    input.advice().iter().for_each(note);
    Outcome::No
}
