//! The checks of a [`Recipe`], and the block that each of its passes sums.

use super::error::{Result, require};
use super::proof::{mirror_twins, pieces_of};
use crate::model::{ItemId, Matrix, Recipe};

/// A label has a bit for each piece, and one to spare.
pub(super) const MOST_PIECES: usize = 31;
/// The most pieces that may number the passes.
pub(super) const MOST_LEADING: usize = 20;

/// A subset of the leading pieces, and how often it counts.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub subset: u32,
    pub weight: u32,
}

impl Recipe {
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

/// Refuses a list that has an unknown item, or has one twice.
pub(crate) fn check_items<'a>(matrix: &Matrix, items: impl IntoIterator<Item = &'a ItemId>) -> Result<()> {
    let mut unseen = vec![true; matrix.item_count()];
    let distinct = items.into_iter().all(|item| unseen.get_mut(item.index()).is_some_and(std::mem::take));
    require(distinct, "the order has an unknown item, or has one twice")
}

/// The block of each pass, given the place of each leading piece's twin. A subset and its mirror image share a block.
pub(super) fn blocks(twins: &[usize]) -> Vec<Block> {
    let bit = |place: usize| twins.len() - 1 - place;
    let image = |set: u32| (0..twins.len()).map(|at| (set >> bit(at) & 1) << bit(twins[at])).sum::<u32>();
    let block = |subset| {
        (subset <= image(subset)).then(|| Block { subset, weight: 1 + u32::from(subset < image(subset)) })
    };
    let mut sorted: Vec<_> = (0..1 << twins.len()).filter_map(block).collect();
    sorted.sort_by_key(|block| block.subset.count_ones());
    let count = sorted.len() as u64;
    // A stride near the golden section mixes large and small subsets, so that any range of passes costs about the same.
    let stride = (count * 618 / 1000..).find(|&stride| num_integer::gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(|pass| sorted[(pass * stride % count) as usize]).collect()
}
