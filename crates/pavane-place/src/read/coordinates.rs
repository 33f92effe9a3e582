//! Lists of coordinates.

use rustc_hash::FxHashSet;

use crate::error::{Result, error};
use crate::spelling::excerpt;
use crate::{Cell, Lattice, Position, Shape, limits};

/// Cells that each have two coordinates, or each three.
#[derive(Default)]
pub(super) struct Coordinates {
    cells: FxHashSet<Cell>,
    dimensions: Option<usize>,
}

impl Coordinates {
    /// Reads `[[0, 0], [1, 0]]`, `(0, 0) (1, 0)` or `0,0 1,0`.
    pub fn parse(text: &str) -> Result<Self> {
        let bracketed = text.contains(['[', '(']);
        let separates = |c: char| if bracketed { "[]()".contains(c) } else { c == ';' || c.is_whitespace() };
        let mut coordinates = Self::default();
        let mut offset = 0;
        for part in text.split_inclusive(separates) {
            let tuple =
                part.trim_matches(|c: char| separates(c) || c.is_whitespace() || c == ',' || c == ';');
            if !tuple.is_empty() {
                let numbers =
                    tuple.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<_>>>();
                numbers
                    .ok_or_else(|| {
                        error!(Coordinates, "`{}` is not a cell: write it like [2, 0]", excerpt(tuple))
                    })
                    .and_then(|numbers| coordinates.push(&numbers))
                    .map_err(|error| error.at(Position::in_text(text, offset)))?;
            }
            offset += part.len();
        }
        Ok(coordinates)
    }

    pub fn push(&mut self, numbers: &[i64]) -> Result<()> {
        limits::check(self.cells.len() + 1, limits::CELLS, "cells")?;
        // What lies beyond 32 bits is beyond the limit on coordinates too, which shapes enforce.
        let narrow = |number: i64| number.try_into().unwrap_or(i32::MAX);
        let cell = match *numbers {
            [x, y] => Cell::flat(narrow(x), narrow(y)),
            [x, y, z] => Cell::new(narrow(x), narrow(y), narrow(z)),
            _ => {
                return Err(error!(
                    Coordinates,
                    "a cell has two coordinates or three, not {}",
                    numbers.len()
                ));
            }
        };
        let dimensions = *self.dimensions.get_or_insert(numbers.len());
        if dimensions != numbers.len() {
            return Err(error!(
                Coordinates,
                "{numbers:?} should have {dimensions} coordinates, as the first cell has"
            ));
        }
        if !self.cells.insert(cell) {
            return Err(error!(Coordinates, "the cell {numbers:?} is listed twice"));
        }
        Ok(())
    }

    pub fn has_layers(&self) -> bool {
        self.dimensions == Some(3)
    }

    pub fn shape(&self, lattice: Lattice) -> Result<Shape> {
        if self.has_layers() && lattice.is_flat() {
            return Err(error!(Lattice, "three coordinates need the cube lattice, and this is {lattice}"));
        }
        Shape::new(lattice, self.cells.iter().copied())
    }
}
