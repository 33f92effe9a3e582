//! Symmetries as permutations of options, and what they save and tell.

mod chain;
mod checker;
mod classes;
mod columns;
mod conjugacy;
mod fixed;
mod group;
pub(crate) mod label;
mod layers;
mod orbits;
mod pivots;
mod points;
mod subgroups;
mod twins;

pub use classes::{Cover, Mirrored};
pub(crate) use conjugacy::conjugacy_classes;
pub(crate) use fixed::Fixed;
pub use group::{Group, GroupError};
pub(crate) use orbits::OptionOrbits;
pub use orbits::OrbitFrontier;
pub(crate) use pivots::{Family, Pivots};
pub(crate) use subgroups::Subgroups;
pub(crate) use twins::Twins;

use crate::model::OptionId;

/// A permutation of the options that maps every solution to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation {
    /// The image of each option.
    pub images: Vec<OptionId>,
    /// Whether it mirrors. A rotation and a reflection may have the same images.
    pub is_reflection: bool,
}

impl Permutation {
    /// A permutation that does not mirror.
    pub(crate) fn rotation(images: Vec<OptionId>) -> Self {
        Self { images, is_reflection: false }
    }

    fn image(&self, option: OptionId) -> OptionId {
        self.images[option.index()]
    }

    /// The images of some options, ascending.
    pub(crate) fn image_of(&self, options: &[OptionId]) -> Vec<OptionId> {
        let mut images: Vec<_> = options.iter().map(|&option| self.image(option)).collect();
        images.sort_unstable();
        images
    }

    /// This, and then another.
    fn then(&self, next: &Self) -> Self {
        let images = self.images.iter().map(|&option| next.image(option)).collect();
        Self { images, is_reflection: self.is_reflection != next.is_reflection }
    }

    /// Whether each option has the same value as its image.
    pub(crate) fn keeps<V: PartialEq>(&self, values: &[V]) -> bool {
        self.images.iter().zip(values).all(|(image, value)| values[image.index()] == *value)
    }

    /// Whether each option is its own image.
    pub(crate) fn moves_nothing(&self) -> bool {
        self.images.iter().enumerate().all(|(option, image)| image.index() == option)
    }
}
