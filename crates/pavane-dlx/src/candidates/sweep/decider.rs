//! A sweep in a race for solutions.
//!
//! It counts first, which needs far less memory than tables do. A count of 0 proves that there is no solution.

use num_traits::Zero;

use super::counter::SweepCounter;
use super::tables::TablePaths;
use crate::race::{Candidate, Forecast, Found, Status, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, TUNING};

/// A sweep that can only show that there is no solution has these odds.
const REFUTATION_ODDS: f64 = 4.0;

pub(super) struct Decider {
    counter: SweepCounter,
    is_solvable: bool,
    /// What then finds the solutions.
    tables: Option<TablePaths>,
}

impl Decider {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, tables: Option<TablePaths>) -> Self {
        Self { counter: SweepCounter::new(problem, setup), is_solvable: false, tables }
    }
}

impl Candidate<Found> for Decider {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        if self.is_solvable {
            let Some(tables) = &mut self.tables else {
                let why = Withdrawal::DoesNotApply("there are solutions, and it cannot show one");
                return Ok(Turn::Withdrawn(why));
            };
            return tables.advance(time, executor, control);
        }
        Ok(self.counter.advance(time, executor, control)?.and_then(|count| {
            self.is_solvable = !count.is_zero();
            if self.is_solvable { Turn::Paused } else { Turn::Answered(Found::default()) }
        }))
    }
}

impl Status for Decider {
    fn inner(&self) -> Option<&dyn Status> {
        match &self.tables {
            Some(tables) if self.is_solvable => Some(tables),
            _ => Some(&self.counter),
        }
    }

    /// Without tables it is of no use where there is a solution, so it must look that much better.
    fn forecast(&self) -> Forecast {
        let count = self.counter.forecast();
        match &self.tables {
            Some(tables) if self.is_solvable => {
                let Forecast { spent, left, .. } = tables.forecast();
                // Until the tables tell otherwise, they take as long as the count did.
                let left = if spent == 0.0 { left.min(count.spent) } else { left };
                Forecast { spent: count.spent + spent, ..tables.forecast() }
                    .expecting(left * TUNING.deciding_odds)
            }
            Some(_) if count.spent == 0.0 => count.expecting(count.least_turn * TUNING.unseen_decider),
            Some(_) => count.expecting(count.left * TUNING.deciding_odds),
            None => count.expecting(count.left * REFUTATION_ODDS),
        }
    }

    fn solutions(&self) -> u64 {
        self.is_solvable.into()
    }
}
