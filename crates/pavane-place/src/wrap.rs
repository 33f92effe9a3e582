//! Boxes that close on themselves.

use std::fmt;
use std::str::FromStr;

use crate::error::{Result, error};
use crate::{Board, Bounds, Cell, Error, Shape, spelling};

/// The directions in which a box closes on itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The left edge joins the right one.
    X,
    /// The top edge joins the bottom one.
    Y,
    /// The left edge joins the right and the top the bottom, which makes a torus.
    Xy,
    /// The last layer joins the first.
    Z,
    /// As `X` and `Z` together.
    Xz,
    /// As `Y` and `Z` together.
    Yz,
    /// Each face of a block joins the opposite one.
    Xyz,
}

impl Wrap {
    const ALL: [Self; 7] = [Self::X, Self::Y, Self::Xy, Self::Z, Self::Xz, Self::Yz, Self::Xyz];
    const NAMES: [&str; 7] = ["x", "y", "xy", "z", "xz", "yz", "xyz"];

    /// Whether it closes the box along x, along y and along z.
    #[inline]
    pub const fn axes(self) -> [bool; 3] {
        // The variants count up in binary, from 1.
        let bits = self as u8 + 1;
        [bits & 1 != 0, bits & 2 != 0, bits & 4 != 0]
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Reads some of the letters `xyz`, in that order and in any letter case.
impl FromStr for Wrap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let place = spelling::find(name.trim(), Self::NAMES.into_iter());
        place.map(|place| Self::ALL[place]).ok_or_else(|| {
            let name = spelling::excerpt(name);
            error!(Unknown, "unknown wrap `{name}`: choose from x, y or xy, or for cubes z, xz, yz or xyz")
        })
    }
}

/// A box with its wrap. The box stays as it was when cells leave the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seams {
    wrap: Wrap,
    bounds: Bounds,
}

impl Seams {
    /// The steps that lead once around the box.
    pub fn periods(self) -> impl Iterator<Item = Cell> {
        let [width, height, depth] = self.bounds.extent().map(|length| length as i32);
        let steps = [Cell::new(width, 0, 0), Cell::new(0, height, 0), Cell::new(0, 0, depth)];
        steps.into_iter().zip(self.wrap.axes()).filter_map(|(step, wraps)| wraps.then_some(step))
    }

    /// Brings a place within the box in the directions that wrap.
    #[inline]
    pub fn fold(self, cell: Cell) -> Cell {
        let [place, min, max] = [cell, self.bounds.min, self.bounds.max].map(Cell::coordinates);
        let [x, y, z] = std::array::from_fn(|axis| match self.wrap.axes()[axis] {
            true => min[axis] + (place[axis] - min[axis]).rem_euclid(max[axis] - min[axis] + 1),
            false => place[axis],
        });
        Cell::new(x, y, z)
    }

    /// Whether two coordinates are one place.
    pub fn joins(self, one: Cell, other: Cell) -> bool {
        self.fold(one) == self.fold(other)
    }

    /// Whether a step goes only in directions that wrap.
    pub fn is_slide(self, step: Cell) -> bool {
        step.coordinates().into_iter().zip(self.wrap.axes()).all(|(length, wraps)| wraps || length == 0)
    }
}

impl Board {
    /// Closes the board on itself. It must be a whole box of squares or cubes.
    pub fn with_wrap(mut self, wrap: Wrap) -> Result<Self> {
        let lattice = self.lattice();
        let bounds = self.shape().bounds();
        if !lattice.geometry().boxes.may_wrap {
            return Err(error!(
                Lattice,
                "only a box of squares or cubes can wrap, and this lattice is {lattice}"
            ));
        }
        if lattice.is_flat() && wrap.axes()[2] {
            return Err(error!(Lattice, "the wrap `{wrap}` joins layers, and the {lattice} lattice is flat"));
        }
        if self.size() != bounds.volume() {
            return Err(error!(
                Picture,
                "only a whole box can wrap, and this board lacks {} of its box's cells",
                bounds.volume() - self.size()
            ));
        }
        self.seams = Some(Seams { wrap, bounds });
        Ok(self)
    }

    /// How the board closes on itself, if it does.
    pub fn wrap(&self) -> Option<Wrap> {
        self.seams.map(|seams| seams.wrap)
    }

    /// The cell that coordinates beyond a wrapping edge stand for.
    #[inline]
    pub fn fold(&self, cell: Cell) -> Cell {
        self.seams.map_or(cell, |seams| seams.fold(cell))
    }

    /// Whether a shape can slide onto exactly these cells, which ascend.
    pub fn slides_onto(&self, shape: &Shape, cells: &[Cell]) -> bool {
        let lands_from = |&anchor: &Cell| {
            let step = anchor - shape.cells()[0];
            let mut is_hit = vec![false; cells.len()];
            let hits_anew = |&cell: &Cell| {
                let place = cells.binary_search(&self.fold(cell + step));
                place.is_ok_and(|place| !std::mem::replace(&mut is_hit[place], true))
            };
            self.lattice().is_translation(step) && shape.cells().iter().all(hits_anew)
        };
        shape.size() == cells.len() && cells.iter().any(lands_from)
    }
}
