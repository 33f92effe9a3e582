//! `pavane count`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use pavane_drive::Report;
use pavane_solve::{Asked, Input};

use super::report::print;
use super::{apart, breakdown, table};
use crate::apart::ApartArgs;
use crate::input::{InputArgs, refuse_with_sizes, refutation_in_words};
use crate::outcome::{self, Outcome, note};
use crate::search::{ModeArgs, SearchArgs, parse_time};
use crate::stopping::promptly;

const EXAMPLES: &str = "\
Examples:
  pavane count 6x10
  pavane count 16x16 --pieces dominoes --copies any --total
  pavane count 3x30 --pieces one-sided-pentominoes --json
  pavane count 9x10 --pieces one-sided-pentominoes --checkpoint 9x10.checkpoint
  pavane count designs.dlx --distinct
  pavane count burr.xmpuzzle --apart
  pavane count 4x1..20 --pieces tetrominoes --copies any     a CSV table, a board a row
  pavane count 5x5 --by-pieces                               a CSV table, a choice of pieces a row
  pavane count ships.toml --by-cell --svg heat.svg           how often each cell is covered
  pavane count rota.dlx --by-option                          how many solutions hold each option
  pavane count calendar.toml --each                          a CSV table, a date a row
  pavane count genius-square.toml --each --solvable          whether each roll can be solved";

/// Count every solution
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("total", |total| total.conflicts_with("apart")))]
#[command(group = ArgGroup::new("breakdown").conflicts_with_all(["each", "checkpoint"]))]
pub struct Count {
    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mode: ModeArgs,

    /// Count once for each choice of labelled cells to leave open, such as each date of a calendar, as CSV
    #[arg(long, conflicts_with = "apart")]
    each: bool,

    /// With --each or a range of sizes, say only whether each can be solved, which is far quicker
    #[arg(long)]
    solvable: bool,

    /// Count each choice of pieces that has a solution, as CSV
    #[arg(long, group = "breakdown")]
    by_pieces: bool,

    /// Count the solutions that have each piece on each cell, as CSV
    #[arg(long, group = "breakdown", conflicts_with_all = ["distinct", "apart"])]
    by_cell: bool,

    /// Count the solutions that hold each option of DLX text or a matrix, as CSV
    #[arg(long, group = "breakdown", conflicts_with_all = ["distinct", "apart"])]
    by_option: bool,

    /// Count the solutions of each cost, as CSV
    #[arg(long, group = "breakdown", conflicts_with_all = ["distinct", "apart"])]
    by_cost: bool,

    /// With --by-cell, draw a heat map to this file
    #[arg(long, value_name = "FILE", requires = "by_cell")]
    svg: Option<PathBuf>,

    /// Save progress to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "apart"])]
    checkpoint: Option<PathBuf>,

    /// How often to save the checkpoint, such as 5m or 100ms
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "30s", requires = "checkpoint")]
    checkpoint_every: Duration,

    #[command(flatten)]
    apart: ApartArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        if self.each {
            let asked = if self.solvable { Asked::Solvable } else { Asked::Total };
            return table::each_choice(&self.input, &self.search, asked, self.json);
        }
        if let Some(sizes) = self.input.sizes()? {
            ensure!(self.checkpoint.is_none(), "--checkpoint saves one count, and a range of sizes is many");
            refuse_with_sizes([(self.apart.apart, "--apart")].into_iter().chain(self.breakdown_flags()))?;
            return match self.solvable {
                true => table::solvable_sizes(&sizes, &self.input, &self.search, self.json),
                false => table::each_size(&sizes, &self.input, &self.search, self.mode.mode(), self.json),
            };
        }
        ensure!(
            !self.solvable,
            "--solvable needs --each or a range of sizes; for one board, use `pavane solve`"
        );
        if self.breakdown_flags().iter().any(|&(is_given, _)| is_given) {
            return self.break_down().map(|()| Outcome::Done);
        }
        self.checkpoint.iter().try_for_each(|path| self.input.refuse_to_overwrite(path, "--checkpoint"))?;
        let input = self.promptly(|| self.input.load())?;
        if let Some(questions) = self.apart.of(&input)? {
            return apart::count(&questions, &self.search, self.json);
        }
        let report = self.count(&input);
        match (&self.checkpoint, report.as_ref().map_err(outcome::partial)) {
            (Some(path), Err(Some(partial))) if path.exists() => {
                let lost = if partial.was_building { ", but for the sweep that was being built" } else { "" };
                note(format_args!("progress is saved in {}{lost}; the same command resumes", path.display()))
            }
            (Some(_), Err(Some(_))) => {
                note("nothing is saved: the count was still planning, building a sweep, or learning")
            }
            (_, Ok(report)) if report.counts.total == 0 => {
                let reason = refutation_in_words(&input, report.refutation.as_ref());
                reason.into_iter().chain(input.advice()).for_each(note)
            }
            _ => {}
        }
        print(report, self.json, self.search.verbose)
    }

    /// Each flag that breaks the count down, and whether it is given.
    fn breakdown_flags(&self) -> [(bool, &'static str); 4] {
        [
            (self.by_pieces, "--by-pieces"),
            (self.by_cell, "--by-cell"),
            (self.by_option, "--by-option"),
            (self.by_cost, "--by-cost"),
        ]
    }

    fn break_down(&self) -> Result<()> {
        let Self { input: source, search, json, .. } = self;
        self.svg.iter().try_for_each(|path| source.refuse_to_overwrite(path, "--svg"))?;
        let input = &search
            .promptly(|| if self.by_pieces { breakdown::load_with_choice(source) } else { source.load() })?;
        if self.by_cell {
            breakdown::by_cell(input, self.svg.as_deref(), search, *json)
        } else if self.by_option {
            breakdown::by_option(input, search, *json)
        } else if self.by_cost {
            breakdown::by_cost(input, search, *json)
        } else {
            breakdown::by_pieces(input, self.apart.of(input)?.as_ref(), self.mode.mode(), search, *json)
        }
    }

    fn count(&self, input: &Input) -> Result<Report> {
        let question = self.promptly(|| self.search.question(input, self.mode.mode()))?;
        let driver = self.search.driver()?;
        Ok(match &self.checkpoint {
            Some(path) => driver.count_with_checkpoint(question, path, self.checkpoint_every)?,
            None => self.promptly(|| driver.count(question))?,
        })
    }

    fn promptly<T>(&self, work: impl FnOnce() -> T) -> T {
        promptly(self.search.limits(), self.json, work)
    }
}
