//! A problem with costs, and the prices at its root.

use super::STALLED_PIVOTS;
use super::ascent::Ascent;
use super::prices::Prices;
use super::simplex::{Outcome, Simplex};
use crate::engines::linear::System;
use crate::model::{Entry, Kind, Matrix, OptionId};
use crate::run::{CHECK_WORK, Control, Halt, Stopped, TUNING};

/// With more rows, inverting a dense basis would keep a limit waiting.
const SIMPLEX_ROWS: usize = 1000;
/// For the counting sweep, a round's allowance is counted in at most so many portions.
const PORTIONS: u32 = 15;

/// Costs times the parts of a unit stay below this, which leaves the prices room to be a thousand times as large.
pub(super) const FINEST: i64 = 1 << 52;

pub(crate) struct Costing {
    pub system: System,
    pub costs: Vec<i64>,
    /// The largest size of a cost, or 1. Floats measure costs in this.
    pub(super) dearest: i64,
    /// Where each thread's simplex starts, unless the problem is too large for one.
    pub(super) simplex: Option<Simplex>,
    pub prices: Prices,
    /// The usable options with their reduced costs, the least first, and the bound. Both count parts.
    ranked: Vec<(i128, OptionId)>,
    pub least: i128,
}

impl Costing {
    /// It has no prices yet.
    pub(super) fn new(system: System, costs: Vec<i64>) -> Self {
        let dearest = costs.iter().fold(1, |dearest, cost: &i64| dearest.max(cost.abs()));
        let scaled = costs.iter().map(|&cost| cost as f64 / dearest as f64);
        let simplex = (system.rows.len() <= SIMPLEX_ROWS).then(|| Simplex::new(&system, scaled));
        let prices = Prices::new(&vec![0.0; system.rows.len()], 0.0, 1);
        Self { system, costs, dearest, simplex, prices, ranked: Vec::new(), least: 0 }
    }

    pub(super) fn rounded(&self, prices: &[f64]) -> Prices {
        let parts = (FINEST / self.dearest).max(1);
        Prices::new(prices, parts as f64 * self.dearest as f64, parts)
    }

    pub fn reduced(&self, prices: &Prices, option: OptionId) -> i128 {
        prices.reduced(&self.system, &self.costs, option)
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        -(-self.least).div_euclid(self.prices.parts.into())
    }

    /// How many options may be in a solution that costs at most so much.
    fn live_under(&self, cutoff: i128) -> usize {
        let gap = cutoff * i128::from(self.prices.parts) - self.least;
        self.ranked.partition_point(|&(reduced, _)| reduced <= gap)
    }

    /// The others.
    pub fn ruled_out(&self, cutoff: i128) -> Vec<OptionId> {
        self.ranked[self.live_under(cutoff)..].iter().map(|&(_, option)| option).collect()
    }

    /// A problem that has a solution if this one has one under a cutoff. A new last item counts the options' reduced
    /// costs, rounded down to a few portions. `None` if none is large enough to count.
    pub fn rationed(
        &self,
        matrix: &Matrix,
        cutoff: i128,
        control: &mut Control,
    ) -> Result<Option<Matrix>, Halt> {
        let gap = cutoff * i128::from(self.prices.parts) - self.least;
        let live = &self.ranked[..self.live_under(cutoff)];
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
        let &(reduced, _) = self.ranked.get(self.live_under(cutoff))?;
        Some((self.least + reduced - 1).div_euclid(self.prices.parts.into()))
    }

    /// The cutoff of a round, where nothing cheaper than `bound` is left to find. It lets in a fixed share more
    /// options, or once all are in doubles the distance from the root's bound.
    pub fn next_cutoff(&self, bound: i128) -> i128 {
        let live = self.live_under(bound - 1).max(self.system.rows.len());
        if live >= self.ranked.len() {
            return 2 * bound - self.bound().min(bound);
        }
        // A round that lacks only a few options would cost nearly as much as one with all.
        let wanted = live as f64 * TUNING.round_growth;
        let is_most = wanted * TUNING.round_growth > self.ranked.len() as f64;
        let (reduced, _) = self.ranked[if is_most { self.ranked.len() - 1 } else { wanted as usize }];
        (-(-self.least - reduced).div_euclid(self.prices.parts.into())).max(bound)
    }
}

/// The search for the prices at the root.
pub(crate) struct Root {
    costing: Costing,
    usable: Vec<OptionId>,
    /// It stands in where there is no simplex.
    ascent: Option<Ascent>,
}

impl Root {
    pub fn new(matrix: &Matrix, costs: Vec<i64>, control: &mut Control) -> Result<Self, Stopped> {
        let mut costing = Costing::new(System::new(matrix, control)?, costs);
        let usable: Vec<_> = matrix.usable_options().map(|(option, _)| option).collect();
        costing.simplex.iter_mut().for_each(|simplex| simplex.restrict(&costing.system, &[], &usable));
        let ascent = costing.simplex.is_none().then(|| Ascent::new(&costing.system));
        Ok(Self { costing, usable, ascent })
    }

    pub fn work(&self) -> u64 {
        self.costing.simplex.iter().map(Simplex::work).chain(self.ascent.iter().map(|it| it.work)).sum()
    }

    /// Works for a moment, and says whether the prices are then as good as they will get.
    pub fn advance(&mut self, cutoff: i128, control: &mut Control) -> Result<bool, Stopped> {
        control.check()?;
        let Costing { system, costs, dearest, simplex, .. } = &mut self.costing;
        Ok(match (simplex, &mut self.ascent) {
            (Some(simplex), _) => {
                let outcome = simplex.solve(system, f64::MAX, simplex.work() + CHECK_WORK);
                !matches!(outcome, Outcome::Unfinished)
                    || simplex.pivots > STALLED_PIVOTS * system.rows.len() as u64
            }
            (_, ascent) => ascent
                .as_mut()
                .is_none_or(|it| it.step(system, costs, &self.usable, *dearest as f64, cutoff as f64)),
        })
    }

    pub fn into_costing(self) -> Costing {
        let Self { mut costing, usable, ascent } = self;
        let prices = costing.simplex.as_mut().map(Simplex::prices).or(ascent.map(|ascent| ascent.best));
        costing.prices = costing.rounded(&prices.unwrap_or_default());
        costing.ranked =
            usable.into_iter().map(|option| (costing.reduced(&costing.prices, option), option)).collect();
        debug_assert!(costing.prices.parts > 0, "bounds are counted in parts of a unit of cost");
        costing.ranked.sort_unstable();
        let negative: i128 = costing.ranked.iter().map(|&(reduced, _)| reduced.min(0)).sum();
        costing.least = costing.system.least(&costing.prices.rows) + negative;
        costing
    }
}
