//! Rough prices, by subgradient steps (after Held and Karp).
//!
//! The options of negative reduced cost cover some rows too often and others too seldom. Each step moves the prices
//! against that, by an amount that would reach the cutoff if the bound were linear. Whenever the bound has not
//! risen for a while, the steps are halved.

use super::Programme;
use crate::engines::linear::System;
use crate::engines::simplex::{dot_column, for_column};
use crate::run::TUNING;

/// Subgradient steps end once they have shrunk to this.
const LEAST_STRIDE: f64 = 1e-4;
/// The most subgradient steps.
const ASCENT_STEPS: u64 = 3000;

pub(super) struct Ascent {
    prices: Vec<f64>,
    /// The last direction. A part of it is kept, which damps the zigzag.
    direction: Vec<f64>,
    /// The prices with the best bound, and that bound.
    pub best: Vec<f64>,
    bound: f64,
    stride: f64,
    idle_steps: u64,
    pub steps: u64,
    pub work: u64,
}

impl Ascent {
    pub fn new(system: &System) -> Self {
        let zeros = || vec![0.0; system.rows.len()];
        Self {
            prices: zeros(),
            direction: zeros(),
            best: zeros(),
            bound: f64::MIN,
            stride: 1.0,
            idle_steps: 0,
            steps: 0,
            work: 0,
        }
    }

    /// Takes a step, and says whether more would be of no use.
    pub fn step(&mut self, programme: &Programme, cutoff: f64) -> bool {
        let system = &programme.system;
        let bound = self.update_direction(programme);
        self.steps += 1;
        self.work += 2 * (system.columns.values.len() + 4 * self.prices.len()) as u64;
        self.note_bound(bound);
        let gap = cutoff / programme.dearest as f64 - bound;
        self.move_prices(system, gap);
        gap <= 0.0 || self.stride < LEAST_STRIDE || self.steps >= ASCENT_STEPS
    }

    /// Adds the subgradient at the present prices to the direction, and returns their bound.
    fn update_direction(&mut self, programme: &Programme) -> f64 {
        let Programme { system, costs, usable, .. } = programme;
        let dearest = programme.dearest as f64;
        let mut sums = vec![0.0; self.prices.len()];
        let mut bound = 0.0;
        for option in usable.iter().map(|option| option.index()).chain(programme.colours()) {
            let reduced = costs[option] as f64 / dearest - dot_column(system, option, &self.prices);
            if reduced < 0.0 {
                bound += reduced;
                for_column(system, option, |row, coefficient| sums[row] += coefficient);
            }
        }
        for (((row, sum), price), direction) in
            system.rows.iter().zip(sums).zip(&self.prices).zip(&mut self.direction)
        {
            let (lower, upper) = (row.lower as f64, row.upper as f64);
            let wanted = if *price == 0.0 {
                sum.clamp(lower, upper)
            } else if *price > 0.0 {
                lower
            } else {
                upper
            };
            bound += price * wanted;
            *direction = wanted - sum + TUNING.ascent_momentum * *direction;
        }
        bound
    }

    fn note_bound(&mut self, bound: f64) {
        self.idle_steps += 1;
        if bound > self.bound {
            self.bound = bound;
            self.idle_steps = 0;
            self.best.clone_from(&self.prices);
        } else if self.idle_steps >= TUNING.ascent_patience {
            self.stride /= 2.0;
            self.idle_steps = 0;
        }
    }

    /// `gap` is how far the bound lies below the cutoff.
    fn move_prices(&mut self, system: &System, gap: f64) {
        let length = self.direction.iter().map(|it| it * it).sum::<f64>();
        let size = self.stride * gap.min(self.bound.abs().max(1.0)) / length.max(1.0);
        for ((price, direction), row) in self.prices.iter_mut().zip(&self.direction).zip(&system.rows) {
            let moved = *price + size * direction;
            // The bound has a kink where the price of an inequality changes its sign.
            *price = if moved * *price < 0.0 && row.lower < row.upper { 0.0 } else { moved };
        }
    }
}
