//! How to count: in which parts, and by which engine. [`Search::count`](crate::Search::count) does all
//! this on one thread, and a driver uses the pieces to plan for many. It is no part of the stable API.

mod choose;
mod survey;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::sweep;
use crate::walk::{Event, Subtree, Walker};
use crate::{Engine, Limits, Matrix, Simd, Stopped};
pub use choose::{Method, Reason, choose};
pub use survey::{Survey, haste};

/// What bears on the choice of method.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The engine demanded, if it is not `Auto`.
    pub engine: Engine,
    /// The vector backend.
    pub simd: Simd,
    /// The most bytes that a sweep may take. The default is 2 GiB.
    pub memory: usize,
    /// How many threads will share the work.
    pub threads: usize,
    /// See [`sweep::Settings::variant`].
    pub variant: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            simd: Simd::Auto,
            memory: sweep::Settings::default().memory,
            threads: 1,
            variant: 0,
        }
    }
}

/// The count of the walker's subtree, if a search ends sooner than a plan would be made, and within
/// so many nodes. The walker must be at the start of a subtree of `matrix`.
pub fn trial(matrix: &Matrix, walker: &mut Walker, nodes: u64) -> Option<u128> {
    const SMALL_TREE: f64 = 2e5;
    const SMALL_TREE_WORK: u64 = 3_000_000;
    let count = |walker: &mut Walker, work| {
        let before = walker.tally().solutions;
        (walker.count(work, nodes / 2) == Event::Finished).then(|| walker.tally().solutions - before)
    };
    count(
        walker,
        crate::tuning::TUNING.trial_work
            + crate::tuning::TUNING.trial_entry_work * matrix.entry_count() as u64,
    )
    .or_else(|| {
        (walker.outlook() <= SMALL_TREE && walker.engine() != Engine::Links).then(|| walker.restart())?;
        count(walker, SMALL_TREE_WORK)
    })
}

/// Counts on this thread. The backend must be one that the CPU has.
pub(crate) fn count(
    matrix: &Matrix,
    settings: &Settings,
    limits: &Limits,
    nodes: &mut u64,
) -> Result<BigUint, Stopped> {
    let parts = crate::control::unlimited(|control| {
        crate::reduce::Subproblem::new(matrix.clone()).components(control)
    });
    let mut product = BigUint::from(1_u8);
    for (part, _) in parts {
        product *= count_part(&part.matrix, settings, limits, nodes)?;
        if product.is_zero() {
            break;
        }
    }
    Ok(product)
}

fn count_part(
    matrix: &Matrix,
    settings: &Settings,
    limits: &Limits,
    nodes: &mut u64,
) -> Result<BigUint, Stopped> {
    let mut walker = Walker::new(matrix);
    walker.set_engine(settings.engine, settings.simd).expect("the caller has checked the backend");
    let before = *nodes;
    if settings.engine != Engine::Sweep
        && let Some(count) = trial(matrix, &mut walker, limits.check(before)?)
    {
        *nodes += walker.tally().nodes;
        return Ok(count.into());
    }

    // A sweep is charged a node for each microsecond or so, that a budget of nodes may end it too.
    let (mut survey, mut charged) = (Survey::new([(Subtree::default(), 1)], 0).hasty(), before);
    let mut pulse = |_| {
        charged += 1000;
        limits.check(charged).map(drop)
    };
    match choose(matrix, (&mut survey, &mut walker), settings, sweep::Settings::default, &mut pulse)?.0 {
        Method::Sweep(sweep) => {
            let mut stopped = Stopped::Memory;
            let count =
                sweep.count(settings.simd, &mut |share| pulse(share).map_err(|why| stopped = why).is_ok());
            *nodes = before + walker.tally().nodes + sweep.nodes();
            count.map_err(|_| stopped)
        }
        Method::Search => {
            walker.restart();
            let found = walker.tally().solutions;
            loop {
                let event = walker
                    .count(crate::tuning::TUNING.check_work, limits.check(before + walker.tally().nodes)?);
                *nodes = before + walker.tally().nodes;
                if event == Event::Finished {
                    break;
                }
            }
            Ok((walker.tally().solutions - found).into())
        }
    }
}
