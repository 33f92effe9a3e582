//! The motions that map a board onto itself, as permutations of its cells.

use rustc_hash::FxHashMap;

use crate::transform::Transform;
use crate::wrap::Seams;
use crate::{Board, Bounds, Cell, Colour};

/// How many of a wrapping board's slides are wanted. It can have as many as it has cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slides {
    All,
    /// Enough to give the others as products.
    Generators,
}

/// What a symmetry must keep of a cell.
#[derive(PartialEq, Eq, Hash)]
struct Role {
    may_stay_empty: bool,
    colour: Colour,
    group: Option<usize>,
}

impl Board {
    /// The permutations of the cells by a transform and then a translation. For the identity, the first moves nothing.
    /// With `keeps_open`, the cells that were left open must map onto each other too.
    pub(crate) fn permutations(
        &self,
        transform: &Transform,
        wanted: Slides,
        keeps_open: bool,
    ) -> Vec<Vec<u32>> {
        let moved: Vec<Cell> = self.cells().iter().map(|&cell| transform.apply(cell)).collect();
        let permute = |step| (0..self.size()).map(|index| self.image(index, moved[index] + step)).collect();
        let steps = match self.seams {
            Some(seams) => self.steps_around(seams, transform, &moved, wanted),
            // Only the translation that matches up the first cells can.
            None => Vec::from_iter(moved.iter().min().map(|&first| self.cells()[0] - first)),
        };
        let stays_open = |cell: Cell, step: Cell| {
            self.left_open.binary_search(&self.fold(transform.apply(cell) + step)).is_ok()
        };
        let suits = |&step: &Cell| {
            self.lattice().is_translation(step)
                && (!keeps_open || self.left_open.iter().all(|&cell| stays_open(cell, step)))
        };
        steps.into_iter().filter(suits).filter_map(permute).collect()
    }

    fn role(&self, index: usize) -> Role {
        Role {
            may_stay_empty: self.may_stay_empty(index),
            colour: self.colour(index),
            group: self.group_of(index),
        }
    }

    /// The index of the cell at a place, if the one with this index may move there.
    fn image(&self, index: usize, place: Cell) -> Option<u32> {
        self.grid.index_of(self.fold(place)).filter(|&image| self.role(image as usize) == self.role(index))
    }

    /// The translations that bring the moved cells back onto a board that wraps.
    fn steps_around(&self, seams: Seams, transform: &Transform, moved: &[Cell], wanted: Slides) -> Vec<Cell> {
        if !seams.periods().all(|period| seams.joins(transform.apply(period), Cell::default())) {
            return Vec::new();
        }
        // Missing cells and those of rare roles are tried first, so that a wrong step fails at once.
        let mut frequency = FxHashMap::default();
        (0..self.size()).for_each(|index| *frequency.entry(self.role(index)).or_insert(0_usize) += 1);
        let mut order = Vec::from_iter(0..self.size());
        order.sort_by_cached_key(|&index| frequency[&self.role(index)]);
        let aligning = self.grid.bounds.min - Bounds::around(moved.iter().copied()).min;
        let fits = |&step: &Cell| {
            let stays_missing =
                |&cell: &Cell| self.index_of(self.fold(transform.apply(cell) + step)).is_none();
            seams.is_slide(step - aligning)
                && self.left_open.iter().all(stays_missing)
                && order.iter().all(|&index| self.image(index, moved[index] + step).is_some())
        };

        // The first cell of its role moves onto each of the others in reading order, so the shortest slides come first.
        let alike = order.iter().filter(|&&index| self.role(index) == self.role(order[0]));
        let steps = alike.map(|&index| self.cells()[index] - moved[order[0]]);
        let first = |kind: fn(&Cell) -> bool| steps.clone().filter(kind).find(fits);
        match wanted {
            Slides::All => steps.clone().filter(fits).collect(),
            Slides::Generators if transform.is_identity() => {
                let along = first(|step| step.z == 0 && step.y == 0 && step.x > 0);
                let down = first(|step| step.z == 0 && step.y > 0);
                let through = first(|step| step.z > 0);
                [Some(Cell::default()), along, down, through].into_iter().flatten().collect()
            }
            Slides::Generators => first(|_| true).into_iter().collect(),
        }
    }
}
