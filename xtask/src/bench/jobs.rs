//! From a row to the processes that it runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::answer::Answer;
use super::measure::Job;
use super::peer::Peer;
use super::row::{Rival, Row, Work};
use super::tools::{Tool, Tools};
use crate::problems::domino_tilings;
use crate::regress::list::List;
use crate::workspace::root;

pub struct Planner<'a> {
    pub pavane: PathBuf,
    pub backend: &'a str,
    pub list: List<'a>,
    pub tools: Tools,
}

impl Planner<'_> {
    pub fn pavane(&mut self, work: &Work, engine: &str, threads: usize) -> Result<Job> {
        self.on_backend(work, engine, threads, self.backend)
    }

    fn on_backend(&mut self, work: &Work, engine: &str, threads: usize, backend: &str) -> Result<Job> {
        let answer = self.answer(work)?;
        let words = match work {
            Work::Sudokus(_) => return self.tool(Tool::Library, &[engine, backend], work),
            Work::Hexominoes(..) => self.command("export", work)?,
            _ => {
                let flags = format!("--json --engine {engine} --simd {backend} --threads {threads}");
                let solves = matches!(answer, Answer::Solution(_) | Answer::Listed(_));
                self.command(if solves { "solve" } else { "count" }, work)?
                    .into_iter()
                    .chain(words(&flags))
                    .collect()
            }
        };
        Ok(Job { words, env: vec![], stdin: None, answer })
    }

    /// The row's own job, given to another build of the command. `None` if the row does not run the command.
    pub fn baseline(&self, ours: &Job, program: &Path) -> Option<Job> {
        let words = [&[program.into()], &ours.words[1..]].concat();
        (ours.words[0] == self.pavane).then(|| Job { words, ..ours.clone() })
    }

    pub fn rival(&mut self, work: &Work, rival: &Rival) -> Result<Job> {
        match rival {
            Rival::Engine(engine) => self.pavane(work, engine, 1),
            Rival::Portable => self.on_backend(work, "auto", 1, "portable"),
            Rival::OneThread => self.pavane(work, "auto", 1),
            Rival::Tenth(smaller) => self.pavane(smaller, "auto", 1),
            Rival::Classic => self.tool(Tool::Classic, &[], work),
            Rival::Crate(name) => {
                let format = if matches!(work, Work::Sudokus(_)) { "sudokus" } else { "dlx" };
                self.tool(Tool::Crates, &[name, format], work)
            }
            Rival::Sketch(size) => Ok(Job {
                words: vec![self.tools.program(Tool::Sketch)?.into(), "18".into()],
                env: vec![],
                stdin: Some(self.tools.problem(&format!("one-sided {size}"))?),
                answer: self.answer(work)?.loosened(),
            }),
        }
    }

    /// `None` if the peer does not take the row. Only counts on one thread are open to peers.
    pub fn peer(&mut self, row: &Row, peer: &Peer) -> Result<Option<Job>> {
        if row.threads > 1 || !crate::matches(row.name, &peer.filters) {
            return Ok(None);
        }
        let (dlx, size) = match row.work {
            Work::Dlx(problem, _) => (self.tools.problem(problem)?, problem.split(' ').next_back()),
            Work::Puzzle(input) => {
                let export = self.command("export", &row.work)?;
                let dlx = self.tools.file(row.name, Command::new(&export[0]).args(&export[1..]))?;
                (dlx, input.split(' ').next().filter(|word| !word.contains('/')))
            }
            _ => return Ok(None),
        };
        let answer = self.answer(&row.work)?.loosened();
        Ok(peer.command(&dlx, size).map(|words| Job { words, env: vec![], stdin: Some(dlx), answer }))
    }

    fn tool(&mut self, tool: Tool, arguments: &[&str], work: &Work) -> Result<Job> {
        let program = self.tools.program(tool)?.into_os_string();
        let words = [program].into_iter().chain(arguments.iter().map(OsString::from)).collect();
        Ok(Job { words, env: vec![], stdin: Some(self.file(work)?), answer: self.answer(work)?.loosened() })
    }

    fn file(&mut self, work: &Work) -> Result<PathBuf> {
        match work {
            Work::Dlx(problem, _) => self.tools.problem(problem),
            Work::Sudokus(number) => self.tools.problem(&format!("sudokus {number}")),
            Work::SolveIndependent(items) => self.tools.problem(&format!("family independent {items} 2")),
            Work::SolveDominoes(side) => {
                let export = words(&format!("export {side}x{side} --pieces dominoes --copies any"));
                self.tools.file(&format!("dominoes-exported-{side}"), Command::new(&self.pavane).args(export))
            }
            _ => bail!("only Pavane reads a puzzle"),
        }
    }

    fn command(&mut self, subcommand: &str, work: &Work) -> Result<Vec<OsString>> {
        let input = match work {
            Work::Puzzle(input) if input.contains('/') => vec![root().join("data").join(input).into()],
            Work::Puzzle(input) => words(input),
            Work::Solvable(input, _) => {
                [vec![root().join("data").join(input).into()], words("--each --solvable")].concat()
            }
            Work::Listing(size, _) => words(&format!("{size} --all")),
            Work::Dominoes(length) => words(&format!("6x{length} --pieces dominoes --copies any")),
            Work::Hexominoes(size, _) => words(&format!("{size} --pieces hexominoes")),
            Work::Dlx(..) | Work::Sudokus(_) | Work::SolveDominoes(_) | Work::SolveIndependent(_) => {
                vec![self.file(work)?.into()]
            }
        };
        Ok([vec![self.pavane.clone().into(), subcommand.into()], input].concat())
    }

    fn answer(&self, work: &Work) -> Result<Answer> {
        let total = |total: String| Answer::Counts([total, String::new(), String::new()]);
        Ok(match *work {
            Work::Puzzle(input) => {
                let row = self.list.rows.iter().find(|row| row.input == input);
                Answer::Counts(
                    row.with_context(|| format!("counts.tsv lacks {input}"))?.counts.map(String::from),
                )
            }
            Work::Dlx(_, count) | Work::Sudokus(count) => total(count.to_string()),
            Work::Dominoes(length) => total(domino_tilings(6, length).to_string()),
            Work::Listing(_, solutions) => Answer::Listed(solutions),
            Work::Solvable(_, rows) => Answer::Solvable(rows),
            Work::Hexominoes(_, placements) => Answer::Options(placements),
            Work::SolveDominoes(side) => Answer::Solution(side * side / 2),
            Work::SolveIndependent(items) => Answer::Solution(items),
        })
    }
}

fn words(text: &str) -> Vec<OsString> {
    text.split(' ').map(OsString::from).collect()
}
