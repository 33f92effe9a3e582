//! A shape with the colours of its cells.

use crate::error::Result;
use crate::form::Form;
use crate::{Cell, Colour, Lattice, NEUTRAL, Shape};

/// One of a piece's shapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PaintedShape {
    pub shape: Shape,
    /// Parallel to the shape's cells, or empty if all are neutral.
    pub colours: Vec<Colour>,
}

impl PaintedShape {
    pub fn plain(shape: Shape) -> Self {
        Self { shape, colours: Vec::new() }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Colour)> {
        let colours = self.colours.iter().copied().chain(std::iter::repeat(NEUTRAL));
        self.shape.cells().iter().copied().zip(colours)
    }

    pub fn form(&self) -> Form {
        Form::new(self.shape.lattice(), self.cells())
    }

    /// On another lattice the cells may come in another order.
    pub fn on(mut self, lattice: Lattice) -> Result<Self> {
        if let Some(guest) = lattice.geometry().guest(self.shape.lattice()) {
            let mut laid = Vec::from_iter(self.cells().take(self.colours.len()));
            laid.sort_unstable_by_key(|&(cell, _)| (guest.lay)(cell));
            self.colours = laid.into_iter().map(|(_, colour)| colour).collect();
        }
        Ok(Self { shape: self.shape.on(lattice)?, ..self })
    }
}
