//! The commands that find solutions.

mod apart;
mod best;
mod cards;
mod check;
mod explain;
mod gallery;
mod sample;
mod seed;
mod sheets;
mod solve;

use anyhow::Result;
use clap::Subcommand;
use pavane_solve::{Answer, Input, Obstacle};

use crate::outcome::{Outcome, note};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Best(best::Best),
    Sample(sample::Sample),
    Cards(cards::Cards),
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Best(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Cards(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

/// What was found. If there is nothing, it tells the search's reason.
fn solved<T>(answer: Answer<T>) -> Option<T> {
    match answer {
        Answer::Solved(found) => Some(found),
        Answer::Unsolvable(reason) => {
            // Any other reason was among the input's notes.
            reason.iter().filter(|reason| matches!(reason, Obstacle::Argument(_))).for_each(note);
            None
        }
    }
}

fn no_solution(input: &Input) -> Outcome {
    note("there is no solution");
    input.advice().iter().for_each(note);
    Outcome::No
}
