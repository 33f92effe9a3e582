//! What the passes of a sweep mean.

use num_bigint::BigUint;

use super::error::{Result, require};
use super::proof::{mirror_twins, pieces_of};
use crate::{ItemId, Matrix, OptionId};

/// The most pieces that may number the passes.
pub(super) const MOST_LEADING: usize = 20;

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

/// A subset of the leading pieces, and how often it counts.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub subset: u32,
    pub weight: u32,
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

    /// Checks all but the size of the modulus, and returns each piece's twin by its place.
    pub(super) fn check(&self, matrix: &Matrix) -> Result<Vec<usize>> {
        check_items(matrix, self.order.iter().chain(&self.pieces))?;
        require(self.pieces.is_empty() == self.modulus.is_none(), "pieces and a modulus go together")?;
        require(self.leading <= self.pieces.len().min(MOST_LEADING), "too many pieces number the passes")?;
        let proved = pieces_of(matrix, &self.order);
        let valid =
            self.pieces.len() <= MOST_PIECES && self.pieces.iter().all(|piece| proved.contains(piece));
        require(valid, "the areas do not prove that each piece is used once")?;
        let twins = match self.mirror[..] {
            [] => (0..self.pieces.len()).collect(),
            _ => mirror_twins(matrix, &self.mirror, &self.pieces).unwrap_or_default(),
        };
        let closed = twins.iter().take(self.leading).all(|&twin| twin < self.leading);
        require(
            twins.len() == self.pieces.len() && closed,
            "the mirror is no symmetry of the leading pieces",
        )?;
        require(blocks(&twins[..self.leading]).len() as u64 == self.passes, "the number of passes is wrong")?;
        Ok(twins)
    }
}

/// A label has a bit for each piece, and one to spare.
pub(super) const MOST_PIECES: usize = 31;

pub(super) fn check_items<'a>(matrix: &Matrix, items: impl IntoIterator<Item = &'a ItemId>) -> Result<()> {
    let mut unseen = vec![true; matrix.item_count()];
    let distinct = items.into_iter().all(|item| unseen.get_mut(item.index()).is_some_and(std::mem::take));
    require(distinct, "the order has an unknown item, or has one twice")
}

/// The block of each pass, given the place of each leading piece's twin.
pub(super) fn blocks(twins: &[usize]) -> Vec<Block> {
    let bit = |place: usize| twins.len() - 1 - place;
    let image = |set: u32| (0..twins.len()).map(|at| (set >> bit(at) & 1) << bit(twins[at])).sum::<u32>();
    let block = |subset| {
        (subset <= image(subset)).then(|| Block { subset, weight: 1 + u32::from(subset < image(subset)) })
    };
    let mut sorted: Vec<_> = (0..1 << twins.len()).filter_map(block).collect();
    sorted.sort_by_key(|block| block.subset.count_ones());
    let count = sorted.len() as u64;
    let stride = (count * 618 / 1000..).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(|pass| sorted[(pass * stride % count) as usize]).collect()
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
