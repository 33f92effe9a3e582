//! One count, broken down: by option, by cell, by cost, or by the cells that stay open.

use num_bigint::BigUint;

use pavane_solve::{Asked, Mode, Rows};
use pyo3::prelude::*;

use crate::background::run;
use crate::error::Failure;
use crate::input::Input;
use crate::search::Search;

#[pyclass(frozen, module = "pavane._native")]
pub struct CellShares(std::sync::Arc<pavane_solve::CellShares>);

#[pymethods]
impl CellShares {
    fn total(&self) -> BigUint {
        self.0.total().into()
    }

    /// Each cell's index, a piece's index or `None` for an empty cell, and the solutions that have it so.
    fn rows(&self) -> Vec<(usize, Option<usize>, BigUint)> {
        self.0.rows().map(|(cell, piece, count)| (cell, piece, count.into())).collect()
    }

    fn chances(&self, piece: Option<usize>) -> Vec<f64> {
        self.0.chances(piece)
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        let shares = self.0.clone();
        run(py, move || Ok(shares.svg()))
    }
}

/// The total, and each option's share.
#[pyfunction]
pub fn count_by_option(py: Python, search: &Search, input: &Input) -> PyResult<(BigUint, Vec<BigUint>)> {
    search.ask(py, input, |input, driver| {
        let shares = driver.count_by_option(input.ask(Mode::Total, driver)?)?;
        Ok((shares.total().into(), shares.iter().map(|(_, count)| count.into()).collect()))
    })
}

#[pyfunction]
pub fn count_by_cell(py: Python, search: &Search, input: &Input) -> PyResult<CellShares> {
    let packing = input.packing()?.clone();
    search.drive(py, move |driver| Ok(CellShares(packing.count_by_cell(driver)?.into())))
}

#[pyfunction]
pub fn count_by_cost(py: Python, search: &Search, input: &Input) -> PyResult<Vec<(String, BigUint)>> {
    search.ask(py, input, |input, driver| {
        Ok(input
            .count_by_cost(driver)?
            .into_iter()
            .map(|(cost, count)| (cost.to_string(), count.into()))
            .collect())
    })
}

/// Each choice of open cells, with its total or with whether it has a solution.
#[pyfunction]
pub fn each(
    py: Python,
    search: &Search,
    input: &Input,
    solvable: bool,
) -> PyResult<Vec<(Vec<String>, BigUint)>> {
    let packing = input.packing()?.clone();
    if packing.puzzle().board().groups().is_empty() {
        return Err(Failure::input("`each` needs a board with groups of labelled cells").into());
    }
    search.drive(py, move |driver| {
        let mut rows = Rows::new(&packing, if solvable { Asked::Solvable } else { Asked::Total }, driver)?;
        let mut table = Vec::new();
        while let Some(row) = rows.next_row(|| Ok::<_, Failure>(driver.clone()))? {
            table.push((row.labels.into_iter().map(str::to_owned).collect(), row.report.counts.total.into()));
        }
        Ok(table)
    })
}
