//! Making a problem from numbers, and taking it apart again for a pickle.
//!
//! Its names are `repr`s, which are slow to make, so Python is asked for them only when they are needed.

use std::fmt::Display;
use std::panic::AssertUnwindSafe;

use pavane_dlx::{Cost, Costs, Entry, ItemId, Kind, Matrix, OptionId};
use pavane_solve::TextProblem;
use pyo3::prelude::*;

use crate::error::{Failure, Result};

/// An item's bounds, if it is primary.
pub type Bounds = Option<(u32, u32)>;
/// An option's name, its plain items, and its items that have a colour or, if they are primary, a weight.
pub type NumberedOption = (String, Vec<usize>, Vec<(usize, u32)>);
/// The items with their names, the options, their costs as decimals, and the options that are taken.
pub type Parts = (Vec<(String, Bounds)>, Vec<NumberedOption>, Vec<String>, Vec<usize>);

pub fn kind_of(bounds: Bounds) -> Kind {
    bounds.map_or(Kind::Secondary, |(lower, upper)| Kind::Primary { lower, upper })
}

/// A matrix with these items, and no options yet.
fn matrix_of_items(bounds: impl Iterator<Item = Bounds>) -> Result<Matrix> {
    let mut matrix = Matrix::new();
    for bounds in bounds {
        matrix.add_item(kind_of(bounds)).map_err(Failure::input)?;
    }
    Ok(matrix)
}

/// There is a decimal for each option, or none at all.
fn costs_of(decimals: &[String], name: impl Fn(usize) -> String) -> Result<Costs> {
    let mut costs = Costs::default();
    for (option, decimal) in decimals.iter().enumerate() {
        let fault = |cause: &dyn Display| Failure::input(format!("option {}: {cause}", name(option)));
        let cost = decimal.parse::<Cost>().map_err(|error| fault(&error))?;
        costs.set(OptionId::new(option), cost).map_err(|error| fault(&error))?;
    }
    Ok(costs)
}

/// A problem that asks `names` for its names when it first needs them. That is a weak reference to a `Names` of the
/// package, since a strong one would hide a cycle from Python's collector.
pub fn named_later(matrix: Matrix, decimals: &[String], names: Py<PyAny>) -> Result<TextProblem> {
    let counts = [matrix.item_count(), matrix.option_count()];
    let names = AssertUnwindSafe(names);
    let spell = move || {
        let ask = |py: Python| names.call0(py)?.call_method0(py, "spell")?.extract(py);
        // Nobody waits for the message of a problem that Python has let go.
        let [items, options] = Python::try_attach(ask)
            .and_then(PyResult::ok)
            .unwrap_or_else(|| counts.map(|count| Vec::from_iter((0..count).map(|it| it.to_string()))));
        (items, options)
    };
    let costs = costs_of(decimals, |option| spell().1.swap_remove(option))?;
    Ok(TextProblem::named_later(matrix, costs, spell))
}

/// A matrix of 0 and 1. `lengths` has the number of ones in each row, and `columns` the column of each, both as 32-bit
/// numbers.
pub fn of_rows(bounds: &[Bounds], lengths: &[u8], columns: &[u8]) -> Result<Matrix> {
    let number = |bytes: &[u8; 4]| u32::from_ne_bytes(*bytes) as usize;
    let mut matrix = matrix_of_items(bounds.iter().copied())?;
    let mut entries = columns.as_chunks().0.iter().map(number).map(ItemId::new).map(Entry::plain);
    for length in lengths.as_chunks().0.iter().map(number) {
        matrix.add_option(entries.by_ref().take(length)).map_err(Failure::input)?;
    }
    Ok(matrix)
}

/// What makes the same problem again, but for the names of its colours.
pub fn parts(problem: &TextProblem) -> Parts {
    let matrix = problem.matrix();
    let costs = problem.costs();
    let bounds = matrix.kinds().iter().map(|kind| kind.is_primary().then(|| kind.bounds()));
    let value = |entry: &Entry| entry.colour().or(Some(entry.weight()).filter(|&weight| weight > 1));
    let option = |(name, entries): (&String, &[Entry])| {
        let plain = entries.iter().filter(|entry| value(entry).is_none()).map(|entry| entry.item().index());
        let others = entries.iter().filter_map(|entry| Some((entry.item().index(), value(entry)?)));
        (name.clone(), plain.collect(), others.collect())
    };
    let priced = matrix.options().take_while(|_| !costs.are_zero());
    (
        problem.items().iter().cloned().zip(bounds).collect(),
        problem.values().iter().zip(matrix.options().map(|(_, entries)| entries)).map(option).collect(),
        priced.map(|(option, _)| costs.of(&[option]).to_string()).collect(),
        problem.taken().iter().map(|option| option.index()).collect(),
    )
}

/// The reverse of [`parts`].
pub fn of_parts((items, options, decimals, taken): Parts) -> Result<TextProblem> {
    let mut matrix = matrix_of_items(items.iter().map(|&(_, bounds)| bounds))?;
    let with_value = |&(item, value): &(usize, u32)| match items.get(item) {
        Some((_, Some(_))) => Entry::weighted(ItemId::new(item), value),
        _ => Entry::coloured(ItemId::new(item), value),
    };
    for (_, plain, others) in &options {
        let plain = plain.iter().copied().map(ItemId::new).map(Entry::plain);
        matrix.add_option(plain.chain(others.iter().map(with_value))).map_err(Failure::input)?;
    }
    let costs = costs_of(&decimals, |option| option.to_string())?;
    let items = Vec::from_iter(items.into_iter().map(|(name, _)| name));
    let options = Vec::from_iter(options.into_iter().map(|(name, ..)| name));
    let whole = TextProblem::named_later(matrix, costs, move || (items.clone(), options.clone()));
    Ok(if taken.is_empty() { whole } else { whole.with_options(taken.into_iter().map(OptionId::new))? })
}
