//! Dives from the root's fractions to a solution.
//!
//! A dive fixes at 1 the option of which the simplex has most short of the whole, and solves again. If that fails it bars the option
//! instead, and if that fails too it is over. Each later dive has more chance in its choices.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::programme::LEAST_FRACTION;
use super::{Costing, Programme};
use crate::engines::simplex::{Outcome, Simplex};
use crate::model::OptionId;
use crate::run::{CHECK_WORK, TUNING};

pub(crate) struct Dive {
    costing: Arc<Costing>,
    simplex: Simplex,
    /// The option that was fixed last, if that was at 1.
    latest: Option<usize>,
    taken: usize,
    /// The simplex's pivots at that time, and its work at the root.
    settled_pivots: u64,
    root_work: u64,
    /// How many dives are over, and the work of those.
    pub dives: u64,
    earlier_work: u64,
    rng: Pcg64Mcg,
}

impl Dive {
    /// `None` if the root has no simplex.
    pub fn new(costing: Arc<Costing>) -> Option<Self> {
        let simplex = costing.simplex.clone()?;
        Some(Self {
            costing,
            latest: None,
            taken: 0,
            settled_pivots: simplex.pivots,
            root_work: simplex.work(),
            dives: 0,
            earlier_work: 0,
            rng: Pcg64Mcg::seed_from_u64(0),
            simplex,
        })
    }

    pub fn work(&self) -> u64 {
        self.earlier_work + self.simplex.work() - self.root_work
    }

    /// Works for a moment, and returns a solution if it comes to one. It gives up on those that would pass the cutoff.
    pub fn advance(&mut self, cutoff: i128) -> Option<Vec<OptionId>> {
        let programme = self.costing.programme.clone();
        let cutoff = programme.float_cutoff(cutoff, self.taken);
        match self.simplex.solve(cutoff, self.simplex.work() + CHECK_WORK) {
            Outcome::Unfinished if !programme.is_stalled(self.simplex.pivots - self.settled_pivots) => {}
            Outcome::Optimal => match self.favourite(&programme) {
                Some(option) => self.fix(option, true),
                None => {
                    let solution = programme.solution_of(&self.simplex);
                    self.start_again();
                    return solution;
                }
            },
            _ => match self.latest {
                Some(option) => self.fix(option, false),
                None => self.start_again(),
            },
        }
        None
    }

    fn favourite(&mut self, programme: &Programme) -> Option<usize> {
        let chance = (TUNING.dive_chance * self.dives as f64).min(1.0);
        let is_part = |&(column, fraction): &(usize, f64)| {
            fraction < 1.0 - LEAST_FRACTION && !programme.colours().contains(&column)
        };
        let blurred =
            |(column, fraction): (usize, f64)| (fraction + chance * self.rng.random::<f64>(), column);
        let parts = self.simplex.fractions(LEAST_FRACTION).filter(is_part).map(blurred);
        self.earlier_work += 2 * self.simplex.live_count() as u64;
        parts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, column)| column)
    }

    fn fix(&mut self, option: usize, is_taken: bool) {
        self.simplex.fix(option, u8::from(is_taken).into());
        self.latest = is_taken.then_some(option);
        self.taken += usize::from(is_taken);
        self.settled_pivots = self.simplex.pivots;
    }

    fn start_again(&mut self) {
        let root = self.costing.simplex.as_ref().expect("it was made from that");
        self.earlier_work =
            self.work() + TUNING.priced_option_work * self.costing.programme.costs.len() as u64 + 1;
        self.simplex.clone_from(root);
        self.latest = None;
        self.taken = 0;
        self.settled_pivots = root.pivots;
        self.dives += 1;
    }
}
