//! The questions whose answer is a table, or the reason why there is no solution.

use num_bigint::BigUint;
use pavane_dlx::ItemId;
use pavane_solve::{Asked, BoxSolver, Mode, Packing, Rows, Size};
use pyo3::prelude::*;

use crate::background::run;
use crate::error::Failure;
use crate::input::Input;
use crate::search::{Search, numbers};

#[pyclass(frozen, module = "pavane._native")]
pub struct CellShares(std::sync::Arc<pavane_solve::CellShares>);

#[pymethods]
impl CellShares {
    fn total(&self) -> BigUint {
        self.0.total().into()
    }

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

/// An item's number and its name.
type Item = (usize, String);

/// It becomes a dictionary.
#[derive(IntoPyObject)]
pub struct Conflict {
    items: Vec<Item>,
    minimal: bool,
    weights: Option<Vec<(Item, i64)>>,
    modulus: Option<i64>,
    cells: Vec<[i32; 3]>,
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

/// The boxes of a range. They are in the order of the command's table, or else from the least.
#[pyfunction]
pub fn sizes(range: &str, least_first: bool) -> PyResult<Option<Vec<Vec<u64>>>> {
    let mut sizes = Size::range(range).map_err(Failure::from)?;
    sizes.iter_mut().filter(|_| least_first).for_each(|sizes| sizes.sort_by_key(Size::volume));
    Ok(sizes.map(|sizes| sizes.into_iter().map(|size| size.0).collect()))
}

/// A solution or none for the puzzle on each box in turn, up to the first that has one if so asked.
#[pyfunction]
pub fn solve_boxes(
    py: Python,
    search: &Search,
    input: &Input,
    sizes: Vec<Vec<u64>>,
    stops_at_first: bool,
) -> PyResult<Vec<Option<Vec<usize>>>> {
    let packing = input.packing()?.clone();
    search.drive(py, move |driver| {
        let mut solver = BoxSolver::default();
        let mut solutions = Vec::new();
        for size in sizes.into_iter().map(Size) {
            let on_box = Packing::new(packing.puzzle().on_board(&size.to_string())?);
            solutions.push(solver.solve(&size, &on_box.into(), driver)?.as_deref().map(numbers));
            if stops_at_first && solutions[solutions.len() - 1].is_some() {
                break;
            }
        }
        Ok(solutions)
    })
}

#[pyfunction]
pub fn explain(py: Python, search: &Search, input: &Input) -> PyResult<Option<Conflict>> {
    let is_final = |found: &Option<Conflict>| found.as_ref().is_none_or(|conflict| conflict.minimal);
    search.ask_until(py, input, is_final, |input, driver| {
        let Err(explanation) = input.solve_or_explain(driver)? else { return Ok(None) };
        let named = |item: ItemId| (item.index(), explanation.name(item).to_owned());
        let certificate = explanation.conflict.certificate.as_ref();
        Ok(Some(Conflict {
            items: explanation.conflict.items.iter().copied().map(named).collect(),
            minimal: explanation.conflict.is_minimal,
            weights: certificate
                .map(|it| it.weights.iter().map(|&(item, weight)| (named(item), weight)).collect()),
            modulus: certificate.and_then(|it| it.modulus),
            cells: explanation.cells.iter().map(|cell| cell.coordinates()).collect(),
        }))
    })
}
