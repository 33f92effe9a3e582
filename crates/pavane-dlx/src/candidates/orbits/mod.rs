//! A search that finds the problem's symmetries, as a candidate.
//!
//! 1. It looks for symmetries, with long odds until it has found one.
//! 2. A small group goes to the [pivots](crate::symmetry::Pivots). With any other it opens a [`OrbitFrontier`](crate::symmetry::OrbitFrontier), in
//!    which each node has its own symmetries and equal problems merge.
//! 3. What is left is an ordinary search, whose tasks have weights.

mod reduction;

use num_bigint::BigUint;

use crate::candidates::search::{InOrder, Offering, Searcher};
use crate::candidates::{Entrant, Quest};
use crate::engines::way::Way;
use crate::race::{Candidate, Field, Forecast, Found, Turn, Wish, longest_turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Halt, Setup, TUNING, Task, Term};
use reduction::Reduction;

pub(crate) struct Orbiting;

impl Entrant for Orbiting {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        counter(problem, setup, Role::Heir)
    }

    /// A stored search is never dropped. Nor is there anything to gain on tasks that came of these symmetries.
    fn resume(&self, problem: &Subproblem, setup: &Setup, term: &Term) -> Option<Field<BigUint>> {
        if term.method.recipe().is_some() {
            return None;
        }
        let known =
            problem.group.as_ref().and_then(|group| group.elements()).map_or(1, |elements| elements.len());
        let is_plain = |task: &Task| matches!(task, Task::Search { weight, .. } if *weight <= known.into());
        Some(if term.waiting.iter().all(is_plain) {
            counter(problem, setup, Role::Rival)
        } else {
            Vec::new()
        })
    }

    /// A wish need not be kept by symmetries that its maker does not know of.
    fn finders(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        if !wish.is_any() || setup.seed.is_some() {
            return Vec::new();
        }
        let reduction = Reduction::new(problem, setup, Way::Plain, Vec::new());
        enter(setup, reduction, Role::LongShot, |searcher| Box::new(InOrder(searcher, Wish::default())))
    }

    /// One solution stands for its images only if no others are wanted.
    fn optimisers(&self, problem: &Subproblem, setup: &Setup, quest: &Quest) -> Field<Found> {
        if quest.round.is_some() || quest.podium.places > 1 {
            return Vec::new();
        }
        let (way, wish) = (Way::Priced(quest.pricing.clone()), quest.wish());
        let reduction = Reduction::new(problem, setup, way, quest.podium.costs.clone());
        enter(setup, reduction, Role::Heir, move |searcher| {
            Box::new(Offering(InOrder(searcher, wish.clone()), Some(1.0)))
        })
    }
}

fn counter(problem: &Subproblem, setup: &Setup, role: Role) -> Field<BigUint> {
    enter(setup, Reduction::new(problem, setup, Way::Plain, Vec::new()), role, |searcher| Box::new(searcher))
}

fn enter<T: 'static>(
    setup: &Setup,
    reduction: Reduction,
    role: Role,
    adapt: impl Fn(Searcher) -> Box<dyn Candidate<T>> + Send + 'static,
) -> Field<T> {
    let candidate = ByOrbits { reduction, role, adapt: Box::new(adapt), search: None };
    if setup.engine == Engine::Auto { vec![Box::new(candidate)] } else { Vec::new() }
}

/// How it stands to the plain search.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It replaces that, once it has its own.
    Heir,
    Rival,
    /// It gains only if there is no solution, so it has odds.
    LongShot,
}

struct ByOrbits<T> {
    reduction: Reduction,
    role: Role,
    /// Puts a search to the race's question.
    adapt: Box<dyn Fn(Searcher) -> Box<dyn Candidate<T>> + Send>,
    search: Option<Box<dyn Candidate<T>>>,
}

impl<T> Candidate<T> for ByOrbits<T> {
    fn advance(&mut self, time: f64, crew: &mut dyn Crew, control: &mut Control) -> Result<Turn<T>, Halt> {
        match &mut self.search {
            // Finding the symmetries tells nothing of the search, so it earns that no longer turn.
            Some(search) => search.advance(time.min(longest_turn(search.forecast().spent)), crew, control),
            none => Ok(self.reduction.advance(time, control)?.map(|searcher| {
                *none = Some((self.adapt)(searcher));
                Turn::Paused
            })),
        }
    }

    fn forecast(&self) -> Forecast {
        let spent = self.reduction.spent();
        let forecast = match &self.search {
            Some(search) => Forecast { spent: spent + search.forecast().spent, ..search.forecast() },
            None if self.reduction.has_symmetry && self.role != Role::LongShot => Forecast {
                is_building: true,
                is_open_ended: true,
                ..Forecast::new(spent, TUNING.opening_odds * spent)
            },
            None if self.reduction.has_symmetry => Forecast::blind(spent),
            None => {
                let least_turn = TUNING.shortest_turn + self.reduction.least_work();
                let left = TUNING.unseen_symmetry * (spent + least_turn);
                return Forecast { least_turn, ..Forecast::blind(spent) }.expecting(left);
            }
        };
        let odds =
            if self.reduction.has_large_group() { TUNING.large_group_odds } else { TUNING.small_group_odds };
        match self.role {
            Role::LongShot if forecast.is_blind => forecast.expecting(odds * forecast.spent),
            _ => forecast,
        }
    }

    fn describe(&self) -> String {
        match &self.reduction.symmetries {
            Some(symmetries) => format!("a search by the orbits of {symmetries} symmetries"),
            None => "a search by orbits".to_owned(),
        }
    }

    fn engine(&self) -> Engine {
        self.search.as_ref().map_or(Engine::Links, |search| search.engine())
    }

    fn term(&self) -> Option<&Term> {
        self.search.as_ref()?.term()
    }

    fn solutions(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.solutions())
    }

    fn is_heir(&self) -> bool {
        self.role == Role::Heir && self.search.is_some()
    }
}
