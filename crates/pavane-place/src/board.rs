//! The cells to be covered, and what is known of each.

use std::collections::BTreeMap;

use bitvec::prelude::*;

use crate::error::Result;
use crate::grid::Grid;
use crate::wrap::Seams;
use crate::{Cell, Colour, Lattice, NEUTRAL, Shape, colour};

/// The cells that pieces may lie on, in the coordinates that the user gave them.
///
/// A cell's *index* is its place in [`cells`](Self::cells), which are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    pub(crate) grid: Grid,
    pub(crate) optional: BitVec,
    /// By index, or empty if all cells are neutral.
    pub(crate) colours: Vec<Colour>,
    /// Cells that have been left open keep their labels.
    pub(crate) labels: BTreeMap<Cell, String>,
    /// By label in lower case.
    pub(crate) labelled: BTreeMap<String, Cell>,
    pub(crate) groups: Vec<Group>,
    /// By index, or empty if there are no groups.
    pub(crate) group_of: Vec<Option<u32>>,
    pub(crate) left_open: Vec<Cell>,
    pub(crate) seams: Option<Seams>,
}

/// Labelled cells of which exactly one stays open in every solution. No cell is in two groups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub(crate) name: String,
    pub(crate) cells: Vec<u32>,
}

impl Group {
    /// Its name, such as `month`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The indices of its cells, in the order given.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }
}

impl Board {
    /// A board whose every cell must be covered.
    pub fn new(shape: Shape) -> Self {
        Self {
            grid: Grid::new(&shape),
            optional: bitvec![0; shape.size()],
            shape,
            colours: Vec::new(),
            labels: BTreeMap::new(),
            labelled: BTreeMap::new(),
            groups: Vec::new(),
            group_of: Vec::new(),
            left_open: Vec::new(),
            seams: None,
        }
    }

    /// A board of these cells alone, with the colours and the wrap that they have here.
    pub fn part(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut part = Self::new(Shape::new(self.lattice(), cells)?);
        if !self.colours.is_empty() {
            let colour = |&cell: &Cell| self.index_of(cell).map_or(NEUTRAL, |index| self.colours[index]);
            part.colours = part.cells().iter().map(colour).collect();
        }
        Ok(Self { seams: self.seams, ..part })
    }

    /// The board's lengths along x, y and z, if it is a [box](Self::extent_if_box) whose every cell must be covered.
    pub fn extent_if_full_box(&self) -> Option<[usize; 3]> {
        self.extent_if_box().filter(|_| !self.allows_gaps())
    }

    /// The board's lengths along x, y and z, if it is a [box](Self::extent_if_box) whose every cell may stay empty.
    pub(crate) fn extent_if_loose_box(&self) -> Option<[usize; 3]> {
        self.extent_if_box().filter(|_| self.optional_cells().count() == self.size())
    }

    /// The board's lengths along x, y and z, if it is a box: a rectangle or a block that does not wrap and has no
    /// groups.
    pub fn extent_if_box(&self) -> Option<[usize; 3]> {
        let is_plain = self.groups().is_empty() && self.seams.is_none();
        (is_plain && self.shape().is_box()).then(|| self.shape().extent())
    }

    /// Lets these cells stay empty too. Cells that it lacks are passed over.
    pub fn with_optional(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for index in cells.into_iter().filter_map(|cell| self.grid.index_of(cell)) {
            self.optional.set(index as usize, true);
        }
        self
    }

    /// Gives a cell the colour of this letter. A cell that it lacks is passed over.
    pub fn with_colour(mut self, cell: Cell, letter: char) -> Self {
        colour::paint(&mut self.colours, &self.shape, cell, letter);
        self
    }

    /// Lets any cell stay empty.
    pub fn with_gaps(mut self) -> Self {
        self.optional.fill(true);
        self
    }

    /// The lattice that it lies on.
    pub fn lattice(&self) -> Lattice {
        self.shape.lattice()
    }

    /// Its cells as a shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        self.shape.cells()
    }

    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The index of a cell, if the board has it.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.grid.index_of(cell).map(|index| index as usize)
    }

    /// The indices of the cells that touch the one with this index, across a wrapping edge too.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.lattice().neighbours(self.cells()[index]).filter_map(|cell| self.index_of(self.fold(cell)))
    }

    /// Whether the cell with this index has a side on the board's boundary, which runs round any holes too. An edge
    /// that wraps is no boundary.
    pub fn is_on_edge(&self, index: usize) -> bool {
        let is_outside =
            |cell: Cell| self.index_of(cell).is_none() && self.left_open.binary_search(&cell).is_err();
        self.lattice().neighbours(self.cells()[index]).any(|cell| is_outside(self.fold(cell)))
    }

    /// A function that tells the dark cells of a chequerboard colouring, in which all neighbours differ. `None` if the
    /// board has no such colouring.
    pub fn chequer(&self) -> Option<fn(Cell) -> bool> {
        let is_dark = self.lattice().geometry().chequer?;
        let mut periods = self.seams.into_iter().flat_map(Seams::periods);
        periods.all(|period| is_dark(period) == is_dark(Cell::default())).then_some(is_dark)
    }

    /// Whether a solution is free to leave this cell empty. A cell in a [`Group`] is not: it follows
    /// its group's rule.
    pub fn may_stay_empty(&self, index: usize) -> bool {
        self.optional[index] && self.group_of(index).is_none()
    }

    /// Whether some cell [may stay empty](Self::may_stay_empty).
    pub fn allows_gaps(&self) -> bool {
        self.optional_cells().next().is_some()
    }

    /// The indices of the cells that [may stay empty](Self::may_stay_empty), ascending.
    pub fn optional_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&cell| self.may_stay_empty(cell))
    }

    /// The most cells that a solution can cover: all but one of each [`Group`].
    pub fn capacity(&self) -> usize {
        self.size() - self.groups.len()
    }

    /// The colour of the cell with this index.
    pub fn colour(&self, index: usize) -> Colour {
        self.colours.get(index).copied().unwrap_or(NEUTRAL)
    }

    /// Whether some cell is not neutral.
    pub fn has_colours(&self) -> bool {
        self.colours.iter().any(|&colour| colour != NEUTRAL)
    }

    /// The label of a cell of the board, or of one that was [left open](Self::left_open).
    pub fn label(&self, cell: Cell) -> Option<&str> {
        self.labels.get(&cell).map(String::as_str)
    }

    /// The groups of which one cell each has yet to be left open.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The place in [`groups`](Self::groups) of the group that a cell is in.
    pub fn group_of(&self, index: usize) -> Option<usize> {
        self.group_of.get(index).copied().flatten().map(|group| group as usize)
    }

    /// The labelled cells that were chosen to stay open. They are no longer cells of the board.
    pub fn left_open(&self) -> &[Cell] {
        &self.left_open
    }
}
