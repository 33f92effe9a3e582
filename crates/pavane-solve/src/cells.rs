//! Cells, as messages name them.

use std::fmt;
use std::ops::Deref;

use pavane_place::{Cell, Lattice};

/// How many cells a message lists before it says "and so many more".
const LISTED: usize = 8;

/// Some cells in reading order. They display as their coordinates, as in `[1, 0], [2, 0]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    lattice: Lattice,
    cells: Vec<Cell>,
}

impl Cells {
    pub(crate) fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { lattice, cells }
    }
}

impl Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.cells.iter().take(LISTED).enumerate() {
            let gap = if index == 0 { "" } else { ", " };
            write!(f, "{gap}{:?}", self.lattice.coordinates(*cell))?;
        }
        match self.cells.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
