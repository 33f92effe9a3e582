//! Many solutions at once, as the bytes of an array.

use pavane_dlx::OptionId;
use pavane_solve::{Mode, Packing};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::{Failure, Result};
use crate::input::Input;
use crate::search::Search;

/// What stands for no piece, and pads a short solution.
const NOTHING: i32 = -1;

/// Up to `limit` solutions as rows of 32-bit integers, and the number of rows. A puzzle's row has the piece on each cell, or with
/// `by_copy` its place in the solution. A problem's has the numbers of its options.
#[pyfunction]
pub fn solution_rows<'py>(
    py: Python<'py>,
    search: &Search,
    input: &Input,
    modes: (bool, bool, bool),
    limit: usize,
    most_bytes: usize,
) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
    let (with_symmetric, distinct, by_copy) = modes;
    let input = input.0.clone();
    let (values, ends, width) = search.drive(py, move |driver| {
        let mut listing = driver.list(input.ask(Mode::of_listing(with_symmetric, distinct), driver)?)?;
        let mut values = Vec::new();
        let mut ends = vec![0];
        let mut width = 0;
        while ends.len() <= limit {
            let Some(solution) = listing.advance(|| Ok::<_, Failure>(()))? else { break };
            match input.packing() {
                Some(packing) => add_cells(&mut values, packing, solution, by_copy)?,
                None => values.extend(solution.iter().map(|option| option.index() as i32)),
            }
            width = width.max(values.len() - ends[ends.len() - 1]);
            if ends.len() * width.max(1) * size_of::<i32>() > most_bytes {
                let count = ends.len() - 1;
                return Err(Failure::input(format!(
                    "more than {count} solutions outgrow `memory`: give a `limit`"
                )));
            }
            ends.push(values.len());
        }
        Ok((values, ends, width))
    })?;
    let padded =
        |row: &[usize]| values[row[0]..row[1]].iter().copied().chain(std::iter::repeat(NOTHING)).take(width);
    let bytes = PyByteArray::new_with(py, (ends.len() - 1) * width * size_of::<i32>(), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(ends.windows(2).flat_map(padded)).for_each(|(slot, value)| *slot = value.to_ne_bytes());
        Ok(())
    })?;
    Ok((bytes, ends.len() - 1))
}

fn add_cells(values: &mut Vec<i32>, packing: &Packing, solution: &[OptionId], by_copy: bool) -> Result<()> {
    let start = values.len();
    values.resize(start + packing.puzzle().board().size(), NOTHING);
    for (copy, (piece, cells)) in packing.footprints(solution)?.enumerate() {
        let value = if by_copy { copy } else { piece } as i32;
        cells.iter().for_each(|&cell| values[start + cell as usize] = value);
    }
    Ok(())
}
