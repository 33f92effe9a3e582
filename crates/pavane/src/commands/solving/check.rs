//! `pavane check`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use pavane_solve::{Answer, Error, Input};

use crate::input::{InputArgs, name, read_positions};
use crate::outcome::Outcome;
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane check puzzle.toml position.txt
  pavane solve 3x20 --all | pavane check 3x20 -

Exit status: 0 each is a solution or can be finished, 1 one is refused or a dead end, 2 unreadable, 3 undecided.";

/// Check solutions, or whether a position can be finished
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    input: InputArgs,

    /// One or more solutions or positions, written as `solve` prints them (- for stdin)
    file: PathBuf,

    #[command(flatten)]
    search: SearchArgs,
}

enum Verdict {
    Solution,
    Finishable,
    /// With what is wrong.
    Bad(String),
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        self.input.refuse_shared_stdin(Some(&self.file))?;
        let input = self.input.load_quietly()?;
        let text = read_positions(&self.file)?;
        let mut positions = input.positions(&text).peekable();
        let mut solutions = 0;
        let mut finishable = 0;
        let mut bad = 0;
        while let Some((line, position)) = positions.next() {
            match self.judge(position)? {
                Verdict::Solution => solutions += 1,
                Verdict::Finishable => finishable += 1,
                Verdict::Bad(why) => {
                    let is_alone = solutions + finishable + bad == 0 && positions.peek().is_none();
                    let place = if is_alone { String::new() } else { format!("line {line}: ") };
                    writeln!(stdout(), "{place}{why}")?;
                    bad += 1;
                }
            }
        }
        match (solutions, finishable, bad) {
            (0, 0, 0) => return Err(Error::Empty).with_context(|| name(&self.file)),
            (1, 0, 0) => writeln!(stdout(), "a solution")?,
            (0, 1, 0) => writeln!(stdout(), "a position that can be finished")?,
            (0, 0, 1) => {}
            (_, 0, 0) => writeln!(stdout(), "{solutions} solutions")?,
            _ => writeln!(stdout(), "solutions: {solutions}, can be finished: {finishable}, wrong: {bad}")?,
        }
        Ok(if bad == 0 { Outcome::Done } else { Outcome::No })
    }

    fn judge(&self, position: Result<Input, Error>) -> Result<Verdict> {
        let position = match position {
            Err(error) if error.is_refusal() => return Ok(Verdict::Bad(format!("refused: {error}"))),
            position => position.with_context(|| name(&self.file))?,
        };
        if position.is_solved() {
            return Ok(self.search.limits().check(0).map(|_| Verdict::Solution).map_err(Error::from)?);
        }
        Ok(match self.search.solve(&position)? {
            Answer::Solved(_) => Verdict::Finishable,
            Answer::Unsolvable(Some(reason)) => {
                Verdict::Bad(format!("a dead end: in what is left, {reason}"))
            }
            Answer::Unsolvable(None) => Verdict::Bad("a dead end: no solution starts like this".to_owned()),
        })
    }
}
