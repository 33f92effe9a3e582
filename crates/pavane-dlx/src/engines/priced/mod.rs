//! Branch and bound: a search that keeps to the solutions whose cost is at most a cutoff.
//!
//! At each node a [simplex](crate::engines::simplex) suggests [`prices`], which give a bound. That cuts the node off, or rules out the
//! options whose reduced cost would pass the cutoff. The search then takes or bars an option of which the simplex
//! has a fraction. It takes it first, so each descent is a dive, which ends as soon as the simplex's own solution is whole.
//! Dancing links keeps the node, so a fault in the floats can cost time but no solution.
//!
//! A problem with no costs may still have a *budget*: an item that many options share, such as "16 knights". Its
//! weights then serve as the costs, and its upper bound as the cutoff.

mod ascent;
mod colours;
mod costing;
mod pricer;
mod prices;
mod programme;
mod pseudocosts;
mod root;

use std::sync::Arc;

use crate::engines::incumbents::Incumbents;
use crate::engines::linear::System;
use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
pub(crate) use costing::Costing;
pub(crate) use pricer::Pricer;
pub(crate) use programme::Programme;
pub(crate) use root::{Root, RootEvent};

/// What all threads share of a priced search.
pub(crate) struct Pricing {
    pub costing: Arc<Costing>,
    /// No dearer solution is wanted, nor any that could not join the incumbents.
    pub most: i128,
    pub incumbents: Option<Arc<Incumbents>>,
}

impl Pricing {
    fn cutoff(&self) -> i128 {
        self.incumbents.as_ref().map_or(self.most, |incumbents| incumbents.cutoff().min(self.most))
    }

    /// The item with the most options among those that take several but not all of theirs, if most options have it.
    pub fn budget(matrix: &Matrix) -> Option<ItemId> {
        let is_bounded = |item: &usize| (2..Kind::UNBOUNDED).contains(&matrix.kinds()[*item].bounds().1);
        (0..matrix.item_count()).find(is_bounded)?;
        let lengths = matrix.column_lengths();
        let binds = |&item: &usize| (matrix.kinds()[item].bounds().1 as usize) < lengths[item];
        let longest =
            (0..lengths.len()).filter(is_bounded).filter(binds).max_by_key(|&item| lengths[item])?;
        (2 * lengths[longest] > matrix.option_count()).then(|| ItemId::new(longest))
    }

    /// The pricing that keeps to a budget. `None` if a thread's simplex would take more than so many bytes.
    pub fn of_budget(
        matrix: &Arc<Matrix>,
        budget: ItemId,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let weight = |entries: &[Entry]| entries.iter().find(|it| it.item() == budget).map(|it| it.weight());
        let costs = matrix.options().map(|(_, entries)| weight(entries).map_or(0, i64::from)).collect();
        let most = matrix.kinds()[budget.index()].bounds().1.into();
        let mut system = System::new(matrix, control)?;
        // With its own bounds the budget would fix the cost, and the prices would say nothing.
        system.release(budget.index());
        let programme = Arc::new(Programme::new(matrix, system, costs, control)?);
        let Some(mut simplex) = programme.simplex(memory) else { return Ok(None) };
        let costing = Costing::new(programme.clone(), programme.rounded(simplex.prices()), Some(simplex));
        Ok(Some(Self { costing: costing.into(), most, incumbents: None }))
    }

    fn is_cheap(&self, options: &[OptionId]) -> bool {
        options.iter().map(|option| i128::from(self.costing.programme.costs[option.index()])).sum::<i128>()
            <= self.cutoff()
    }
}
