//! The nodes of a priced search.

use std::sync::Arc;

use super::Pricing;
use super::prices::Prices;
use super::programme::{FINEST, LEAST_FRACTION};
use super::pseudocosts::{Choice, Pseudocosts};
use crate::engines::links::Links;
use crate::engines::simplex::{Outcome, Simplex};
use crate::engines::stepper::{Opened, Request, Shape, Stepper};
use crate::model::OptionId;
use crate::run::TUNING;

/// The simplex pauses after this much work.
const SIMPLEX_SLICE: u64 = 5_000_000;

/// One thread's part. It opens and closes the nodes of a walker in place of `links`.
pub(crate) struct Pricer {
    pricing: Arc<Pricing>,
    /// Without one, the root's prices serve at every node.
    simplex: Option<Simplex>,
    /// The live options, each with its reduced cost.
    live: Vec<(OptionId, i128)>,
    /// The options ruled out on the path.
    ruled_out: Vec<OptionId>,
    path: Vec<Node>,
    pseudocosts: Pseudocosts,
    /// The pivots when the simplex last finished a node.
    settled_pivots: u64,
}

struct Node {
    /// Where the options that it has ruled out start.
    start: usize,
    /// The choice whose effect the next simplex below will show.
    choice: Option<Choice>,
}

impl Pricer {
    pub fn new(pricing: Arc<Pricing>) -> Self {
        let simplex = pricing.costing.simplex.clone();
        let settled_pivots = simplex.as_ref().map_or(0, |simplex| simplex.pivots);
        let pseudocosts = Pseudocosts::new(pricing.costing.programme.matrix.option_count());
        Self {
            pricing,
            simplex,
            live: Vec::new(),
            ruled_out: Vec::new(),
            path: Vec::new(),
            pseudocosts,
            settled_pivots,
        }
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
        let mut choice = self.path.last().and_then(|node| node.choice);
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
            choice = favourite.and_then(|option| self.choice_of(option));
        }
        debug_assert!(
            self.path.last().is_none_or(|outer| outer.start <= start),
            "what a node rules out stays so below it"
        );
        self.path.push(Node { start, choice });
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
        let Node { start, .. } = self.path.pop().expect("each node is closed once");
        self.ruled_out.drain(start..).rev().for_each(|option| links.unbar(option));
    }

    /// Bars what the prices rule out, and says whether the node may have a solution. `None` if that is not known yet.
    fn price(&mut self, links: &mut Links, taken: &[OptionId]) -> Option<bool> {
        let pricing = self.pricing.clone();
        let live = Vec::from_iter(links.live_options());
        let costing = &*pricing.costing;
        links.charge(TUNING.priced_option_work * (live.len() + costing.programme.colours().len()) as u64);
        let own = self.own_prices(links, taken, &live)?;
        let prices = own.as_ref().unwrap_or(&costing.prices);

        self.live = live.into_iter().map(|option| (option, costing.reduced(prices, option))).collect();
        let reduced = taken.iter().map(|&option| costing.reduced(prices, option));
        let reduced: i128 = reduced.chain(self.live.iter().map(|&(_, reduced)| reduced.min(0))).sum();
        let least = costing.programme.least_beside_options(prices) + reduced;
        let gap = pricing.cutoff() * i128::from(prices.parts) - least;
        for (option, _) in self.live.extract_if(.., |&mut (_, reduced)| gap >= 0 && reduced > gap) {
            links.bar(option);
            self.ruled_out.push(option);
        }
        Some(gap >= 0)
    }

    /// Runs the simplex for a while, and returns its prices once it has done. Those are `None` if there is no simplex.
    fn own_prices(
        &mut self,
        links: &mut Links,
        taken: &[OptionId],
        live: &[OptionId],
    ) -> Option<Option<Prices>> {
        let programme = &*self.pricing.costing.programme;
        let Some(simplex) = &mut self.simplex else { return Some(None) };
        let before = simplex.work();
        let free = live.iter().map(|option| option.index()).chain(programme.colours());
        simplex.restrict(taken.iter().map(|option| option.index()), free);
        let cutoff = programme.float_cutoff(self.pricing.cutoff(), taken.len());
        let outcome = simplex.solve(cutoff, before + SIMPLEX_SLICE.max(10 * simplex.restriction_work()));
        links.charge(simplex.work() - before);
        let prices = match outcome {
            Outcome::Unfinished if !programme.is_stalled(simplex.pivots - self.settled_pivots) => {
                return None;
            }
            Outcome::TooLarge => {
                self.simplex = None;
                return Some(None);
            }
            Outcome::Infeasible(weights) => {
                let largest = weights.iter().fold(0.0, |largest: f64, it| largest.max(it.abs()));
                Prices::new(&weights, FINEST as f64 / largest, 0)
            }
            _ => programme.rounded(simplex.prices()),
        };
        self.settled_pivots = simplex.pivots;
        if let Some(choice) = self.path.last().and_then(|node| node.choice) {
            let cost = if prices.parts == 0 { cutoff } else { simplex.cost().min(cutoff) };
            self.pseudocosts.record(choice, taken.contains(&OptionId::new(choice.option)), cost);
        }
        let is_whole = || simplex.fractions(LEAST_FRACTION).all(|(_, it)| it > 1.0 - LEAST_FRACTION);
        if let Some(incumbents) = self.pricing.incumbents.as_ref().filter(|_| prices.parts > 0 && is_whole())
        {
            programme.solution_of(simplex).inspect(|solution| incumbents.offer(solution));
        }
        Some(Some(prices))
    }

    /// The choice of an option, if the simplex has a part of it.
    fn choice_of(&self, option: OptionId) -> Option<Choice> {
        let simplex = self.simplex.as_ref()?;
        let fraction = simplex.value(option.index());
        let is_part = (LEAST_FRACTION..=1.0 - LEAST_FRACTION).contains(&fraction);
        is_part.then_some(Choice { option: option.index(), fraction, cost: simplex.cost() })
    }

    /// The live option on which branching should raise the bound most. One that is whole will do if
    /// none is in part. With no simplex it is the best bargain of the scarcest item.
    fn favourite(&self, links: &mut Links) -> Option<OptionId> {
        let Some(simplex) = &self.simplex else {
            let costing = &self.pricing.costing;
            return links.scarcest_options().min_by_key(|&option| costing.reduced(&costing.prices, option));
        };
        let shortcoming = |option: OptionId| match simplex.value(option.index()) {
            none if none < LEAST_FRACTION => 3.0,
            whole if whole > 1.0 - LEAST_FRACTION => 2.0,
            fraction => -self.pseudocosts.score(option.index(), fraction),
        };
        let rated = self.live.iter().map(|&(option, _)| (shortcoming(option), option));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, option)| option)
    }
}
