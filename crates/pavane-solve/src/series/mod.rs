//! The counts of one puzzle on a board for each n.

mod lengths;
mod massey;
mod recurrence;

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use pavane_dlx::{Count, Stopped};
use pavane_drive::Driver;
use pavane_drive::internal::budget;
use pavane_place::{Boards, Piece, Puzzle};
use strum::{Display, EnumString, VariantArray};

use crate::{Error, Mode, Packing};

pub use lengths::Lengths;
pub use recurrence::Recurrence;

/// The most that the proof of a recurrence spends on a strip, and again on further terms.
const PROOF_WORK: f64 = 5e9;
/// Terms other than 0 that must bear out a recurrence that is not proved, beyond those that determine it.
const WITNESSES: usize = 2;

/// Which of the three counts a series has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum CountOf {
    /// Every solution.
    #[default]
    Total,
    /// The classes under rotations and reflections.
    Distinct,
    /// The classes under rotations.
    #[strum(to_string = "up_to_rotation", serialize = "up-to-rotation")]
    UpToRotation,
}

/// A sequence of counts, found one at a time.
///
/// ```
/// use pavane_drive::Driver;
/// use pavane_place::{Boards, Copies, Overrides, Puzzle};
/// use pavane_solve::{CountOf, Series};
///
/// let mut overrides = Overrides::default();
/// overrides.pieces = vec!["dominoes".into()];
/// overrides.copies = Some(Copies::ANY);
/// let boards: Boards = "2xn".parse()?;
/// let puzzle = Puzzle::from_size(&boards.smallest(), &overrides)?;
///
/// let mut series = Series::new(&puzzle, boards, 1..=10, CountOf::Total)?.keeping_terms();
/// let driver = Driver::new();
/// while let Some((n, count)) = series.next_term(&driver)? {
///     println!("{n} {count}");
/// }
/// let recurrence = series.recurrence(&driver)?.unwrap();
/// assert_eq!(recurrence.to_string(), "a(n) = a(n-1) + a(n-2) for n >= 3");
/// assert!(recurrence.is_proved);
/// # Ok::<(), pavane_solve::Error>(())
/// ```
#[derive(Debug)]
pub struct Series {
    puzzle: Puzzle,
    boards: Boards,
    first: u32,
    remaining: RangeInclusive<u32>,
    of: CountOf,
    /// `None` unless the boards are the lengths of a strip.
    lengths: Option<Lengths>,
    /// The terms from `first` on, if they are kept.
    terms: Option<Vec<BigInt>>,
}

impl Series {
    /// The most that n may be.
    pub const LAST: u32 = 1_000_000;

    /// The series of the puzzle's pieces and rules on these boards. Its own board says only whether cells may stay
    /// empty.
    pub fn new(puzzle: &Puzzle, boards: Boards, n: RangeInclusive<u32>, of: CountOf) -> Result<Self, Error> {
        if *n.end() > Self::LAST {
            return Err(Error::Inapplicable("n is at most 1000000"));
        }
        if of != CountOf::Total && !puzzle.pieces().iter().all(Piece::turns) {
            return Err(Error::Inapplicable("a puzzle with a piece that may not turn has only a total"));
        }
        let puzzle = puzzle.on_board(&boards.smallest())?;
        let mut sides = boards.sides(*n.start())?;
        let lengths = boards.growing_side().filter(|_| of == CountOf::Total).and_then(|axis| {
            sides[axis] = 1;
            Lengths::new(&puzzle, &sides, axis)
        });
        Ok(Self { puzzle, boards, first: *n.start(), remaining: n, of, lengths, terms: None })
    }

    /// Keeps the terms that are counted from now on, so that their [recurrence](Self::recurrence) can be found.
    pub fn keeping_terms(self) -> Self {
        Self { first: *self.remaining.start(), terms: Some(Vec::new()), ..self }
    }

    /// The values of n that have no term yet.
    pub fn remaining(&self) -> RangeInclusive<u32> {
        self.remaining.clone()
    }

    /// The next n and its count, or `None` after the last. After an error, the next call tries the same term again.
    ///
    /// A term that outgrows the driver's memory is [stopped](Error::stopped), unless a search can count it soon.
    pub fn next_term(&mut self, driver: &Driver) -> Result<Option<(u32, Count)>, Error> {
        let Some(n) = self.remaining().next() else { return Ok(None) };
        let driver = &driver.started();
        budget(driver).control().check()?;
        let count = self.count(n, driver)?;
        self.remaining.next();
        self.terms.iter_mut().for_each(|terms| terms.push(BigUint::from(count.clone()).into()));
        Ok(Some((n, count)))
    }

    fn count(&mut self, n: u32, driver: &Driver) -> Result<Count, Error> {
        let Some(board) = self.boards.board(n)? else {
            let is_covered_by_nothing = self.puzzle.pieces().iter().all(|piece| piece.copies().allows(0));
            return Ok(u128::from(is_covered_by_nothing).into());
        };
        if let Some(lengths) = &mut self.lengths
            && let Some(report) =
                lengths.total(self.boards.sides(n)?[lengths.axis], self.remaining.size_hint().0, driver)?
        {
            return Ok(report.counts.total);
        }
        let question = Packing::new(self.puzzle.on_board(&board)?)
            .ask(Mode::of_count(self.of == CountOf::Total, false), driver)?;
        let report = driver.count_within_memory(question)?;
        self.lengths.iter_mut().for_each(|lengths| lengths.counted_alone(&report));
        let counts = report.counts;
        let count = match self.of {
            CountOf::Total => Some(counts.total),
            CountOf::Distinct => counts.distinct,
            CountOf::UpToRotation => counts.up_to_rotation,
        };
        Ok(count.ok_or(pavane_drive::Error::Inconsistent)?)
    }

    /// The shortest linear recurrence of the terms that it has [kept](Self::keeping_terms). `None` if they are too few
    /// to show one.
    pub fn recurrence(&mut self, driver: &Driver) -> Result<Option<Recurrence>, Error> {
        let terms = self
            .terms
            .clone()
            .ok_or(Error::Inapplicable("a recurrence needs a series that keeps its terms"))?;
        let driver = &driver.started();
        let Some(rule) = massey::shortest(&terms, &mut budget(driver).control())? else { return Ok(None) };
        let witnesses = terms[2 * rule.len()..].iter().filter(|term| !term.is_zero()).count();
        let mut recurrence = Recurrence::new(&rule, &terms, self.first);
        let verdict = self.prove(&rule, terms, driver)?;
        recurrence.is_proved = verdict == Some(true);
        Ok(verdict.unwrap_or(witnesses >= WITNESSES).then_some(recurrence))
    }

    /// Whether a rule that the terms obey holds for ever, if a strip can tell.
    ///
    /// The rule's error is a sum of multiples of terms, so it obeys the strip's own recurrence. It is therefore always 0
    /// if it is 0 as many times in a row as the strip has states. Terms that are missing for that are counted here.
    fn prove(
        &mut self,
        rule: &[BigInt],
        mut terms: Vec<BigInt>,
        driver: &Driver,
    ) -> Result<Option<bool>, Error> {
        let Some(lengths) = &mut self.lengths else { return Ok(None) };
        let axis = lengths.axis;
        let Some(strip) = lengths.try_building(PROOF_WORK, driver)? else { return Ok(None) };
        let budget = budget(driver);
        let mut work = 0.0;
        let control = &mut budget.control();
        let mut length = self.boards.sides(self.first + terms.len() as u32 - 1)?[axis];
        while terms.len() < rule.len() + strip.states() {
            let next = self.boards.sides(self.first + terms.len() as u32)?[axis];
            let words = terms.iter().rev().take(rule.len()).map(BigInt::bits).max().unwrap_or(0) / 64 + 1;
            work += ((next - length) * words) as f64 * strip.edges() as f64;
            length = next;
            let term = match strip.count(length, control) {
                Err(Stopped::Memory) => return Ok(None),
                term => BigInt::from(term?),
            };
            if term != massey::next_term(rule, &terms, control)? {
                return Ok(Some(false));
            }
            terms.push(term);
            if work > PROOF_WORK {
                return Ok(None);
            }
        }
        Ok(Some(true))
    }
}
