//! What the passes of a sweep mean, as files store it.

use num_bigint::BigUint;

use crate::model::{ItemId, OptionId};

/// Plain data that, with the matrix, fixes the value of every pass, on any CPU and in any release.
///
/// With no `pieces` there is one pass, and its value is the count. Otherwise let `N(A)` be the
/// number of solutions when the bounds of the pieces are lifted and the options with a piece in the
/// set `A` are barred (as is any option that alone overfills an item). The count is the sum of
/// `(-1)^|A| N(A)` over all `A`. A *block* is a subset of the first `leading` pieces, written as a
/// binary number whose highest bit is the first piece. Its value is the sum of the terms whose `A`
/// meets the leading pieces in just that subset, modulo `modulus`. With a `mirror`, a block that is
/// greater than its image is dropped, and one that is less counts twice.
///
/// Sort the `n` blocks by their number of ones, and then by value. Pass `i` is the block at place
/// `i * s mod n`, where `s` is the least number from `floor(n * 618 / 1000)` up that is coprime to
/// `n`. That spreads the costly blocks evenly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The swept items, in order. The others are global.
    pub order: Vec<ItemId>,
    /// The global items that go by inclusion–exclusion.
    pub pieces: Vec<ItemId>,
    /// How many of the pieces number the passes.
    pub leading: usize,
    /// The image of every option under a symmetry that swaps pieces in pairs, or nothing.
    pub mirror: Vec<OptionId>,
    /// The number of passes.
    pub passes: u64,
    /// The count is the sum of all passes modulo this. There is none if there are no pieces.
    pub modulus: Option<BigUint>,
}

impl Recipe {
    /// The count, from the sum of the values of all passes.
    pub fn reduce(&self, sum: BigUint) -> BigUint {
        self.modulus.iter().filter(|modulus| modulus.bits() > 0).fold(sum, |sum, modulus| sum % modulus)
    }

    /// Whether the build finds the count, as the only pass. A frontier then holds its progress, and tasks do not.
    pub fn is_all_build(&self) -> bool {
        self.pieces.is_empty()
    }
}
