//! A sweep's tables in a race: for a summary of all solutions, for a listing, and for the best.

use std::sync::Arc;

use super::building::{Building, Purpose, turn_of};
use crate::engines::incumbents::Incumbents;
use crate::engines::sweep::{Equals, Paths, SweepError, Tables};
use crate::race::{Candidate, Forecast, Found, Status, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, TUNING};

/// The work of a step along the paths.
const STEP_WORK: f64 = 10.0;

/// Works an answer out from the tables.
type Read<T> = Box<dyn Fn(Tables, &mut dyn Executor, &mut Control) -> Result<T, SweepError> + Send>;

/// Builds the tables, and reads its answer from them in one go.
pub(super) struct TableReader<T> {
    building: Building,
    equals: Equals,
    read: Read<T>,
}

impl<T> TableReader<T> {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, equals: Equals, read: Read<T>) -> Self {
        Self { building: Building::new(problem, setup, Purpose::Tables), equals, read }
    }
}

impl<T> Candidate<T> for TableReader<T> {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<T>, Halt> {
        let mut take_turn = || {
            let Some(builder) = self.building.advance(time, executor, control)? else {
                return Ok(Turn::Paused);
            };
            (self.read)(builder.into_tables(self.equals, control)?, executor, control).map(Turn::Answered)
        };
        turn_of(take_turn(), control)
    }
}

impl<T> Status for TableReader<T> {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&self.building)
    }

    fn forecast(&self) -> Forecast {
        self.building.forecast()
    }
}

/// Hands over every solution, or offers the best to incumbents.
pub(super) struct TablePaths {
    building: Building,
    incumbents: Option<Arc<Incumbents>>,
    paths: Option<Paths>,
    /// The best are listed up to so much above the least cost. It doubles until there are enough of them.
    slack: i128,
}

impl TablePaths {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, incumbents: Option<Arc<Incumbents>>) -> Self {
        Self { building: Building::new(problem, setup, Purpose::Tables), incumbents, paths: None, slack: 0 }
    }

    fn build(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, SweepError> {
        if let Some(builder) = self.building.advance(time, executor, control)? {
            let costs = self.incumbents.as_ref().map_or(&[][..], |incumbents| &incumbents.costs);
            let tables = builder.into_tables(Equals::Merge, control)?;
            self.paths = Some(tables.into_paths(costs, self.building.setup.seed, executor, control)?);
        }
        Ok(Turn::Paused)
    }
}

impl Candidate<Found> for TablePaths {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let Some(paths) = &mut self.paths else {
            return turn_of(self.build(time, executor, control), control);
        };
        control.check()?;
        let first_step = paths.steps;
        let last_step = first_step + (time.min(TUNING.shortest_turn) / STEP_WORK) as u64;
        let mut found = Found::none_yet();
        while found.has_more && paths.steps <= last_step {
            let Some(incumbents) = &self.incumbents else {
                match paths.next(0) {
                    Some(solution) => found.solutions.push(solution.iter().copied()),
                    None => found.has_more = false,
                }
                continue;
            };
            let cutoff = incumbents.cutoff();
            let reach = paths.least_cost() + self.slack;
            match paths.next(reach.min(cutoff)) {
                Some(solution) => incumbents.offer(solution),
                None if reach >= cutoff => found.has_more = false,
                None => {
                    self.slack = 2 * self.slack + 1;
                    paths.restart();
                }
            }
        }
        control.visited(paths.steps - first_step);
        Ok(if found.has_more && self.incumbents.is_some() { Turn::Paused } else { Turn::Answered(found) })
    }
}

impl Status for TablePaths {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&self.building)
    }

    /// Once the tables are built, the next solution is at hand.
    fn forecast(&self) -> Forecast {
        let build = self.building.forecast();
        self.paths
            .as_ref()
            .map_or(build, |paths| Forecast::new(build.spent + STEP_WORK * paths.steps as f64, 0.0))
    }
}
