//! The engines as candidates in a race: an adapter for each, and the list of them all.

mod beam;
mod buckets;
mod learn;
mod linear;
mod orbits;
mod quest;
mod search;
mod sweep;

use num_bigint::BigUint;

use crate::race::{Draw, Field, Found, Race, Samples, Wish};
use crate::reduce::Subproblem;
use crate::run::{Halt, Setup, Term};
pub(crate) use quest::Quest;

/// Every kind of engine. Where hopes are equal, the first goes first.
const ENTRANTS: [&dyn Entrant; 7] = [
    &search::Searching,
    &sweep::Sweeping,
    &buckets::Eliminating,
    &learn::Learning,
    &linear::Arguing,
    &beam::Beaming,
    &orbits::Orbiting,
];

/// A kind of engine. It enters its candidates for a question, or none where it does not apply or another engine
/// is demanded. Entering costs nothing: a candidate sets itself up in its first turn.
trait Entrant: Sync {
    fn counters(&self, _problem: &Subproblem, _setup: &Setup) -> Field<BigUint> {
        Vec::new()
    }

    /// Those that go on with a stored term, unless its tasks are not of this engine's kind.
    fn resume(&self, _problem: &Subproblem, _setup: &Setup, _term: &Term) -> Option<Field<BigUint>> {
        None
    }

    /// Those that look for one solution, or for a proof that there is none, in the same way each time.
    fn finders(&self, _problem: &Subproblem, _setup: &Setup, _wish: &Wish) -> Field<Found> {
        Vec::new()
    }

    /// Those that do so in an order that depends on the seed, so that each thread can have its own.
    fn gamblers(&self, _problem: &Subproblem, _setup: &Setup, _wish: &Wish) -> Field<Found> {
        Vec::new()
    }

    /// Those that offer a quest's podium every solution that it wants, and then end with none.
    fn optimisers(&self, _problem: &Subproblem, _setup: &Setup, _quest: &Quest) -> Field<Found> {
        Vec::new()
    }

    fn samplers(&self, _problem: &Subproblem, _setup: &Setup, _draw: Draw) -> Field<Samples> {
        Vec::new()
    }
}

impl Race<BigUint> {
    /// For the number of solutions.
    pub fn counting(problem: &Subproblem, setup: &Setup) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.counters(problem, setup)).collect())
    }

    /// The same, with a stored term in the lead. The other kinds of engine join it, unless it is passes whose work is known.
    pub fn resuming(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Self, Halt> {
        let is_sure = term.method.recipe().is_some_and(|(recipe, _)| !recipe.is_all_build());
        let (mut field, mut is_held) = (Vec::new(), false);
        for entrant in ENTRANTS {
            match entrant.resume(problem, setup, term) {
                Some(stored) => {
                    is_held |= !stored.is_empty();
                    field.extend(stored);
                }
                None if is_sure => {}
                None => field.extend(entrant.counters(problem, setup)),
            }
        }
        if is_held { Ok(Self::new(field)) } else { Err(Halt::Inconsistent) }
    }
}

impl Race<Found> {
    /// For one solution.
    pub fn finding(problem: &Subproblem, setup: &Setup, wish: &Wish) -> Self {
        let field = |it: &&dyn Entrant| [it.finders(problem, setup, wish), it.gamblers(problem, setup, wish)];
        Self::new(ENTRANTS.iter().flat_map(field).flatten().collect())
    }

    /// Adds searches with other seeds, until there is one for each of so many threads.
    pub(crate) fn widen(&mut self, problem: &Subproblem, setup: &Setup, wish: &Wish, width: usize) {
        let gamblers = |seed: u64| {
            let setup =
                Setup { seed: Some(setup.seed.unwrap_or(0).wrapping_add(seed)), cores: width, ..*setup };
            ENTRANTS.iter().flat_map(move |entrant| entrant.gamblers(problem, &setup, wish))
        };
        let missing = width.saturating_sub(gamblers(0).count());
        self.admit((1..=width as u64).flat_map(gamblers).take(missing).collect());
    }

    /// For the best solutions.
    pub(crate) fn optimising(problem: &Subproblem, setup: &Setup, quest: &Quest) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.optimisers(problem, setup, quest)).collect())
    }
}

impl Race<Samples> {
    /// For uniform samples.
    pub fn sampling(problem: &Subproblem, setup: &Setup, draw: Draw) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.samplers(problem, setup, draw)).collect())
    }
}
