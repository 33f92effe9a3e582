//! Small regions of open cells that a piece has cut off.

use super::layout::PackingLayout;
use crate::util::has_bit;

/// A region of over so many times the largest piece is taken to be the rest of the board.
const LARGEST_POCKET: usize = 2;

pub(super) struct Pockets {
    /// By cell, the latest flood that has reached it.
    floods: Vec<u64>,
    latest_flood: u64,
    reached: Vec<u32>,
    /// A pocket's size must be within these.
    least: usize,
    most: usize,
}

impl Pockets {
    pub fn new(layout: &PackingLayout) -> Self {
        let sizes = layout.pieces.iter().map(|piece| piece.size);
        Self {
            floods: vec![0; layout.board.cells()],
            latest_flood: 0,
            reached: Vec::new(),
            least: sizes.clone().min().unwrap_or(0),
            most: LARGEST_POCKET * sizes.max().unwrap_or(0),
        }
    }

    /// Whether these cells border on a pocket whose size no pieces add up to.
    pub fn has_hopeless(
        &mut self,
        layout: &PackingLayout,
        state: &[u64],
        cells: impl Iterator<Item = usize>,
    ) -> bool {
        let earlier = self.latest_flood;
        cells.flat_map(|cell| &layout.board.neighbours[cell]).any(|&start| {
            let is_new = !has_bit(state, start as usize) && self.floods[start as usize] <= earlier;
            is_new
                && self
                    .flood(layout, state, start, earlier)
                    .is_some_and(|size| size < self.least || !size.is_multiple_of(layout.unit))
        })
    }

    /// The size of a cell's region, unless it is large. So it is if it meets a flood after `earlier`, which must have given up.
    fn flood(&mut self, layout: &PackingLayout, state: &[u64], start: u32, earlier: u64) -> Option<usize> {
        self.latest_flood += 1;
        self.floods[start as usize] = self.latest_flood;
        self.reached.clear();
        self.reached.push(start);
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            for &other in
                layout.board.neighbours[cell as usize].iter().filter(|&&it| !has_bit(state, it as usize))
            {
                let last = std::mem::replace(&mut self.floods[other as usize], self.latest_flood);
                if last == self.latest_flood {
                    continue;
                }
                if last > earlier || self.reached.len() == self.most {
                    return None;
                }
                self.reached.push(other);
            }
            next += 1;
        }
        Some(self.reached.len())
    }
}
