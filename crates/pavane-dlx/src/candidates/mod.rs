//! The engines as candidates: an adapter for each, and here the list of those that race for each question.
//!
//! An adapter enters no candidate where it does not apply, or where another engine is demanded. Entering costs nothing, since
//! a candidate sets itself up in its first turn. Where priorities are equal, the earlier one goes first.

mod beam;
mod buckets;
mod copies;
mod learn;
mod linear;
mod listed;
mod local;
mod matching;
mod objective;
mod orbits;
mod packing;
mod pfaffian;
mod recounts;
mod restarts;
mod room;
mod search;
mod sweep;
mod symmetric;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::model::{Matrix, Polynomial, Shares};
use crate::race::{Candidates, Draw, Found, Race, Samples};
use crate::reduce::Subproblem;
use crate::run::{Control, Halt, Setup, TUNING, Term};
use crate::symmetry::label::Allowance;
use crate::symmetry::{Cover, Group};
pub(crate) use learn::KeptLearner;
pub(crate) use linear::argue_until;
pub(crate) use local::improver;
pub(crate) use objective::Objective;
use room::Room;
pub(crate) use sweep::best_by_tables;

/// A search for symmetries may take as long as so many set-ups of the matrix.
const LABELLING_SETUPS: f64 = 1000.0;

/// The symmetries of a matrix that keep some labels of its options, as far as a search finds them that is sure to end soon.
fn own_symmetries(
    matrix: &Matrix,
    labels: &[i64],
    setup: &Setup,
    control: &mut Control,
) -> Result<Group, Halt> {
    let work = LABELLING_SETUPS * TUNING.layout_work * matrix.entry_count() as f64;
    Group::found_within(matrix, labels, Allowance { work, memory: setup.memory }, control)
}

/// As many of some candidates as the memory allows.
fn entrants<T, const N: usize>(
    problem: &Subproblem,
    setup: &Setup,
    enter: impl FnOnce(&Setup) -> [Candidates<T>; N],
) -> Candidates<T> {
    let room = Room::new(problem, setup);
    enter(&room.setup).into_iter().flatten().take(room.candidates).collect()
}

fn race<T, const N: usize>(
    problem: &Subproblem,
    setup: &Setup,
    enter: impl FnOnce(&Setup) -> [Candidates<T>; N],
) -> Race<T> {
    Race::new(entrants(problem, setup, enter))
}

/// The counters that no file can hold.
fn unstored_counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    let arguments = linear::refuters(problem, setup, TUNING.counting_argument_odds);
    [
        pfaffian::counters(problem, setup),
        buckets::counters(problem, setup),
        learn::counters(problem, setup),
        arguments,
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl Race<BigUint> {
    /// The race for the number of solutions.
    pub fn counting(problem: &Subproblem, setup: &Setup) -> Self {
        race(problem, setup, |setup| {
            [
                search::counters(problem, setup),
                sweep::counters(problem, setup),
                unstored_counters(problem, setup),
                orbits::counters(problem, setup),
            ]
        })
    }

    /// The race that goes on from a stored term. The other kinds of candidate join it, unless it is passes whose work is known.
    pub fn resuming(problem: &Subproblem, setup: &Setup, term: &Term) -> Result<Self, Halt> {
        let room = Room::new(problem, setup);
        let Some((recipe, _)) = term.method.recipe() else {
            let stored = search::resumed(problem, &room.setup, term)?;
            return Ok(race(problem, setup, |setup| {
                [
                    stored,
                    sweep::counters(problem, setup),
                    unstored_counters(problem, setup),
                    orbits::rivals_of_stored(problem, setup, term),
                ]
            }));
        };
        // What was stored must not be crowded out, nor have less memory than it had.
        let stored = sweep::resumed(problem, setup, term)?;
        let rivals = room.candidates - 1;
        if !recipe.is_all_build() || rivals == 0 {
            return Ok(Self::new(stored));
        }
        Ok(race(problem, setup, |setup| {
            [
                search::counters(problem, setup).into_iter().take(rivals).collect(),
                stored,
                unstored_counters(problem, setup),
                orbits::counters(problem, setup),
            ]
        }))
    }
}

impl Race<Found> {
    /// The race for one solution.
    pub fn finding(problem: &Subproblem, setup: &Setup) -> Self {
        Self::led_by(
            |setup| [matching::finders(problem, setup), search::finders(problem, setup)],
            problem,
            setup,
        )
    }

    /// The race for every solution, or for at least those of a cover.
    pub(crate) fn listing(problem: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Self {
        // Augmenting paths leave the race after one solution, so they must not crowd out the search.
        let has_room = Room::new(problem, setup).candidates > 1;
        let leaders = |setup: &Setup| {
            let paths = if has_room { matching::finders(problem, setup) } else { Vec::new() };
            [paths, search::listers(problem, cover, setup)]
        };
        Self::led_by(leaders, problem, setup)
    }

    /// A race for solutions, in which the leaders have the first claim on the memory.
    fn led_by(
        leaders: impl FnOnce(&Setup) -> [Candidates<Found>; 2],
        problem: &Subproblem,
        setup: &Setup,
    ) -> Self {
        // The beam's form of the matrix is so small that it needs no room.
        let mut candidates = packing::finders(problem, setup);
        candidates.extend(entrants(problem, setup, |setup| {
            [
                leaders(setup).into_iter().flatten().collect(),
                restarts::finders(problem, setup),
                sweep::finders(problem, setup),
                learn::finders(problem, setup),
                linear::refuters(problem, setup, TUNING.argument_odds),
                local::finders(problem, setup),
                orbits::finders(problem, setup),
                copies::finders(problem, setup),
                symmetric::finders(problem, setup),
            ]
        }));
        Self::new(candidates)
    }

    /// Adds randomised searches with other seeds, until there is one for each of so many threads.
    pub(crate) fn widen(&mut self, problem: &Subproblem, setup: &Setup, width: usize) {
        let randomised = |offset: u64| {
            let seed = Some(setup.seed.unwrap_or(0).wrapping_add(offset));
            let setup = Setup { seed, cores: width, ..*setup };
            restarts::finders(problem, &setup).into_iter().chain(learn::finders(problem, &setup))
        };
        let spare = Room::new(problem, setup).candidates.saturating_sub(self.candidates().count());
        let missing = width.saturating_sub(randomised(0).count()).min(spare);
        self.admit((1..=width as u64).flat_map(randomised).take(missing).collect());
    }

    /// The race to offer the incumbents every solution that could join them. Its candidates hand none over.
    pub(crate) fn optimising(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Self {
        race(problem, setup, |setup| {
            [
                search::optimisers(problem, setup, objective),
                sweep::optimisers(problem, setup, objective),
                learn::optimisers(problem, setup, objective),
                beam::optimisers(problem, setup, objective),
                orbits::optimisers(problem, setup, objective),
            ]
        })
    }
}

impl Race<Samples> {
    /// The race for uniform samples, with the cover of a small group if there is one.
    pub(crate) fn sampling(
        problem: &Subproblem,
        cover: Option<&Arc<Cover>>,
        setup: &Setup,
        draw: Draw,
    ) -> Self {
        race(problem, setup, |setup| {
            [listed::samplers(problem, cover, setup, draw), sweep::samplers(problem, setup, draw)]
        })
    }
}

impl Race<Shares> {
    /// The race for the shares of the options, with the cover of a small group if there is one.
    pub(crate) fn by_option(problem: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Self {
        race(problem, setup, |setup| {
            [
                listed::by_option(problem, cover, setup),
                sweep::by_option(problem, setup),
                pfaffian::by_option(problem, setup),
                buckets::by_option(problem, setup),
                recounts::by_option(problem, setup),
            ]
        })
    }
}

impl Race<Polynomial> {
    /// The race for the solutions by the sums of their options' exponents, with the cover of a small group that keeps those.
    pub(crate) fn by_exponent(
        problem: &Subproblem,
        cover: Option<&Arc<Cover>>,
        setup: &Setup,
        exponents: &Arc<[i128]>,
    ) -> Self {
        race(problem, setup, |setup| {
            [
                listed::by_exponent(problem, cover, setup, exponents),
                sweep::by_exponent(problem, setup, exponents),
                buckets::by_exponent(problem, setup, exponents),
            ]
        })
    }
}
