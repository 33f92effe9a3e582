//! What can be wrong with a problem or a request.

use std::fmt::Debug;

use crate::model::{ItemId, OptionId, Simd};

/// A mistake in a problem or in a request. `I` is the caller's type of item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<I = ItemId> {
    /// The item has been declared before.
    #[error("item {0:?} is declared twice")]
    DeclaredTwice(I),
    /// An option names an item that was never declared.
    #[error("unknown item {0:?}")]
    UnknownItem(I),
    /// An option names one item twice.
    #[error("item {0:?} is twice in one option")]
    TwiceInOption(I),
    /// Only secondary items take colours.
    #[error("item {0:?} is primary, so it cannot take a colour")]
    ColourOnPrimary(I),
    /// A colour is negative, or above `u32::MAX`.
    #[error("item {0:?} has a colour that is negative, or above 4294967295")]
    BadColour(I),
    /// A weight is below 1, or above `u32::MAX`.
    #[error("item {0:?} has a weight that is not from 1 to 4294967295")]
    BadWeight(I),
    /// Only primary items take a weight above 1.
    #[error("item {0:?} is secondary, so it cannot have a weight")]
    WeightOnSecondary(I),
    /// No number lies within the item's bounds.
    #[error("the lower bound of item {0:?} is above its upper bound")]
    EmptyBounds(I),
    /// The problem has no option with this number.
    #[error("there is no option {0}")]
    UnknownOption(OptionId),
    /// The assumed options overfill an item, or disagree on its colour.
    #[error("the assumed options conflict on item {0:?}")]
    Conflict(I),
    /// An option is both assumed and barred.
    #[error("option {0} is both assumed and barred")]
    AssumedAndBarred(OptionId),
    /// An assumed option has no primary item, and so is in no solution.
    #[error("option {0} has no primary item, so it is never chosen")]
    NeverChosen(OptionId),
    /// A limit on size is passed.
    #[error("more than {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The processor lacks the instructions of this backend.
    #[error("this CPU lacks the instructions of the {0} backend")]
    Unsupported(Simd),
    /// A cell of a matrix is neither 0 nor 1, or its row is longer or shorter than the first.
    #[error("expected 0 or 1 in row {row}, column {column}, counted from 0, and rows of one length")]
    #[non_exhaustive]
    BadCell {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
}

impl<I> Error<I> {
    /// The same error with its item, if it has one, converted by `rename`.
    pub fn map_item<J>(self, rename: impl FnOnce(I) -> J) -> Error<J> {
        match self {
            Self::DeclaredTwice(item) => Error::DeclaredTwice(rename(item)),
            Self::UnknownItem(item) => Error::UnknownItem(rename(item)),
            Self::TwiceInOption(item) => Error::TwiceInOption(rename(item)),
            Self::ColourOnPrimary(item) => Error::ColourOnPrimary(rename(item)),
            Self::BadColour(item) => Error::BadColour(rename(item)),
            Self::BadWeight(item) => Error::BadWeight(rename(item)),
            Self::WeightOnSecondary(item) => Error::WeightOnSecondary(rename(item)),
            Self::EmptyBounds(item) => Error::EmptyBounds(rename(item)),
            Self::Conflict(item) => Error::Conflict(rename(item)),
            Self::UnknownOption(option) => Error::UnknownOption(option),
            Self::AssumedAndBarred(option) => Error::AssumedAndBarred(option),
            Self::NeverChosen(option) => Error::NeverChosen(option),
            Self::TooLarge { what, limit } => Error::TooLarge { what, limit },
            Self::Unsupported(simd) => Error::Unsupported(simd),
            Self::BadCell { row, column } => Error::BadCell { row, column },
        }
    }
}
