//! The items that conflict, where there is no solution.

use pavane_dlx::ItemId;
use pyo3::prelude::*;

use crate::input::Input;
use crate::search::Search;

/// An item's number and its name.
type Item = (usize, String);

/// Becomes a dictionary, with the fields of the Python class of its name.
#[derive(IntoPyObject)]
pub struct Conflict {
    items: Vec<Item>,
    minimal: bool,
    weights: Option<Vec<(Item, i64)>>,
    modulus: Option<i64>,
    cells: Vec<[i32; 3]>,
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
