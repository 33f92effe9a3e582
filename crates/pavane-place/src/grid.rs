//! A dense table from coordinates to the index of a board's cell.

use crate::{Bounds, Cell, Shape};

/// One slot for each position in the box around a shape, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub bounds: Bounds,
    strides: [isize; 2],
    /// A cell's index plus one, or 0 where there is no cell.
    slots: Vec<u32>,
}

impl Grid {
    pub fn new(shape: &Shape) -> Self {
        let bounds = shape.bounds();
        let [width, height, _] = bounds.extent().map(|length| length as isize);
        let mut grid = Self { bounds, strides: [width, width * height], slots: vec![0; bounds.volume()] };
        for (number, &cell) in (1..).zip(shape.cells()) {
            let slot = grid.slot(cell);
            grid.slots[slot] = number;
        }
        grid
    }

    /// How many slots a step moves by.
    #[inline]
    pub fn distance(&self, step: Cell) -> isize {
        step.x as isize + step.y as isize * self.strides[0] + step.z as isize * self.strides[1]
    }

    /// The slot of a cell within the bounds.
    #[inline]
    pub fn slot(&self, cell: Cell) -> usize {
        self.distance(cell - self.bounds.min) as usize
    }

    #[inline]
    pub fn index_in(&self, slot: usize) -> Option<u32> {
        self.slots[slot].checked_sub(1)
    }

    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<u32> {
        if self.bounds.contains(cell) { self.index_in(self.slot(cell)) } else { None }
    }
}
