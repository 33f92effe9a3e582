//! The ways in which a piece may lie.

use super::{PaintedShape, Piece};
use crate::form::Form;
use crate::renumbering::upside_down;
use crate::transform::Transform;
use crate::{Lattice, Plane, Shape};

impl Piece {
    /// The piece with each of its shapes alone.
    pub fn alternatives(&self) -> impl Iterator<Item = Self> {
        self.shapes.iter().map(|painted| self.with_only(painted.clone()))
    }

    /// Each way that it may lie, once, at the origin and with its colours. The first is the way it was drawn.
    pub fn orientations(&self) -> Vec<Self> {
        self.forms().iter().map(|form| self.with_only(self.shape_of(form))).collect()
    }

    /// The piece as [`Shape::turned`] leaves it, if it may turn in this plane.
    pub fn turned(&self, plane: Plane) -> Option<Self> {
        let turn = Transform::turn(self.lattice(), plane).filter(|_| self.turns)?;
        Some(self.moved(&turn))
    }

    /// The piece as [`Shape::mirrored`] leaves it, if it may flip.
    pub fn flipped(&self) -> Option<Self> {
        self.flips().then(|| self.moved(&Transform::mirror(self.lattice())))
    }

    fn lattice(&self) -> Lattice {
        self.shape().lattice()
    }

    fn moved(&self, transform: &Transform) -> Self {
        let moved = |form: Form| self.shape_of(&form.transformed(self.lattice(), transform));
        Self { shapes: self.drawn_forms().map(moved).collect(), ..self.clone() }
    }

    /// Its mirror image, with the rows of each shape in the opposite order.
    pub(crate) fn upside_down(&self) -> Self {
        let lattice = self.lattice();
        let image = |painted: &PaintedShape| {
            let cells = painted.cells().map(|(cell, colour)| (upside_down(lattice, cell), colour));
            self.shape_of(&Form::new(lattice, cells))
        };
        Self { shapes: self.shapes.iter().map(image).collect(), ..self.clone() }
    }

    fn shape_of(&self, form: &Form) -> PaintedShape {
        let colours = form.colours().filter(|_| self.has_colours());
        PaintedShape { shape: Shape::from_form(self.lattice(), form), colours: colours.collect() }
    }

    fn with_only(&self, painted: PaintedShape) -> Self {
        Self {
            name: self.name.clone(),
            shapes: vec![painted],
            cost: self.cost.clone(),
            lock_groups: self.lock_groups.clone(),
            ..*self
        }
    }

    pub(crate) fn drawn_forms(&self) -> impl Iterator<Item = Form> {
        self.shapes.iter().map(PaintedShape::form)
    }

    /// Each way that it may lie, once.
    pub(crate) fn forms(&self) -> Vec<Form> {
        let mut forms = Vec::new();
        for form in self.drawn_forms() {
            // Two shapes have all their orientations in common, or none.
            if !forms.contains(&form) {
                forms.extend(if self.turns {
                    form.orientations(self.lattice(), self.flips)
                } else {
                    vec![form]
                });
            }
        }
        forms
    }
}
