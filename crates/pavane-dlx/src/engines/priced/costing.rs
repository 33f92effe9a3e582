//! A programme with the prices at its root, and what they rule out.

use std::sync::{Arc, OnceLock};

use super::Programme;
use super::prices::Prices;
use crate::engines::simplex::Simplex;
use crate::model::{Entry, Kind, Matrix, OptionId};
use crate::run::{Control, Halt, TUNING};

/// For the counting sweep, a round's allowance is counted in at most so many portions.
const PORTIONS: u32 = 15;

pub(crate) struct Costing {
    pub programme: Arc<Programme>,
    /// Where each thread's simplex starts. Without one, these prices serve at every node.
    pub(super) simplex: Option<Simplex>,
    pub prices: Prices,
    /// The bound, in parts.
    pub least: i128,
    /// The usable options with their reduced costs, the least first. Often the bound is met before they are needed.
    ranked: OnceLock<Vec<(i128, OptionId)>>,
}

impl Costing {
    pub(super) fn new(programme: Arc<Programme>, prices: Prices, simplex: Option<Simplex>) -> Self {
        debug_assert!(prices.parts > 0, "bounds are counted in parts of a unit of cost");
        let negative =
            programme.usable.iter().map(|option| programme.reduced(&prices, option.index()).min(0));
        let least = programme.least_beside_options(&prices) + negative.sum::<i128>();
        Self { programme, simplex, prices, least, ranked: OnceLock::new() }
    }

    pub fn reduced(&self, prices: &Prices, option: OptionId) -> i128 {
        self.programme.reduced(prices, option.index())
    }

    fn ranked(&self) -> &[(i128, OptionId)] {
        self.ranked.get_or_init(|| {
            let with_cost = |&option: &OptionId| (self.reduced(&self.prices, option), option);
            let mut ranked: Vec<_> = self.programme.usable.iter().map(with_cost).collect();
            ranked.sort_unstable();
            ranked
        })
    }

    /// A lower bound on the cost of every solution.
    pub fn bound(&self) -> i128 {
        self.rounded_up(self.least)
    }

    /// The fewest whole units of cost that make at least so many parts.
    fn rounded_up(&self, parts: i128) -> i128 {
        -(-parts).div_euclid(self.prices.parts.into())
    }

    /// How many parts a cutoff lies above the bound.
    fn gap(&self, cutoff: i128) -> i128 {
        cutoff * i128::from(self.prices.parts) - self.least
    }

    /// How many options may be in a solution that costs at most so much.
    fn live_under(&self, cutoff: i128) -> usize {
        let gap = self.gap(cutoff);
        self.ranked().partition_point(|&(reduced, _)| reduced <= gap)
    }

    /// The options that are in no solution that costs at most so much.
    pub fn ruled_out(&self, cutoff: i128) -> Vec<OptionId> {
        self.ranked()[self.live_under(cutoff)..].iter().map(|&(_, option)| option).collect()
    }

    /// A problem that has a solution if this one has one under a cutoff. A new last item counts the options' reduced
    /// costs, rounded down to a few portions. `None` if none is large enough to count.
    pub fn rationed(
        &self,
        matrix: &Matrix,
        cutoff: i128,
        control: &mut Control,
    ) -> Result<Option<Matrix>, Halt> {
        let gap = self.gap(cutoff);
        let live = &self.ranked()[..self.live_under(cutoff)];
        // The least reduced cost that is worth counting makes one portion, which is exact where all are alike.
        let counted = live.iter().find(|&&(reduced, _)| reduced > gap / i128::from(PORTIONS));
        let Some(&(portion, _)) = counted.filter(|_| gap > 0) else { return Ok(None) };
        let mut rationed = Matrix::new();
        matrix.kinds().iter().try_for_each(|&kind| rationed.add_item(kind).map(drop))?;
        let allowance = rationed.add_item(Kind::Primary { lower: 0, upper: (gap / portion) as u32 })?;
        for &(reduced, option) in live {
            control.handle(matrix.option(option).len())?;
            let share = (reduced >= portion).then(|| Entry::weighted(allowance, (reduced / portion) as u32));
            rationed.add_option(matrix.option(option).iter().copied().chain(share))?;
        }
        Ok(Some(rationed))
    }

    /// The highest cutoff that rules out all that this one does, unless that is nothing.
    pub fn same_until(&self, cutoff: i128) -> Option<i128> {
        let &(reduced, _) = self.ranked().get(self.live_under(cutoff))?;
        Some((self.least + reduced - 1).div_euclid(self.prices.parts.into()))
    }

    /// The cutoff of a round, where nothing cheaper than `bound` is left to find. It lets in a fixed share more
    /// options, or once all are in doubles the distance from the root's bound.
    pub fn next_cutoff(&self, bound: i128) -> i128 {
        let live = self.live_under(bound - 1).max(self.programme.matrix.item_count());
        if live >= self.ranked().len() {
            return 2 * bound - self.bound().min(bound);
        }
        // A round that lacks only a few options would cost nearly as much as one with all.
        let wanted = live as f64 * TUNING.round_growth;
        let is_most = wanted * TUNING.round_growth > self.ranked().len() as f64;
        let (reduced, _) = self.ranked()[if is_most { self.ranked().len() - 1 } else { wanted as usize }];
        self.rounded_up(self.least + reduced).max(bound)
    }
}
