//! `pavane cards`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use pavane_draw::{TextBoard, pieces_to_lay};
use pavane_solve::{Card, Input, Packing};

use super::apart::none_comes_apart;
use super::no_solution;
use super::seed::Seed;
use super::sheets;
use crate::apart::ApartArgs;
use crate::commands::inspecting::text_style;
use crate::input::InputArgs;
use crate::json;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane cards 6x10 --limit 20 --seed 1 --svg cards.svg
  pavane cards 3x3x3 --pieces soma --grade 2
  pavane cards 6x10 --limit 1 --json | pavane solve 6x10 --from -";

/// Print challenges: positions with exactly one way to finish them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Cards {
    /// How many cards to make. No two are alike, even when turned or mirrored
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    limit: u16,

    /// The same seed gives the same cards [default: a new one, which a note names]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How hard the cards are: from 1, where every move is forced, to 5 [default: some of each]
    #[arg(long, value_name = "1..5", value_parser = clap::value_parser!(u8).range(1..=5))]
    grade: Option<u8>,

    /// Also draw sheets to print. Further sheets, and the answers, go into files beside this one
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print a line of JSON for each card
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    apart: ApartArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Cards {
    pub fn run(self) -> Result<Outcome> {
        let input = self.search.promptly(|| self.input.load())?;
        let packing =
            input.packing().context("cards are positions of a puzzle, and DLX text has no board")?;
        self.svg.iter().try_for_each(|path| self.input.refuse_to_overwrite(path, "--svg"))?;
        let seed = Seed::new(self.seed);
        let apart = self.apart.of(&input)?;
        let deck = self.search.ask(|driver| match &apart {
            Some(apart) => apart.cards(self.grade, seed.value, driver),
            None => packing.cards(self.grade, seed.value, driver),
        })?;
        if !deck.is_solvable() {
            return if packing.may_lock() {
                none_comes_apart(&input, &self.search)
            } else {
                Ok(no_solution(&input))
            };
        }
        // What was found before a stop is still printed.
        let mut cards = Vec::new();
        let dealt = deck.take(self.limit.into()).try_for_each(|card| card.map(|card| cards.push(card)));
        cards.sort_by_key(|card| card.grade);
        if !cards.is_empty() {
            seed.note_if_new();
        }
        self.svg.iter().try_for_each(|path| sheets::write(path, packing.puzzle(), &cards))?;
        self.print(&input, packing, &cards)?;
        dealt?;
        let kind = self.grade.map_or(String::new(), |grade| format!(" of grade {grade}"));
        match cards.len() {
            0 => note(format_args!("no position{kind} with exactly one way to finish it turned up")),
            found if found < self.limit.into() => note(format_args!("only {found}{kind} turned up")),
            _ => {}
        }
        Ok(if cards.is_empty() { Outcome::No } else { Outcome::Done })
    }

    fn print(&self, input: &Input, packing: &Packing, cards: &[Card]) -> Result<()> {
        let board = TextBoard::new(packing.puzzle(), text_style());
        let mut out = stdout().lock();
        for (Card { given, solution, grade, wrong_moves, .. }, number) in cards.iter().zip(1..) {
            if self.json {
                let position = serde_json::to_string(&json::Solution::new(input, &[], Some(given)))?;
                writeln!(out, "{{\"grade\":{grade},\"wrong_moves\":{wrong_moves},{}", &position[1..])?;
            } else {
                // With `=` the heading would read back as a legend.
                let rest = pieces_to_lay(packing.puzzle(), given, solution).replace('=', "＝");
                let gap = if number > 1 { "\n" } else { "" };
                write!(out, "{gap}card {number}: grade {grade}, lay {rest}\n{}", board.draw(given))?;
            }
        }
        Ok(())
    }
}
