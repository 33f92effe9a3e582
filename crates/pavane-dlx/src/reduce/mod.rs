//! Reductions: each makes smaller problems from a [`Subproblem`], and says how their answers lift back. They
//! compose, since what they make are subproblems again. None of this is part of the stable API.
//!
//! | Reduction | Makes | A solution lifts as | The count is |
//! |---|---|---|---|
//! | [`Subproblem::at`] | what a position leaves | itself and the position | the same |
//! | [`Subproblem::components`] | the parts that share no item | one of each part, together | the product |
//! | [`Subproblem::fixed_by`] | the solutions that a symmetry keeps | (they are only counted) | a term of Burnside's sum |

mod components;
pub mod symmetry;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Control;
use crate::walk::{Subtree, Walker};
use crate::{Halt, ItemId, Matrix, OptionId, Stopped};
use symmetry::{Group, Permutation};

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
}

/// Some of a problem's items and options, as a problem of their own.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The smaller problem.
    pub matrix: Matrix,
    /// The whole problem's id of each of its items.
    pub items: Vec<ItemId>,
    /// The whole problem's id of each of its options, ascending.
    pub options: Vec<OptionId>,
}

/// The way back from a reduced problem to the one that it was made from.
#[derive(Clone, Debug, Default)]
pub struct Lift {
    /// What each option stands for, unless that is itself.
    options: Option<Vec<OptionId>>,
    /// What every solution holds besides.
    taken: Vec<OptionId>,
}

impl Lift {
    /// The options that a solution stands for, ascending.
    pub fn solution(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let lift = |&option: &OptionId| self.options.as_ref().map_or(option, |ids| ids[option.index()]);
        let mut lifted: Vec<_> = solution.iter().map(lift).chain(self.taken.iter().copied()).collect();
        lifted.sort_unstable();
        // A position may list an option twice.
        lifted.dedup();
        lifted
    }
}

impl Subproblem {
    /// A problem of which nothing more is known.
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        Self { matrix: matrix.into(), ..Self::default() }
    }

    /// What is left in a subtree. It has symmetries only if that is everything.
    pub fn at(&self, subtree: &Subtree, control: &mut Control) -> Result<(Self, Lift), Halt> {
        if *subtree == Subtree::default() {
            return Ok((self.clone(), Lift::default()));
        }
        let (rest, lift) = self.part(Walker::within(&self.matrix, control)?.residual(subtree)?);
        Ok((rest, Lift { taken: subtree.taken.clone(), ..lift }))
    }

    /// The parts that share no item, the smallest first. That is just the problem, if it is all one part.
    pub fn components(&self, control: &mut Control) -> Result<Vec<(Self, Lift)>, Stopped> {
        let Some(parts) = components::split(&self.matrix, control)? else {
            return Ok(vec![(self.clone(), Lift::default())]);
        };
        // Each order is dealt out in one pass, since there may be as many parts as items.
        let mut homes = vec![None; self.matrix.item_count()];
        for (index, part) in parts.iter().enumerate() {
            (0..).zip(&part.items).for_each(|(id, item)| homes[item.index()] = Some((index, ItemId(id))));
        }
        let mut orders = vec![vec![Vec::new(); self.orders.len()]; parts.len()];
        for (which, order) in self.orders.iter().enumerate() {
            for item in order {
                if let Some((part, id)) = homes.get_mut(item.index()).and_then(|home| *home) {
                    orders[part][which].push(id);
                }
            }
        }
        Ok(parts.into_iter().zip(orders).map(|(part, orders)| self.with_orders(part, orders)).collect())
    }

    /// The problem whose solutions are those that a symmetry maps to themselves.
    pub fn fixed_by(&self, symmetry: &Permutation, control: &mut Control) -> Result<Self, Halt> {
        let (matrix, ids) = symmetry::fixed_problem(&self.matrix, symmetry, control)?;
        let orders = self.renamed_orders(|item| ids.get(item.index()).copied());
        Ok(Self { matrix: matrix.into(), group: None, orders, is_folded: true })
    }

    fn part(&self, part: Part) -> (Self, Lift) {
        let ids: FxHashMap<_, _> = part.items.iter().copied().zip((0..).map(ItemId)).collect();
        self.with_orders(part, self.renamed_orders(|item| ids.get(&item).copied()))
    }

    fn with_orders(&self, part: Part, orders: Vec<Vec<ItemId>>) -> (Self, Lift) {
        let problem = Self { matrix: part.matrix.into(), group: None, orders, is_folded: self.is_folded };
        (problem, Lift { options: Some(part.options), taken: Vec::new() })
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
