//! Which items are to blame where there is no solution.

use crate::model::ItemId;

/// Items that no choice of options satisfies together, even with every other item struck from the problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The items, ascending.
    pub items: Vec<ItemId>,
    /// Whether striking any one more is known to leave a solution. Another conflict may still have fewer items.
    pub is_minimal: bool,
    /// A proof that the whole problem has no solution, if a linear one was found.
    pub certificate: Option<Certificate>,
}

/// Weights on items that prove that there is no solution.
///
/// An option weighs what its items do together, each times its weight in the option. An item with a colour adds nothing. Options that
/// have no primary item, or that overfill one, are left out. A solution must weigh at least the sum of each positive weight times
/// its item's lower bound, and each negative one times the upper bound. A secondary item has the bounds 0 and 1.
///
/// With no modulus, all the options of positive weight together weigh less than that. With one, each weighted item has equal bounds,
/// so a solution must weigh just that sum. Every option weighs a multiple of the modulus, and the sum is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// Each item that has a weight other than 0, ascending.
    pub weights: Vec<(ItemId, i64)>,
    /// The modulus, if the proof is by remainders.
    pub modulus: Option<i64>,
}
