//! What the rest of a walk is likely to take, and what threads would save.

use super::Walk;
use crate::engines::sweep::growth::Prediction;
use crate::engines::sweep::table::Table;
use crate::run::TUNING;

impl Walk {
    /// What is still to come.
    pub fn predict(&self) -> Prediction {
        if self.is_done() {
            return Prediction { size: 0.0, work: 0.0, peak: 1.0 };
        }
        let done: usize = self.done.iter().sum();
        self.growth.predict(&self.layout, done as f64 / (done + self.rows_left()).max(1) as f64)
    }

    /// How many times faster threads make a level whose frontier is so many times the present one.
    pub fn speedup(&self, growth: f64) -> f64 {
        let level_work = growth
            * self.current.iter().map(Table::len).sum::<usize>().max(1) as f64
            * self.state_work as f64;
        self.speedup_of(self.threads_for(level_work as usize))
    }

    pub(super) fn threads_for(&self, work: usize) -> usize {
        (work / TUNING.least_round_share).clamp(1, self.width)
    }

    /// Amdahl's law. Only one thread can name the states.
    pub(super) fn speedup_of(&self, threads: usize) -> f64 {
        let serial = if self.edge_log.is_some() { TUNING.naming_share } else { 0.0 };
        1.0 / (serial + (1.0 - serial) / threads as f64)
    }

    /// About what the tables hold now: each state's words and number, and its room in an index.
    pub fn frontier_bytes(&self) -> f64 {
        self.waiting() as f64 * (size_of::<u64>() * (self.layout.words + 2)) as f64
    }
}
