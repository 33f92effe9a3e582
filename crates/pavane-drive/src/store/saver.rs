//! Saving a run's state now and then.

use std::time::{Duration, Instant};

use super::{Claim, Draft, v1};
use crate::Error;
use crate::plan::State;

/// However slow the disk, a thread works at least so many times as long as it saves.
const LEAST_PAUSE: u32 = 4;

pub(crate) struct Saver {
    claim: Claim,
    /// All that comes before the state.
    head: Draft,
    every: Duration,
    /// When the last save ended, and how long it took.
    last: (Instant, Duration),
}

impl Saver {
    pub(crate) fn new(claim: Claim, head: Draft, every: Duration) -> Self {
        Self { claim, head, every, last: (Instant::now(), Duration::ZERO) }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last.0.elapsed() >= self.every.max(self.last.1 * LEAST_PAUSE)
    }

    pub(crate) fn save(&mut self, state: &State) -> Result<(), Error> {
        let started = Instant::now();
        self.claim.write(&self.head.clone().record(&v1::State::from(state)).finish())?;
        self.last = (Instant::now(), started.elapsed());
        Ok(())
    }
}
