//! Branch and bound: a search that keeps to the solutions whose cost is at most a cutoff.
//!
//! At each node a [`simplex`] suggests [`prices`], which give a bound. That cuts the node off, or rules out the
//! options whose reduced cost would pass the cutoff. The search then takes or bars an option of which the simplex
//! has a fraction. Dancing links keeps the node, so a fault in the floats can cost time but no solution.
//!
//! A problem with no costs may still have a *budget*: an item that many options share, such as "16 knights". Its
//! weights then serve as the costs, and its upper bound as the cutoff.

mod ascent;
mod basis;
mod costing;
mod prices;
mod simplex;

use std::sync::Arc;

use crate::engines::incumbents::Incumbents;
use crate::engines::linear::System;
use crate::engines::links::Links;
use crate::engines::stepper::{Opened, Request, Shape, Stepper};
use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use costing::FINEST;
pub(crate) use costing::{Costing, Root};
use prices::Prices;
use simplex::{Outcome, Simplex};

/// The simplex pauses after this much work.
const SIMPLEX_SLICE: u64 = 20_000_000;
/// After so many pivots at one node, the prices must do as they are.
const STALLED_PIVOTS: u64 = 50;
/// The simplex stops once it is this far above the cutoff.
const CUTOFF_MARGIN: f64 = 0.01;
/// The margin grows by this much for each option that a solution may have, since the costs are nudged.
const RELATIVE_MARGIN: f64 = 1e-8;
/// A fraction of an option that is nearer to 0 or 1 counts as that.
const LEAST_FRACTION: f64 = 1e-5;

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
        let is_bounded = |item: &usize| (2..u32::MAX).contains(&matrix.kinds()[*item].bounds().1);
        (0..matrix.item_count()).find(is_bounded)?;
        let lengths = matrix.column_lengths();
        let binds = |&item: &usize| (matrix.kinds()[item].bounds().1 as usize) < lengths[item];
        let longest =
            (0..lengths.len()).filter(is_bounded).filter(binds).max_by_key(|&item| lengths[item])?;
        (2 * lengths[longest] > matrix.option_count()).then(|| ItemId::new(longest))
    }

    /// `None` if the problem has too many rows for a dense basis.
    pub fn of_budget(
        matrix: &Matrix,
        budget: ItemId,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let weight = |entries: &[crate::model::Entry]| {
            entries.iter().find(|it| it.item() == budget).map(|it| it.weight())
        };
        let costs = matrix.options().map(|(_, entries)| weight(entries).map_or(0, i64::from)).collect();
        let most = matrix.kinds()[budget.index()].bounds().1.into();
        let mut system = System::new(matrix, control)?;
        // With its own bounds the budget would fix the cost, and the prices would say nothing.
        system.release(budget.index());
        let costing = Costing::new(system, costs);
        Ok(costing.simplex.is_some().then(|| Self { costing: costing.into(), most, incumbents: None }))
    }

    fn is_cheap(&self, options: &[OptionId]) -> bool {
        options.iter().map(|option| i128::from(self.costing.costs[option.index()])).sum::<i128>()
            <= self.cutoff()
    }
}

/// One thread's part. It opens and closes the nodes of a walker in place of `links`.
pub(crate) struct Pricer {
    pricing: Arc<Pricing>,
    /// Without one, the root's prices serve at every node.
    simplex: Option<Simplex>,
    /// The live options, each with its reduced cost.
    live: Vec<(OptionId, i128)>,
    /// The options ruled out on the path, and where each open node's start.
    ruled_out: Vec<OptionId>,
    starts: Vec<usize>,
    /// The pivots when the simplex last finished a node.
    settled_pivots: u64,
}

impl Pricer {
    pub fn new(pricing: Arc<Pricing>) -> Self {
        let simplex = pricing.costing.simplex.clone();
        let settled_pivots = simplex.as_ref().map_or(0, |simplex| simplex.pivots);
        Self { pricing, simplex, live: Vec::new(), ruled_out: Vec::new(), starts: Vec::new(), settled_pivots }
    }

    /// `None` if it needs more time for this node, which holds the options `taken`.
    pub fn open(
        &mut self,
        links: &mut Links,
        taken: &[OptionId],
        request: Request,
        branches: &mut Vec<OptionId>,
    ) -> Option<Opened> {
        let start = self.ruled_out.len();
        let mut favourite = None;
        if !links.is_forced() {
            // The search would come to this solution only after all that add to it, which most often cost more.
            if let Some(incumbents) = self.pricing.incumbents.as_ref().filter(|_| links.is_satisfied()) {
                incumbents.offer(taken);
            }
            if !self.price(links, taken)? {
                links.visited += 1;
                return Some(Opened::Solutions(0));
            }
            favourite = if links.is_forced() { None } else { self.favourite(links) };
        }
        debug_assert!(
            self.starts.last().is_none_or(|&outer| outer <= start),
            "what a node rules out stays so below it"
        );
        self.starts.push(start);
        let opened = match favourite {
            None => links.open(request, branches),
            Some(option) => {
                links.visited += 1;
                branches.push(option);
                Opened::Branches(Shape::Either { among: 2 })
            }
        };
        let Opened::Solutions(count) = opened else { return Some(opened) };
        self.close(links);
        Some(Opened::Solutions((count > 0 && self.pricing.is_cheap(taken)).into()))
    }

    /// Has done with a node, after `links` has.
    pub fn close(&mut self, links: &mut Links) {
        let start = self.starts.pop().expect("each node is closed once");
        self.ruled_out.drain(start..).rev().for_each(|option| links.unbar(option));
    }

    /// Bars what the prices rule out, and says whether the node may have a solution. `None` if that is not known yet.
    fn price(&mut self, links: &mut Links, taken: &[OptionId]) -> Option<bool> {
        let pricing = self.pricing.clone();
        let live = Vec::from_iter(links.live_options());
        let costing = &*pricing.costing;
        let cutoff = pricing.cutoff();
        links.charge(TUNING.priced_option_work * live.len() as u64);
        let own = match self.simplex {
            Some(_) => Some(self.own_prices(links, taken, &live, cutoff)?),
            None => None,
        };
        let prices = own.as_ref().unwrap_or(&costing.prices);

        self.live = live.into_iter().map(|option| (option, costing.reduced(prices, option))).collect();
        let reduced = taken.iter().map(|&option| costing.reduced(prices, option));
        let reduced: i128 = reduced.chain(self.live.iter().map(|&(_, reduced)| reduced.min(0))).sum();
        let gap = cutoff * i128::from(prices.parts) - costing.system.least(&prices.rows) - reduced;
        for (option, _) in self.live.extract_if(.., |&mut (_, reduced)| gap >= 0 && reduced > gap) {
            links.bar(option);
            self.ruled_out.push(option);
        }
        Some(gap >= 0)
    }

    /// Runs the simplex for a while, and returns its prices once it has done.
    fn own_prices(
        &mut self,
        links: &mut Links,
        taken: &[OptionId],
        live: &[OptionId],
        cutoff: i128,
    ) -> Option<Prices> {
        let costing = &*self.pricing.costing;
        let simplex = self.simplex.as_mut()?;
        let system = &costing.system;
        let before = simplex.work();
        simplex.restrict(system, taken, live);
        // Costs are whole, so a bound need only pass the cutoff. The margins are for the rounding and the nudges.
        let enough = (cutoff as f64 + CUTOFF_MARGIN) / costing.dearest as f64
            + RELATIVE_MARGIN * (taken.len() + system.rows.len()) as f64;
        let outcome = simplex.solve(system, enough, simplex.work() + SIMPLEX_SLICE);
        let is_stalled = simplex.pivots - self.settled_pivots > STALLED_PIVOTS * system.rows.len() as u64;
        let prices = match outcome {
            Outcome::Unfinished if !is_stalled => None,
            Outcome::Infeasible(weights) => {
                let largest = weights.iter().fold(0.0, |largest: f64, it| largest.max(it.abs()));
                Some(Prices::new(&weights, FINEST as f64 / largest, 0))
            }
            _ => Some(costing.rounded(&simplex.prices())),
        };
        links.charge(simplex.work() - before);
        prices.inspect(|_| self.settled_pivots = simplex.pivots)
    }

    /// The live option whose fraction is nearest to the one that is best to branch on. One that is whole will do if
    /// none is in part. With no simplex it is the best bargain of the scarcest item.
    fn favourite(&self, links: &mut Links) -> Option<OptionId> {
        let Some(simplex) = &self.simplex else {
            let costing = &self.pricing.costing;
            return links.scarcest_options().min_by_key(|&option| costing.reduced(&costing.prices, option));
        };
        let distance = |option: &OptionId| match simplex.values[option.index()] {
            none if none < LEAST_FRACTION => 3.0,
            whole if whole > 1.0 - LEAST_FRACTION => 2.0,
            fraction => (fraction - TUNING.branching_fraction).abs(),
        };
        self.live.iter().map(|&(option, _)| option).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
