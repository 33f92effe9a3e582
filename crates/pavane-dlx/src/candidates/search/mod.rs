//! The searches of a tree, in a race. `links` and `bits` search one tree together, so they enter as one: see
//! [`walk`](crate::engines::walk).

mod numbered;
mod pivot;
mod searcher;
mod seekers;

use num_bigint::BigUint;

use crate::candidates::{Entrant, Quest};
use crate::engines::priced::Pricing;
use crate::engines::way;
use crate::engines::way::Way;
use crate::model::Subtree;
use crate::race::{Candidate, Draw, Field, Found, Late, Samples, Wish, Withdrawal, breadth};
use crate::reduce::Subproblem;
use crate::run::{Engine, Setup, TUNING, Task, Term};
use numbered::Numbered;
pub(crate) use searcher::Searcher;
use seekers::Shuffled;
pub(crate) use seekers::{InOrder, Offering};

pub(crate) struct Searching;

type Boxed<T> = Box<dyn Candidate<T>>;

impl Entrant for Searching {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        if setup.engine == Engine::Sweep || (setup.engine == Engine::Learn && !setup.needs_tasks) {
            return Vec::new();
        }
        let (own, setup) = (problem.clone(), *setup);
        counters(problem, &setup, move |way| Box::new(Searcher::new(&own, &setup, way)))
    }

    fn resume(&self, problem: &Subproblem, setup: &Setup, term: &Term) -> Option<Field<BigUint>> {
        let (own, setup, sum, tasks) = (problem.clone(), *setup, term.done.sum.clone(), term.remaining(0));
        let is_search = tasks.iter().all(|task| matches!(task, Task::Search { .. }));
        let resume =
            move |way| Box::new(Searcher::resume(&own, &setup, way, sum.clone(), tasks.clone())) as _;
        is_search.then(|| counters(problem, &setup, resume))
    }

    /// A sweep finds no solution, so these run even where that is demanded.
    fn finders(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        if setup.engine == Engine::Learn || setup.seed.is_some() {
            return Vec::new();
        }
        let (own, setup, wish) = (problem.clone(), *setup, wish.clone());
        in_order(problem, &setup, 0.0, move |way| {
            let searcher = if wish.is_any() { Searcher::for_one } else { Searcher::new };
            Box::new(InOrder(searcher(&own, &setup, way), wish.clone()))
        })
    }

    fn gamblers(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        let shuffled = |is_weighted| Box::new(Shuffled::new(problem, setup, wish, is_weighted)) as _;
        match setup.engine {
            Engine::Learn => Vec::new(),
            Engine::Auto => vec![shuffled(false), shuffled(true)],
            _ => vec![shuffled(false)],
        }
    }

    /// `links` searches by prices. `bits` knows no costs, but is so much faster that listing all it has is often sooner.
    fn optimisers(&self, problem: &Subproblem, setup: &Setup, quest: &Quest) -> Field<Found> {
        let priced = || {
            let searcher = Searcher::new(problem, setup, Way::Priced(quest.pricing.clone()));
            let odds = if setup.engine == Engine::Sweep {
                TUNING.stand_in_odds
            } else if quest.round.is_some() {
                TUNING.round_prices_odds
            } else {
                1.0
            };
            Box::new(Offering(InOrder(searcher, quest.wish()), Some(odds))) as _
        };
        let listing = || {
            let tasks = vec![Task::Search {
                subtree: Subtree { taken: Vec::new(), barred: quest.barred.clone() },
                weight: 1_u8.into(),
            }];
            let searcher = match quest.barred.is_empty() {
                true => Searcher::new(problem, setup, Way::Plain),
                false => Searcher::resume(problem, setup, Way::Plain, BigUint::ZERO, tasks),
            };
            Box::new(Offering(InOrder(searcher, quest.wish()), None)) as _
        };
        match setup.engine {
            Engine::Auto if quest.round.is_some() => vec![priced(), listing()],
            Engine::Auto | Engine::Links | Engine::Sweep => vec![priced()],
            Engine::Bits | Engine::Tries => vec![listing()],
            Engine::Learn => Vec::new(),
        }
    }

    fn samplers(&self, problem: &Subproblem, setup: &Setup, draw: Draw) -> Field<Samples> {
        if setup.engine == Engine::Sweep {
            Vec::new()
        } else {
            vec![Box::new(Numbered::new(problem, setup, draw))]
        }
    }
}

fn counters(
    problem: &Subproblem,
    setup: &Setup,
    make: impl Fn(Way) -> Boxed<BigUint> + Clone + Send + 'static,
) -> Field<BigUint> {
    let mut field = in_order(problem, setup, TUNING.short_count, make.clone());
    if setup.engine == Engine::Auto && !setup.needs_tasks {
        let (cost, odds) = (
            TUNING.links_entry_work * problem.matrix.entry_count() as f64,
            TUNING.unseen_weights * breadth(&problem.matrix),
        );
        let weighted =
            Late::new(way::WEIGHTED, Engine::Links, cost, odds, move |_| Ok(Ok(make(Way::Weighted))));
        field.push(Box::new(weighted.then_trusted(TUNING.weights_odds)));
    }
    field
}

/// The plain search, and those by colours and by prices where they may apply.
fn in_order<T: 'static>(
    problem: &Subproblem,
    setup: &Setup,
    least_hope: f64,
    make: impl Fn(Way) -> Boxed<T> + Clone + Send + 'static,
) -> Field<T> {
    let may_use_tries = matches!(setup.engine, Engine::Auto | Engine::Tries)
        && !setup.needs_tasks
        && problem.matrix.has_colours();
    // Where the tries are demanded, the plain search only stands in for them.
    let are_tries_alone = may_use_tries && setup.engine == Engine::Tries;
    let mut field = if are_tries_alone { Vec::new() } else { vec![make(Way::Plain)] };
    let cost = TUNING.layout_work * problem.matrix.entry_count() as f64;
    if may_use_tries {
        let (matrix, make) = (problem.matrix.clone(), make.clone());
        let late = Late::new(way::BY_COLOURS, Engine::Tries, cost, TUNING.unseen_tries, move |control| {
            let way = Way::tries(&matrix, control)?.or(are_tries_alone.then_some(Way::Plain));
            Ok(way.map(&make).ok_or(Withdrawal::DoesNotApply("the options are not tables of colours")))
        });
        field.push(Box::new(late.then_trusted(1.0).hoping_at_least(least_hope)));
    }
    if let (Engine::Auto, false) = (setup.engine, setup.needs_tasks)
        && let Some(budget) = Pricing::budget(&problem.matrix)
    {
        let matrix = problem.matrix.clone();
        let late = Late::new(way::PRICED, Engine::Links, cost, TUNING.unseen_prices, move |control| {
            let pricing = Pricing::of_budget(&matrix, budget, control)?;
            Ok(pricing
                .map(|it| make(Way::Priced(it.into())))
                .ok_or(Withdrawal::DoesNotApply("there are too many items")))
        });
        field.push(Box::new(late.then_trusted(TUNING.prices_odds).hoping_at_least(least_hope)));
    }
    field
}
