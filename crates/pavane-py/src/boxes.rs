//! One puzzle on a range of boxes.

use pavane_solve::{BoxSolver, Packing, Size};
use pyo3::prelude::*;

use crate::error::Failure;
use crate::input::Input;
use crate::results::numbers;
use crate::search::Search;

/// The boxes of a range. They are in the order of the command's table, or else from the least.
#[pyfunction]
pub fn sizes(range: &str, least_first: bool) -> PyResult<Option<Vec<Vec<u64>>>> {
    let mut sizes = Size::range(range).map_err(Failure::from)?;
    if least_first && let Some(sizes) = &mut sizes {
        sizes.sort_by_key(Size::volume);
    }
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
            let solution = solver.solve(&size, &on_box.into(), driver)?;
            solutions.push(solution.as_deref().map(numbers));
            if stops_at_first && solution.is_some() {
                break;
            }
        }
        Ok(solutions)
    })
}
