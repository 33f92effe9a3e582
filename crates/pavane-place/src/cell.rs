//! Cells, and boxes around them.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

/// A cell of a lattice, or a step between two cells.
///
/// `y` runs down the page and `z` through the layers; `z` is 0 on a flat lattice. On the hex lattice
/// `x` and `y` are the axial coordinates `q` and `r`. Cells sort in reading order: by `z`, `y`, `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Along a row.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The layer.
    pub z: i32,
}

impl Cell {
    /// The cell at these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The cell at these coordinates in layer 0.
    pub const fn flat(x: i32, y: i32) -> Self {
        Self { x, y, z: 0 }
    }

    /// `[x, y, z]`.
    pub const fn coordinates(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.z, self.y, self.x).cmp(&(other.z, other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        self.zip(step, i32::add)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        self.zip(step, i32::sub)
    }
}

/// The least and greatest coordinates of some cells, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The least `x`, `y` and `z`.
    pub min: Cell,
    /// The greatest `x`, `y` and `z`.
    pub max: Cell,
}

impl Bounds {
    /// The smallest box around the cells, or the box around the origin if there are none.
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells
            .into_iter()
            .map(|cell| Self { min: cell, max: cell })
            .reduce(|a, b| Self { min: a.min.zip(b.min, i32::min), max: a.max.zip(b.max, i32::max) })
            .unwrap_or_default()
    }

    /// How many values `x`, `y` and `z` span.
    pub fn extent(self) -> [usize; 3] {
        let min = self.min.coordinates();
        let max = self.max.coordinates();
        [0, 1, 2].map(|axis| max[axis].abs_diff(min[axis]) as usize + 1)
    }

    /// Whether the cell lies in the box.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x)
            && (self.min.y..=self.max.y).contains(&cell.y)
            && (self.min.z..=self.max.z).contains(&cell.z)
    }

    pub(crate) fn volume(self) -> usize {
        self.extent().into_iter().fold(1, usize::saturating_mul)
    }
}
