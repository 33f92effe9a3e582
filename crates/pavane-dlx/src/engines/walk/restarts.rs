//! Looking for one solution in runs of growing length, each in a new order if the walker has a seed.

use super::{Tree, Walker};
use crate::model::Matrix;
use crate::run::{Control, Event, Stopped, TUNING};
use crate::util::Luby;

/// The work of the shortest run. It allows for one way down the tree and back, on which each entry is hidden
/// once and each node scans the items.
pub(crate) fn shortest_run(matrix: &Matrix) -> u64 {
    let items = matrix.item_count() as u64;
    let entries = matrix.entry_count() as u64;
    TUNING.restart_work + 2 * TUNING.links_step_work * entries + items * items.min(TUNING.links_longest_scan)
}

pub(crate) struct Restarts {
    unit: u64,
    luby: Luby,
    /// The walker's work when the current run ends.
    end: u64,
}

impl Restarts {
    pub(crate) fn new(matrix: &Matrix, walker: &Walker) -> Self {
        let unit = shortest_run(matrix);
        Self { unit, luby: Luby::START, end: walker.tally().work + unit }
    }

    /// Goes on to the next solution, or pauses once the walker has done this much work. Pauses change nothing about the runs.
    pub(crate) fn find_until(
        &mut self,
        walker: &mut Walker,
        last_work: u64,
        control: &mut Control,
    ) -> Result<Event, Stopped> {
        loop {
            let event = walker.find_until(last_work.min(self.end), control)?;
            let work = walker.tally().work;
            if event != Event::Paused || work < self.end {
                return Ok(event);
            }
            self.luby.advance();
            self.end = work.saturating_add(self.unit.saturating_mul(self.luby.length));
            walker.restart();
        }
    }
}
