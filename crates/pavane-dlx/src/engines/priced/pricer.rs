//! The nodes of a priced search.

use std::sync::Arc;

use super::Pricing;
use super::prices::Prices;
use super::programme::{FINEST, LEAST_FRACTION};
use super::pseudocosts::{Pseudocosts, Split};
use crate::engines::links::Links;
use crate::engines::simplex::{Simplex, SimplexOutcome};
use crate::engines::stepper::{Opened, Request, Shape, Stepper};
use crate::model::OptionId;
use crate::run::TUNING;
use crate::util::largest_magnitude;

/// The simplex pauses after this much work.
const SIMPLEX_SLICE: u64 = 5_000_000;

/// One thread's part of a priced search. It opens and closes the nodes of a walker in place of `links`.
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
    /// The split whose effect the next simplex below will show.
    split: Option<Split>,
}

/// The prices at a node, once the simplex has had its turn.
enum NodePrices {
    /// The simplex needs another turn.
    Unfinished,
    /// There is no simplex, so the root's prices serve.
    OfRoot,
    Own(Prices),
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

    /// Opens the node that holds the options `taken`, or returns `None` if the simplex needs more time for it.
    pub fn open(
        &mut self,
        links: &mut Links,
        taken: &[OptionId],
        request: Request,
        branches: &mut Vec<OptionId>,
    ) -> Option<Opened> {
        let start = self.ruled_out.len();
        let mut favourite = None;
        let mut split = self.path.last().and_then(|node| node.split);
        if !links.is_forced() {
            // The search would come to this solution only after all that add to it, which most often cost more.
            if let Some(incumbents) = &self.pricing.incumbents
                && links.is_satisfied()
            {
                incumbents.offer(taken);
            }
            if !self.price(links, taken)? {
                links.visited += 1;
                return Some(Opened::Solutions(0));
            }
            favourite = if links.is_forced() { None } else { self.favourite(links) };
            split = favourite.and_then(|option| self.split_on(option));
        }
        debug_assert!(
            self.path.last().is_none_or(|outer| outer.start <= start),
            "what a node rules out stays so below it"
        );
        self.path.push(Node { start, split });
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
        let found = self.run_simplex(links, taken, &live);
        let prices = match &found {
            NodePrices::Unfinished => return None,
            NodePrices::OfRoot => &costing.prices,
            NodePrices::Own(prices) => prices,
        };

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

    /// Runs the simplex for a while. Once it has done, the pseudocosts learn from it, and a whole solution is offered.
    fn run_simplex(&mut self, links: &mut Links, taken: &[OptionId], live: &[OptionId]) -> NodePrices {
        let programme = &*self.pricing.costing.programme;
        let Some(simplex) = &mut self.simplex else { return NodePrices::OfRoot };
        let before = simplex.work();
        let free = live.iter().map(|option| option.index()).chain(programme.colours());
        simplex.restrict(taken.iter().map(|option| option.index()), free);
        let cutoff = programme.float_cutoff(self.pricing.cutoff(), taken.len());
        let outcome = simplex.solve(cutoff, before + SIMPLEX_SLICE.max(10 * simplex.restriction_work()));
        links.charge(simplex.work() - before);
        let prices = match outcome {
            SimplexOutcome::Unfinished if !programme.is_stalled(simplex.pivots - self.settled_pivots) => {
                return NodePrices::Unfinished;
            }
            SimplexOutcome::TooLarge => {
                self.simplex = None;
                return NodePrices::OfRoot;
            }
            SimplexOutcome::Infeasible(weights) => {
                let largest = largest_magnitude(weights.iter().copied());
                Prices::new(&weights, FINEST as f64 / largest, 0)
            }
            _ => programme.rounded(simplex.prices()),
        };
        self.settled_pivots = simplex.pivots;
        if let Some(split) = self.path.last().and_then(|node| node.split) {
            let cost = if prices.parts == 0 { cutoff } else { simplex.cost().min(cutoff) };
            self.pseudocosts.record(split, taken.contains(&OptionId::new(split.option)), cost);
        }
        let is_whole = || simplex.fractions(LEAST_FRACTION).all(|(_, it)| it > 1.0 - LEAST_FRACTION);
        if let Some(incumbents) = &self.pricing.incumbents
            && prices.parts > 0
            && is_whole()
            && let Some(solution) = programme.solution_of(simplex)
        {
            incumbents.offer(&solution);
        }
        NodePrices::Own(prices)
    }

    /// What branching on an option will teach the pseudocosts, if the simplex has a part of it.
    fn split_on(&self, option: OptionId) -> Option<Split> {
        let simplex = self.simplex.as_ref()?;
        let fraction = simplex.value(option.index());
        let is_part = (LEAST_FRACTION..=1.0 - LEAST_FRACTION).contains(&fraction);
        is_part.then_some(Split { option: option.index(), fraction, cost: simplex.cost() })
    }

    /// The live option on which branching should raise the bound most. One that is whole will do if
    /// none is in part. With no simplex it is the best bargain of the scarcest item.
    fn favourite(&self, links: &mut Links) -> Option<OptionId> {
        let Some(simplex) = &self.simplex else {
            let costing = &self.pricing.costing;
            return links.scarcest_options().min_by_key(|&option| costing.reduced(&costing.prices, option));
        };
        // The least comes first. No score is negative, so any option in part comes before the others.
        let shortcoming = |option: OptionId| match simplex.value(option.index()) {
            none if none < LEAST_FRACTION => 3.0,
            whole if whole > 1.0 - LEAST_FRACTION => 2.0,
            fraction => -self.pseudocosts.score(option.index(), fraction),
        };
        let rated = self.live.iter().map(|&(option, _)| (shortcoming(option), option));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, option)| option)
    }
}
