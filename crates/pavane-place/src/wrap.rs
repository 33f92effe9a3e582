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
    /// Both, which makes a torus.
    Xy,
}

impl Wrap {
    const ALL: [Self; 3] = [Self::X, Self::Y, Self::Xy];
    const NAMES: [&str; 3] = ["x", "y", "xy"];
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Reads `x`, `y` or `xy`, in any letter case.
impl FromStr for Wrap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let place = spelling::find(name.trim(), Self::NAMES.into_iter());
        place.map(|place| Self::ALL[place]).ok_or_else(|| {
            error!(Unknown, "unknown wrap `{}`: choose from x, y or xy", spelling::excerpt(name))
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
        let [width, height, _] = self.bounds.extent().map(|length| length as i32);
        let x = (self.wrap != Wrap::Y).then_some(Cell::flat(width, 0));
        x.into_iter().chain((self.wrap != Wrap::X).then_some(Cell::flat(0, height)))
    }

    /// Brings a place within the box in the directions that wrap.
    #[inline]
    pub fn fold(self, cell: Cell) -> Cell {
        let Bounds { min, max } = self.bounds;
        let fold = |value: i32, min: i32, max: i32| min + (value - min).rem_euclid(max - min + 1);
        let x = if self.wrap == Wrap::Y { cell.x } else { fold(cell.x, min.x, max.x) };
        let y = if self.wrap == Wrap::X { cell.y } else { fold(cell.y, min.y, max.y) };
        Cell { x, y, ..cell }
    }

    /// Whether two coordinates are one place.
    pub fn joins(self, one: Cell, other: Cell) -> bool {
        self.fold(one) == self.fold(other)
    }

    /// Whether a step goes only in directions that wrap.
    pub fn is_slide(self, step: Cell) -> bool {
        step.z == 0 && (step.x == 0 || self.wrap != Wrap::Y) && (step.y == 0 || self.wrap != Wrap::X)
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

    /// How it closes on itself, if it does.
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
