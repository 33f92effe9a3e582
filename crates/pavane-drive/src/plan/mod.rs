//! A count as independent tasks, and a formula over their sums.
//!
//! A task means the same on every CPU and for every number of threads.

mod formula;
mod pivot;
mod planner;

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use num_bigint::BigUint;
use num_traits::Zero;
use pavane_dlx::strategy::Settings;
use pavane_dlx::sweep::{Recipe, Sweep};
use pavane_dlx::walk::{Subtree, Walker};
use pavane_dlx::{Count, Engine, Matrix};

use crate::{Counts, Error, Report};
pub(crate) use formula::Formula;
pub(crate) use planner::Planner;

pub(crate) struct Plan {
    pub(crate) terms: Vec<Term>,
    /// It has only constants, terms and products, so partial sums give a lower bound.
    pub(crate) total: Formula,
    /// The counts up to rotation and distinct.
    pub(crate) classes: Option<[Formula; 2]>,
    pub(crate) choices: Vec<String>,
}

/// A problem and a way to count it. Its value is the sum of its tasks'.
pub(crate) struct Term {
    pub(crate) matrix: Arc<Matrix>,
    /// `None` for a search.
    pub(crate) sweep: Option<SweepTerm>,
    /// Whether the total depends on it.
    pub(crate) in_total: bool,
    /// The planner's walker, for the first worker: it has learnt the tree, and its memory is warm.
    pub(crate) spare: Mutex<Option<Walker>>,
}

pub(crate) struct SweepTerm {
    pub(crate) recipe: Recipe,
    pub(crate) pass_work: f64,
    pub(crate) built: OnceLock<Sweep>,
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) term: usize,
    pub(crate) job: Job,
}

#[derive(Clone, Debug)]
pub(crate) enum Job {
    /// Each solution counts `weight` times.
    Search {
        subtree: Subtree,
        weight: u64,
    },
    Passes(Range<u64>),
}

/// What is done of a plan, and what is not.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// By term, the sum of the work done.
    pub(crate) sums: Vec<BigUint>,
    pub(crate) tasks: Vec<Task>,
    pub(crate) nodes: u64,
    pub(crate) work: f64,
    /// The most specialised engine that has worked on the total.
    pub(crate) engine: Engine,
}

impl Term {
    pub(crate) fn new(matrix: Arc<Matrix>, sweep: Option<SweepTerm>, in_total: bool) -> Self {
        Self { matrix, sweep, in_total, spare: Mutex::default() }
    }

    pub(crate) fn walker(&self, settings: &Settings) -> Result<Walker, Error> {
        let mut walker = Walker::new(&self.matrix);
        walker.set_engine(settings.engine, settings.simd)?;
        Ok(walker)
    }

    /// A walker for probes. In a wide and very deep tree, one by `bits` runs out of work near the top. No
    /// search of such a tree will end, so there the figures of `links` will do.
    pub(crate) fn prober(&self, settings: &Settings) -> Result<Walker, Error> {
        if self.is_endless(settings)? { self.stepper(settings) } else { self.walker(settings) }
    }

    /// Whether the problem is wide, and a few probes put its search at decades.
    pub(crate) fn is_endless(&self, settings: &Settings) -> Result<bool, Error> {
        const WIDE: usize = 256;
        const ENDLESS: f64 = 1e18;
        if self.matrix.item_count() > WIDE {
            let mut links = self.stepper(settings)?;
            for seed in 0..3 {
                if links.probe(&Subtree::default(), seed)?.work > ENDLESS {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A walker that visits one node at a time, where `bits` would take a whole subtree.
    pub(crate) fn stepper(&self, settings: &Settings) -> Result<Walker, Error> {
        let mut walker = Walker::new(&self.matrix);
        walker.set_engine(Engine::Links, settings.simd)?;
        Ok(walker)
    }
}

impl Plan {
    /// The answer, from a state in which no task is left.
    pub(crate) fn report(&self, state: &State) -> Result<Report, Error> {
        let values = self.reduced(&state.sums);
        let count = |formula: &Formula| formula.value(&values).map(Count::from).ok_or(Error::Inconsistent);
        let class_count =
            |which: usize| self.classes.as_ref().map(|formulas| count(&formulas[which])).transpose();
        let counts =
            Counts { total: count(&self.total)?, up_to_rotation: class_count(0)?, distinct: class_count(1)? };
        Ok(Report {
            counts,
            engine: state.engine.max(Engine::Links),
            nodes: state.nodes,
            choices: self.choices.clone(),
            notes: Vec::new(),
        })
    }

    /// The sums, each within its sweep's modulus.
    pub(crate) fn reduced(&self, sums: &[BigUint]) -> Vec<BigUint> {
        let reduce = |(term, sum): (&Term, &BigUint)| match &term.sweep {
            Some(sweep) => sweep.recipe.reduce(sum.clone()),
            None => sum.clone(),
        };
        self.terms.iter().zip(sums).map(reduce).collect()
    }

    /// A lower bound on the total. The passes of a sweep are signed, so some of them tell nothing.
    pub(crate) fn at_least(&self, sums: &[BigUint]) -> Option<Count> {
        let swept = self.terms.iter().any(|term| term.in_total && term.sweep.is_some());
        self.total.value(sums).filter(|total| !swept && !total.is_zero()).map(Count::from)
    }
}
