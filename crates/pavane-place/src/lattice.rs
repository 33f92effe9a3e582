//! The lattices: which cells touch, and where a cell is drawn.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{self, Geometry};
use crate::{Cell, Error, spelling};

/// A tiling of the plane or of space by equal cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares, at `[x, y]`.
    Square,
    /// Cubes, at `[x, y, z]`.
    Cube,
    /// Hexagons with a corner at the top, at `[q, r]`, drawn in column `2q + r`.
    Hex,
    /// Triangles, at `[x, y]`, pointing up where `x + y` is even.
    Triangle,
    /// Close-packed balls, at `[x, y, z]` with an even sum.
    Sphere,
    /// Layers of triangles, at `[x, y, z]`.
    Prism,
}

/// The place of a cell in a text picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    /// The character within the row.
    pub column: i32,
    /// The row within the layer.
    pub row: i32,
    /// The layer.
    pub layer: i32,
}

/// A corner of a cell. Cells that meet at a corner give it the same exact coordinates.
pub type Vertex = [i32; 2];

impl Lattice {
    /// Every lattice.
    pub const ALL: &[Self] =
        &[Self::Square, Self::Cube, Self::Hex, Self::Triangle, Self::Sphere, Self::Prism];

    /// The table of all that is particular to this lattice.
    #[inline]
    pub const fn geometry(self) -> &'static Geometry {
        match self {
            Self::Square => &geometry::square::SQUARE,
            Self::Cube => &geometry::square::CUBE,
            Self::Hex => &geometry::hex::HEX,
            Self::Triangle => &geometry::triangle::TRIANGLE,
            Self::Sphere => &geometry::sphere::SPHERE,
            Self::Prism => &geometry::triangle::PRISM,
        }
    }

    /// Its name in a puzzle file.
    pub const fn name(self) -> &'static str {
        self.geometry().name
    }

    /// Whether it lies in the plane.
    pub const fn is_flat(self) -> bool {
        self.geometry().is_flat
    }

    /// How many coordinates a cell has: 2 or 3.
    pub const fn dimensions(self) -> usize {
        if self.is_flat() { 2 } else { 3 }
    }

    /// The coordinates that a cell has on this lattice: two or three.
    pub fn coordinates(self, cell: Cell) -> Vec<i32> {
        cell.coordinates()[..self.dimensions()].to_vec()
    }

    /// A cell as the names of items show it: `x,y` or `x,y,z`.
    pub fn cell_name(self, cell: Cell) -> String {
        Vec::from_iter(self.coordinates(cell).iter().map(i32::to_string)).join(",")
    }

    /// The cells that share an edge, or in space a face or a point of contact, with `cell`.
    ///
    /// Neighbour `i` lies across the edge from [corner](Self::corners) `i` to the next. The
    /// neighbours in the previous and the next layer come last.
    pub fn neighbours(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let steps = self.geometry().site(cell).map_or(&[][..], |site| site.neighbours);
        steps.iter().map(move |&[x, y, z]| cell + Cell::new(x, y, z))
    }

    /// The corners of the cell, clockwise on the page. A solid has those of its tile in its layer.
    pub fn corners(self, cell: Cell) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        let [left, top] = (self.geometry().anchor)(self.spot(cell));
        let steps = self.geometry().site(cell).map_or(&[][..], |site| site.corners);
        steps.iter().map(move |&[x, y]| [left + x, top + y])
    }

    /// Where a vertex lies on the page, with `y` running down. A square or triangle has sides of
    /// length 1, and a hexagon is 1 wide.
    pub fn point(self, [x, y]: Vertex) -> [f64; 2] {
        let [across, down] = self.geometry().unit;
        [f64::from(x) * across, f64::from(y) * down]
    }

    /// Where the cell is drawn in a text picture.
    pub fn spot(self, cell: Cell) -> Spot {
        (self.geometry().spot)(cell)
    }

    /// The cell that is drawn at a spot: none between two hexagons or balls, or off a flat lattice's one layer.
    pub fn cell_at(self, spot: Spot) -> Option<Cell> {
        (self.geometry().cell_at)(spot).filter(|_| spot.layer == 0 || !self.is_flat())
    }

    /// Whether pieces of that lattice serve on this one.
    pub(crate) fn takes(self, other: Self) -> bool {
        self == other || self.geometry().guest(other).is_some()
    }

    /// Whether moving every cell by `step` maps the lattice onto itself. Half of all steps would
    /// turn triangles over, or miss the balls.
    #[inline]
    pub(crate) fn is_translation(self, step: Cell) -> bool {
        !self.geometry().is_odd(step)
    }

    /// The translation that takes `corner` to the origin, or failing that to the cell on its right.
    pub(crate) fn step_to_origin(self, corner: Cell) -> Cell {
        Cell::flat(i32::from(!self.is_translation(corner)), 0) - corner
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a lattice's [name](Lattice::name), in any letter case.
impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        spelling::choose("lattice", name, Self::ALL, Self::name)
    }
}
