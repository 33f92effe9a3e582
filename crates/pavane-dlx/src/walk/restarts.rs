//! Looking for one solution in runs of growing length, each in a new order if the walker has a seed.

use super::{Event, Walker};
use crate::control::Control;
use crate::tuning::TUNING;
use crate::{Matrix, Stopped};

/// The work of the shortest run. It allows for one way down the tree and back, on which each entry is hidden
/// once and each node scans the items.
pub(crate) fn shortest_run(matrix: &Matrix) -> u64 {
    let (items, entries) = (matrix.item_count() as u64, matrix.entry_count() as u64);
    TUNING.restart_work + 2 * TUNING.links_step_work * entries + items * items.min(TUNING.links_longest_scan)
}

/// The lengths are Luby's, 1, 1, 2, 1, 1, 2, 4, …, which are within a logarithmic factor of the best for any
/// problem. `round` and `length` make them by Knuth's "reluctant doubling".
pub(crate) struct Restarts {
    unit: u64,
    round: u64,
    length: u64,
    /// The walker's work when the current run ends.
    end: u64,
}

impl Restarts {
    pub(crate) fn new(matrix: &Matrix, walker: &Walker) -> Self {
        let unit = shortest_run(matrix);
        Self { unit, round: 1, length: 1, end: walker.tally().work + unit }
    }

    /// Goes on for so much work. Pauses change nothing about the runs.
    pub(crate) fn find(
        &mut self,
        walker: &mut Walker,
        work: u64,
        control: &mut Control,
    ) -> Result<Event, Stopped> {
        let last_work = walker.tally().work.saturating_add(work);
        loop {
            let event = walker.find_until(last_work.min(self.end), control)?;
            let work = walker.tally().work;
            if event != Event::Paused || work < self.end {
                return Ok(event);
            }
            let is_longest = 1 << self.round.trailing_zeros() == self.length;
            (self.round, self.length) =
                if is_longest { (self.round + 1, 1) } else { (self.round, 2 * self.length) };
            self.end = work.saturating_add(self.unit.saturating_mul(self.length));
            walker.restart();
        }
    }
}
