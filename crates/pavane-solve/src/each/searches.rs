//! A search for each thread, which answers short rows one after another.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pavane_dlx::Engine;
use pavane_dlx::internal::{Budget, Control, Event, Setup, Subtree, TUNING, Tree, Walker};
use pavane_drive::{Driver, Report};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Asked, Choice, report_of};
use crate::model::Model;
use crate::{Error, Packing};

/// A row's count and its time, unless it is too long.
type Answer = Option<(Report, Duration)>;

/// What is the same for every row.
struct Table<'a> {
    model: &'a Model,
    position: Subtree,
    asked: Asked,
    setup: Setup,
    budget: Budget,
    /// The most work for one row.
    allowance: u64,
}

pub(super) struct Searches<'a> {
    table: Table<'a>,
    pool: Option<ThreadPool>,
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
        threads: usize,
        driver: &Driver,
    ) -> Result<Option<Self>, Error> {
        let mut setup = driver.setup();
        if !matches!(setup.engine, Engine::Auto | Engine::Links | Engine::Bits) || setup.variant != 0 {
            return Ok(None);
        }
        // `bits` takes a subtree in batches, and so does many times the work that its first solution needs.
        if asked == Asked::Solvable && setup.engine == Engine::Auto {
            setup.engine = Engine::Links;
        }
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(pavane_drive::Error::from)?;
        let threads = if threads == 0 { rayon::current_num_threads() } else { threads };
        let (position, budget) = (packing.subtree()?, driver.budget());
        let table = Table { model, position, asked, setup, budget, allowance: TUNING.row_work };
        Ok(Some(Self { table, pool, walkers: (0..threads).map(|_| None).collect(), batch: threads }))
    }

    /// How many rows it would like next.
    pub(super) fn batch(&self) -> usize {
        self.batch
    }

    pub(super) fn answer(&mut self, choices: &[Choice]) -> Result<Vec<Answer>, Error> {
        let (table, next, before) = (&self.table, AtomicUsize::new(0), self.work());
        // Neighbouring rows are alike, so a thread takes a run of them.
        let run = choices.len().div_ceil(TUNING.row_runs * self.walkers.len()).max(1);
        let work = |walker: &mut Option<Walker>| {
            let (control, mut answers) = (&mut table.budget.control(), Vec::new());
            while let start = next.fetch_add(run, Relaxed)
                && start < choices.len()
            {
                let walker = match &mut *walker {
                    Some(walker) => walker,
                    none => none.insert(table.walker(control)?),
                };
                for (place, choice) in choices.iter().enumerate().skip(start).take(run) {
                    answers.push((place, table.answer(walker, choice, control)?));
                }
            }
            Ok::<_, Error>(answers)
        };
        let shares: Result<Vec<_>, Error> = match (&mut self.walkers[..], &self.pool) {
            ([only], _) => work(only).map(|answers| vec![answers]),
            (walkers, Some(pool)) => pool.install(|| walkers.par_iter_mut().map(work).collect()),
            (walkers, None) => walkers.par_iter_mut().map(work).collect(),
        };
        let mut answers: Vec<Answer> = vec![None; choices.len()];
        shares?.into_iter().flatten().for_each(|(place, answer)| answers[place] = answer);
        self.adapt(&answers, self.work() - before);
        Ok(answers)
    }

    fn work(&self) -> u64 {
        self.walkers.iter().flatten().map(|walker| walker.tally().work).sum()
    }

    /// Keeps a batch short, so that rows come steadily, and wastes less on each row while all are too long.
    fn adapt(&mut self, answers: &[Answer], work: u64) {
        let threads = self.walkers.len();
        let is_short = work < TUNING.row_batch_work * threads as u64;
        self.batch = if is_short { 2 * self.batch } else { self.batch / 2 }
            .clamp(threads, TUNING.most_batch_rows * threads);
        let allowance = &mut self.table.allowance;
        *allowance = match answers.iter().all(Option::is_none) {
            true => (*allowance / 2).max(TUNING.trial_work),
            false => (*allowance * 2).min(TUNING.row_work),
        };
    }
}

impl Table<'_> {
    fn walker(&self, control: &mut Control) -> Result<Walker, Error> {
        Ok(Walker::set_up(&self.model.matrix, &self.setup, control).map_err(pavane_drive::Error::from)?)
    }

    fn answer(&self, walker: &mut Walker, choice: &Choice, control: &mut Control) -> Result<Answer, Error> {
        let (started, before) = (Instant::now(), walker.tally());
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
                while walker.count_for(TUNING.check_work, control)? != Event::Finished {
                    if walker.tally().work >= last_work {
                        return Ok(None);
                    }
                }
                walker.tally().solutions - before.solutions
            }
        };
        let mut report = report_of(total.into());
        (report.engine, report.nodes) = (walker.engine_used(), walker.tally().nodes - before.nodes);
        Ok(Some((report, started.elapsed())))
    }
}
