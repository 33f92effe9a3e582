//! `pavane series`.

use std::io::{Write, stdout};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use clap::Args;
use pavane_dlx::Stopped;
use pavane_place::Boards;
use pavane_solve::CountOf;
use serde_json::json;

use crate::input::InputArgs;
use crate::names::named;
use crate::outcome::{self, Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
INPUT has an n in its size or name: 5xn, 2nx2n, 3x3x(n+1), aztec-n. With a puzzle file, --board has it.

Examples:
  pavane series 5xn --copies any --n 1..1000 > b174249.txt
  pavane series 4xn --pieces dominoes --copies any --n 1..20 --recurrence
  pavane series hexagon-n --pieces polyiamonds-2 --copies any --n 1..6 --json
  pavane series tiles.toml --board 3xn --n 0..30 --of distinct";

/// Count a board for each n, and print an OEIS b-file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Series {
    /// The first and the last n, such as 1..20
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    n: RangeInclusive<u32>,

    /// Which count of each board to print
    #[arg(long, default_value = "total", value_parser = named::<CountOf>())]
    of: CountOf,

    /// Add the shortest linear recurrence, and the generating function
    #[arg(long)]
    recurrence: bool,

    /// Print JSON, a term a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Series {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let key = &self.of.to_string();
        let mut series = self.search.promptly(|| self.open())?;
        loop {
            // Each term has its own driver, whose progress bar is gone before the term is printed.
            let (n, count) = match self.search.ask(|driver| series.next_term(driver)) {
                Ok(Some(term)) => term,
                Ok(None) => break,
                Err(error) => return cut_short(error, series.remaining()),
            };
            match self.json {
                true => writeln!(stdout(), "{}", json!({ "n": n, key: count.to_string() }))?,
                false => writeln!(stdout(), "{n} {count}")?,
            }
        }
        if self.recurrence {
            self.print_recurrence(&mut series)?;
        }
        Ok(Outcome::Done)
    }

    fn open(&self) -> Result<pavane_solve::Series> {
        self.input.refuse_particular_cells("a series")?;
        let name = self.input.board_name();
        let boards = name.to_string_lossy().parse::<Boards>().map_err(|error| match name.is_file() {
            true => {
                anyhow::anyhow!("{} has one board: give a series its boards with --board 5xn", name.display())
            }
            false => error.into(),
        })?;
        let input = self.input.on_board(&boards.smallest()).load_quietly()?;
        let puzzle = input.packing().context("a series needs a puzzle")?.puzzle();
        puzzle.notes().iter().for_each(note);
        let series = pavane_solve::Series::new(puzzle, boards, self.n.clone(), self.of)?;
        Ok(if self.recurrence { series.keeping_terms() } else { series })
    }

    fn print_recurrence(&self, series: &mut pavane_solve::Series) -> Result<()> {
        let found = self.search.ask(|driver| series.recurrence(driver))?;
        let Some(recurrence) = found else {
            note(
                "too few terms to show a linear recurrence, if there is one: order k takes more than 2k terms",
            );
            return Ok(());
        };
        if self.json {
            let coefficients: Vec<_> = recurrence.coefficients.iter().map(ToString::to_string).collect();
            let line = json!({ "recurrence": coefficients, "from": recurrence.from, "proved": recurrence.is_proved });
            return Ok(writeln!(stdout(), "{line}")?);
        }
        let status = if recurrence.is_proved { "proved" } else { "conjectured" };
        Ok(writeln!(stdout(), "# {recurrence} ({status})\n# G.f.: {}", recurrence.generating_function())?)
    }
}

/// Says which terms are missing. What is known of the first of them is no use to a series.
fn cut_short(error: anyhow::Error, missing: RangeInclusive<u32>) -> Result<Outcome> {
    let (next, last) = missing.into_inner();
    let Some(reason) = outcome::partial(&error).map(|partial| partial.reason) else {
        return Err(error.context(format!("n = {next}")));
    };
    let (why, outcome) = match reason {
        Stopped::Memory => ("it needs more memory than --memory allows".to_owned(), Outcome::Incomplete),
        Stopped::Cancelled => ("it was interrupted".to_owned(), Outcome::Interrupted),
        reason => (reason.to_string(), Outcome::Incomplete),
    };
    outcome::incomplete(format_args!(
        "no term for n = {next}, since {why}; --n {next}..{last} counts the rest"
    ));
    Ok(outcome)
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let most = pavane_solve::Series::LAST;
    let (first, last) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    match [first, last].map(|end| end.trim().parse().ok().filter(|&n| n <= most)) {
        [Some(first), Some(last)] if first <= last => Ok(first..=last),
        [Some(first), Some(last)] => Err(format!("the range is backwards: write {last}..{first}")),
        _ => Err(format!("write a range such as 1..20, of whole numbers from 0 to {most}")),
    }
}
