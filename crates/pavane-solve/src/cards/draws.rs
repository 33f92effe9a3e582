//! Varied solutions to make cards from. They need not be uniform, which would take a count of them all.

use pavane_dlx::internal::Control;
use pavane_dlx::{Limits, OptionId, Stopped};
use pavane_drive::{Driver, Question};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::{Apart, Error};

/// The nodes that a search in a random order may take. It is under a second's work, and ample for Bedlam's cube.
const NODES_OF_A_DRAW: u64 = 1_000_000;
/// After so many searches in a row that found nothing, the puzzle is too hard for them, and known solutions serve.
const MOST_MISSES: usize = 4;
/// The most known solutions that are kept.
const MOST_KNOWN: usize = 100;

pub(super) struct Draws {
    /// `None` once the known ones must serve.
    search: Option<(Driver<'static>, Question)>,
    /// Never empty.
    known: Vec<Vec<OptionId>>,
    misses: usize,
}

impl Draws {
    /// Draws only among these solutions. `None` if there are none.
    pub(super) fn among(known: Vec<Vec<OptionId>>) -> Option<Self> {
        (!known.is_empty()).then_some(Self { search: None, known, misses: 0 })
    }

    pub(super) fn searching(first: Vec<OptionId>, question: Question, driver: &Driver) -> Self {
        // On one thread a seed gives the same solution in every run.
        let driver = driver.unwatched().threads(1).also_within(&Limits::none().nodes(NODES_OF_A_DRAW));
        Self { search: Some((driver, question)), known: vec![first], misses: 0 }
    }

    /// A solution, which comes `apart` if that is given.
    pub(super) fn next(
        &mut self,
        apart: Option<&Apart>,
        rng: &mut Pcg64,
        control: &mut Control,
    ) -> Result<Vec<OptionId>, Error> {
        while let Some((driver, question)) = &self.search {
            let solution = match driver.clone().shuffle(rng.random()).first(question) {
                Err(pavane_drive::Error::Stopped(partial)) if partial.reason == Stopped::Nodes => {
                    self.misses += 1;
                    self.search.take_if(|_| self.misses == MOST_MISSES);
                    continue;
                }
                found => found?.ok_or(pavane_drive::Error::Inconsistent)?,
            };
            self.misses = 0;
            if !apart.map_or(Ok(true), |apart| apart.is_proved(&solution, control))? {
                break;
            }
            if self.known.len() < MOST_KNOWN {
                self.known.push(solution.clone());
            }
            return Ok(solution);
        }
        Ok(self.known.choose(rng).cloned().unwrap_or_default())
    }
}
