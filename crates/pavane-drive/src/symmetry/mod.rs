//! Symmetries as permutations of options, and what they save and tell.

mod columns;
mod fixed;
mod group;
mod reduce;

use pavane_dlx::OptionId;

pub(crate) use fixed::fixed_problem;
pub(crate) use group::Group;
pub(crate) use reduce::Reducer;

/// A permutation of the options that maps every solution to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub(crate) images: Vec<OptionId>,
    pub(crate) is_reflection: bool,
}

impl Symmetry {
    /// A rotation, from the image of each option in turn.
    pub fn rotation(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self { images: images.into_iter().collect(), is_reflection: false }
    }

    /// A reflection, from the image of each option in turn.
    pub fn reflection(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self { images: images.into_iter().collect(), is_reflection: true }
    }

    pub(crate) fn image(&self, option: OptionId) -> OptionId {
        self.images[option.index()]
    }

    pub(crate) fn moves_nothing(&self) -> bool {
        self.images.iter().enumerate().all(|(option, image)| image.index() == option)
    }
}
