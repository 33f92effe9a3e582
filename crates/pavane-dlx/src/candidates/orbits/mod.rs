//! A search that finds the problem's symmetries, as a candidate.
//!
//! 1. It looks for symmetries, with long odds until it has found one.
//! 2. A small group goes to the [pivots](crate::symmetry::Pivots). With any other it opens an [`OrbitFrontier`](crate::symmetry::OrbitFrontier), in
//!    which each node has its own symmetries and equal problems merge.
//! 3. What is left is an ordinary search, whose tasks have weights.

mod reduction;

use num_bigint::BigUint;

use crate::candidates::Objective;
use crate::candidates::search::{Finder, Optimiser, Searcher};
use crate::engines::branching::Branching;
use crate::race::{Basis, Candidate, Candidates, Forecast, Found, Status, Traits, Turn, longest_turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, Strategy, TUNING, Task, Term};
use reduction::Reduction;

/// The odds against there being a symmetry, until one is found.
const UNSEEN_SYMMETRY: f64 = 100.0;
/// Those odds in a race for solutions, where some ten rivals each have as long as the leader.
const UNSEEN_BY_REFUTER: f64 = UNSEEN_SYMMETRY / 10.0;

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    counter(problem, setup, Role::Successor)
}

/// A stored search is never dropped. Nor is there anything to gain on tasks that came of these symmetries.
pub(super) fn rivals_of_stored(problem: &Subproblem, setup: &Setup, term: &Term) -> Candidates<BigUint> {
    let known = problem.listed_symmetries();
    let is_plain = |task: &Task| matches!(task, Task::Search { weight, .. } if *weight <= known.into());
    if term.waiting.iter().all(is_plain) { counter(problem, setup, Role::Rival) } else { Vec::new() }
}

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    if setup.seed.is_some() {
        return Vec::new();
    }
    let reduction = Reduction::new(problem, setup, Branching::Plain, Vec::new());
    enter(setup, reduction, Role::Refuter, |searcher| Box::new(Finder(searcher)))
}

/// One solution stands for its images only if no others are wanted.
pub(super) fn optimisers(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Candidates<Found> {
    let incumbents = objective.incumbents.clone();
    if objective.round.is_some() || incumbents.places > 1 {
        return Vec::new();
    }
    let branching = Branching::Priced(objective.pricing.clone());
    let reduction = Reduction::new(problem, setup, branching, incumbents.costs.clone());
    enter(setup, reduction, Role::Successor, move |searcher| {
        Box::new(Optimiser::pruning(searcher, incumbents.clone(), 1.0))
    })
}

fn counter(problem: &Subproblem, setup: &Setup, role: Role) -> Candidates<BigUint> {
    enter(setup, Reduction::new(problem, setup, Branching::Plain, Vec::new()), role, |searcher| {
        Box::new(searcher)
    })
}

fn enter<T: 'static>(
    setup: &Setup,
    reduction: Reduction,
    role: Role,
    adapt: impl Fn(Searcher) -> Box<dyn Candidate<T>> + Send + 'static,
) -> Candidates<T> {
    let candidate = ByOrbits { reduction, role, adapt: Box::new(adapt), search: None };
    if setup.uses(Strategy::Orbits) { vec![Box::new(candidate)] } else { Vec::new() }
}

/// How the search by orbits stands to the plain search.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It replaces the plain search, once its own has begun.
    Successor,
    /// It races beside the plain search.
    Rival,
    /// It gains only if there is no solution, so it has odds.
    Refuter,
}

struct ByOrbits<T> {
    reduction: Reduction,
    role: Role,
    /// Puts a search to the race's question.
    adapt: Box<dyn Fn(Searcher) -> Box<dyn Candidate<T>> + Send>,
    search: Option<Box<dyn Candidate<T>>>,
}

impl<T> Candidate<T> for ByOrbits<T> {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<T>, Halt> {
        match &mut self.search {
            // Finding the symmetries tells nothing of the search, so it earns that no longer turn.
            Some(search) => {
                search.advance(time.min(longest_turn(search.forecast().spent)), executor, control)
            }
            none => Ok(self.reduction.advance(time, control)?.and_then(|searcher| {
                *none = Some((self.adapt)(searcher));
                Turn::Paused
            })),
        }
    }
}

impl<T> Status for ByOrbits<T> {
    fn inner(&self) -> Option<&dyn Status> {
        Some(self.search.as_deref()?)
    }

    fn forecast(&self) -> Forecast {
        let spent = self.reduction.spent();
        let forecast = match &self.search {
            Some(search) => Forecast { spent: spent + search.forecast().spent, ..search.forecast() },
            None if self.reduction.has_symmetry && self.role != Role::Refuter => Forecast {
                is_building: true,
                is_open_ended: true,
                ..Forecast::new(spent, TUNING.opening_odds * spent)
            },
            None if self.reduction.has_symmetry => Forecast::guess(spent),
            None => {
                let least_turn = TUNING.shortest_turn + self.reduction.least_work();
                let odds = if self.role == Role::Refuter { UNSEEN_BY_REFUTER } else { UNSEEN_SYMMETRY };
                let left = odds * (spent + least_turn);
                // A first look costs so little that it has no longer odds against a sweep, unless the symmetries are in use already.
                let is_first_look =
                    spent == 0.0 && self.role != Role::Refuter && self.reduction.knows_no_symmetry();
                let basis = if is_first_look { Basis::Model } else { Basis::Guess };
                return Forecast {
                    least_turn,
                    basis,
                    is_building: spent == 0.0,
                    ..Forecast::new(spent, left)
                };
            }
        };
        let odds =
            if self.reduction.has_large_group() { TUNING.large_group_odds } else { TUNING.small_group_odds };
        match self.role {
            Role::Refuter if forecast.is_guess() => forecast.expecting(odds * forecast.spent),
            _ => forecast,
        }
    }

    fn describe(&self) -> String {
        match &self.reduction.symmetries {
            Some(symmetries) => format!("a search by the orbits of {symmetries} symmetries"),
            None => "a search by orbits".to_owned(),
        }
    }

    fn traits(&self) -> Traits {
        Traits {
            replaces_first: self.role == Role::Successor && self.search.is_some(),
            most_solutions: (self.role == Role::Refuter).then_some(0),
            ..Traits::default()
        }
    }
}
