//! Uniformly random solutions. A sample of the whole has one of each part.

use std::sync::Arc;

use super::Summary;
use crate::model::{Matrix, OptionId};
use crate::questions::plan::compose;
use crate::race::{Draw, Race, Samples};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Halt, Setup, Stopped};
use crate::symmetry::Cover;

/// What the seed gains from one part to the next, so that they are independent. With a step of 1, one seed's second part would
/// have the same draws as the next seed's first.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

impl Summary for Draw {
    type Answer = Samples;

    /// About an hour.
    const LONGEST_SEARCH: f64 = 4e12;
    const DEPENDS_ON_WINNER: bool = true;

    fn of_part(&mut self, _: &Matrix, _: &Lift) -> Self {
        // With no sample, a part could not tell that it has a solution.
        let own = Self { count: self.count.max(1), ..*self };
        self.seed = self.seed.wrapping_add(SEED_STEP);
        own
    }

    fn race(&self, part: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Race<Samples> {
        Race::sampling(part, cover, setup, *self)
    }

    fn has_solutions(samples: &Samples, _: &Matrix) -> Result<bool, Halt> {
        Ok(!samples.is_empty())
    }

    fn combine(
        &self,
        forced: &[OptionId],
        parts: &[(Lift, Samples)],
        _: &Setup,
        control: &mut Control,
    ) -> Result<Samples, Stopped> {
        let mut samples = vec![Vec::new(); self.count];
        for (at, sample) in samples.iter_mut().enumerate() {
            compose(forced, parts.iter().map(|(lift, drawn)| (lift, &drawn[at][..])), sample);
            control.handle(sample.len())?;
        }
        Ok(samples)
    }
}
