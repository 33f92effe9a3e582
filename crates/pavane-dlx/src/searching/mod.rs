//! `links` and `bits` in a race. They search one tree together, so they enter as one: see [`walk`](crate::walk).

mod numbered;
mod pivot;
mod prober;
mod runner;
mod searcher;
mod seekers;
mod survey;

use num_bigint::BigUint;

use crate::Engine;
use crate::race::{Candidate, Draw, Entrant, Field, Found, Samples};
use crate::reduce::Subproblem;
use crate::task::{Setup, Term};
use numbered::Numbered;
pub use runner::Subtrees;
use searcher::Searcher;
use seekers::{InOrder, Shuffled};

pub(crate) struct Searching;

impl Entrant for Searching {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        if setup.engine == Engine::Sweep { Vec::new() } else { vec![Box::new(Searcher::new(problem, setup))] }
    }

    /// A sweep finds no solution, so these run even where that is demanded.
    fn finders(&self, problem: &Subproblem, setup: &Setup) -> Field<Found> {
        vec![Box::new(InOrder(Searcher::for_one(problem, setup))), Box::new(Shuffled::new(problem, setup))]
    }

    fn samplers(&self, problem: &Subproblem, setup: &Setup, draw: Draw) -> Field<Samples> {
        if setup.engine == Engine::Sweep {
            Vec::new()
        } else {
            vec![Box::new(Numbered::new(problem, setup, draw))]
        }
    }

    fn resume(
        &self,
        problem: &Subproblem,
        setup: &Setup,
        term: Box<Term>,
    ) -> Result<Box<dyn Candidate<BigUint>>, Box<Term>> {
        if term.method.recipe().is_some() {
            Err(term)
        } else {
            Ok(Box::new(Searcher::resume(problem, setup, *term)))
        }
    }
}
