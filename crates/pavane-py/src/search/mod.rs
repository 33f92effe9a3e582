//! `Search`, which holds the settings of one call, and the questions that Python asks of it.

mod running;
mod settings;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use pavane_dlx::{OptionId, Stopped};
use pavane_drive::Estimate;
use pavane_solve::{Answer, Error, Mode, Uniqueness};
use pyo3::prelude::*;

use crate::error::{Failure, parse_keyword};
use crate::input::Input;
use crate::results::{Count, numbers};
pub use running::{MOMENT, is_small};
pub use settings::{Settings, parse_memory};

/// Solutions with their costs as decimals, and a bound if the time ran out.
type Ranking = (Vec<(String, Vec<usize>)>, Option<String>);

#[pyclass(frozen, module = "pavane._native")]
pub struct Search {
    pub settings: Settings,
    on_progress: Option<Py<PyAny>>,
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
        let engine = parse_keyword("engine", engine)?;
        let deadline =
            Duration::try_from_secs_f64(seconds).ok().and_then(|limit| Instant::now().checked_add(limit));
        Ok(Self { settings: Settings { deadline, threads, engine, memory, most_memory }, on_progress })
    }

    fn count(
        &self,
        py: Python,
        input: &Input,
        total: bool,
        distinct: bool,
        checkpoint: Option<PathBuf>,
        every: f64,
    ) -> PyResult<Count> {
        let mode = Mode::of_count(total, distinct);
        let every = Duration::try_from_secs_f64(every)
            .ok()
            .filter(|every| !every.is_zero())
            .ok_or_else(|| Failure::input("checkpoint_every must be a positive number of seconds"))?;
        let Some(path) = checkpoint else {
            return self.ask(py, input, move |input, driver| {
                Ok(Count::explained(driver.count(input.ask(mode, driver)?)?, input))
            });
        };
        let input = input.0.clone();
        self.drive(py, move |driver| {
            let report = driver.count_with_checkpoint(input.ask(mode, driver)?, path, every)?;
            Ok(Count::explained(report, &input))
        })
    }

    fn count_symmetries(&self, py: Python, input: &Input) -> PyResult<BigUint> {
        self.ask(py, input, move |input, driver| {
            Ok(driver.count_symmetries(input.ask(Mode::Distinct, driver)?)?.into())
        })
    }

    /// The total, the nodes and the seconds, each with its low and its high, and whether the count is out of reach.
    fn estimate(
        &self,
        py: Python,
        input: &Input,
        total: bool,
        distinct: bool,
    ) -> PyResult<([[f64; 3]; 3], bool)> {
        let mode = Mode::of_count(total, distinct);
        let input = input.0.clone();
        self.drive(py, move |driver| {
            let estimate = driver.estimate(input.ask(mode, driver)?)?;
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
        let goal =
            input.0.goal(goal.map(|goal| parse_keyword("goal", goal)).transpose()?).map_err(Failure::from)?;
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
            let question = input.ask(Mode::of_listing(false, distinct), driver)?;
            Ok(matches!(Uniqueness::of(question, driver)?, Uniqueness::Unique(_)))
        })
    }
}
