//! `pavane best`.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::{Args, ValueEnum};
use pavane_dlx::Unproven;
use pavane_solve::Goal;

use super::gallery::{Gallery, GalleryArgs};
use super::no_solution;
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane best rota.dlx --limit 3
  pavane best 12x12 --pieces pentominoes:V --copies any --gaps --goal most-pieces
  pavane best scp41.txt --format scp --time-limit 10s --json";

/// Print the best solution, once it has proved that there is no better one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Best {
    /// What is best. The last three are for puzzles [default: cheapest]
    #[arg(long)]
    goal: Option<GoalArg>,

    /// Print the K best of all solutions, the best first
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    #[command(flatten)]
    gallery: GalleryArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GoalArg {
    Cheapest,
    Dearest,
    MostCells,
    MostPieces,
    FewestPieces,
}

impl From<GoalArg> for Goal {
    fn from(goal: GoalArg) -> Self {
        match goal {
            GoalArg::Cheapest => Self::Cheapest,
            GoalArg::Dearest => Self::Dearest,
            GoalArg::MostCells => Self::MostCells,
            GoalArg::MostPieces => Self::MostPieces,
            GoalArg::FewestPieces => Self::FewestPieces,
        }
    }
}

impl Best {
    pub fn run(self) -> Result<Outcome> {
        let input = self.search.promptly(|| self.input.load())?;
        let goal = input.goal(self.goal.map(Goal::from))?;
        let measure = match goal {
            Goal::MostCells => "cells",
            Goal::MostPieces | Goal::FewestPieces => "pieces",
            _ => "cost",
        };
        let mut gallery = Gallery::new(&self.gallery, &self.input, &input)?;
        if measure == "cost" && !input.has_costs() {
            note("nothing has a cost, so every solution is as good as any other");
        }
        // No watchdog may end the search, since the best so far would be lost.
        let (ranking, reason) = input.best_with_reason(goal, self.limit as usize, self.search.driver()?)?;
        let (found, stop) = match ranking {
            Ok(found) => (found, None),
            Err(Unproven { reason, found, bound, .. }) => (found, Some((reason, bound))),
        };
        let proof = stop.map_or("\"optimal\":true".to_owned(), |(_, bound)| {
            format!("\"optimal\":false,\"bound\":{bound}")
        });
        for (cost, solution) in &found {
            let (doubt, mark) =
                (stop.map_or("", |_| ", not proved best"), if input.packing().is_some() { "" } else { "| " });
            gallery.show_with(
                solution,
                &format!("{mark}{measure}: {cost}{doubt}\n"),
                &format!("\"cost\":{cost},{proof},"),
            )?;
        }
        gallery.finish()?;
        if let Some((reason, bound)) = stop {
            if found.is_empty() && self.gallery.json {
                writeln!(stdout(), "{{{proof}}}")?;
            }
            note(format_args!("no solution can beat {bound}"));
            return Err(pavane_drive::Error::from(reason).into());
        }
        reason.iter().for_each(note);
        if found.is_empty() && matches!(goal, Goal::MostCells | Goal::MostPieces) {
            note("with --gaps, cells may stay empty, and with --copies 0..1, pieces may stay out");
        }
        Ok(if found.is_empty() { no_solution(&input) } else { Outcome::Done })
    }
}
