//! The solutions, counted by which pieces they use.
//!
//! Totals alone are a generating polynomial, in whose exponents each piece has a digit.
//!
//! For more than totals, one solution of each class is listed, and its images are sorted by their pieces. A reflection swaps mirror twins, so
//! a class may fall into two choices. It is then one distinct solution of each, as it would be if each were counted alone.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use pavane_apart::Verdict;
use pavane_dlx::internal::{ByExponent, Control};
use pavane_dlx::{Count, OptionId};
use pavane_drive::internal::{examine, summarise};
use pavane_drive::{Driver, Question};
use pavane_place::{Piece, Puzzle};

use crate::apart::{Verdicts, WHETHER, classes};
use crate::model::Model;
use crate::{Apart, Error, Mode, Packing};

/// A choice of pieces that has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceChoice {
    /// The index of the piece of each copy that it uses, ascending.
    pub pieces: Vec<usize>,
    /// The number of solutions that use these pieces.
    pub total: Count,
    /// The number of those solutions up to rotation and reflection, if the puzzle has symmetries.
    pub distinct: Option<Count>,
    /// How many of the distinct solutions come apart, if that was asked.
    pub comes_apart: Option<Count>,
}

/// The members of one class that use one choice of pieces.
struct ClassPart {
    pieces: Vec<usize>,
    members: usize,
    verdict: Option<Verdict<(Vec<OptionId>, ())>>,
}

#[derive(Default)]
struct ChoiceTally {
    total: u128,
    distinct: u128,
    verdicts: Verdicts,
}

impl Packing {
    /// Each choice of pieces that has a solution, in the order of the pieces. The time grows with the number of
    /// distinct solutions, and not with that of the choices.
    pub fn count_by_pieces(&self, driver: &Driver) -> Result<Vec<PieceChoice>, Error> {
        let driver = &driver.started();
        count(self, &self.ask(Mode::Usual, driver)?, None, driver)
    }

    /// The [choices of pieces](Self::count_by_pieces) with their totals alone. That is often far quicker, since the
    /// solutions need not be listed.
    pub fn total_by_pieces(&self, driver: &Driver) -> Result<Vec<PieceChoice>, Error> {
        let driver = &driver.started();
        let question = self.ask(Mode::Total, driver)?;
        let has_choice = only_choice(self.puzzle()).is_none() && self.obstacle().is_none();
        let Some(digits) = Digits::of(self.puzzle()).filter(|_| has_choice) else {
            return count(self, &question, None, driver);
        };
        let placements = &self.model()?.placements;
        let of_placements = placements.iter().map(|(piece, _)| digits.units[piece]);
        let exponents = of_placements.chain(std::iter::repeat(0)).take(question.matrix().option_count());
        let polynomial = summarise(driver, &question, ByExponent(exponents.collect()))?;
        let row = |(exponent, total): (i128, BigUint)| PieceChoice {
            pieces: digits.pieces(exponent, self.puzzle()),
            total: total.into(),
            distinct: None,
            comes_apart: None,
        };
        let mut choices = Vec::from_iter(polynomial.terms.into_iter().map(row));
        choices.sort_unstable_by(|a, b| a.pieces.cmp(&b.pieces));
        Ok(choices)
    }

    /// A copy in which any piece may be left out, if this puzzle must use all its pieces and they have more cells than
    /// its board. Otherwise `None`.
    pub fn with_pieces_to_spare(&self) -> Result<Option<Self>, Error> {
        let puzzle = self.puzzle();
        let area: u64 = puzzle.pieces().iter().map(Piece::least_area).sum();
        if !has_fixed_pieces(puzzle) || area <= puzzle.board().capacity() as u64 {
            return Ok(None);
        }
        Self::new(puzzle.with_optional_pieces()).starting_at(self.position()).map(Some)
    }
}

impl Apart {
    /// [`Packing::count_by_pieces`], with how many of each choice's distinct solutions come apart.
    pub fn count_by_pieces(&self, driver: &Driver) -> Result<Vec<PieceChoice>, Error> {
        let driver = &driver.started();
        count(&self.packing, &self.question(driver)?, Some(self), driver)
    }
}

fn count(
    packing: &Packing,
    question: &Question,
    apart: Option<&Apart>,
    driver: &Driver,
) -> Result<Vec<PieceChoice>, Error> {
    // The plain count is far cheaper than the listing. It measures the progress, and checks the sums.
    let counts = driver.count(question)?.counts;
    if counts.total == 0 {
        return Ok(Vec::new());
    }
    if let Some(pieces) = only_choice(packing.puzzle()).filter(|_| apart.is_none()) {
        return Ok(vec![PieceChoice {
            pieces,
            total: counts.total,
            distinct: counts.distinct,
            comes_apart: None,
        }]);
    }
    let model = packing.model()?;
    let judge = apart.filter(|_| packing.may_lock()).map(Apart::judge).transpose()?;
    let examiner = || {
        let mut judge = judge.clone();
        move |solution: Vec<OptionId>, control: &mut Control| {
            let parts =
                by_pieces(model, question.class_of(&solution)).into_iter().map(|(pieces, members)| {
                    let count = members.len();
                    let verdict = judge.as_mut().map(|judge| judge.first_apart(WHETHER, members, control));
                    Ok(ClassPart { pieces, members: count, verdict: verdict.transpose()? })
                });
            parts.collect::<Result<Vec<_>, Error>>()
        }
    };
    let mut table = BTreeMap::<_, ChoiceTally>::new();
    let mut verdicts = Verdicts::default();
    examine(driver, question, Some(classes(&counts)), examiner, |parts| {
        for ClassPart { pieces, members, verdict } in parts {
            let tally = table.entry(pieces).or_default();
            tally.total += members as u128;
            tally.distinct += 1;
            if let Some(verdict) = &verdict {
                tally.verdicts.add(verdict);
                verdicts.add(verdict);
            }
        }
        ControlFlow::Continue(())
    })?;
    verdicts.decided()?;
    if counts.total != table.values().map(|tally| tally.total).sum::<u128>() {
        return Err(pavane_drive::Error::Inconsistent.into());
    }
    let row = |(pieces, tally): (_, ChoiceTally)| PieceChoice {
        pieces,
        total: tally.total.into(),
        distinct: counts.distinct.is_some().then(|| tally.distinct.into()),
        comes_apart: apart
            .map(|_| if judge.is_some() { tally.verdicts.apart.into() } else { tally.distinct }.into()),
    };
    Ok(table.into_iter().map(row).collect())
}

/// A number in which each piece has a digit for its copies.
struct Digits {
    /// By piece, what one copy adds. That is 0 if its number is fixed.
    units: Vec<i128>,
}

impl Digits {
    /// `None` if that would take more than 127 bits. With so many kinds of piece, a count lists its solutions too.
    fn of(puzzle: &Puzzle) -> Option<Self> {
        let mut next = 1_i128;
        let mut unit = |piece: &Piece| {
            if piece.copies().is_fixed() {
                return Some(0);
            }
            let most_that_fit = (puzzle.board().size() / piece.sizes().start()) as u32;
            let most = piece.copies().max().map_or(most_that_fit, |most| most.min(most_that_fit));
            let after = next.checked_mul(i128::from(most) + 1)?;
            Some(std::mem::replace(&mut next, after))
        };
        Some(Self { units: puzzle.pieces().iter().map(&mut unit).collect::<Option<_>>()? })
    }

    /// The piece of each copy, ascending.
    fn pieces(&self, mut number: i128, puzzle: &Puzzle) -> Vec<usize> {
        let mut pieces = Vec::new();
        for (piece, &unit) in self.units.iter().enumerate().rev() {
            let copies = number.checked_div(unit).unwrap_or(puzzle.pieces()[piece].copies().min().into());
            number -= copies * unit;
            pieces.extend(std::iter::repeat_n(piece, copies as usize));
        }
        pieces.reverse();
        pieces
    }
}

/// The pieces of every solution, if the copies or the area leave no choice. Those need no listing.
fn only_choice(puzzle: &Puzzle) -> Option<Vec<usize>> {
    let board = puzzle.board();
    let pieces = puzzle.pieces();
    if has_fixed_pieces(puzzle) {
        let copies =
            |(index, piece): (usize, &Piece)| std::iter::repeat_n(index, piece.copies().min() as usize);
        return Some(pieces.iter().enumerate().flat_map(copies).collect());
    }
    let [piece] = pieces else { return None };
    let is_filled = !board.allows_gaps();
    let has_one_size = piece.sizes().start() == piece.sizes().end();
    (is_filled && has_one_size).then(|| vec![0; board.capacity() / piece.size()])
}

fn has_fixed_pieces(puzzle: &Puzzle) -> bool {
    puzzle.pieces().iter().all(|piece| piece.copies().is_fixed())
}

/// Solutions by the piece of each of their copies. Placements are numbered by piece, so those ascend.
fn by_pieces(model: &Model, solutions: Vec<Vec<OptionId>>) -> BTreeMap<Vec<usize>, Vec<Vec<OptionId>>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for solution in solutions {
        let pieces =
            model.placements_among(&solution).map(|placement| model.placements.piece(placement)).collect();
        sorted.entry(pieces).or_default().push(solution);
    }
    sorted
}
