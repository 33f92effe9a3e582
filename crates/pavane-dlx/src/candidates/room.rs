//! How many candidates fit the memory, since each makes its own form of the matrix.

use crate::reduce::Subproblem;
use crate::run::Setup;

/// About what a candidate's form of the matrix takes for each entry.
const BYTES_AN_ENTRY: usize = 32;
/// Smaller forms are not counted.
const SMALL_COPY: usize = 4 << 20;
/// No race has more candidates.
const MOST_CANDIDATES: usize = 15;

/// How a race divides its memory. The forms of the matrix may take up to half.
pub(super) struct Room {
    /// How many candidates may enter, which is at least 1.
    pub candidates: usize,
    /// The setup whose memory is what is left for their tables.
    pub setup: Setup,
}

impl Room {
    pub(super) fn new(problem: &Subproblem, setup: &Setup) -> Self {
        let copy = BYTES_AN_ENTRY * problem.matrix.entry_count();
        if copy < SMALL_COPY {
            return Self { candidates: usize::MAX, setup: *setup };
        }
        let candidates = (setup.memory / 2 / copy).max(1);
        let copies = (candidates.min(MOST_CANDIDATES) * copy).min(setup.memory / 2);
        Self { candidates, setup: Setup { memory: setup.memory - copies, ..*setup } }
    }
}
