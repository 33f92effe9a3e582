//! The commands that count.

mod apart;
mod breakdown;
mod count;
mod estimate;
mod report;
mod rows;
mod series;
mod shards;
mod table;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    Series(series::Series),
    Estimate(estimate::Estimate),
    Verify(verify::Verify),
    Split(shards::Split),
    Work(shards::Work),
    Merge(shards::Merge),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Count(command) => command.run(),
            Self::Series(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Work(command) => command.run(),
            Self::Merge(command) => command.run(),
        }
    }
}
