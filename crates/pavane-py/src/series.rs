//! The terms of a series, counted as they are asked for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use num_bigint::{BigInt, BigUint};
use pavane_place::Boards;
use pyo3::prelude::*;

use crate::error::{Failure, Result, parse_keyword};
use crate::input::Input;
use crate::search::Search;

#[pyclass(frozen, module = "pavane._native")]
pub struct Series {
    series: Arc<Mutex<pavane_solve::Series>>,
    /// A term waits here, since Ctrl-C may end the call that counts it just as it is done.
    counted: Arc<Mutex<VecDeque<(u32, BigUint)>>>,
}

/// Becomes a dictionary, with the fields of the Python class of its name.
#[derive(IntoPyObject)]
struct Recurrence {
    coefficients: Vec<BigInt>,
    start: u32,
    proved: bool,
    formula: String,
    generating_function: String,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no earlier term has panicked")
}

fn parse(boards: &str) -> Result<Boards> {
    Ok(boards.parse()?)
}

#[pymethods]
impl Series {
    #[staticmethod]
    fn smallest_board(boards: &str) -> PyResult<String> {
        Ok(parse(boards)?.smallest())
    }

    #[new]
    fn new(input: &Input, boards: &str, first: u32, last: u32, of: &str) -> PyResult<Self> {
        let of = parse_keyword("`of`", of)?;
        let packing = input.0.packing().ok_or_else(|| Failure::input("a series needs a puzzle"))?;
        if packing.position().is_some() || !packing.puzzle().board().left_open().is_empty() {
            return Err(
                Failure::input("`given` and `leave` name cells of one board, and a series has many").into()
            );
        }
        let series = pavane_solve::Series::new(packing.puzzle(), parse(boards)?, first..=last, of);
        let series = Mutex::new(series.map_err(Failure::from)?.keeping_terms());
        Ok(Self { series: series.into(), counted: Arc::default() })
    }

    fn next(&self, py: Python, search: &Search) -> PyResult<Option<(u32, BigUint)>> {
        let series = self.series.clone();
        let counted = self.counted.clone();
        if lock(&counted).is_empty() {
            search.drive(py, move |driver| {
                let mut series = lock(&series);
                let term = series.next_term(driver)?;
                lock(&counted).extend(term.map(|(n, count)| (n, count.into())));
                Ok(())
            })?;
        }
        Ok(lock(&self.counted).pop_front())
    }

    fn recurrence(&self, py: Python, search: &Search) -> PyResult<Option<Recurrence>> {
        let series = self.series.clone();
        search.drive(py, move |driver| {
            Ok(lock(&series).recurrence(driver)?.map(|found| Recurrence {
                start: found.from,
                proved: found.is_proved,
                formula: found.to_string(),
                generating_function: found.generating_function(),
                coefficients: found.coefficients,
            }))
        })
    }
}
