//! What a user asks about: a puzzle, or a bare exact-cover problem.

use pavane_dlx::{OptionId, Problem};
use pavane_drive::{Driver, Question};
use pavane_place::Puzzle;

use crate::{Cells, Error, Mode, Packing, TextProblem};

/// How many names a note lists before it says "and so many more".
const NAMES_IN_A_NOTE: usize = 5;

/// A puzzle, or a problem from DLX text or a matrix.
#[derive(Clone, Debug)]
pub enum Input {
    /// A packing puzzle.
    Packing(Box<Packing>),
    /// An exact-cover problem. Each option's value is its line, or its name in a matrix.
    Problem(TextProblem),
}

impl From<Puzzle> for Input {
    fn from(puzzle: Puzzle) -> Self {
        Packing::new(puzzle).into()
    }
}

impl From<Problem<String, String>> for Input {
    fn from(problem: Problem<String, String>) -> Self {
        Self::Problem(TextProblem::new(problem))
    }
}

impl From<TextProblem> for Input {
    fn from(problem: TextProblem) -> Self {
        Self::Problem(problem)
    }
}

impl From<Packing> for Input {
    fn from(packing: Packing) -> Self {
        Self::Packing(packing.into())
    }
}

impl Input {
    /// The puzzle, if it is one.
    pub fn packing(&self) -> Option<&Packing> {
        match self {
            Self::Packing(packing) => Some(packing),
            Self::Problem(_) => None,
        }
    }

    /// The question for a [`Driver`] to count, list or sample, with the symmetries where there are any.
    pub fn question(&self) -> Result<Question, Error> {
        self.ask(Mode::Usual, &Driver::new())
    }

    /// The [question](Self::question) in a [`Mode`]. The largest puzzles take many seconds to set up, so the driver's
    /// limits can stop that.
    pub fn ask(&self, mode: Mode, driver: &Driver) -> Result<Question, Error> {
        match self {
            Self::Packing(packing) => packing.ask(mode, driver),
            Self::Problem(problem) => Ok(mode.apply(problem.into())),
        }
    }

    /// What the user should be told: likely slips, and the reason if there can be no solution.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Packing(packing) => {
                let notes = packing.puzzle().notes().into_iter().map(|note| note.to_string());
                let is_begun = packing.position().is_some_and(|position| !position.pieces().is_empty());
                let scope = if is_begun { "in what is left, " } else { "" };
                notes.chain(packing.obstacle().map(|obstacle| format!("{scope}{obstacle}"))).collect()
            }
            Self::Problem(problem) => {
                let unreachable = listed(problem.unreachable_items());
                let idle = listed(problem.idle_options().map(|option| &problem.values()[option.index()]));
                let unreachable =
                    unreachable.map(|items| format!("no option has {items}, so there is no solution"));
                let idle =
                    idle.map(|options| format!("an option with no primary item is never chosen: {options}"));
                unreachable.into_iter().chain(idle).collect()
            }
        }
    }

    /// The options of the position that it starts from, ascending. A piece whose colours may lie in several ways has one of those.
    pub fn taken(&self) -> Result<Vec<OptionId>, Error> {
        match self {
            Self::Packing(packing) => packing.taken(),
            Self::Problem(problem) => Ok(problem.taken().to_vec()),
        }
    }

    /// An option in words: a piece and its cells, or a line of DLX text.
    pub fn describe(&self, option: OptionId) -> Result<String, Error> {
        let words = match self {
            Self::Packing(packing) => packing.arrangement(&[option])?.pieces().first().map(|placed| {
                let puzzle = packing.puzzle();
                let cells = Cells::new(puzzle.lattice(), placed.cells.iter().copied());
                format!("`{}` on {cells}", puzzle.pieces()[placed.piece].name())
            }),
            Self::Problem(problem) => problem.values().get(option.index()).map(|line| format!("`{line}`")),
        };
        Ok(words.ok_or(pavane_dlx::Error::UnknownOption(option))?)
    }

    /// Whether it starts from a position that is a solution as it stands.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Packing(packing) => packing.is_solved(),
            Self::Problem(problem) => problem.is_solved(),
        }
    }
}

fn listed<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let first: Vec<_> = names.by_ref().take(NAMES_IN_A_NOTE).map(|name| format!("`{name}`")).collect();
    let more = Some(names.count())
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(" and {more} more"));
    (!first.is_empty()).then(|| first.join(", ") + &more)
}
