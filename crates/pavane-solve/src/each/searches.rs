//! A search for each thread, which answers short rows one after another.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use pavane_dlx::Engine;
use pavane_dlx::internal::{CHECK_WORK, Control, Event, Setup, Subtree, TUNING, Tree, Walker, lock};
use pavane_drive::internal::Run;
use pavane_drive::{Driver, Report};

use super::{Asked, Choice, report_of};
use crate::model::Model;
use crate::{Error, Packing};

/// A row of a table is searched for so long, before it becomes a question of its own.
const ROW_WORK: u64 = 30_000_000;
/// A thread's share of a batch of rows grows until it takes so much work.
const ROW_BATCH_WORK: u64 = 50_000_000;
/// The most rows in a thread's share of a batch.
const MOST_BATCH_ROWS: usize = 4096;
/// A thread's share is taken in so many stretches, so that the threads end together.
const ROW_RUNS: usize = 16;

/// A row's count and its time, unless it is too long.
type RowAnswer = Option<(Report, Duration)>;

/// What is the same for every row.
struct RowSetup<'a> {
    model: &'a Model,
    position: Subtree,
    asked: Asked,
    setup: Setup,
    /// The most work for one row.
    allowance: u64,
}

pub(super) struct Searches<'a> {
    rows: RowSetup<'a>,
    run: Run<'static>,
    /// Each is made when its thread first has a row.
    walkers: Vec<Option<Walker>>,
    batch: usize,
}

impl<'a> Searches<'a> {
    /// `None` if the driver demands an engine that is no search of subtrees.
    pub(super) fn new(
        packing: &Packing,
        model: &'a Model,
        asked: Asked,
        driver: &Driver,
    ) -> Result<Option<Self>, Error> {
        let run = Run::new(&driver.unwatched())?;
        let mut setup = run.setup;
        if !matches!(setup.engine, Engine::Auto | Engine::Links | Engine::Bits) {
            return Ok(None);
        }
        // `bits` takes a subtree in batches, and so does many times the work that its first solution needs.
        if asked == Asked::Solvable && setup.engine == Engine::Auto {
            setup.engine = Engine::Links;
        }
        let rows = RowSetup { model, position: packing.subtree()?, asked, setup, allowance: ROW_WORK };
        Ok(Some(Self { rows, run, walkers: (0..setup.cores).map(|_| None).collect(), batch: setup.cores }))
    }

    /// How many rows it would like next.
    pub(super) fn batch(&self) -> usize {
        self.batch
    }

    pub(super) fn answer(&mut self, choices: &[Choice]) -> Result<Vec<RowAnswer>, Error> {
        let before = self.work();
        let mut answers: Vec<RowAnswer> = vec![None; choices.len()];
        // Neighbouring rows are alike, so a thread takes a stretch of them.
        let length = choices.len().div_ceil(ROW_RUNS * self.walkers.len()).max(1);
        let stretches = Mutex::new(choices.chunks(length).zip(answers.chunks_mut(length)));
        self.run.each(&mut self.walkers, |walker, control| {
            for (choices, answers) in std::iter::from_fn(|| lock(&stretches).next()) {
                let walker = match walker {
                    Some(walker) => walker,
                    None => walker.insert(self.rows.walker(control)?),
                };
                for (choice, answer) in choices.iter().zip(answers) {
                    *answer = self.rows.answer(walker, choice, control)?;
                }
            }
            Ok::<_, Error>(())
        })?;
        self.adapt(&answers, self.work() - before);
        Ok(answers)
    }

    fn work(&self) -> u64 {
        self.walkers.iter().flatten().map(|walker| walker.tally().work).sum()
    }

    /// Keeps a batch short, so that rows come steadily, and wastes less on each row while all are too long.
    fn adapt(&mut self, answers: &[RowAnswer], work: u64) {
        let threads = self.walkers.len();
        let is_short = work < ROW_BATCH_WORK * threads as u64;
        self.batch =
            if is_short { 2 * self.batch } else { self.batch / 2 }.clamp(threads, MOST_BATCH_ROWS * threads);
        let allowance = &mut self.rows.allowance;
        *allowance = match answers.iter().all(Option::is_none) {
            true => (*allowance / 2).max(TUNING.trial_work),
            false => (*allowance * 2).min(ROW_WORK),
        };
    }
}

impl RowSetup<'_> {
    fn walker(&self, control: &mut Control) -> Result<Walker, Error> {
        Ok(Walker::set_up(&self.model.matrix, &self.setup, control)?)
    }

    fn answer(
        &self,
        walker: &mut Walker,
        choice: &Choice,
        control: &mut Control,
    ) -> Result<RowAnswer, Error> {
        let started = Instant::now();
        let before = walker.tally();
        let holes = choice.iter().map(|&cell| self.model.hole_on(cell));
        let subtree = Subtree {
            taken: holes.chain(self.position.taken.iter().copied()).collect(),
            ..self.position.clone()
        };
        let last_work = before.work + self.allowance;
        let total = match (walker.start(&subtree), self.asked) {
            // The position covers one of the cells.
            (Err(pavane_dlx::Error::Conflict(_) | pavane_dlx::Error::AssumedAndBarred(_)), _) => 0,
            (Err(error), _) => return Err(error.into()),
            (Ok(()), Asked::Solvable) => match walker.find_until(last_work, control)? {
                Event::Paused => return Ok(None),
                event => u128::from(event == Event::Solution),
            },
            (Ok(()), Asked::Total) => {
                while walker.count_for(CHECK_WORK, control)? != Event::Finished {
                    if walker.tally().work >= last_work {
                        return Ok(None);
                    }
                }
                walker.tally().solutions - before.solutions
            }
        };
        let mut report = report_of(total.into());
        report.engine = walker.engine_used();
        report.nodes = walker.tally().nodes - before.nodes;
        Ok(Some((report, started.elapsed())))
    }
}
