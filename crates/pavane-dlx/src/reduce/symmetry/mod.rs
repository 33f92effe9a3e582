//! Symmetries as permutations of options, and what they save and tell.

mod columns;
mod fixed;
mod group;
mod pivots;

pub(super) use fixed::fixed_problem;
pub use group::{Group, GroupError};
pub use pivots::{Family, Pivots};

use crate::OptionId;

/// A permutation of the options that maps every solution to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation {
    /// The image of each option.
    pub images: Vec<OptionId>,
    /// Whether it mirrors. A rotation and a reflection may have the same images.
    pub is_reflection: bool,
}

impl Permutation {
    fn image(&self, option: OptionId) -> OptionId {
        self.images[option.index()]
    }

    /// Whether each option is its own image.
    pub fn moves_nothing(&self) -> bool {
        self.images.iter().enumerate().all(|(option, image)| image.index() == option)
    }
}
