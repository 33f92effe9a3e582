//! Weights on the rows under which the options cannot weigh enough.
//!
//! They exist just when the rows cannot be met even by fractions of options (Farkas's lemma). So it looks for the
//! fractions that come nearest, by Nesterov's accelerated descent on the squares of the rows' misses. At the
//! nearest point the misses are such weights. Floats only suggest them: they are rounded, and checked in integers.

use super::system::System;
use super::{Arguer, Outcome};
use crate::run::TUNING;
use crate::util::largest_magnitude;

/// If no row is missed by more, fractions of options meet them all, and there are no such weights.
const NEGLIGIBLE_MISS: f64 = 1e-4;
/// The largest weight is rounded to each of these in turn, so that the proof has numbers as small as will do.
const SCALES: [f64; 10] = [1.0, 2.0, 3.0, 4.0, 6.0, 12.0, 60.0, 1e3, 1e6, 1e9];

pub(crate) struct Shortfall {
    system: System,
    /// By option: its fraction, the fraction that it is heading for, and its step. Steps and the rows' scales are
    /// one over the sizes of their coefficients, which keeps the descent stable (Pock and Chambolle).
    fractions: Vec<f64>,
    ahead: Vec<f64>,
    steps: Vec<f64>,
    scales: Vec<f64>,
    /// By row, how far it is below its bounds, scaled.
    misses: Vec<f64>,
    /// The rounds since the descent last lost its momentum.
    rounds: f64,
    work: u64,
}

/// What the misses at one point come to.
struct Measures {
    /// The largest miss, before scaling.
    largest: f64,
    /// What a solution must weigh, with the misses as weights.
    needed: f64,
}

impl Shortfall {
    pub fn new(system: System) -> Self {
        let mut sizes = vec![0.0; system.rows.len()];
        system.columns.values.iter().for_each(|&(row, it)| sizes[row as usize] += it.abs() as f64);
        let size = |entries: &[(u32, i64)]| entries.iter().map(|&(_, it)| it.abs() as f64).sum::<f64>();
        let options = system.columns.len();
        Self {
            fractions: vec![0.0; options],
            ahead: vec![0.0; options],
            steps: system.columns.iter().map(|entries| 1.0 / size(entries).max(1.0)).collect(),
            scales: sizes.iter().map(|size: &f64| 1.0 / size.max(1.0)).collect(),
            misses: sizes,
            rounds: 0.0,
            work: 0,
            system,
        }
    }

    /// Finds the misses.
    fn measure(&mut self) -> Measures {
        self.misses.fill(0.0);
        for (entries, &fraction) in self.system.columns.iter().zip(&self.ahead).filter(|&(_, &it)| it != 0.0)
        {
            entries.iter().for_each(|&(row, it)| self.misses[row as usize] += fraction * it as f64);
        }
        let mut largest = 0.0_f64;
        let mut needed = 0.0;
        for ((miss, row), scale) in self.misses.iter_mut().zip(&self.system.rows).zip(&self.scales) {
            let nearest = miss.clamp(row.lower as f64, row.upper as f64);
            largest = largest.max((nearest - *miss).abs());
            *miss = (nearest - *miss) * scale;
            needed += *miss * nearest;
        }
        Measures { largest, needed }
    }

    /// Moves the fractions, and returns the most that the options weigh under the misses.
    fn descend(&mut self) -> f64 {
        let momentum = self.rounds / (self.rounds + 3.0);
        let mut most = 0.0;
        let mut progress = 0.0;
        for (option, entries) in self.system.columns.iter().enumerate() {
            let weight: f64 = entries.iter().map(|&(row, it)| self.misses[row as usize] * it as f64).sum();
            let (before, ahead) = (self.fractions[option], self.ahead[option]);
            let after = (ahead + self.steps[option] * weight).clamp(0.0, 1.0);
            self.fractions[option] = after;
            self.ahead[option] = after + momentum * (after - before);
            most += weight.max(0.0);
            progress += (after - ahead) * (after - before) / self.steps[option];
        }
        // Once the momentum points uphill it is dropped (O'Donoghue and Candès).
        self.rounds = if progress < 0.0 { 0.0 } else { self.rounds + 1.0 };
        most
    }

    /// Rounds the misses to whole weights, and returns the refutation if those prove one.
    fn check_rounded(&self) -> Option<Outcome> {
        let largest = largest_magnitude(self.misses.iter().copied());
        let check = |scale: f64| {
            let weights: Vec<_> =
                self.misses.iter().map(|miss| (miss / largest * scale).round() as i64).collect();
            self.system.check(&weights, None)
        };
        SCALES.into_iter().find_map(check).map(Outcome::Refuted)
    }
}

impl Arguer for Shortfall {
    fn step(&mut self) -> Option<Outcome> {
        let size = (self.system.columns.values.len() + self.system.rows.len() + self.steps.len() + 1) as u64;
        self.work += TUNING.descent_work * size;
        let Measures { largest, needed } = self.measure();
        if largest < NEGLIGIBLE_MISS {
            return Some(Outcome::Failed);
        }
        if self.descend() >= needed {
            return None;
        }
        self.work += TUNING.descent_work * size * SCALES.len() as u64;
        self.check_rounded()
    }

    fn work(&self) -> u64 {
        self.work
    }
}
