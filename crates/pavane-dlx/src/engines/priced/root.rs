//! The search for the prices at the root.
//!
//! The simplex finds the best ones. Where options far outnumber the rows it *sifts*: it works on a few cheap options of each row, and
//! lets more in until none that is left out would pay. If it is slow, an [`Ascent`] finds rough prices beside it, which serve meanwhile.

use std::sync::Arc;

use super::ascent::Ascent;
use super::{Costing, Programme};
use crate::engines::simplex::{COST_NOISE, Simplex, SimplexOutcome};
use crate::model::OptionId;
use crate::run::{CHECK_WORK, TUNING};

/// What a moment's work at the root has led to.
pub(crate) enum RootEvent {
    Working,
    /// The ascent has found prices, which serve while the simplex goes on.
    RoughPrices(Costing),
    /// The prices are as good as they will get. The simplex's own solution comes with them, if it is one.
    Done(Option<Costing>, Option<Vec<OptionId>>),
}

pub(crate) struct Root {
    programme: Arc<Programme>,
    /// `None` if it does not fit the memory.
    simplex: Option<Simplex>,
    /// The columns that the simplex has, and the usable options that it lacks.
    inside: Vec<usize>,
    outside: Vec<usize>,
    /// How many options each row may bring in next.
    quota: u32,
    /// The simplex's pivots when it last got more.
    settled_pivots: u64,
    /// `None` once it has given its prices.
    ascent: Option<Ascent>,
    simplex_work: u64,
    other_work: u64,
}

impl Root {
    pub fn new(programme: Programme, memory: usize) -> Self {
        let usable = programme.usable.iter().map(|option| option.index());
        let mut root = Self {
            simplex: programme.simplex(memory),
            inside: programme.colours().collect(),
            outside: usable.collect(),
            quota: TUNING.sifting_quota,
            settled_pivots: 0,
            ascent: Some(Ascent::new(&programme.system)),
            simplex_work: 0,
            other_work: 0,
            programme: programme.into(),
        };
        if root.outside.len() < TUNING.sifting_from * root.programme.system.rows.len() {
            root.inside.append(&mut root.outside);
            root.restrict();
        } else {
            root.sift(f64::INFINITY);
        }
        root
    }

    pub fn work(&self) -> u64 {
        self.simplex_work + self.other_work
    }

    /// Works for a moment.
    pub fn advance(&mut self, cutoff: i128) -> RootEvent {
        let programme = self.programme.clone();
        let entries = programme.system.columns.values.len() as u64;
        let head_start = TUNING.least_head_start + TUNING.simplex_head_start * entries;
        let is_ascent_due = |ascent: &&mut Ascent| {
            let odds = 1 + ascent.steps / TUNING.ascent_steps_at_par;
            self.simplex.is_none() || self.simplex_work > head_start + odds * ascent.work
        };
        let Some(ascent) = self.ascent.as_mut().filter(is_ascent_due) else { return self.pivot() };
        let before = ascent.work;
        let is_done = ascent.step(&programme, cutoff as f64);
        self.other_work += ascent.work - before;
        match self.ascent.take_if(|_| is_done) {
            Some(ascent) => {
                RootEvent::RoughPrices(Costing::new(programme.clone(), programme.rounded(&ascent.best), None))
            }
            None => RootEvent::Working,
        }
    }

    fn pivot(&mut self) -> RootEvent {
        let Some(simplex) = &mut self.simplex else { return RootEvent::Done(None, None) };
        let outcome = simplex.solve(f64::MAX, simplex.work() + CHECK_WORK);
        self.simplex_work = simplex.work();
        let has_more = match outcome {
            SimplexOutcome::Unfinished => !self.programme.is_stalled(simplex.pivots - self.settled_pivots),
            SimplexOutcome::Infeasible(_) => self.sift(f64::INFINITY),
            SimplexOutcome::Priced => self.sift(-COST_NOISE),
            SimplexOutcome::TooLarge => {
                self.simplex = None;
                true
            }
        };
        let Some(mut simplex) = self.simplex.take_if(|_| !has_more) else { return RootEvent::Working };
        let solution = self.programme.solution_of(&simplex);
        let prices = self.programme.rounded(simplex.prices());
        RootEvent::Done(Some(Costing::new(self.programme.clone(), prices, Some(simplex))), solution)
    }

    /// Lets in some options whose reduced costs are below a limit, the least first. Says whether there were any.
    fn sift(&mut self, limit: f64) -> bool {
        let Some(simplex) = &mut self.simplex else { return false };
        let system = &self.programme.system;
        simplex.prices();
        let with_cost = |option: usize| (simplex.reduced_cost(option), option);
        let mut wanted: Vec<_> =
            self.outside.iter().copied().map(with_cost).filter(|it| it.0 < limit).collect();
        self.other_work += (TUNING.priced_option_work * (self.outside.len() + wanted.len()) as u64) / 2;
        if wanted.is_empty() {
            return false;
        }
        wanted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut brought = vec![0; system.rows.len()];
        let mut is_inside = vec![false; system.columns.len()];
        for (_, option) in wanted {
            let rows = || system.columns[option].iter().map(|&(row, _)| row as usize);
            if rows().next().is_none() || rows().any(|row| brought[row] < self.quota) {
                rows().for_each(|row| brought[row] += 1);
                is_inside[option] = true;
            }
        }
        self.inside.extend(self.outside.extract_if(.., |&mut option| is_inside[option]));
        self.quota = self.quota.saturating_mul(2);
        self.restrict();
        true
    }

    fn restrict(&mut self) {
        let Some(simplex) = &mut self.simplex else { return };
        self.settled_pivots = simplex.pivots;
        simplex.restrict(std::iter::empty(), self.inside.iter().copied());
    }
}
