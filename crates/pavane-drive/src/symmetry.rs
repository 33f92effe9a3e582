//! A symmetry, as a caller gives it.

use pavane_dlx::OptionId;
use pavane_dlx::internal::Permutation;

/// A permutation of the options that maps every solution to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(pub(crate) Permutation);

impl Symmetry {
    /// A symmetry that counts as a rotation. `images` has, for each option in order, the option that it is mapped to.
    pub fn rotation(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self(Permutation { images: images.into_iter().collect(), is_reflection: false })
    }

    /// A symmetry that counts as a reflection, so that [`Counts::up_to_rotation`](crate::Counts::up_to_rotation) leaves
    /// it out. `images` has, for each option in order, the option that it is mapped to.
    pub fn reflection(images: impl IntoIterator<Item = OptionId>) -> Self {
        Self(Permutation { images: images.into_iter().collect(), is_reflection: true })
    }
}
