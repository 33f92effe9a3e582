//! `pavane best`.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Args;
use pavane_dlx::Unproven;
use pavane_solve::{Error, Goal};

use super::gallery::{Gallery, GalleryArgs};
use super::{no_solution, solved};
use crate::input::InputArgs;
use crate::names::named;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

/// So many solutions are printed even after a limit is reached.
const ALWAYS_PRINTED: u64 = 10_000;

const EXAMPLES: &str = "\
Examples:
  pavane best rota.dlx --limit 3
  pavane best 12x12 --pieces pentominoes:V --copies any --gaps --goal most-pieces
  pavane best scp41.txt --format scp --time-limit 10s --json";

/// Print the best solution, once it has proved that there is no better one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Best {
    /// What makes a solution best. The last three are for puzzles [default: cheapest]
    #[arg(long, value_parser = named::<Goal>())]
    goal: Option<Goal>,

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

impl Best {
    pub fn run(self) -> Result<Outcome> {
        let input = self.search.promptly(|| self.input.load())?;
        let goal = input.goal(self.goal)?;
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
        let (found, stop) = match input.decide_best(goal, self.limit as usize, &self.search.driver()?) {
            Err(Error::Search(pavane_drive::Error::Unproven(Unproven { reason, found, bound, .. }))) => {
                (found, Some((reason, bound)))
            }
            answer => (solved(answer?).unwrap_or_default(), None),
        };
        let proof = stop.map_or("\"optimal\":true".to_owned(), |(_, bound)| {
            format!("\"optimal\":false,\"bound\":{bound}")
        });
        let limits = self.search.limits();
        for (cost, solution) in &found {
            // Printing a great many takes longer than finding them.
            if gallery.shown >= ALWAYS_PRINTED
                && let Err(reason) = limits.check(0)
            {
                gallery.finish()?;
                return Err(pavane_drive::Error::from(reason).into());
            }
            let doubt = stop.map_or("", |_| ", not proved best");
            let mark = if input.packing().is_some() { "" } else { "| " };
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
        if found.is_empty() && matches!(goal, Goal::MostCells | Goal::MostPieces) {
            note(
                "to pack only a part, let cells stay empty and pieces stay out: that is --gaps and --copies 0..1",
            );
        }
        Ok(if found.is_empty() { no_solution(&input) } else { Outcome::Done })
    }
}
