//! A named shape, or a choice of shapes, with the rules for using it.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::form::Form;
use crate::renumbering::upside_down;
use crate::transform::Transform;
use crate::{Cell, Colour, Copies, Lattice, Plane, Shape, colour};

/// A piece of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    /// It lies as any one of these. There is at least one.
    faces: Vec<Face>,
    copies: Copies,
    flips: bool,
    turns: bool,
    is_on_edge: bool,
    cost: Option<String>,
    pub(crate) lock_groups: Vec<(u32, u32)>,
}

/// One of a piece's shapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub shape: Shape,
    /// Parallel to the shape's cells, or empty if all are neutral.
    pub colours: Vec<Colour>,
}

impl Face {
    pub fn plain(shape: Shape) -> Self {
        Self { shape, colours: Vec::new() }
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, Colour)> {
        let colours = self.colours.iter().copied().chain(std::iter::repeat(0));
        self.shape.cells().iter().copied().zip(colours)
    }

    fn form(&self) -> Form {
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

impl Piece {
    /// A piece that is used once and may turn. It may flip if its shape is on a flat lattice.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self::of_faces(name.into(), vec![Face::plain(shape)])
    }

    pub(crate) fn of_faces(name: String, faces: Vec<Face>) -> Self {
        let flips = faces[0].shape.lattice().is_flat();
        Self {
            name,
            faces,
            copies: Copies::ONE,
            flips,
            turns: true,
            is_on_edge: false,
            cost: None,
            lock_groups: Vec::new(),
        }
    }

    /// Lets the piece lie as this shape too.
    pub fn or_shape(mut self, shape: Shape) -> Self {
        self.faces.push(Face::plain(shape));
        self
    }

    /// Puts the colour of this letter on a cell of the shape that it was given last. That cell may then
    /// lie only on a board's cell of the same colour, or of none. A cell that the shape lacks is passed over.
    pub fn with_colour(mut self, cell: Cell, letter: char) -> Self {
        if let Some(face) = self.faces.last_mut() {
            colour::paint(&mut face.colours, &face.shape, cell, letter);
        }
        self
    }

    /// Sets how many times the piece is used.
    pub fn with_copies(self, copies: Copies) -> Self {
        Self { copies, ..self }
    }

    /// Sets whether the piece may be mirrored.
    pub fn with_flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// Sets whether the piece may turn, or else lies exactly as drawn.
    pub fn with_turns(self, turns: bool) -> Self {
        Self { turns, ..self }
    }

    /// Gives this piece alone the rule [`on-edge`](crate::Rule::OnEdge).
    pub fn on_edge(self) -> Self {
        Self { is_on_edge: true, ..self }
    }

    /// Whether it has that rule of its own.
    pub fn is_on_edge(&self) -> bool {
        self.is_on_edge
    }

    /// Sets what each copy costs, as a decimal number.
    pub fn with_cost(self, cost: impl ToString) -> Self {
        Self { cost: Some(cost.to_string()), ..self }
    }

    /// What each copy costs, as it was written, unless it is free.
    pub fn cost(&self) -> Option<&str> {
        self.cost.as_deref()
    }

    /// BurrTools' groups of pieces that need not be parted: each one's number, and how many copies it has room for.
    pub fn lock_groups(&self) -> &[(u32, u32)] {
        &self.lock_groups
    }

    /// For its first shape.
    pub(crate) fn with_colours(mut self, colours: Vec<Colour>) -> Self {
        self.faces[0].colours = colours;
        self
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn on(self, lattice: Lattice) -> Result<Self> {
        Ok(Self {
            faces: self.faces.into_iter().map(|face| face.on(lattice)).collect::<Result<_>>()?,
            ..self
        })
    }

    /// Its name, which no other piece of its puzzle has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as drawn. Of several [shapes](Self::shapes) it is the first.
    pub fn shape(&self) -> &Shape {
        &self.faces[0].shape
    }

    /// The shapes that it may lie as, each as drawn. Most pieces have one.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> + Clone {
        self.faces.iter().map(|face| &face.shape)
    }

    /// The piece with each of its shapes alone.
    pub fn alternatives(&self) -> impl Iterator<Item = Self> {
        self.faces.iter().map(|face| self.with_face(face.clone()))
    }

    /// The number of cells in its [shape](Self::shape).
    pub fn size(&self) -> usize {
        self.shape().size()
    }

    /// From the size of its smallest shape to that of its largest.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let sizes = self.shapes().map(Shape::size);
        sizes.clone().fold(usize::MAX, usize::min)..=sizes.fold(0, usize::max)
    }

    /// The cells of all its shapes together.
    pub fn drawn_size(&self) -> usize {
        self.shapes().map(Shape::size).sum()
    }

    /// The colour of the shape's cell with this index.
    pub fn colour(&self, index: usize) -> Colour {
        self.faces[0].colours.get(index).copied().unwrap_or(0)
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.faces.iter().any(|face| !face.colours.is_empty())
    }

    /// How many times it is used.
    pub fn copies(&self) -> Copies {
        self.copies
    }

    /// Whether it may be mirrored. A piece that may not turn may not flip either.
    pub fn flips(&self) -> bool {
        self.flips && self.turns
    }

    /// Whether it may be rotated.
    pub fn turns(&self) -> bool {
        self.turns
    }

    /// Each way that it may lie, once, at the origin and with its colours. The first is the way it was drawn.
    pub fn orientations(&self) -> Vec<Self> {
        self.forms().iter().map(|form| self.with_face(self.face_of(form))).collect()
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
        let moved = |form: Form| self.face_of(&form.transformed(self.lattice(), transform));
        Self { faces: self.drawn_forms().map(moved).collect(), ..self.clone() }
    }

    /// Its mirror image, with the rows of each shape in the opposite order.
    pub(crate) fn upside_down(&self) -> Self {
        let lattice = self.lattice();
        let image = |face: &Face| {
            let cells = face.cells().map(|(cell, colour)| (upside_down(lattice, cell), colour));
            self.face_of(&Form::new(lattice, cells))
        };
        Self { faces: self.faces.iter().map(image).collect(), ..self.clone() }
    }

    fn face_of(&self, form: &Form) -> Face {
        let colours = form.cells.iter().map(|&(_, colour)| colour).filter(|_| self.has_colours());
        Face { shape: Shape::from_form(self.lattice(), form), colours: colours.collect() }
    }

    fn with_face(&self, face: Face) -> Self {
        Self {
            name: self.name.clone(),
            faces: vec![face],
            cost: self.cost.clone(),
            lock_groups: self.lock_groups.clone(),
            ..*self
        }
    }

    pub(crate) fn drawn_forms(&self) -> impl Iterator<Item = Form> {
        self.faces.iter().map(Face::form)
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
