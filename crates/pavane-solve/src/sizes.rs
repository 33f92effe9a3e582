//! Ranges of boxes, such as `2..30x2..30`.

use pavane_dlx::OptionId;
use pavane_drive::Driver;
use pavane_place::{Piece, Puzzle};
use rustc_hash::FxHashSet;

use crate::{Error, Input};

const MOST_BOXES: usize = 100_000;

/// The sides of a box. It displays as a size, such as `5x10`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Size(pub Vec<u64>);

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(u64::to_string)).join("x"))
    }
}

impl Size {
    /// Each box that a text such as `4x1..20` stands for, with the last side changing fastest. `None` if it has no range.
    pub fn range(text: &str) -> Result<Option<Vec<Self>>, Error> {
        let text: String = text.split_whitespace().collect();
        let is_range = text.contains("..") && text.starts_with(|c: char| c.is_ascii_digit());
        if !is_range || !text.chars().all(|c| c.is_ascii_digit() || ".=xX×".contains(c)) {
            return Ok(None);
        }
        let mut sizes = vec![Vec::new()];
        for side in text.split(['x', 'X', '×']) {
            let (first, last) = side.split_once("..").unwrap_or((side, side));
            let (Ok(first), Ok(last)) =
                (first.parse::<usize>(), last.trim_start_matches('=').parse::<usize>())
            else {
                return Err(Error::Range(format!(
                    "`{side}` in `{text}` is neither a number nor a range such as 1..20"
                )));
            };
            if first > last {
                return Err(Error::Range(format!("the range `{side}` in `{text}` is empty")));
            }
            if (last - first).saturating_add(1).saturating_mul(sizes.len()) > MOST_BOXES {
                return Err(Error::Range(format!("`{text}` has more than {MOST_BOXES} boards")));
            }
            let longer = |size: &Vec<u64>| {
                Vec::from_iter((first..=last).map(|side| [size, &[side as u64][..]].concat()))
            };
            sizes = sizes.iter().flat_map(longer).collect();
        }
        Ok(Some(sizes.into_iter().map(Self).collect()))
    }

    /// The product of its sides, by which boxes are ordered from the least.
    pub fn volume(&self) -> u128 {
        self.0.iter().fold(1, |volume, &side| volume.saturating_mul(side.into()))
    }
}

/// Solves one puzzle on many boxes. A box that is only another one turned is not searched again if that had no solution.
#[derive(Debug, Default)]
pub struct BoxSolver {
    unsolvable: FxHashSet<Vec<u64>>,
}

impl BoxSolver {
    /// A solution of `input`, which is the puzzle on a box of this size, if it has any.
    pub fn solve(
        &mut self,
        size: &Size,
        input: &Input,
        driver: &Driver,
    ) -> Result<Option<Vec<OptionId>>, Error> {
        let mut sides = size.0.clone();
        if input.packing().is_some_and(|packing| may_turn_box(packing.puzzle())) {
            sides.sort_unstable();
        }
        if self.unsolvable.contains(&sides) {
            return Ok(None);
        }
        let solution = input.solve_with(driver)?.solved();
        if solution.is_none() {
            self.unsolvable.insert(sides);
        }
        Ok(solution)
    }
}

fn may_turn_box(puzzle: &Puzzle) -> bool {
    puzzle.board().extent_if_box().is_some() && puzzle.pieces().iter().all(Piece::turns)
}
