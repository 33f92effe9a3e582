//! Running a walker under [`Limits`].

use super::{Event, Walker};
use crate::tuning::TUNING;
use crate::{Limits, Stopped};

impl Walker {
    /// Goes on to the next solution, and says whether there is one. Nodes count against the limits from
    /// when the tally had `nodes_before`.
    pub fn find_within(&mut self, limits: &Limits, nodes_before: u64) -> Result<bool, Stopped> {
        Ok(self.find_until(limits, nodes_before, u64::MAX)? == Event::Solution)
    }

    /// Looks for one solution in runs of growing length, each in a new order if there is a seed. The
    /// lengths are Luby's, which are within a logarithmic factor of the best for any problem.
    pub fn find_with_restarts(&mut self, limits: &Limits, nodes_before: u64) -> Result<bool, Stopped> {
        let unit = TUNING.restart_work + self.links.descent_work();
        // Knuth's "reluctant doubling", in which `length` runs through 1, 1, 2, 1, 1, 2, 4, ….
        let (mut round, mut length) = (1_u64, 1_u64);
        loop {
            let last_work = self.tally().work.saturating_add(unit.saturating_mul(length));
            match self.find_until(limits, nodes_before, last_work)? {
                Event::Paused => self.restart(),
                event => return Ok(event == Event::Solution),
            }
            (round, length) =
                if round & round.wrapping_neg() == length { (round + 1, 1) } else { (round, 2 * length) };
        }
    }

    fn find_until(&mut self, limits: &Limits, nodes_before: u64, last_work: u64) -> Result<Event, Stopped> {
        loop {
            let tally = self.tally();
            let nodes = limits.check(tally.nodes - nodes_before)?;
            match self.find(TUNING.check_work.min(last_work.saturating_sub(tally.work)), nodes) {
                Event::Paused if self.tally().work < last_work => {}
                event => return Ok(event),
            }
        }
    }
}
