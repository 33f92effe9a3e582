//! The searches of a tree, in a race. `links` and `bits` search one tree together, so they enter as one: see
//! [`walk`](crate::engines::walk).

mod lister;
mod pivot;
mod searcher;
mod visiting;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::candidates::Objective;
use crate::engines::branching::{self, Branching};
use crate::engines::priced::Pricing;
use crate::model::Subtree;
use crate::race::{Candidate, Candidates, Found, Odds, Prior, Withdrawal, breadth};
use crate::reduce::Subproblem;
use crate::run::{Engine, Halt, Setup, Strategy, TUNING, Task, Term};
use crate::symmetry::Cover;
use lister::{Lister, Wanted};
pub(super) use searcher::Searcher;
pub(super) use visiting::{Finder, Optimiser};

/// The odds of the search by prices, where the sweep is demanded but may not apply.
const STAND_IN_ODDS: f64 = 1000.0;

/// Makes a candidate that branches in some way.
trait Maker<T>: Fn(Branching) -> Box<dyn Candidate<T>> + Clone + Send + 'static {}

impl<T, F: Fn(Branching) -> Box<dyn Candidate<T>> + Clone + Send + 'static> Maker<T> for F {}

/// Whether learning is demanded, and leaves the searches nothing to do.
fn is_left_to_learner(setup: &Setup) -> bool {
    setup.engine == Engine::Learn && setup.uses(Strategy::Learn)
}

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    if setup.engine == Engine::Sweep || is_left_to_learner(setup) {
        return Vec::new();
    }
    let own = problem.clone();
    let setup = *setup;
    counting_searches(problem, &setup, move |branching| Box::new(Searcher::new(&own, &setup, branching)) as _)
}

/// The counters that go on with a stored search.
pub(super) fn resumed(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Candidates<BigUint>, Halt> {
    let sum = term.done.sum.clone();
    let tasks = term.remaining(0);
    if !tasks.iter().all(|task| matches!(task, Task::Search { .. })) {
        return Err(Halt::Inconsistent);
    }
    let own = problem.clone();
    let setup = *setup;
    let resume =
        move |branching| Box::new(Searcher::resume(&own, &setup, branching, sum.clone(), tasks.clone())) as _;
    Ok(counting_searches(problem, &setup, resume))
}

/// The searches for one solution. They run even where a sweep is demanded, since its tables may not fit.
/// A random order is left to the restarts.
pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    if is_left_to_learner(setup) || setup.seed.is_some() {
        return Vec::new();
    }
    let own = problem.clone();
    let setup = *setup;
    searches(problem, &setup, 0.0, move |branching| {
        Box::new(Finder(Searcher::for_one(&own, &setup, branching))) as _
    })
}

/// The listers whose caller may stop after any solution.
pub(super) fn listers(problem: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Candidates<Found> {
    let make = Lister::maker(problem, cover.cloned(), setup, Wanted::Next);
    match setup.seed {
        _ if is_left_to_learner(setup) => Vec::new(),
        Some(seed) => vec![make(Branching::Shuffled(seed))],
        None => searches(problem, setup, 0.0, make),
    }
}

/// The listers whose caller needs every solution.
pub(super) fn exhaustive_listers(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
) -> Candidates<Found> {
    searches(problem, setup, TUNING.short_count, Lister::maker(problem, cover.cloned(), setup, Wanted::Last))
}

/// `links` searches by prices. `bits` knows no costs, but is so much faster that meeting all its solutions is often sooner.
pub(super) fn optimisers(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Candidates<Found> {
    let priced = || {
        let odds = match setup.engine {
            Engine::Sweep => STAND_IN_ODDS,
            _ if objective.round.is_some() => TUNING.round_prices_odds,
            _ => 1.0,
        };
        let searcher = Searcher::new(problem, setup, Branching::Priced(objective.pricing.clone()));
        Box::new(Optimiser::pruning(searcher, objective.incumbents.clone(), odds)) as _
    };
    let enumerating = || {
        let subtree = Subtree { taken: Vec::new(), barred: objective.barred.clone() };
        let searcher = match subtree.barred.is_empty() {
            true => Searcher::new(problem, setup, Branching::Plain),
            false => {
                let tasks = vec![Task::Search { subtree, weight: 1_u8.into() }];
                Searcher::resume(problem, setup, Branching::Plain, BigUint::ZERO, tasks)
            }
        };
        Box::new(Optimiser::enumerating(searcher, objective.incumbents.clone())) as _
    };
    match setup.engine {
        _ if objective.round.is_some() && setup.uses(Strategy::Enumeration) => vec![priced(), enumerating()],
        Engine::Auto | Engine::Links | Engine::Sweep => vec![priced()],
        Engine::Bits | Engine::Tries => vec![enumerating()],
        Engine::Learn => Vec::new(),
    }
}

fn counting_searches(problem: &Subproblem, setup: &Setup, make: impl Maker<BigUint>) -> Candidates<BigUint> {
    let mut candidates = searches(problem, setup, TUNING.short_count, make.clone());
    if setup.uses(Strategy::Weights) {
        let cost = TUNING.links_entry_work * problem.matrix.entry_count() as f64;
        let odds =
            Odds { before: TUNING.unseen_weights * breadth(&problem.matrix), after: TUNING.weights_odds };
        let prior =
            Prior { name: branching::WEIGHTED, engine: Engine::Links, cost, odds, ..Prior::default() };
        candidates.push(prior.lazily(move |_| Ok(Ok(make(Branching::Weighted)))));
    }
    candidates
}

/// The plain search, and those by colours and by prices where they may apply. Neither of those is set up against a leader that
/// expects less than `least_time`.
fn searches<T: 'static>(
    problem: &Subproblem,
    setup: &Setup,
    least_time: f64,
    make: impl Maker<T>,
) -> Candidates<T> {
    let may_use_tries = setup.uses(Strategy::Colours) && problem.matrix.has_colours();
    // Where the tries are demanded, the plain search only stands in for them.
    let are_tries_alone = may_use_tries && setup.engine == Engine::Tries;
    let mut candidates = if are_tries_alone { Vec::new() } else { vec![make(Branching::Plain)] };
    let cost = TUNING.layout_work * problem.matrix.entry_count() as f64;
    let prior = |name, engine, odds| Prior { name, engine, cost, odds, least_time, ..Prior::default() };
    if may_use_tries {
        let matrix = problem.matrix.clone();
        let make = make.clone();
        let odds = Odds::until_set_up(TUNING.unseen_tries);
        candidates.push(prior(branching::BY_COLOURS, Engine::Tries, odds).lazily(move |control| {
            let branching =
                Branching::tries(&matrix, control)?.or(are_tries_alone.then_some(Branching::Plain));
            Ok(branching.map(&make).ok_or(Withdrawal::DoesNotApply("the options are not tables of colours")))
        }));
    }
    if setup.uses(Strategy::Prices)
        && let Some(budget) = Pricing::budget(&problem.matrix)
    {
        let matrix = problem.matrix.clone();
        let odds = Odds { before: TUNING.unseen_prices, after: TUNING.prices_odds };
        let memory = setup.memory / setup.cores;
        candidates.push(prior(branching::PRICED, Engine::Links, odds).lazily(move |control| {
            let pricing = Pricing::of_budget(&matrix, budget, memory, control)?;
            Ok(pricing.map(|it| make(Branching::Priced(it.into()))).ok_or(Withdrawal::Memory))
        }));
    }
    candidates
}
