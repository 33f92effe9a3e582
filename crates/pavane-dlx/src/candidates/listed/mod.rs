//! Summaries of all solutions from one listing: samples, shares and polynomials.
//!
//! Under a small group only one of each family of subtrees is listed, and a solution there has its family's weight. Whatever the
//! symmetries keep, such as a cost or how many options of an orbit a solution holds, then has the right sum.

mod reservoir;
mod sums;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{learn, own_symmetries, search};
use crate::model::{OptionId, Polynomial, Shares};
use crate::race::{
    Candidate, Candidates, Draw, Forecast, Found, Odds, Prior, Samples, Status, Turn, Withdrawal,
};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Strategy, TUNING};
use crate::symmetry::{Cover, Permutation};
use reservoir::Reservoir;
use sums::{ExponentSums, OptionSums};

/// The work of collecting a solution, and each of its options.
const SOLUTION_WORK: f64 = 20.0;
const OPTION_WORK: f64 = 3.0;
/// The odds against a search for symmetries that nobody has given.
const UNSEEN_SYMMETRIES: f64 = 30.0;

/// Is shown the solutions of a listing.
trait Collector: Clone + Send + 'static {
    type Summary;

    /// Whether the summary depends on the order of the listing. Learning then enters only if it is demanded, so that a seed's
    /// samples depend on little.
    const DEPENDS_ON_ORDER: bool = false;

    /// Takes a solution that stands for so many.
    fn add(&mut self, solution: &[OptionId], weight: u64);

    /// Is told that all solutions of one turn have been added.
    fn end_turn(&mut self, _is_last: bool) {}

    /// About what it holds, if that grows with the solutions.
    fn bytes(&self) -> usize {
        0
    }

    /// `symmetries` is the whole group whose families were listed, or is empty.
    fn finish(&mut self, symmetries: &[&Permutation]) -> Result<Self::Summary, Halt>;
}

pub(super) fn samplers(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
    draw: Draw,
) -> Candidates<Samples> {
    collecting(problem, cover, setup, None, Reservoir::new(draw))
}

pub(super) fn by_option(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
) -> Candidates<Shares> {
    collecting(problem, cover, setup, None, OptionSums::new(problem.matrix.option_count()))
}

pub(super) fn by_exponent(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
    exponents: &Arc<[i128]>,
) -> Candidates<Polynomial> {
    collecting(problem, cover, setup, Some(exponents), ExponentSums::new(exponents.clone()))
}

/// `cover` is that of a small group. With none, one more listing looks for symmetries that keep the exponents, if there are any.
fn collecting<C: Collector>(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
    exponents: Option<&Arc<[i128]>>,
    collector: C,
) -> Candidates<C::Summary> {
    let searches = match setup.engine {
        Engine::Sweep | Engine::Learn => Vec::new(),
        _ => search::exhaustive_listers(problem, cover, setup),
    };
    let enter = |lister, cover| Collecting::boxed(lister, cover, collector.clone(), setup);
    let mut candidates = Vec::from_iter(searches.into_iter().map(|lister| enter(lister, cover)));
    if setup.engine == Engine::Learn || !C::DEPENDS_ON_ORDER {
        candidates
            .extend(learn::exhaustive_listers(problem, setup).into_iter().map(|lister| enter(lister, None)));
    }
    if cover.is_none() && setup.uses(Strategy::Orbits) {
        candidates.push(under_own_symmetries(problem.clone(), *setup, exponents.cloned(), collector));
    }
    candidates
}

fn under_own_symmetries<C: Collector>(
    problem: Subproblem,
    setup: Setup,
    exponents: Option<Arc<[i128]>>,
    collector: C,
) -> Box<dyn Candidate<C::Summary>> {
    let cost = TUNING.layout_work * problem.matrix.entry_count() as f64;
    let odds = Odds::until_set_up(UNSEEN_SYMMETRIES);
    let prior =
        Prior { name: "a search under symmetries", engine: Engine::Links, cost, odds, ..Prior::default() };
    prior.lazily(move |control| {
        let mut numbers = IndexSet::<i128, FxBuildHasher>::default();
        let exponents = exponents.iter().flat_map(|exponents| exponents.iter());
        let labels = Vec::from_iter(exponents.map(|&exponent| numbers.insert_full(exponent).0 as i64));
        let group = own_symmetries(&problem.matrix, &labels, &setup, control)?.listed_subgroup(control)?;
        if group.generators.is_empty() {
            return Ok(Err(Withdrawal::DoesNotApply("there are none")));
        }
        let cover = Arc::new(Cover::new(&problem.matrix, &group.into(), None, &setup, control)?);
        let lister = search::exhaustive_listers(&problem, Some(&cover), &setup).swap_remove(0);
        Ok(Ok(Collecting::boxed(lister, Some(&cover), collector.clone(), &setup)))
    })
}

struct Collecting<C> {
    /// A lister that keeps to the cover, and never repeats itself.
    lister: Box<dyn Candidate<Found>>,
    cover: Option<Arc<Cover>>,
    collector: C,
    solutions: u64,
    /// What collecting has cost, beside the listing.
    work: f64,
    memory: usize,
}

impl<C: Collector> Collecting<C> {
    fn boxed(
        lister: Box<dyn Candidate<Found>>,
        cover: Option<&Arc<Cover>>,
        collector: C,
        setup: &Setup,
    ) -> Box<dyn Candidate<C::Summary>> {
        Box::new(Self {
            lister,
            cover: cover.cloned(),
            collector,
            solutions: 0,
            work: 0.0,
            memory: setup.memory_or_least(),
        })
    }
}

impl<C: Collector> Candidate<C::Summary> for Collecting<C> {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<C::Summary>, Halt> {
        let found = match self.lister.advance(time, executor, control)? {
            Turn::Answered(found) => found,
            Turn::Paused => return Ok(Turn::Paused),
            Turn::Withdrawn(why) => return Ok(Turn::Withdrawn(why)),
        };
        for solution in found.solutions.iter() {
            self.collector.add(solution, self.cover.as_ref().map_or(1, |cover| cover.weight_of(solution)));
        }
        self.solutions += found.solutions.len() as u64;
        self.work +=
            SOLUTION_WORK * found.solutions.len() as f64 + OPTION_WORK * found.solutions.values.len() as f64;
        self.collector.end_turn(!found.has_more);
        if self.collector.bytes() > self.memory {
            return Ok(Turn::Withdrawn(Withdrawal::Memory));
        }
        if found.has_more {
            return Ok(Turn::Paused);
        }
        let symmetries = Vec::from_iter(self.cover.iter().flat_map(|cover| cover.symmetries()));
        self.collector.finish(&symmetries).map(Turn::Answered)
    }
}

impl<C> Status for Collecting<C> {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&*self.lister)
    }

    fn forecast(&self) -> Forecast {
        let listing = self.lister.forecast();
        let spent = listing.spent + self.work;
        Forecast { spent, ..listing }.expecting(listing.left * spent.max(1.0) / listing.spent.max(1.0))
    }

    fn solutions(&self) -> u64 {
        self.solutions
    }
}
