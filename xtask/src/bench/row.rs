//! A row of the benchmark: some work, who else does it, and what Pavane should achieve.

use super::target::Target;

#[derive(Clone)]
pub enum Work {
    /// `pavane count` on a row of `data/counts.tsv`, which has the answers.
    Puzzle(&'static str),
    /// `pavane count` on what `cargo xtask problem` writes for these arguments, and the total.
    Dlx(&'static str, u64),
    /// `pavane count --each --solvable` on a file of `data/`, which has so many rows, all solvable.
    Solvable(&'static str, usize),
    /// `pavane solve --all` of the pentominoes in a box, which has so many distinct solutions.
    Listing(&'static str, usize),
    /// So many sudokus, through the library.
    Sudokus(u64),
    /// `pavane count` of the domino tilings of a board 6 wide and so long.
    Dominoes(usize),
    /// `pavane export` of the hexominoes on a board, and the number of placements.
    Hexominoes(&'static str, usize),
    /// `pavane solve` on the export of the dominoes on a square of this side.
    SolveDominoes(usize),
    /// `pavane solve` on so many items, each with two options of its own.
    SolveIndependent(usize),
}

#[derive(Clone)]
pub enum Rival {
    /// Pavane, forced to use an engine.
    Engine(&'static str),
    /// `classic.c`, on the same file.
    Classic,
    /// `sweep.rs`, on the one-sided pentominoes on a board that has its long side first.
    Sketch(&'static str),
    /// One of the crates that are built in.
    Crate(&'static str),
    /// Pavane on the portable backend.
    Portable,
    /// Pavane on one thread, in a row that gives it more.
    OneThread,
    /// Pavane on the same kind of work, a tenth as large.
    Tenth(Work),
}

impl Rival {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Engine(name) | Self::Crate(name) => name,
            Self::Classic => "classic.c",
            Self::Sketch(_) => "sweep.rs",
            Self::Portable => "portable",
            Self::OneThread => "one thread",
            Self::Tenth(_) => "a tenth",
        }
    }
}

pub struct Row {
    pub name: &'static str,
    pub work: Work,
    pub threads: usize,
    pub long: bool,
    pub rivals: Vec<Rival>,
    /// The rivals that run only with `--long`.
    pub slow_rivals: Vec<Rival>,
    pub targets: Vec<Target>,
}

impl Row {
    pub fn new(name: &'static str, work: Work) -> Self {
        Self { name, work, threads: 1, long: false, rivals: vec![], slow_rivals: vec![], targets: vec![] }
    }

    pub fn long(self) -> Self {
        Self { long: true, ..self }
    }

    pub fn on_two_threads(self) -> Self {
        Self { threads: 2, ..self }.against([Rival::OneThread])
    }

    pub fn against(mut self, rivals: impl IntoIterator<Item = Rival>) -> Self {
        self.rivals.extend(rivals);
        self
    }

    pub fn against_slow(mut self, rivals: impl IntoIterator<Item = Rival>) -> Self {
        self.slow_rivals.extend(rivals);
        self
    }

    pub fn aim(mut self, targets: impl IntoIterator<Item = Target>) -> Self {
        self.targets.extend(targets);
        self
    }
}
