//! The four lattices: which cells touch, and where a cell is drawn.

use std::fmt;
use std::str::FromStr;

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

const ROOT_THREE: f64 = 1.732_050_807_568_877_2;

impl Lattice {
    /// Every lattice.
    pub const ALL: &[Self] = &[Self::Square, Self::Cube, Self::Hex, Self::Triangle];

    /// Its name in a puzzle file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cube => "cube",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
        }
    }

    /// Whether it lies in the plane.
    pub const fn is_flat(self) -> bool {
        !matches!(self, Self::Cube)
    }

    /// How many coordinates a cell has: 2 or 3.
    pub const fn dimensions(self) -> usize {
        if self.is_flat() { 2 } else { 3 }
    }

    /// Whether the cell is a triangle that points up.
    pub fn points_up(self, cell: Cell) -> bool {
        self == Self::Triangle && (cell.x ^ cell.y) & 1 == 0
    }

    /// The cells that share an edge, or on the cube lattice a face, with `cell`.
    ///
    /// Neighbour `i` lies across the edge from [corner](Self::corners) `i` to the next. A cube's
    /// neighbours in the previous and the next layer come last.
    pub fn neighbours(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        const CUBE: [[i32; 3]; 6] = [[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1]];
        let steps: &[[i32; 3]] = match self {
            Self::Square => &CUBE[..4],
            Self::Cube => &CUBE,
            Self::Hex => &[[1, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 1, 0], [-1, 0, 0], [0, -1, 0]],
            Self::Triangle if self.points_up(cell) => &[[1, 0, 0], [0, 1, 0], [-1, 0, 0]],
            Self::Triangle => &[[0, -1, 0], [1, 0, 0], [-1, 0, 0]],
        };
        steps.iter().map(move |&[x, y, z]| cell + Cell::new(x, y, z))
    }

    /// The corners of the cell, clockwise on the page. A cube has those of its square in its layer.
    pub fn corners(self, cell: Cell) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        let Spot { column, row, .. } = self.spot(cell);
        let (top, steps): (i32, &[Vertex]) = match self {
            Self::Square | Self::Cube => (row, &[[0, 0], [1, 0], [1, 1], [0, 1]]),
            Self::Hex => (3 * row, &[[1, 0], [2, 1], [2, 3], [1, 4], [0, 3], [0, 1]]),
            Self::Triangle if self.points_up(cell) => (row, &[[1, 0], [2, 1], [0, 1]]),
            Self::Triangle => (row, &[[0, 0], [2, 0], [1, 1]]),
        };
        steps.iter().map(move |&[x, y]| [column + x, top + y])
    }

    /// Where a vertex lies on the page, with `y` running down. A square or triangle has sides of
    /// length 1, and a hexagon is 1 wide.
    pub fn point(self, [x, y]: Vertex) -> [f64; 2] {
        let [across, down] = match self {
            Self::Square | Self::Cube => [1.0, 1.0],
            Self::Hex => [0.5, ROOT_THREE / 6.0],
            Self::Triangle => [0.5, ROOT_THREE / 2.0],
        };
        [f64::from(x) * across, f64::from(y) * down]
    }

    /// Where the cell is drawn in a text picture.
    pub fn spot(self, cell: Cell) -> Spot {
        let column = if self == Self::Hex { 2 * cell.x + cell.y } else { cell.x };
        Spot { column, row: cell.y, layer: cell.z }
    }

    /// The cell that is drawn at a spot: none between two hexagons, or off a flat lattice's one layer.
    pub fn cell_at(self, Spot { column, row, layer }: Spot) -> Option<Cell> {
        match self {
            _ if self.is_flat() && layer != 0 => None,
            Self::Hex => ((column ^ row) & 1 == 0).then(|| Cell::flat(column.midpoint(-row), row)),
            _ => Some(Cell::new(column, row, layer)),
        }
    }

    /// Whether moving every cell by `step` maps the lattice onto itself. Half of all steps would
    /// turn triangles over.
    pub(crate) fn is_translation(self, step: Cell) -> bool {
        self != Self::Triangle || self.points_up(step)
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
        let names: Vec<_> = Self::ALL.iter().map(|lattice| lattice.name()).collect();
        let name = name.trim();
        let place = spelling::find(name, names.iter().copied());
        place.map(|place| Self::ALL[place]).ok_or_else(|| spelling::unknown("lattice", name, &names))
    }
}
