//! The questions that take a search, under one call's settings.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::channel;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use pavane_dlx::{Engine, Limits, OptionId, Stopped};
use pavane_drive::{Driver, Estimate, Report};
use pavane_solve::{Answer, Error, Mode, Packing, Uniqueness};
use pyo3::prelude::*;

use crate::background::run_polling;
use crate::error::{Failure, Result, named};
use crate::input::Input;

/// A question about a small problem has so long on the caller's thread, which cannot be interrupted.
pub const MOMENT: Duration = Duration::from_millis(3);
/// A problem with more entries takes a good part of that to set up.
const SMALL_ENTRIES: usize = 30_000;

/// Asking the system takes longer than a small problem does.
static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

pub fn is_small(input: &pavane_solve::Input) -> bool {
    let pavane_solve::Input::Problem(problem) = input else { return false };
    let matrix = problem.matrix();
    matrix.entry_count() + matrix.item_count() + matrix.option_count() <= SMALL_ENTRIES
}

#[derive(Clone, Copy)]
pub struct CallOptions {
    deadline: Option<Instant>,
    threads: usize,
    engine: Engine,
    memory: Option<usize>,
    most_memory: Option<usize>,
}

impl CallOptions {
    pub fn driver(self, cancel: Arc<AtomicBool>) -> Driver<'static> {
        self.driver_within(Limits::none().cancel(cancel))
    }

    fn driver_within(self, limits: Limits) -> Driver<'static> {
        let limits = self.deadline.into_iter().fold(limits, Limits::deadline);
        let driver = Driver::new().threads(self.threads).engine(self.engine).limits(limits);
        let driver = self.memory.into_iter().fold(driver, Driver::memory);
        self.most_memory.into_iter().fold(driver, Driver::memory_at_most)
    }
}

#[pyfunction]
pub fn parse_memory(text: &str) -> PyResult<usize> {
    let bytes = parse_size::parse_size(text).map_err(|_| {
        Failure::input(format!("memory must be a size such as \"500MB\" or \"8GiB\", not {text:?}"))
    })?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}

/// Which numbers a call wants: the `total` alone, or with `distinct` a problem's classes too.
#[derive(Clone, Copy, FromPyObject)]
pub struct Wanted(bool, bool);

impl Wanted {
    pub fn mode(self) -> Mode {
        Mode::of_count(self.0, self.1)
    }
}

/// This and `Progress` become dictionaries, with the fields of the Python classes of their names.
#[derive(IntoPyObject)]
pub struct Count {
    total: BigUint,
    distinct: Option<BigUint>,
    up_to_rotation: Option<BigUint>,
    engine: String,
    nodes: u64,
    reason: Option<String>,
}

#[derive(IntoPyObject)]
struct Progress {
    planning: bool,
    share: f64,
    at_least: Option<BigUint>,
    nodes: u64,
    seconds_left: Option<f64>,
    best: Option<String>,
    bound: Option<String>,
}

impl Count {
    pub fn explained(report: Report, input: &pavane_solve::Input) -> Self {
        let reason = if report.counts.total == 0 { reason(input, &report) } else { None };
        Self { reason, ..report.into() }
    }
}

impl From<Report> for Count {
    fn from(Report { counts, engine, nodes, .. }: Report) -> Self {
        let [distinct, up_to_rotation] =
            [counts.distinct, counts.up_to_rotation].map(|count| count.map(BigUint::from));
        Self {
            total: counts.total.into(),
            distinct,
            up_to_rotation,
            engine: engine.to_string(),
            nodes,
            reason: None,
        }
    }
}

impl From<&pavane_drive::Progress> for Progress {
    fn from(progress: &pavane_drive::Progress) -> Self {
        Self {
            planning: progress.planning,
            share: progress.share,
            at_least: progress.solutions.clone().map(BigUint::from),
            nodes: progress.nodes,
            seconds_left: progress.time_left.map(|time| time.as_secs_f64()),
            best: progress.best.map(|cost| cost.to_string()),
            bound: progress.bound.map(|cost| cost.to_string()),
        }
    }
}

/// Why a count is 0. A puzzle's own obstacle reads better than the search's proof.
fn reason(input: &pavane_solve::Input, report: &Report) -> Option<String> {
    let obstacle = input.packing().and_then(Packing::obstacle).map(|obstacle| obstacle.to_string());
    obstacle.or_else(|| report.refutation.as_ref().map(|proof| input.explain(proof)))
}

/// Solutions with their costs as decimals, and a bound if the time ran out.
type Ranking = (Vec<(String, Vec<usize>)>, Option<String>);

pub fn numbers(solution: &[OptionId]) -> Vec<usize> {
    solution.iter().map(|option| option.index()).collect()
}

#[pyclass(frozen, module = "pavane._native")]
pub struct Search {
    pub settings: CallOptions,
    on_progress: Option<Py<PyAny>>,
}

impl Search {
    /// Answers a question that may be asked twice. If the problem is small, it first has a moment on this thread.
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python,
        input: &Input,
        question: impl Fn(&pavane_solve::Input, &Driver) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        self.ask_until(py, input, |_| true, question)
    }

    /// Asks a question that has an answer of sorts even when it is stopped. `is_final` tells the two apart.
    pub fn ask_until<T: Send + 'static>(
        &self,
        py: Python,
        input: &Input,
        is_final: fn(&T) -> bool,
        question: impl Fn(&pavane_solve::Input, &Driver) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        if is_small(&input.0) && self.on_progress.is_none() {
            let end = Instant::now() + MOMENT;
            let deadline = Some(self.settings.deadline.map_or(end, |deadline| deadline.min(end)));
            let driver = CallOptions { deadline, ..self.settings }.driver_within(Limits::none());
            let answer = py.detach(|| question(&input.0, &driver));
            if answer.as_ref().is_ok_and(is_final) || Instant::now() < end {
                return Ok(answer?);
            }
        }
        let input = input.0.clone();
        self.drive(py, move |driver| question(&input, driver))
    }

    /// Has a driver work in the background, and hands its progress and its warnings to Python on the caller's thread.
    pub fn drive<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Driver) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let settings = self.settings;
        let latest = Arc::new(Mutex::new(None));
        let mailbox = self.on_progress.is_some().then(|| latest.clone());
        let (warner, warnings) = channel();
        let work = move |cancel| {
            let warn = move |warning: &str| drop(warner.send(warning.to_owned()));
            let mut driver = settings.driver(cancel).warnings(warn);
            if let Some(mailbox) = mailbox {
                driver = driver.progress(move |progress| {
                    if let Ok(mut slot) = mailbox.lock() {
                        *slot = Some(Progress::from(progress));
                    }
                });
            }
            work(&driver)
        };
        let pass_on_warnings = || {
            let warn = |warning| py.import("warnings")?.call_method1("warn", (warning,)).map(drop);
            warnings.try_iter().try_for_each(warn)
        };
        let answer = run_polling(py, work, || {
            pass_on_warnings()?;
            let progress = latest.lock().ok().and_then(|mut slot| slot.take());
            match (progress, &self.on_progress) {
                (Some(progress), Some(callback)) => callback.call1(py, (progress,)).map(drop),
                _ => Ok(()),
            }
        })?;
        pass_on_warnings().map(|()| answer)
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        seconds: f64,
        threads: Option<usize>,
        engine: &str,
        memory: Option<usize>,
        most_memory: Option<usize>,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let engine = named("engine", engine)?;
        let deadline =
            Duration::try_from_secs_f64(seconds).ok().and_then(|limit| Instant::now().checked_add(limit));
        // A number gives each call a pool of its own. Rayon's global one would hang in a forked child.
        let threads = threads.unwrap_or(*CORES);
        Ok(Self { settings: CallOptions { deadline, threads, engine, memory, most_memory }, on_progress })
    }

    fn count(
        &self,
        py: Python,
        input: &Input,
        wanted: Wanted,
        checkpoint: Option<PathBuf>,
        every: f64,
    ) -> PyResult<Count> {
        let every = Duration::try_from_secs_f64(every).ok();
        let every = every.filter(|every| !every.is_zero());
        let every =
            every.ok_or_else(|| Failure::input("checkpoint_every must be a positive number of seconds"))?;
        let Some(path) = checkpoint else {
            return self.ask(py, input, move |input, driver| {
                Ok(Count::explained(driver.count(input.ask(wanted.mode(), driver)?)?, input))
            });
        };
        let input = input.0.clone();
        self.drive(py, move |driver| {
            let report = driver.count_with_checkpoint(input.ask(wanted.mode(), driver)?, path, every)?;
            Ok(Count::explained(report, &input))
        })
    }

    fn count_symmetries(&self, py: Python, input: &Input) -> PyResult<BigUint> {
        self.ask(py, input, move |input, driver| {
            Ok(driver.count_symmetries(input.ask(Mode::Distinct, driver)?)?.into())
        })
    }

    /// The total, the nodes and the seconds, each with its low and its high, and whether the count is out of reach.
    fn estimate(&self, py: Python, input: &Input, wanted: Wanted) -> PyResult<([[f64; 3]; 3], bool)> {
        let input = input.0.clone();
        self.drive(py, move |driver| {
            let estimate = driver.estimate(input.ask(wanted.mode(), driver)?)?;
            let Estimate { total, nodes, seconds, .. } = &estimate;
            let guesses =
                [total, nodes, seconds].map(|interval| [interval.value, interval.low, interval.high]);
            Ok((guesses, estimate.is_out_of_reach()))
        })
    }

    fn sample(&self, py: Python, input: &Input, count: usize, seed: u64) -> PyResult<Vec<Vec<usize>>> {
        self.ask(py, input, move |input, driver| {
            let samples = driver.sample(input.ask(Mode::Usual, driver)?, count, seed)?;
            Ok(samples.iter().map(|sample| numbers(sample)).collect())
        })
    }

    fn solve(&self, py: Python, input: &Input) -> PyResult<Option<Vec<usize>>> {
        self.ask(py, input, move |input, driver| {
            Ok(input.solve_with(driver)?.solved().as_deref().map(numbers))
        })
    }

    fn best(&self, py: Python, input: &Input, goal: Option<&str>, count: usize) -> PyResult<Ranking> {
        let goal = input.0.goal(goal.map(|goal| named("goal", goal)).transpose()?).map_err(Failure::from)?;
        let is_proved = |(_, bound): &Ranking| bound.is_none();
        self.ask_until(py, input, is_proved, move |input, driver| {
            let (found, bound) = match input.best(goal, count, driver) {
                Err(Error::Search(pavane_drive::Error::Unproven(unproven)))
                    if unproven.reason == Stopped::Deadline =>
                {
                    (unproven.found, Some(unproven.bound.to_string()))
                }
                found => (found?, None),
            };
            Ok((found.iter().map(|(cost, solution)| (cost.to_string(), numbers(solution))).collect(), bound))
        })
    }

    fn hint(&self, py: Python, input: &Input) -> PyResult<Option<usize>> {
        self.ask(py, input, move |input, driver| {
            Ok(input.hint_with(driver)?.solved().flatten().map(OptionId::index))
        })
    }

    fn why_unsolvable(&self, py: Python, input: &Input) -> PyResult<Option<String>> {
        self.ask(py, input, move |input, driver| {
            let Answer::Unsolvable(obstacle) = input.solve_with(driver)? else { return Ok(None) };
            let reason = obstacle.map_or("a full search found no solution".to_owned(), |it| it.to_string());
            Ok(Some(input.advice().into_iter().fold(reason, |reason, advice| format!("{reason}; {advice}"))))
        })
    }

    fn is_unique(&self, py: Python, input: &Input, distinct: bool) -> PyResult<bool> {
        self.ask(py, input, move |input, driver| {
            Ok(matches!(
                Uniqueness::of(input.ask(Mode::of_listing(false, distinct), driver)?, driver)?,
                Uniqueness::Unique(_)
            ))
        })
    }
}
