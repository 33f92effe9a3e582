//! A few cells of which every placement covers one. No more pieces fit than there are such cells.
//!
//! The fewest such cells are hard to find, so three guesses are made. Each gives a set only after it
//! has seen every placement meet it.

use std::cmp::Reverse;

use pavane_place::{Cell, Placements};

use super::Obstacle;
use crate::rest::{Area, Rest};

/// How many pieces are tried on their own. Each costs a pass over the board.
const MOST_PIECES: usize = 8;
/// The longest period of diagonals.
const MOST_PERIOD: usize = 12;
/// The busiest cells are sought only if that takes no more steps than this.
const MOST_STEPS: usize = 1 << 22;

pub(super) fn find(
    rest: &Rest,
    area: Area,
    placements: &Placements,
    fitting: &[Vec<usize>],
) -> Option<Obstacle> {
    let try_with = |piece: Option<usize>, needed: u64| {
        let chosen = piece.map_or(fitting, |piece| &fitting[piece..=piece]);
        let sets: Vec<_> = chosen.iter().flatten().map(|&placement| placements.cells(placement)).collect();
        let cells =
            Hitting::new(rest.puzzle.board().cells(), sets, needed.checked_sub(1)? as usize).find()?;
        Some(Obstacle::Bottleneck {
            piece: piece.map(|piece| rest.name(piece)),
            cells: rest.cells(cells),
            needed,
        })
    };
    let largest = rest.stock.iter().filter(|stock| stock.most > 0).map(|stock| stock.largest).max()?;
    let by_needed = rest.stock.iter().map(|stock| stock.largest * stock.least).sum();
    let further = area.least.saturating_sub(by_needed).div_ceil(largest);
    try_with(None, rest.stock.iter().map(|stock| stock.least).sum::<u64>() + further).or_else(|| {
        let several = rest.stock.iter().enumerate().filter(|(_, stock)| stock.least > 1 && fitting.len() > 1);
        several.take(MOST_PIECES).find_map(|(piece, stock)| try_with(Some(piece), stock.least))
    })
}

/// A search for at most `most` cells that meet every one of some sets.
struct Hitting<'a> {
    board: &'a [Cell],
    sets: Vec<&'a [u32]>,
    most: usize,
    /// How many sets each cell is in.
    degrees: Vec<usize>,
}

impl<'a> Hitting<'a> {
    fn new(board: &'a [Cell], sets: Vec<&'a [u32]>, most: usize) -> Self {
        let mut degrees = vec![0; board.len()];
        sets.iter().copied().flatten().for_each(|&cell| degrees[cell as usize] += 1);
        Self { board, sets, most, degrees }
    }

    fn find(mut self) -> Option<Vec<usize>> {
        if self.sets.len() > self.most * self.degrees.iter().max()? {
            return None;
        }
        self.diagonals().or_else(|| self.last_cells()).or_else(|| self.busiest())
    }

    /// Every `period`th diagonal, which suits bars.
    fn diagonals(&self) -> Option<Vec<usize>> {
        let smallest = self.sets.iter().map(|set| set.len()).min()?;
        let used = || (0..self.board.len()).filter(|&cell| self.degrees[cell] > 0);
        for (period, slope) in (2..=smallest.min(MOST_PERIOD)).flat_map(|period| [(period, 1), (period, -1)])
        {
            let class = |cell: &Cell| (cell.x + slope * cell.y + cell.z).rem_euclid(period as i32) as u8;
            let classes: Vec<u8> = self.board.iter().map(class).collect();
            let members = |class| used().filter(|&cell| classes[cell] == class).collect::<Vec<_>>();
            let meets = |class, set: &[u32]| set.iter().any(|&cell| classes[cell as usize] == class);
            let hitting = (0..period as u8).filter(|&class| self.sets.iter().all(|set| meets(class, set)));
            if let Some(cells) = hitting.map(members).find(|cells| cells.len() <= self.most) {
                return Some(cells);
            }
        }
        None
    }

    /// The last cell of the set that ends first, again and again, which suits squares and cubes.
    fn last_cells(&self) -> Option<Vec<usize>> {
        let last = |set: &[u32]| set[set.len() - 1] as usize;
        let mut ending_at = vec![Vec::new(); self.board.len()];
        self.sets.iter().for_each(|&set| ending_at[last(set)].push(set));
        let mut is_chosen = vec![false; self.board.len()];
        let mut chosen = Vec::new();
        for (cell, sets) in ending_at.iter().enumerate() {
            if sets.iter().any(|set| set.iter().all(|&cell| !is_chosen[cell as usize])) {
                if chosen.len() == self.most {
                    return None;
                }
                is_chosen[cell] = true;
                chosen.push(cell);
            }
        }
        Some(chosen)
    }

    /// The cell that is in most sets, again and again, which suits large pieces on a small board.
    fn busiest(&mut self) -> Option<Vec<usize>> {
        if self.most.saturating_mul(self.sets.len() + self.board.len()) > MOST_STEPS {
            return None;
        }
        let mut chosen = Vec::new();
        while !self.sets.is_empty() {
            let cell = (0..self.board.len()).min_by_key(|&cell| Reverse(self.degrees[cell]))?;
            if self.sets.len() > (self.most - chosen.len()) * self.degrees[cell] {
                return None;
            }
            chosen.push(cell);
            self.sets.retain(|set| {
                let is_met = set.contains(&(cell as u32));
                if is_met {
                    set.iter().for_each(|&cell| self.degrees[cell as usize] -= 1);
                }
                !is_met
            });
        }
        Some(chosen)
    }
}
