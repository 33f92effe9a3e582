//! The commands that find solutions.

mod gallery;
mod sample;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Sample(sample::Sample),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Sample(command) => command.run(),
        }
    }
}
