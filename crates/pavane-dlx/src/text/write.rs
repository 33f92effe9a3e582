//! From a problem to text.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use rustc_hash::FxHashSet;

use super::WriteError;
use super::words::{is_reserved, starts_comment};
use crate::api::Problem;
use crate::model::{Kind, Matrix};

/// Writes a problem so that it reads back with the same solutions, by the same option numbers. It is
/// checked before anything is written, and the output is buffered here.
///
/// Items are named as they display, and options' values are left out. Colours keep their names if the
/// problem was read from text, and are numbers otherwise. The format needs an upper bound on each item, so
/// one that has none gets the weight of all its options.
pub fn write<I: Display, T>(problem: &Problem<I, T>, output: impl Write) -> Result<(), WriteError> {
    let names: Vec<String> = problem.items.iter().map(I::to_string).collect();
    check(&problem.matrix, &names)?;
    let mut output = BufWriter::new(output);
    write_items(&problem.matrix, &names, &mut output)?;
    for (option, entries) in problem.matrix.options() {
        let mut gap = "";
        for entry in entries {
            output.write_all(std::mem::replace(&mut gap, " ").as_bytes())?;
            if entry.weight() > 1 {
                write!(output, "{}|", entry.weight())?;
            }
            output.write_all(names[entry.item().index()].as_bytes())?;
            if let Some(colour) = entry.colour() {
                match problem.colour_names.get(colour as usize) {
                    Some(name) => write!(output, ":{name}")?,
                    None => write!(output, ":{colour}")?,
                }
            }
        }
        match problem.costs.of(&[option]) {
            free if free == 0 => writeln!(output)?,
            cost => writeln!(output, " |{cost}")?,
        }
    }
    Ok(output.flush()?)
}

/// Refuses a problem that would not read back as it is.
pub(super) fn check(matrix: &Matrix, names: &[String]) -> Result<(), WriteError> {
    let mut seen = FxHashSet::default();
    for name in names {
        if name.is_empty() || starts_comment(name) || name.contains(is_reserved) {
            return Err(WriteError::BadName(name.clone()));
        }
        if !seen.insert(name) {
            return Err(WriteError::SameName(name.clone()));
        }
    }
    if !matrix.kinds().iter().any(|kind| kind.is_primary()) {
        return Err(WriteError::NoPrimaryItem);
    }
    let empty = matrix.options().find(|(_, entries)| entries.is_empty());
    empty.map_or(Ok(()), |(option, _)| Err(WriteError::EmptyOption(option)))
}

fn write_items(matrix: &Matrix, names: &[String], output: &mut impl Write) -> io::Result<()> {
    let supplies = matrix.supplies();
    let items = || matrix.kinds().iter().zip(names).zip(&supplies);
    let mut gap = "";
    for ((kind, name), &supply) in items().filter(|((kind, _), _)| kind.is_primary()) {
        write!(output, "{}", std::mem::replace(&mut gap, " "))?;
        let (lower, upper) = kind.bounds();
        let supply = u32::try_from(supply).unwrap_or(u32::MAX);
        match (lower, if upper == Kind::UNBOUNDED { lower.max(supply).max(1) } else { upper }) {
            (1, 1) => write!(output, "{name}")?,
            (lower, upper) if lower == upper => write!(output, "{lower}|{name}")?,
            (lower, upper) => write!(output, "{lower}:{upper}|{name}")?,
        }
    }
    gap = " | ";
    for ((_, name), _) in items().filter(|&((&kind, _), _)| kind == Kind::Secondary) {
        write!(output, "{}{name}", std::mem::replace(&mut gap, " "))?;
    }
    writeln!(output)
}
