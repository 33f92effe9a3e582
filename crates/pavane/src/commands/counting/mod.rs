//! The commands that count.

mod count;
mod known;
mod table;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    Verify(verify::Verify),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Count(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}
