//! Running a walker under a [`Control`].

use super::{Event, Walker};
use crate::control::Control;
use crate::task::Setup;
use crate::tuning::TUNING;
use crate::{Halt, Matrix, Stopped};

/// The work of a search that ends sooner than a choice of engine would be made.
pub(crate) fn trial_work(matrix: &Matrix) -> u64 {
    TUNING.trial_work + TUNING.trial_entry_work * matrix.entry_count() as u64
}

impl Walker {
    /// A walker at the root, with the engine and backend that are set.
    pub fn set_up(matrix: &Matrix, setup: &Setup, control: &mut Control) -> Result<Self, Halt> {
        let mut walker = Self::within(matrix, control)?;
        walker.set_engine(setup.engine, setup.simd)?;
        Ok(walker)
    }

    /// Checks once, and then counts for about so much work.
    pub(crate) fn count_for(&mut self, work: u64, control: &mut Control) -> Result<Event, Stopped> {
        let (nodes, before) = (control.check()?, self.tally().nodes);
        let event = self.count(work, nodes);
        control.visited(self.tally().nodes - before);
        Ok(event)
    }

    /// Goes on to the next solution, or pauses once its tally has this much work.
    pub fn find_until(&mut self, last_work: u64, control: &mut Control) -> Result<Event, Stopped> {
        loop {
            let (nodes, before) = (control.check()?, self.tally());
            let event = self.find(TUNING.check_work.min(last_work.saturating_sub(before.work)), nodes);
            let after = self.tally();
            control.visited(after.nodes - before.nodes);
            if event != Event::Paused || after.work >= last_work {
                return Ok(event);
            }
        }
    }

    /// Goes on to the next solution, and says whether there is one.
    pub fn find_next(&mut self, control: &mut Control) -> Result<bool, Stopped> {
        Ok(self.find_until(u64::MAX, control)? == Event::Solution)
    }
}
