//! A problem with costs as a linear programme.

use std::sync::Arc;

use super::colours::bound_by_colours;
use super::prices::Prices;
use crate::engines::linear::System;
use crate::engines::simplex::{NUDGE, Simplex};
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Stopped};

/// Costs times the parts of a unit stay below this, which leaves the prices room to be a thousand times as large.
pub(super) const FINEST: i64 = 1 << 52;
/// A fraction of an option that is nearer to 0 or 1 counts as that.
pub(super) const LEAST_FRACTION: f64 = 1e-5;
/// The simplex stops once it is this far above the cutoff.
const CUTOFF_MARGIN: f64 = 0.01;
/// After so many pivots for each row, the prices must do as they are.
const STALLED_PIVOTS: u64 = 50;

pub(crate) struct Programme {
    pub matrix: Arc<Matrix>,
    /// Its columns are the options, and then the [colours](super::colours).
    pub system: Arc<System>,
    pub(super) usable: Vec<OptionId>,
    /// By column.
    pub costs: Vec<i64>,
    /// The largest size of a cost, or 1. Floats measure costs in this.
    pub(super) dearest: i64,
}

impl Programme {
    pub fn new(
        matrix: &Arc<Matrix>,
        mut system: System,
        mut costs: Vec<i64>,
        control: &mut Control,
    ) -> Result<Self, Stopped> {
        if matrix.has_colours() {
            bound_by_colours(matrix, &mut system, control)?;
        }
        costs.resize(system.columns.len(), 0);
        let dearest = costs.iter().fold(1, |dearest, cost: &i64| dearest.max(cost.abs()));
        let usable = matrix.usable_options().map(|(option, _)| option).collect();
        Ok(Self { matrix: matrix.clone(), system: system.into(), usable, costs, dearest })
    }

    /// The columns that are not options. They are never fixed.
    pub(super) fn colours(&self) -> std::ops::Range<usize> {
        self.matrix.option_count()..self.costs.len()
    }

    /// `None` if it would take more than so many bytes from the start.
    pub(super) fn simplex(&self, memory: usize) -> Option<Simplex> {
        let for_factors = memory.checked_sub(Simplex::least_bytes(&self.system))?;
        let costs = self.costs.iter().map(|&cost| cost as f64 / self.dearest as f64);
        Some(Simplex::new(self.system.clone(), costs, for_factors))
    }

    /// The cutoff for a simplex that has so many options whole. Costs are whole too, so a bound need only pass the true cutoff. The
    /// margins are for the rounding and the nudges.
    pub(super) fn float_cutoff(&self, cutoff: i128, taken: usize) -> f64 {
        (cutoff as f64 + CUTOFF_MARGIN) / self.dearest as f64
            + NUDGE * (taken + self.system.rows.len()) as f64
    }

    pub(super) fn is_stalled(&self, pivots: u64) -> bool {
        pivots > STALLED_PIVOTS * self.system.rows.len() as u64
    }

    pub(super) fn rounded(&self, prices: &[f64]) -> Prices {
        let parts = (FINEST / self.dearest).max(1);
        Prices::new(prices, parts as f64 * self.dearest as f64, parts)
    }

    #[inline]
    pub fn reduced(&self, prices: &Prices, column: usize) -> i128 {
        prices.reduced(&self.system.columns[column], self.costs[column])
    }

    /// What a solution costs at the least, beside the reduced costs of its options.
    pub(super) fn least_beside_options(&self, prices: &Prices) -> i128 {
        let colours: i128 = self.colours().map(|colour| self.reduced(prices, colour).min(0)).sum();
        self.system.least(&prices.rows) + colours
    }

    /// The options of which a simplex has more than half, if they are a solution.
    pub(super) fn solution_of(&self, simplex: &Simplex) -> Option<Vec<OptionId>> {
        let columns = simplex.fractions(0.5).map(|(column, _)| column);
        let mut options: Vec<_> =
            columns.filter(|it| !self.colours().contains(it)).map(OptionId::new).collect();
        options.sort_unstable();
        options.dedup();
        self.matrix.is_solved_by(&options).then_some(options)
    }
}
