//! Varied solutions to make cards from. They need not be uniform, which would take a count of them all.

use pavane_dlx::internal::Control;
use pavane_dlx::{Limits, Matrix, OptionId, Stopped};
use pavane_drive::{Driver, Question};
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use crate::{Apart, Error};

/// The nodes that a search in a random order may take. It is under a second's work, and ample for Bedlam's cube.
const NODES_OF_A_DRAW: u64 = 1_000_000;
/// After so many searches in a row that found nothing, the puzzle is too hard for them, and known solutions serve.
const MOST_MISSES: usize = 4;
/// The solutions that are kept for that.
const MOST_KNOWN: usize = 100;

pub(super) struct Draws {
    driver: Driver<'static>,
    /// Never empty.
    known: Vec<Vec<OptionId>>,
    misses: usize,
}

impl Draws {
    /// Only these, unless there are none.
    pub(super) fn among(known: Vec<Vec<OptionId>>) -> Option<Self> {
        (!known.is_empty()).then(|| Self { driver: Driver::new(), known, misses: MOST_MISSES })
    }

    pub(super) fn searching(first: Vec<OptionId>, driver: &Driver) -> Self {
        let driver = driver.unwatched().also_within(&Limits::none().nodes(NODES_OF_A_DRAW));
        Self { driver, known: vec![first], misses: 0 }
    }

    /// A solution that holds the options `taken`, and comes `apart` if that is given.
    pub(super) fn next(
        &mut self,
        matrix: &Matrix,
        taken: &[OptionId],
        apart: Option<&Apart>,
        rng: &mut Pcg64,
        control: &mut Control,
    ) -> Result<Vec<OptionId>, Error> {
        while self.misses < MOST_MISSES {
            let Some(solution) = self.search(matrix, taken, rng, control)? else {
                self.misses += 1;
                continue;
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

    /// The first solution of the problem with its options shuffled, unless that takes too many nodes.
    fn search(
        &self,
        matrix: &Matrix,
        taken: &[OptionId],
        rng: &mut Pcg64,
        control: &mut Control,
    ) -> Result<Option<Vec<OptionId>>, Error> {
        let mut order: Vec<_> = (0..matrix.option_count()).map(OptionId::new).collect();
        order.shuffle(rng);
        let (mut shuffled, mut assumed) = (Matrix::new(), Vec::new());
        matrix.kinds().iter().try_for_each(|&kind| shuffled.add_item(kind).map(drop))?;
        for option in &order {
            control.handle(matrix.option(*option).len())?;
            let renamed = shuffled.add_option(matrix.option(*option).iter().copied())?;
            assumed.extend(taken.binary_search(option).map(|_| renamed));
        }
        match self.driver.list(Question::new(shuffled).assume(assumed))?.next() {
            Some(Ok(solution)) => Ok(Some(solution.iter().map(|option| order[option.index()]).collect())),
            Some(Err(Stopped::Nodes)) => Ok(None),
            Some(Err(stopped)) => Err(stopped.into()),
            None => Err(pavane_drive::Error::Inconsistent.into()),
        }
    }
}
