//! Items as the rules that they put on options, without their names.

use rustc_hash::FxHashMap;

use crate::model::{Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};

/// Two items with equal columns ask the same of a solution.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Column {
    pub bounds: (u32, u32),
    pub is_primary: bool,
    /// Each option that has the item, with its weight. On a secondary item that is 1, and so colours can be
    /// numbered from 2, by where they first appear.
    pub entries: Vec<(u32, u32)>,
}

/// The columns of the matrix whose options are those listed, in that order.
pub(super) fn columns(
    matrix: &Matrix,
    options: impl Iterator<Item = OptionId>,
    control: &mut Control,
) -> Result<Vec<Column>, Stopped> {
    let empty = |(kind, length): (&Kind, usize)| Column {
        bounds: kind.bounds(),
        is_primary: kind.is_primary(),
        entries: Vec::with_capacity(length),
    };
    let mut columns: Vec<_> = matrix.kinds().iter().zip(matrix.column_lengths()).map(empty).collect();
    let mut colours = FxHashMap::default();
    for (row, option) in (0..).zip(options) {
        control.handle(matrix.option(option).len())?;
        for entry in matrix.option(option) {
            let entries = &mut columns[entry.item().index()].entries;
            let tag = match entry.colour() {
                Some(colour) => *colours.entry((entry.item(), colour)).or_insert(2 + entries.len() as u32),
                None => entry.weight(),
            };
            entries.push((row, tag));
        }
    }
    Ok(columns)
}
