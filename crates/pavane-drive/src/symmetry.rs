//! A symmetry, as a caller gives it.

use pavane_dlx::OptionId;
use pavane_dlx::internal::Permutation;

/// A permutation of the options that maps every solution to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(pub(crate) Permutation);

impl Symmetry {
    /// A rotation, from the image of each option in turn.
    pub fn rotation(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self(Permutation { images: images.into_iter().collect(), is_reflection: false })
    }

    /// A reflection, from the image of each option in turn.
    pub fn reflection(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self(Permutation { images: images.into_iter().collect(), is_reflection: true })
    }
}
