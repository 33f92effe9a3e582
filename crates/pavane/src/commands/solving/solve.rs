//! `pavane solve`.

use std::io::{IsTerminal, stdout};

use anyhow::Result;
use clap::Args;
use pavane_dlx::OptionId;
use pavane_drive::Question;
use pavane_solve::{BoxSolver, Input, Mode, Size, Uniqueness};

use super::gallery::{Gallery, GalleryArgs};
use super::{apart, explain, no_solution, solved};
use crate::apart::ApartArgs;
use crate::input::{InputArgs, refuse_with_sizes, refutation_in_words};
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane solve 6x10
  pavane solve 3x3x3 --pieces soma --limit 12 --svg sheet.svg
  pavane solve 3x4x5 --all | head
  pavane solve puzzle.toml --from position.txt --hint
  pavane solve puzzle.toml --unique
  pavane solve rota.dlx --explain
  pavane solve 2..30x2..30 --pieces '####/.#..' --copies any
  pavane solve burr.xmpuzzle --apart --svg moves.svg";

/// Print one solution, or more
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Print up to N distinct solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), group = "amount")]
    limit: Option<u64>,

    /// Print every distinct solution
    #[arg(long, group = "amount")]
    all: bool,

    /// Say whether there is exactly one distinct solution, and show where two differ if there are several
    #[arg(long, group = "amount")]
    unique: bool,

    /// Lay just one more piece, in a way that still leads to a solution
    #[arg(long, group = "amount", conflicts_with = "apart")]
    hint: bool,

    /// If there is no solution, print a few items that conflict
    #[arg(long, group = "amount", conflicts_with = "apart")]
    explain: bool,

    /// Take a solution's rotations and reflections to be solutions of their own
    #[arg(long)]
    with_symmetric: bool,

    /// In DLX text, a matrix or a position, take solutions that differ only by a symmetry to be the same
    #[arg(long, conflicts_with = "with_symmetric")]
    distinct: bool,

    #[command(flatten)]
    apart: ApartArgs,

    #[command(flatten)]
    gallery: GalleryArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        match self.input.sizes()? {
            Some(sizes) => self.least_box(sizes),
            None => self.on_one_board(&self.search.promptly(|| self.input.load())?, None),
        }
    }

    /// Boxes are tried from the least, and one that is undecided ends the command.
    fn least_box(&self, mut sizes: Vec<Size>) -> Result<Outcome> {
        refuse_with_sizes([
            (self.hint, "--hint"),
            (self.explain, "--explain"),
            (self.apart.apart, "--apart"),
        ])?;
        self.input.refuse_particular_cells("a range of sizes")?;
        sizes.sort_by_key(Size::volume);
        let mut solver = BoxSolver::default();
        for size in sizes {
            let input = self.search.promptly(|| self.input.on_board(&size.to_string()).load_quietly())?;
            let solution = self.search.ask(|driver| solver.solve(&size, &input, driver));
            let undecided =
                |_: &_| note(format_args!("{size} is undecided, and no box with fewer cells has a solution"));
            if let Some(solution) = solution.inspect_err(undecided)? {
                input.notes().iter().for_each(note);
                return self.on_one_board(&input, Some((size, solution)));
            }
        }
        note("no box in the range has a solution");
        Ok(Outcome::No)
    }

    /// `chosen` is the box from a range, with the solution that it was found to have.
    fn on_one_board(&self, input: &Input, chosen: Option<(Size, Vec<OptionId>)>) -> Result<Outcome> {
        let mut gallery = Gallery::new(&self.gallery, &self.input, input)?;
        let (size, known) = chosen.unzip();
        gallery.size = size;
        let apart =
            self.apart.of(input)?.map(|it| if self.with_symmetric { it.with_symmetric() } else { it });
        let limit = if self.all { u64::MAX } else { self.limit.unwrap_or(1) };
        // What was found before a stop or a closed pipe is still drawn.
        let outcome = match &apart {
            Some(it) if self.unique => apart::judge(it, input, &mut gallery, &self.search),
            Some(it) => apart::list(it, input, limit, &mut gallery, &self.search),
            _ if limit > 1 => self.list(input, &mut gallery, limit),
            _ if self.hint => self.hint(input, &mut gallery),
            _ if self.unique => self.judge(input, &mut gallery),
            _ if self.explain => self.one_or_conflict(input, &mut gallery),
            _ if let Some(solution) = known => gallery.show(&solution).map(|()| Outcome::Done),
            _ => self.one(input, &mut gallery),
        };
        gallery.finish()?;
        outcome
    }

    fn question(&self, input: &Input, mode: Mode) -> Result<Question> {
        let question = self.search.question(input, mode)?;
        if mode == Mode::Distinct && self.search.verbose {
            let order = self.search.driver()?.count_symmetries(&question)?;
            note(format_args!("the group of symmetries has order {order}"));
        }
        Ok(question)
    }

    fn one(&self, input: &Input, gallery: &mut Gallery) -> Result<Outcome> {
        let answer = self.search.solve(input)?;
        let Some(solution) = solved(answer) else { return Ok(no_solution(input)) };
        gallery.show(&solution).map(|()| Outcome::Done)
    }

    fn one_or_conflict(&self, input: &Input, gallery: &mut Gallery) -> Result<Outcome> {
        match self.search.ask(|driver| input.solve_or_explain(driver))? {
            Ok(solution) => gallery.show(&solution).map(|()| Outcome::Done),
            Err(explanation) => {
                let outcome = no_solution(input);
                explain::print(input, &explanation, self.gallery.json).map(|()| outcome)
            }
        }
    }

    /// The whole position is printed, so that it can be the next `--from`.
    fn hint(&self, input: &Input, gallery: &mut Gallery) -> Result<Outcome> {
        let answer = self.search.ask(|driver| input.hint_with(driver))?;
        let Some(next) = solved(answer) else { return Ok(no_solution(input)) };
        match next {
            Some(option) => note(format_args!("next: {}", input.describe(option)?)),
            None => note("it is solved already"),
        }
        let mut position = input.taken()?;
        position.extend(next);
        gallery.show(&position).map(|()| Outcome::Done)
    }

    /// Says whether there is exactly one solution, for `--unique`.
    fn judge(&self, input: &Input, gallery: &mut Gallery) -> Result<Outcome> {
        let uniqueness = self.search.promptly(|| {
            let question = self.question(input, Mode::of_listing(self.with_symmetric, self.distinct))?;
            anyhow::Ok(Uniqueness::of(question, &self.search.driver()?)?)
        })?;
        match (uniqueness, input.packing().filter(|packing| packing.may_lock())) {
            (Uniqueness::None, _) => Ok(no_solution(input)),
            (Uniqueness::Unique(assembly), Some(solid)) => {
                apart::show_unique(solid, &assembly, gallery, &self.search)
            }
            (Uniqueness::Unique(solution), None) => {
                note("the solution is unique");
                gallery.show(&solution).map(|()| Outcome::Done)
            }
            (Uniqueness::Several(first, second), solid) => {
                note(match solid {
                    Some(_) => {
                        "there are several assemblies, and --apart keeps to those that slide apart; two differ like this"
                    }
                    None => "there are several solutions; two of them differ like this",
                });
                gallery.show_difference(&first, &second).map(|()| Outcome::No)
            }
        }
    }

    /// With `--with-symmetric` it still searches for classes, and prints all the members of each.
    fn list(&self, input: &Input, gallery: &mut Gallery, limit: u64) -> Result<Outcome> {
        let mut listing = self.search.promptly(|| {
            // A bar would be drawn among the solutions.
            let driver =
                if stdout().is_terminal() { self.search.silent_driver()? } else { self.search.driver()? };
            anyhow::Ok(driver.list(self.question(input, Mode::of_listing(false, self.distinct))?)?)
        })?;
        while gallery.shown < limit {
            let Some(solution) = listing.advance(|| gallery.flush())? else { break };
            if !self.with_symmetric {
                gallery.show(solution)?;
                continue;
            }
            let solution = solution.to_vec();
            let still_wanted = (limit - gallery.shown).try_into().unwrap_or(usize::MAX);
            for member in listing.class_of(&solution).iter().take(still_wanted) {
                gallery.show(member)?;
            }
        }
        if gallery.shown > 0 {
            return Ok(Outcome::Done);
        }
        let reason = refutation_in_words(input, listing.refutation());
        // That clears the progress bar before any note.
        drop(listing);
        reason.into_iter().for_each(note);
        Ok(no_solution(input))
    }
}
