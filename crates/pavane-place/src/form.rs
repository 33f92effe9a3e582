//! Coloured cells up to translation: what orientations, normal forms and twins are compared by.

use crate::transform::Transform;
use crate::{Bounds, Cell, Colour, Lattice, NEUTRAL};

/// Sorted cells, moved to the origin. Forms order by depth, then height, so the least lies flat and wide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form {
    /// The greatest `x`, `y` and `z`.
    far_corner: Cell,
    pub cells: Vec<(Cell, Colour)>,
}

impl Form {
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = (Cell, Colour)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let bounds = Bounds::around(cells.iter().map(|&(cell, _)| cell));
        let step = lattice.step_to_origin(bounds.min);
        for (cell, _) in &mut cells {
            *cell = *cell + step;
        }
        cells.sort_unstable();
        Self { far_corner: bounds.max + step, cells }
    }

    pub fn plain(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(lattice, cells.into_iter().map(|cell| (cell, NEUTRAL)))
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        self.cells.iter().map(|&(_, colour)| colour)
    }

    pub fn transformed(&self, lattice: Lattice, transform: &Transform) -> Self {
        Self::new(lattice, self.cells.iter().map(|&(cell, colour)| (transform.apply(cell), colour)))
    }

    pub fn mirrored(&self, lattice: Lattice) -> Self {
        self.transformed(lattice, &Transform::mirror(lattice))
    }

    fn images(&self, lattice: Lattice, flips: bool) -> impl Iterator<Item = Self> {
        let flips = flips || (lattice.geometry().motions.mirrors_flat_pieces && self.lies_in_a_plane());
        // The images of a plain box differ only in their lengths, and such a piece may be very large.
        let is_box = self.is_plain_box(lattice);
        let mut lengths_seen = Vec::new();
        let is_needed = move |transform: &&Transform| {
            let lengths = transform.apply(self.far_corner).coordinates().map(i32::abs);
            let is_repeat = is_box && lengths_seen.contains(&lengths);
            lengths_seen.extend(is_box.then_some(lengths));
            !is_repeat
        };
        let transforms = Transform::allowed(lattice, flips).iter().filter(is_needed);
        transforms.map(move |transform| self.transformed(lattice, transform))
    }

    fn is_plain_box(&self, lattice: Lattice) -> bool {
        let volume: usize = self.far_corner.coordinates().iter().map(|&last| last as usize + 1).product();
        matches!(lattice, Lattice::Square | Lattice::Cube)
            && volume == self.cells.len()
            && self.colours().all(|colour| colour == NEUTRAL)
    }

    fn lies_in_a_plane(&self) -> bool {
        let mut steps = self.positions().map(|cell| (cell - self.cells[0].0).coordinates().map(i128::from));
        let Some(u) = steps.find(|&step| step != [0; 3]) else { return true };
        let cross = |v: [i128; 3]| [1, 2, 0].map(|k| u[k] * v[(k + 1) % 3] - u[(k + 1) % 3] * v[k]);
        let Some(normal) = steps.by_ref().map(cross).find(|&normal| normal != [0; 3]) else { return true };
        steps.all(|step| (0..3).map(|k| normal[k] * step[k]).sum::<i128>() == 0)
    }

    /// Each different image once, this form first.
    pub fn orientations(&self, lattice: Lattice, flips: bool) -> Vec<Self> {
        let mut orientations = Vec::new();
        for image in self.images(lattice, flips) {
            if !orientations.contains(&image) {
                orientations.push(image);
            }
        }
        orientations
    }

    /// The least image, which all orientations share.
    pub fn normal(&self, lattice: Lattice, flips: bool) -> Self {
        self.images(lattice, flips).min().expect("a group holds its identity")
    }
}
