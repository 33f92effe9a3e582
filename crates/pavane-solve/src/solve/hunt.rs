//! The search for one solution of an exact-cover problem.
//!
//! Short runs in random orders find a solution soonest where there are many. A full search proves
//! soonest that there is none. The runs go first and alone, so that a quick answer is the same every
//! time. After that they go on in a thread of their own beside the full search, until either knows.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use pavane_dlx::walk::{Event, Subtree, Walker};
use pavane_dlx::{Limits, Matrix, OptionId, Stopped};
use pavane_drive::{Driver, Question};

use crate::Error;

/// The work, of about a nanosecond each, for which the runs go alone.
const ALONE: u64 = 500_000_000;
/// The work of the shortest run, beyond that of going down the tree.
const SHORTEST_RUN: u64 = 2_000_000;

/// A solution, or `None` if there is none.
pub(super) type Found = Option<Vec<OptionId>>;

/// Runs in random orders, with Luby's lengths 1, 1, 2, 1, 1, 2, 4, …. Unlike the walker's own restarts,
/// they can be paused and go on unchanged.
pub(super) struct Restarts {
    walker: Walker,
    unit: u64,
    round: u64,
    length: u64,
    /// The work done when the current run ends.
    end: u64,
}

impl Restarts {
    pub(super) fn new(matrix: &Matrix, taken: Vec<OptionId>) -> Result<Self, Error> {
        let mut walker = Walker::new(matrix);
        walker.start(&Subtree { taken, barred: Vec::new() })?;
        walker.set_seed(Some(0));
        let (items, entries) = (matrix.item_count() as u64, matrix.entry_count() as u64);
        let unit = SHORTEST_RUN + 8 * entries + items * items.min(1 << 14);
        Ok(Self { end: walker.tally().work + unit, walker, unit, round: 1, length: 1 })
    }

    /// `None` if it is still undecided after this much work in all.
    pub(super) fn run_for(&mut self, work: u64, limits: &Limits) -> Result<Option<Found>, Stopped> {
        self.run_while(limits, |done| done < work)
    }

    fn run_while(
        &mut self,
        limits: &Limits,
        goes_on: impl Fn(u64) -> bool,
    ) -> Result<Option<Found>, Stopped> {
        loop {
            let tally = self.walker.tally();
            let nodes = limits.check(tally.nodes)?;
            if !goes_on(tally.work) {
                return Ok(None);
            }
            if tally.work >= self.end {
                let is_last = 1 << self.round.trailing_zeros() == self.length;
                (self.round, self.length) =
                    if is_last { (self.round + 1, 1) } else { (self.round, 2 * self.length) };
                self.walker.restart();
                self.end = tally.work.saturating_add(self.unit.saturating_mul(self.length));
            }
            match self.walker.find(pavane_dlx::tuning::TUNING.check_work.min(self.end - tally.work), nodes) {
                Event::Solution => return Ok(Some(Some(self.walker.solution().to_vec()))),
                Event::Finished => return Ok(Some(None)),
                Event::Paused => {}
            }
        }
    }

    /// Decides it. `question` gives the same problem, with its symmetries.
    pub(super) fn decide(
        mut self,
        question: impl FnOnce() -> Result<Question, Error>,
        driver: Driver,
        limits: &Limits,
    ) -> Result<Found, Error> {
        if let Some(found) = self.run_for(ALONE, limits)? {
            return Ok(found);
        }
        let (question, is_over) = (question()?, Arc::new(AtomicBool::new(false)));
        let driver = driver.limits(Limits::none().cancel(is_over.clone()));
        // The runs watch the caller's limits for both.
        let (by_runs, by_search) = std::thread::scope(|scope| {
            let runs = scope.spawn(|| {
                let _over = SetOnDrop(&is_over);
                self.run_while(limits, |_| !is_over.load(Relaxed))
            });
            let by_search = {
                let _over = SetOnDrop(&is_over);
                search(driver, &question)
            };
            (runs.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), by_search)
        });
        match (by_runs, by_search) {
            (Ok(Some(found)), _) | (_, Ok(found)) => Ok(found),
            (Err(stopped), _) => Err(stopped.into()),
            (Ok(None), Err(error)) => Err(error.into()),
        }
    }
}

/// Ends the other side of the race, even after a panic.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// It counts first, since a count uses the symmetries and may sweep, and so gets to 0 far sooner.
fn search(mut driver: Driver, question: &Question) -> Result<Found, pavane_drive::Error> {
    if driver.count(question)?.counts.total == 0 {
        return Ok(None);
    }
    let first = OnceLock::new();
    driver.visit(question, |solution| {
        first.get_or_init(|| solution.to_vec());
        ControlFlow::Break(())
    })?;
    first.into_inner().map(Some).ok_or(pavane_drive::Error::Inconsistent)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The runs decide every quick case first, so the full search is asked on its own.
    #[test]
    fn the_full_search_keeps_to_the_position() {
        let problem = pavane_dlx::text::read("a b c \n a b \n b c \n a \n a c").unwrap();
        let from = |option| search(Driver::new(), &Question::from(&problem).assume([OptionId::new(option)]));
        assert_eq!(from(1).unwrap(), Some(vec![OptionId::new(1), OptionId::new(2)]));
        assert_eq!(from(0).unwrap(), None);
    }
}
