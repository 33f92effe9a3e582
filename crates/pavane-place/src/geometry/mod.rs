//! All that is particular to a lattice, as a table. Code elsewhere reads a field of it, and never asks which lattice
//! it has. To add a lattice, write its table in this folder and list it in [`Lattice`].

pub(crate) mod hex;
pub(crate) mod sphere;
pub(crate) mod square;
pub(crate) mod triangle;

use crate::{Cell, Lattice, Spot, Vertex};

pub(crate) type Matrix = [[i32; 3]; 3];

const ROOT_THREE: f64 = 1.732_050_807_568_877_2;

/// All that is particular to a lattice. [`Lattice::geometry`] gives it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Geometry {
    pub(crate) name: &'static str,
    pub(crate) is_flat: bool,
    /// The lattices whose pieces serve on this one.
    pub(crate) guests: &'static [Guest],
    /// The lattice that is made of layers of this one.
    pub(crate) stacked: Option<Lattice>,
    /// A well-known built-in set that serves on it.
    pub(crate) usual_set: &'static str,

    /// Coordinates are *odd* if their sum with these weights is. The even ones are the lattice's translations.
    pub(crate) parity: [i32; 3],
    /// What stands at even coordinates, and at odd ones.
    pub(crate) sites: [Option<Site>; 2],
    /// Whether a cell is dark, in a colouring that gives all neighbours different colours. Each motion and
    /// translation must keep both colours or swap them.
    pub(crate) chequer: Option<fn(Cell) -> bool>,

    /// How many cells meet at a corner, or 0 if they have none.
    pub(crate) cells_at_corner: usize,
    /// One for each direction in which straight cuts run between the cells.
    pub(crate) slabs: &'static [Slabs],

    pub(crate) motions: Motions,
    pub(crate) sweeps: Sweeps,
    /// What a size means.
    pub boxes: Boxes,

    /// How a text picture is written.
    pub notation: Notation,
    pub(crate) spot: fn(Cell) -> Spot,
    pub(crate) cell_at: fn(Spot) -> Option<Cell>,
    /// The vertex from which the corners of the cell at a spot are measured.
    pub(crate) anchor: fn(Spot) -> Vertex,
    /// The length of a step between vertices, across the page and down it.
    pub(crate) unit: [f64; 2],
    /// The factor by which pictures enlarge its cells, so that those of all lattices look about equally large.
    pub scale: f64,
    /// What a cell looks like.
    pub body: Body,
}

/// A kind of cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// The steps to its neighbours, in the order of [`Lattice::neighbours`].
    pub neighbours: &'static [[i32; 3]],
    pub corners: &'static [Vertex],
    /// What stands for it in a picture.
    pub glyph: char,
}

/// The slabs between the straight cuts of one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slabs {
    /// What the names of conditions call the direction.
    pub letter: char,
    /// The number of the slab that has a cell.
    pub of_cell: fn(Cell) -> i32,
}

/// A flat lattice that lies within another.
#[derive(Debug)]
pub(crate) struct Guest {
    pub lattice: Lattice,
    pub lay: fn(Cell) -> Cell,
}

/// The motions that generate a lattice's group.
#[derive(Debug)]
pub(crate) struct Motions {
    /// The smallest turn in each [`Plane`](crate::Plane) that it has.
    pub turns: [Option<Matrix>; 3],
    /// The reflection that swaps left and right on the page.
    pub mirror: Matrix,
    /// The way to coordinates in which those are linear and the way back, unless a cell's own will do.
    pub axes: Option<Axes>,
    /// Whether a piece that lies in one plane takes every reflection. Such a piece is its own mirror image, though
    /// the turn that shows this need not be one of the whole lattice.
    pub mirrors_flat_pieces: bool,
}

#[derive(Debug)]
pub(crate) struct Axes {
    pub of_cell: fn(Cell) -> [i32; 3],
    pub cell: fn([i32; 3]) -> Cell,
}

/// The orders in which a board is worth sweeping.
#[derive(Debug)]
pub(crate) struct Sweeps {
    /// Each sorts spots by their column (0), row (1) and layer (2).
    pub keys: &'static [[usize; 3]],
    /// Whether they are tried on each image of the board, and not only as it is drawn.
    pub on_images: bool,
}

/// What a size such as `6x10` means.
#[derive(Debug)]
pub struct Boxes {
    /// The cells of a row for each column of the size.
    pub(crate) cells_per_column: i32,
    /// The coordinates of a place (along the row, the row, the layer) in a box with so many rows.
    pub(crate) cell: fn(Cell, i32) -> Cell,
    /// Whether each slice of a box is a translation of the one before, along every side.
    pub are_strips: bool,
    /// Whether a box can close on itself. Its motions must then be linear in the cells' coordinates.
    pub(crate) may_wrap: bool,
}

/// How a text picture is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A character for each cell, with nothing between.
    Close,
    /// A space between cells, and each row shifted by one.
    Spaced,
    /// `^` and `v` in turns.
    Arrows,
    /// `o` in every other column, with each row and each layer shifted by one.
    Balls,
}

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// A flat polygon.
    Tile,
    /// A cube.
    Cube,
    /// A polygon with upright sides.
    Prism,
    /// A ball.
    Ball,
}

impl Geometry {
    /// Whether coordinates are odd.
    #[inline]
    pub(crate) fn is_odd(&self, cell: Cell) -> bool {
        let [x, y, z] = self.parity;
        ((cell.x & x) ^ (cell.y & y) ^ (cell.z & z)) & 1 == 1
    }

    #[inline]
    pub(crate) fn site(&self, cell: Cell) -> Option<&Site> {
        self.sites[usize::from(self.is_odd(cell))].as_ref()
    }

    pub(crate) fn guest(&self, lattice: Lattice) -> Option<&Guest> {
        self.guests.iter().find(|guest| guest.lattice == lattice)
    }

    /// What stands for a cell in a picture.
    pub fn glyph(&self, cell: Cell) -> char {
        self.site(cell).map_or('.', |site| site.glyph)
    }

    /// The least translations along a row and to the next row.
    pub fn steps(&self) -> [Cell; 2] {
        [Cell::flat(1, 0), Cell::flat(0, 1)].map(|step| step + Cell::flat(self.is_odd(step).into(), 0))
    }
}

impl Notation {
    /// The columns from one cell to the next.
    pub const fn pitch(self) -> i32 {
        if matches!(self, Self::Spaced | Self::Balls) { 2 } else { 1 }
    }
}

fn has_even_sum(cell: Cell) -> bool {
    (cell.x ^ cell.y ^ cell.z) & 1 == 0
}
