//! Parts of a problem: some of its solutions, or some of its items and options.

use crate::model::{Error, ItemId, Matrix, OptionId};

/// The solutions that hold all of some options and none of others. It means the same to every engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// The options that are in every solution.
    pub taken: Vec<OptionId>,
    /// The options that are in none.
    pub barred: Vec<OptionId>,
}

impl Subtree {
    /// Refuses an option that a problem with so many lacks.
    pub(crate) fn check_within(&self, options: usize) -> Result<(), Error> {
        let unknown = self.taken.iter().chain(&self.barred).find(|option| option.index() >= options);
        unknown.map_or(Ok(()), |&unknown| Err(Error::UnknownOption(unknown)))
    }
}

/// Some of a problem's items and options, as a problem of their own.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The smaller problem.
    pub matrix: Matrix,
    /// The whole problem's id of each of its items.
    pub items: Vec<ItemId>,
    /// The whole problem's id of each of its options, ascending.
    pub options: Vec<OptionId>,
}
