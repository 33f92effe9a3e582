//! The seed of a command that draws at random.

use std::hash::{BuildHasher, RandomState};

use crate::outcome::note;

/// A new seed is below this, so that it is short enough to type.
const NEW_SEEDS: u64 = 1_000_000_000;

pub struct Seed {
    pub value: u64,
    is_given: bool,
}

impl Seed {
    /// The value of `--seed`, or else a new one.
    pub fn new(given: Option<u64>) -> Self {
        let value = given.unwrap_or_else(|| RandomState::new().hash_one(()) % NEW_SEEDS);
        Self { value, is_given: given.is_some() }
    }

    /// Tells the user a seed that they did not give.
    pub fn note_if_new(&self) {
        if !self.is_given {
            note(format_args!("--seed {} gives these again", self.value));
        }
    }
}
