//! A set of cells on a lattice.

use crate::error::{Result, error};
use crate::form::Form;
use crate::transform::Transform;
use crate::{Bounds, Cell, Lattice, Plane, Spot, limits};

/// A non-empty set of cells, which need not be connected.
///
/// Shapes are equal if they have the same cells, in whatever order those were given. To compare them
/// wherever they lie, compare [`at_origin`](Self::at_origin) or [`normal_form`](Self::normal_form).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    lattice: Lattice,
    cells: Vec<Cell>,
}

impl Shape {
    /// The shape with these cells. A cell that is given twice counts once.
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut cells: Vec<Cell> = cells.into_iter().take(limits::CELLS + 1).collect();
        limits::check(cells.len(), limits::CELLS, "cells")?;
        if cells.is_empty() {
            return Err(error!(Empty, "there are no cells"));
        }
        let Bounds { min, max } = Bounds::around(cells.iter().copied());
        let far = limits::COORDINATE;
        if [min, max].iter().flat_map(|cell| cell.coordinates()).any(|value| !(-far..=far).contains(&value)) {
            return Err(error!(Limit, "a coordinate is too large: the limit is {far} either side of 0"));
        }
        if lattice.is_flat() && (min.z, max.z) != (0, 0) {
            return Err(error!(Lattice, "the {lattice} lattice has only one layer"));
        }
        if let Some(cell) = cells.iter().find(|&&cell| lattice.geometry().site(cell).is_none()) {
            let cell = cell.coordinates();
            return Err(error!(
                Coordinates,
                "{cell:?} is not on the {lattice} lattice: x + y + z must be even"
            ));
        }
        // Where rows slant, a tall shape is drawn wider than its coordinates span.
        let drawn = |&cell: &Cell| {
            let Spot { column, row, layer } = lattice.spot(cell);
            Cell::new(column.div_euclid(lattice.geometry().notation.pitch()), row, layer)
        };
        let volume = Bounds { min, max }.volume().max(Bounds::around(cells.iter().map(drawn)).volume());
        limits::check(volume, limits::BOX_VOLUME, "positions in the box around the cells")?;
        cells.sort_unstable();
        cells.dedup();
        Ok(Self { lattice, cells })
    }

    pub(crate) fn from_form(lattice: Lattice, form: &Form) -> Self {
        Self { lattice, cells: form.positions().collect() }
    }

    pub(crate) fn form(&self) -> Form {
        Form::plain(self.lattice, self.cells.iter().copied())
    }

    /// Puts the cells on another lattice. Squares become cubes, triangles prisms, and squares and hexagons balls.
    pub fn on(self, lattice: Lattice) -> Result<Self> {
        match lattice.geometry().guest(self.lattice) {
            Some(guest) => Self::new(lattice, self.cells.into_iter().map(guest.lay)),
            None if lattice == self.lattice => Ok(self),
            None => Err(error!(Lattice, "{} cells do not fit the {lattice} lattice", self.lattice)),
        }
    }

    /// The lattice that it lies on.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// Its least and greatest coordinates.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.cells.iter().copied())
    }

    /// How many values `x`, `y` and `z` span.
    pub fn extent(&self) -> [usize; 3] {
        self.bounds().extent()
    }

    /// The mean of its cells' coordinates.
    pub fn centroid(&self) -> [f64; 3] {
        let sum =
            |axis: usize| self.cells.iter().map(|cell| f64::from(cell.coordinates()[axis])).sum::<f64>();
        [0, 1, 2].map(|axis| sum(axis) / self.size() as f64)
    }

    /// Whether every cell can be reached from every other through neighbours.
    pub fn is_connected(&self) -> bool {
        let mut reached = bitvec::bitvec![0; self.size()];
        let mut pending = vec![self.cells[0]];
        while let Some(cell) = pending.pop() {
            if self.cells.binary_search(&cell).is_ok_and(|index| !reached.replace(index, true)) {
                pending.extend(self.lattice.neighbours(cell));
            }
        }
        reached.all()
    }

    /// Whether the shape encloses a hole of at most `most` cells.
    pub fn has_hole(&self, most: usize) -> bool {
        if self.is_box() {
            return false;
        }
        let beside = |cell| self.lattice.neighbours(cell).filter(|&next| !self.contains(next));
        let mut outside = rustc_hash::FxHashSet::default();
        self.cells.iter().flat_map(|&cell| beside(cell)).any(|start| {
            let mut flood = vec![start];
            let mut visited = 0;
            while let Some(&cell) = flood.get(visited) {
                if flood.len() > most || outside.contains(&cell) {
                    outside.extend(flood);
                    return false;
                }
                let fresh: Vec<_> = beside(cell).filter(|next| !flood.contains(next)).collect();
                flood.extend(fresh);
                visited += 1;
            }
            true
        })
    }

    /// Whether it is a rectangle of squares or a block of cubes.
    pub(crate) fn is_box(&self) -> bool {
        matches!(self.lattice, Lattice::Square | Lattice::Cube)
            && self.extent().iter().product::<usize>() == self.size()
    }

    /// The shape moved so that its least coordinates are 0. Triangles keep their directions and balls their even sums,
    /// so their least `x` may be 1.
    pub fn at_origin(&self) -> Self {
        Self::from_form(self.lattice, &self.form())
    }

    /// The shape after a quarter turn, or a sixth of a turn among hexagons and triangles, moved to the origin.
    ///
    /// A flat lattice has only [`Plane::Xy`], and gives `None` for the other planes. In those, prisms make half a
    /// turn.
    pub fn turned(&self, plane: Plane) -> Option<Self> {
        let turn = Transform::turn(self.lattice, plane)?;
        Some(Self::from_form(self.lattice, &self.form().transformed(self.lattice, &turn)))
    }

    /// The shape with left and right swapped, moved to the origin.
    pub fn mirrored(&self) -> Self {
        Self::from_form(self.lattice, &self.form().mirrored(self.lattice))
    }

    /// Each way that it can lie, once, at the origin. The first is the way it lies now.
    pub fn orientations(&self, flips: bool) -> Vec<Self> {
        let forms = self.form().orientations(self.lattice, flips);
        forms.iter().map(|form| Self::from_form(self.lattice, form)).collect()
    }

    /// The one orientation that stands for all of the shape's. Two shapes have the same normal form just if one can be
    /// turned into the other, or with `flips` mirrored too.
    pub fn normal_form(&self, flips: bool) -> Self {
        Self::from_form(self.lattice, &self.form().normal(self.lattice, flips))
    }

    /// Whether no rotation turns it into its mirror image.
    pub fn is_chiral(&self) -> bool {
        self.normal_form(false) != self.mirrored().normal_form(false)
    }
}
