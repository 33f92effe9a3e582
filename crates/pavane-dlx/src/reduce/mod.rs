//! Reductions: each makes smaller problems from a [`Subproblem`], and says how their answers lift back. They
//! compose, since what they make are subproblems again.
//!
//! | Reduction | Makes | A solution lifts as | The count is |
//! |---|---|---|---|
//! | [`Subproblem::at`] | what a position leaves | itself and the position | the same |
//! | [`Subproblem::components`] | the parts that share no item | one of each part, together | the product |
//! | [`Subproblem::simplified`] | what is left without redundant items, and options that are forced or useless | itself and the forced options | the same |
//! | [`Symmetric::own`] | the problem without spare twins | itself | (only the classes are the same) |
//! | [`Copies`] | one item for those that differ only in name | itself, with names dealt out | times the ways to deal them |
//! | [`Subproblem::fixed_by`] | the solutions that some symmetries keep | the orbits of its options | a term of Burnside's sum |

mod components;
mod copies;
mod lift;
mod redundant;
mod settled;
mod simplify;
mod symmetric;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engines::walk::Walker;
use crate::model::{ItemId, Matrix, OptionId, Part, Subtree};
use crate::run::{Control, Halt, Stopped};
use crate::symmetry::{Fixed, Group, Permutation};
use crate::util::Lists;
pub use copies::Copies;
pub use lift::Lift;
pub use simplify::Simplified;
use simplify::is_worth_rebuilding;
pub use symmetric::Symmetric;

/// A problem, with all that is known to help with it.
#[derive(Clone, Debug, Default)]
pub struct Subproblem {
    /// The problem.
    pub matrix: Arc<Matrix>,
    /// Its symmetries, if they are known.
    pub group: Option<Arc<Group>>,
    /// Orders of its items that may suit a sweep.
    pub orders: Vec<Vec<ItemId>>,
    /// Whether items that lay far apart in those orders have become one, so that another may be better.
    pub is_folded: bool,
    /// Whether it comes of simplifying, so that there is no point in doing that again.
    pub is_simplified: bool,
}

impl Subproblem {
    /// A problem of which nothing more is known.
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        Self { matrix: matrix.into(), ..Self::default() }
    }

    /// How many symmetries it is known to have, if its group is small enough to list, and otherwise 1.
    pub(crate) fn listed_symmetries(&self) -> usize {
        self.group.as_ref().and_then(|group| group.elements()).map_or(1, |elements| elements.len())
    }

    /// What is left in a subtree. It has symmetries only if that is everything.
    pub fn at(&self, subtree: &Subtree, control: &mut Control) -> Result<(Self, Lift), Halt> {
        if *subtree == Subtree::default() {
            return Ok((self.clone(), Lift::default()));
        }
        self.left_by(&mut Walker::within(&self.matrix, control)?, subtree)
    }

    /// What is left in a subtree, found by a walker of the problem that is at hand.
    pub(crate) fn left_by(&self, walker: &mut Walker, subtree: &Subtree) -> Result<(Self, Lift), Halt> {
        let (rest, mut lift) = self.part(walker.residual(subtree)?);
        lift.taken.clone_from(&subtree.taken);
        // A position may list an option twice.
        lift.taken.sort_unstable();
        lift.taken.dedup();
        Ok((rest, lift))
    }

    /// The parts that share no item, the smallest first. That is just the problem, if it is all one part.
    pub(crate) fn components(&self, control: &mut Control) -> Result<Vec<(Self, Lift)>, Stopped> {
        let Some(parts) = components::split(&self.matrix, control)? else {
            return Ok(vec![(self.clone(), Lift::default())]);
        };
        debug_assert!(
            parts.iter().map(|part| part.items.len()).sum::<usize>() <= self.matrix.item_count(),
            "parts share no item"
        );
        // Each order is dealt out in one pass, since there may be as many parts as items.
        let mut homes = vec![None; self.matrix.item_count()];
        for (index, part) in parts.iter().enumerate() {
            (0..).zip(&part.items).for_each(|(id, item)| homes[item.index()] = Some((index, ItemId(id))));
        }
        let mut orders = vec![vec![Vec::new(); self.orders.len()]; parts.len()];
        for (which, order) in self.orders.iter().enumerate() {
            for item in order {
                if let Some((part, id)) = homes.get(item.index()).copied().flatten() {
                    orders[part][which].push(id);
                }
            }
        }
        Ok(parts.into_iter().zip(orders).map(|(part, orders)| self.with_orders(part, orders)).collect())
    }

    /// The problem whose solutions are those that some symmetries map to themselves, and the orbit that each of its options stands for.
    pub(crate) fn fixed_by(
        &self,
        symmetries: &[&Permutation],
        control: &mut Control,
    ) -> Result<(Self, Lists<OptionId>), Halt> {
        let Fixed { matrix, ids, orbits } = Fixed::new(&self.matrix, symmetries, control)?;
        let orders = self.renamed_orders(|item| ids.get(item.index()).copied());
        Ok((
            Self { matrix: matrix.into(), group: None, orders, is_folded: true, is_simplified: false },
            orbits,
        ))
    }

    fn part(&self, part: Part) -> (Self, Lift) {
        let ids: FxHashMap<_, _> = part.items.iter().copied().zip((0..).map(ItemId)).collect();
        self.with_orders(part, self.renamed_orders(|item| ids.get(&item).copied()))
    }

    fn with_orders(&self, part: Part, orders: Vec<Vec<ItemId>>) -> (Self, Lift) {
        debug_assert_eq!(
            (part.items.len(), part.options.len()),
            (part.matrix.item_count(), part.matrix.option_count())
        );
        let Self { is_folded, is_simplified, .. } = *self;
        let problem = Self { matrix: part.matrix.into(), group: None, orders, is_folded, is_simplified };
        (problem, Lift::new(part.items, part.options))
    }

    /// The orders over other ids. An item that has none, or that of an earlier one, is left out.
    fn renamed_orders(&self, id: impl Fn(ItemId) -> Option<ItemId>) -> Vec<Vec<ItemId>> {
        let rename = |order: &Vec<ItemId>| {
            let mut seen = FxHashSet::default();
            order.iter().filter_map(|&item| id(item)).filter(|&item| seen.insert(item)).collect()
        };
        self.orders.iter().map(rename).collect()
    }
}
