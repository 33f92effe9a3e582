//! A row for each choice of the labelled cells that stay open.
//!
//! The whole puzzle has an option for each cell that a group may leave open, so a row is a subtree of one problem. Each
//! thread keeps one search, and moves it from row to row. A row that is too long for that is a question of its own, for
//! every engine and all the threads. A row that is the image of an earlier one takes its answer.

mod images;
mod searches;

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use pavane_dlx::Count;
use pavane_drive::internal::budget;
use pavane_drive::{Driver, Report};
use pavane_place::Puzzle;

use crate::{Error, Input, Mode, Packing};
use images::Images;
use searches::Searches;

/// The most answers that are kept for rows to come.
const MOST_KEPT: usize = 1 << 20;

/// The index of the open cell of each group.
type Choice = Vec<u32>;

/// What is asked of each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// The number of its solutions.
    Total,
    /// Only whether it has a solution. Its total is then 1 if it has, and 0 if not.
    Solvable,
}

/// The answer for one choice of the cells that stay open.
#[derive(Debug)]
pub struct Row<'a> {
    /// The label of the open cell of each group.
    pub labels: Vec<&'a str>,
    /// The count of the solutions that leave those cells open.
    pub report: Report,
    /// The time that one thread spent on the row.
    pub time: Duration,
}

struct Waiting<'a> {
    labels: Vec<&'a str>,
    /// What it has in common with the rows that are its images, if there are any.
    class: Option<Choice>,
    answer: Option<(Report, Duration)>,
}

/// The answers for every choice of a puzzle's open cells, in the order of [`Puzzle::choices`].
pub struct Rows<'a> {
    packing: &'a Packing,
    asked: Asked,
    choices: Box<dyn Iterator<Item = Vec<&'a str>> + 'a>,
    cells: HashMap<&'a str, u32>,
    /// Neither is there if the whole puzzle has no solution, and no searches if another engine is demanded.
    images: Option<Images<'a>>,
    searches: Option<Searches<'a>>,
    waiting: VecDeque<Waiting<'a>>,
    /// By class, from when its first row is met.
    totals: HashMap<Choice, Option<Count>>,
}

impl<'a> Rows<'a> {
    /// Prepares the rows of a packing. Rows that need only a short search are answered with this driver's settings.
    pub fn new(packing: &'a Packing, asked: Asked, driver: &Driver) -> Result<Self, Error> {
        let board = packing.puzzle().board();
        let budget = budget(driver);
        let control = &mut budget.control();
        let (images, searches) = match packing.find_obstacle(control)? {
            Some(_) => (None, None),
            None => {
                let model = packing.build_model(control)?;
                (Some(Images::new(packing, model, control)?), Searches::new(packing, model, asked, driver)?)
            }
        };
        let grouped = board.groups().iter().flat_map(|group| group.cells());
        Ok(Self {
            packing,
            asked,
            choices: Box::new(packing.puzzle().choices()),
            cells: grouped
                .filter_map(|&cell| Some((board.label(board.cells()[cell as usize])?, cell)))
                .collect(),
            images,
            searches,
            waiting: VecDeque::new(),
            totals: HashMap::new(),
        })
    }

    /// The number of rows that a puzzle has.
    pub fn count(puzzle: &Puzzle) -> BigUint {
        puzzle.board().groups().iter().map(|group| BigUint::from(group.cells().len())).product()
    }

    /// The next row, or `None` after the last. `driver` is called only for a row that needs a long search.
    pub fn next_row<'d, E: From<Error>>(
        &mut self,
        driver: impl FnOnce() -> Result<Driver<'d>, E>,
    ) -> Result<Option<Row<'a>>, E> {
        if self.waiting.is_empty() {
            self.start_batch()?;
        }
        let Some(Waiting { labels, class, answer }) = self.waiting.pop_front() else { return Ok(None) };
        let kept = class.and_then(|class| self.totals.get_mut(&class));
        let (report, time) = match (answer, kept.as_deref()) {
            (Some(answer), _) => answer,
            (None, Some(Some(total))) => (report_of(total.clone()), Duration::ZERO),
            (None, _) if self.images.is_none() => (Report::default(), Duration::ZERO),
            (None, _) => {
                let started = Instant::now();
                (alone(self.packing, &labels, self.asked, &driver()?.started())?, started.elapsed())
            }
        };
        if let Some(kept) = kept {
            *kept = Some(report.counts.total.clone());
        }
        Ok(Some(Row { labels, report, time }))
    }

    /// Takes the next choices, and answers those that are short.
    fn start_batch(&mut self) -> Result<(), Error> {
        let size = self.searches.as_ref().map_or(1, Searches::batch);
        let mut places = Vec::new();
        let mut fresh = Vec::new();
        for labels in self.choices.by_ref().take(size) {
            let choice: Choice = labels.iter().map(|label| self.cells[label]).collect();
            let class = self.images.as_ref().and_then(|images| images.class(&choice));
            if class.as_ref().is_none_or(|class| !self.totals.contains_key(class)) {
                if self.totals.len() < MOST_KEPT {
                    self.totals.extend(class.clone().map(|class| (class, None)));
                }
                places.push(self.waiting.len());
                fresh.push(choice);
            }
            self.waiting.push_back(Waiting { labels, class, answer: None });
        }
        if let Some(searches) = &mut self.searches {
            for (place, answer) in places.into_iter().zip(searches.answer(&fresh)?) {
                self.waiting[place].answer = answer;
            }
        }
        Ok(())
    }
}

fn report_of(total: Count) -> Report {
    let mut report = Report::default();
    report.counts.total = total;
    report
}

/// A row as a puzzle of its own, with the reasons and the engines that suit it.
fn alone(packing: &Packing, labels: &[&str], asked: Asked, driver: &Driver) -> Result<Report, Error> {
    let Some(row) = packing.leaving_open(labels)? else { return Ok(Report::default()) };
    let row = Input::from(row);
    match asked {
        Asked::Total => Ok(driver.count(row.ask(Mode::Every, driver)?)?),
        Asked::Solvable => Ok(report_of(u128::from(row.solve_with(driver)?.solved().is_some()).into())),
    }
}
