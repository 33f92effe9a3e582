//! Which items are to blame where there is no solution.

use crate::model::ItemId;

/// Items that no choice of options satisfies together, even if every other item is removed from the problem. It comes from
/// [`Search::conflict`](crate::Search::conflict).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The items, ascending.
    pub items: Vec<ItemId>,
    /// Whether the rest are known to have a solution if any one of these items is removed. Another conflict may still have fewer items.
    pub is_minimal: bool,
    /// A proof that the whole problem has no solution, if a linear one was found.
    pub certificate: Option<Certificate>,
}

/// Weights on items that prove that there is no solution.
///
/// To check one, work out two things:
///
/// - **What each option weighs.** That is the sum of the weights of its items, each times how often the option counts against
///   it. An item to which the option gives a colour adds nothing. Leave out the options that have no primary item, or that alone
///   exceed an item's upper bound.
/// - **What a solution needs.** That is the sum of each positive weight times its item's lower bound, and each negative weight
///   times its item's upper bound. A secondary item has the bounds 0 and 1. Every solution weighs at least this.
///
/// With no modulus, all the options of positive weight together weigh less than a solution needs.
///
/// With a modulus, each weighted item has equal bounds, so a solution weighs exactly what it needs. Every option weighs a
/// multiple of the modulus, and what a solution needs is not such a multiple.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// Each item that has a weight other than 0, ascending.
    pub weights: Vec<(ItemId, i64)>,
    /// The modulus, if the proof is by remainders.
    pub modulus: Option<i64>,
}
