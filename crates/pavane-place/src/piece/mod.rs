//! A named shape, or a choice of shapes, with the rules for using it.

mod orientations;
mod painted;

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::{Cell, Colour, Copies, Lattice, NEUTRAL, Shape, colour};
pub(crate) use painted::PaintedShape;

/// A piece of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    /// It lies as any one of these. There is at least one.
    shapes: Vec<PaintedShape>,
    copies: Copies,
    flips: bool,
    turns: bool,
    is_on_edge: bool,
    cost: Option<String>,
    pub(crate) lock_groups: Vec<LockGroup>,
}

/// A group of a BurrTools file. Pieces that have room in one group may stay locked together when an assembly is taken
/// apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LockGroup {
    /// The group's number in the file.
    pub number: u32,
    /// How many copies of the piece the group has room for.
    pub room: u32,
}

impl Piece {
    /// A piece that is used once and may turn. It may flip if its shape is on a flat lattice.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self::of_shapes(name.into(), vec![PaintedShape::plain(shape)])
    }

    pub(crate) fn of_shapes(name: String, shapes: Vec<PaintedShape>) -> Self {
        let flips = shapes[0].shape.lattice().is_flat();
        Self {
            name,
            shapes,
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
        self.shapes.push(PaintedShape::plain(shape));
        self
    }

    /// Puts the colour of this letter on a cell of the shape that it was given last. That cell may then
    /// lie only on a board's cell of the same colour, or of none. A cell that the shape lacks is passed over.
    pub fn with_colour(mut self, cell: Cell, letter: char) -> Self {
        if let Some(painted) = self.shapes.last_mut() {
            colour::paint(&mut painted.colours, &painted.shape, cell, letter);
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

    /// Whether the piece has the rule [`on-edge`](crate::Rule::OnEdge) as its own. See also
    /// [`Puzzle::keeps_to_edge`](crate::Puzzle::keeps_to_edge).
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

    /// The BurrTools groups that the piece is in, by ascending number.
    pub fn lock_groups(&self) -> &[LockGroup] {
        &self.lock_groups
    }

    /// Sets the colours of its first shape.
    pub(crate) fn with_colours(mut self, colours: Vec<Colour>) -> Self {
        self.shapes[0].colours = colours;
        self
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn on(self, lattice: Lattice) -> Result<Self> {
        Ok(Self {
            shapes: self.shapes.into_iter().map(|painted| painted.on(lattice)).collect::<Result<_>>()?,
            ..self
        })
    }

    /// Its name, which no other piece of its puzzle has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as drawn. Of several [shapes](Self::shapes) it is the first.
    pub fn shape(&self) -> &Shape {
        &self.shapes[0].shape
    }

    /// The shapes that it may lie as, each as drawn. Most pieces have one.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> + Clone {
        self.shapes.iter().map(|painted| &painted.shape)
    }

    /// The number of cells in its [shape](Self::shape).
    pub fn size(&self) -> usize {
        self.shape().size()
    }

    /// The numbers of cells from that of its smallest shape to that of its largest.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let sizes = self.shapes().map(Shape::size);
        sizes.clone().fold(usize::MAX, usize::min)..=sizes.fold(0, usize::max)
    }

    /// The fewest cells that all its copies cover in a solution.
    pub fn least_area(&self) -> u64 {
        *self.sizes().start() as u64 * u64::from(self.copies.min())
    }

    /// The number of cells in all its shapes together.
    pub fn drawn_size(&self) -> usize {
        self.shapes().map(Shape::size).sum()
    }

    /// The colour of the shape's cell with this index.
    pub fn colour(&self, index: usize) -> Colour {
        self.shapes[0].colours.get(index).copied().unwrap_or(NEUTRAL)
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.shapes.iter().any(|painted| !painted.colours.is_empty())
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
}
