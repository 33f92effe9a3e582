//! Many solutions at once, as the bytes of an array.

use pavane_dlx::OptionId;
use pavane_drive::internal::FlatLists;
use pavane_solve::{Mode, Packing};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::{Failure, Result};
use crate::input::Input;
use crate::search::Search;

/// What stands for no piece, and pads a short solution.
const NOTHING: i32 = -1;
/// The most bytes for an array, unless the caller gives `memory`.
const DEFAULT_BYTES: usize = 1 << 31;

/// Up to `limit` solutions as rows of 32-bit integers, and the number of rows. A puzzle's row has the piece on each cell, or with
/// `by_copy` its place in the solution. A problem's has the numbers of its options.
#[pyfunction]
pub fn solution_rows<'py>(
    py: Python<'py>,
    search: &Search,
    input: &Input,
    with_symmetric: bool,
    distinct: bool,
    by_copy: bool,
    limit: usize,
) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
    let input = input.0.clone();
    let most_bytes = search.settings.memory.unwrap_or(DEFAULT_BYTES);
    let (rows, width) = search.drive(py, move |driver| {
        let mut listing = driver.list(input.ask(Mode::of_listing(with_symmetric, distinct), driver)?)?;
        let mut rows = FlatLists::default();
        let mut cells = Vec::new();
        let mut width = 0;
        for row in 0..limit {
            let Some(solution) = listing.advance(|| Ok::<_, Failure>(()))? else { break };
            match input.packing() {
                Some(packing) => {
                    fill_cells(&mut cells, packing, solution, by_copy)?;
                    rows.push(cells.iter().copied());
                }
                None => rows.push(solution.iter().map(|option| option.index() as i32)),
            }
            width = width.max(rows[row].len());
            if rows.len() * width.max(1) * size_of::<i32>() > most_bytes {
                return Err(Failure::input(format!(
                    "more than {row} solutions outgrow `memory`: give a `limit`"
                )));
            }
        }
        Ok((rows, width))
    })?;
    let padded =
        rows.iter().flat_map(|row| row.iter().copied().chain(std::iter::repeat(NOTHING)).take(width));
    let bytes = PyByteArray::new_with(py, rows.len() * width * size_of::<i32>(), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(padded).for_each(|(slot, value)| *slot = value.to_ne_bytes());
        Ok(())
    })?;
    Ok((bytes, rows.len()))
}

/// Makes `values` the row of one solution of a puzzle.
fn fill_cells(values: &mut Vec<i32>, packing: &Packing, solution: &[OptionId], by_copy: bool) -> Result<()> {
    values.clear();
    values.resize(packing.puzzle().board().size(), NOTHING);
    for (copy, (piece, cells)) in packing.footprints(solution)?.enumerate() {
        let value = if by_copy { copy } else { piece } as i32;
        cells.iter().for_each(|&cell| values[cell as usize] = value);
    }
    Ok(())
}
