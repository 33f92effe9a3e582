//! A problem whose items, options and colours Python has numbered.

use std::fmt;

use pavane_dlx::{Cost, Entry, Problem};
use pavane_solve::TextProblem;

use crate::error::{Failure, Result};

/// An item's name, and its bounds if it is primary.
pub type Item = (String, Option<(u32, u32)>);
/// An option's name, its plain items, and its items that have a colour.
pub type NumberedOption = (String, Vec<usize>, Vec<(usize, u32)>);
/// The items, the options, their costs as decimals, and the options that are taken.
pub type Parts = (Vec<Item>, Vec<NumberedOption>, Vec<String>, Vec<usize>);

/// A name that is a Python `repr`, and so needs no further quotes.
struct Unquoted(String);

impl fmt::Debug for Unquoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// There is a cost for each option, or none at all.
pub fn problem(
    items: &[Item],
    options: impl IntoIterator<Item = NumberedOption>,
    costs: &[String],
) -> Result<Problem<String, String>> {
    let mut builder = Problem::builder();
    for (name, bounds) in items {
        let declared = match *bounds {
            Some((lower, upper)) => builder.multiple([name.clone()], lower..=upper),
            None => builder.secondary([name.clone()]),
        };
        declared.map_err(|error| Failure::input(error.map_item(Unquoted)))?;
    }
    let name_of = |item: usize| items[item].0.clone();
    for (name, plain, coloured) in options {
        let coloured = coloured.into_iter().map(|(item, colour)| (name_of(item), colour));
        let fault = |cause: &dyn fmt::Display| Failure::input(format!("option {name}: {cause}"));
        let added = builder.coloured_option(name.clone(), plain.into_iter().map(name_of), coloured);
        let option = added.map_err(|error| fault(&error.map_item(Unquoted)))?;
        if let Some(cost) = costs.get(option.index()) {
            let cost = cost.parse::<Cost>().map_err(|error| fault(&error))?;
            builder.cost(option, cost).map_err(|error| fault(&error))?;
        }
    }
    Ok(builder.build())
}

/// The rows of a matrix, from how many ones each has and their columns, as 32-bit numbers. Rows with no names
/// go by their numbers.
pub fn rows(
    names: Option<Vec<String>>,
    lengths: &[u8],
    columns: &[u8],
) -> impl Iterator<Item = NumberedOption> {
    let number = |bytes: &[u8; 4]| u32::from_ne_bytes(*bytes) as usize;
    let mut names = names.into_iter().flatten();
    let mut columns = columns.as_chunks().0.iter().map(number);
    lengths.as_chunks().0.iter().map(number).enumerate().map(move |(row, length)| {
        (names.next().unwrap_or_else(|| row.to_string()), columns.by_ref().take(length).collect(), Vec::new())
    })
}

/// What makes the same problem again, but for the names of its colours.
pub fn parts(problem: &TextProblem) -> Parts {
    let (matrix, costs) = (problem.matrix(), problem.costs());
    let bounds = matrix.kinds().iter().map(|kind| kind.is_primary().then(|| kind.bounds()));
    let option = |(name, entries): (&String, &[Entry])| {
        assert!(entries.iter().all(|entry| entry.weight() == 1), "only puzzles have weights");
        let plain = entries.iter().filter(|entry| entry.colour().is_none()).map(|entry| entry.item().index());
        let coloured = entries.iter().filter_map(|entry| Some((entry.item().index(), entry.colour()?)));
        (name.clone(), plain.collect(), coloured.collect())
    };
    let priced = matrix.options().take_while(|_| !costs.are_zero());
    (
        problem.items().iter().cloned().zip(bounds).collect(),
        problem.values().iter().zip(matrix.options().map(|(_, entries)| entries)).map(option).collect(),
        priced.map(|(option, _)| costs.of(&[option]).to_string()).collect(),
        problem.taken().iter().map(|option| option.index()).collect(),
    )
}
