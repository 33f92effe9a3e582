//! The names of a puzzle's items, which DLX text can hold.

use std::collections::HashSet;

use crate::{Error, Packing};

impl Packing {
    /// Cells are named by their coordinates, as `x,y`, and pieces by their names as far as possible.
    pub(crate) fn item_names(&self) -> Result<Vec<String>, Error> {
        let puzzle = self.puzzle();
        let model = self.model()?;
        let board = puzzle.board();
        let matrix = &model.matrix;
        let mut names = vec![String::new(); matrix.item_count()];
        // An item that stands for a block of cells is named after the first.
        for (cell, item) in board.cells().iter().zip(&model.cell_items).rev() {
            names[item.index()] = puzzle.lattice().cell_name(*cell);
        }

        for (condition, item) in self.conditions().all().iter().zip(&model.condition_items) {
            names[item.index()].clone_from(&condition.name);
        }
        if let Some(item) = model.one_sided {
            names[item.index()] = "one.sided".to_owned();
        }

        // The other items are the pieces that have one, then the groups, then the holes.
        let pieces = puzzle.pieces().iter().zip(&model.piece_items).filter(|(_, item)| item.is_some());
        let others =
            pieces.map(|(piece, _)| piece.name()).chain(board.groups().iter().map(|group| group.name()));
        let mut taken = HashSet::new();
        for (name, wanted) in names.iter_mut().filter(|name| name.is_empty()).zip(others.chain(["holes"])) {
            *name = wanted.replace(|c: char| !c.is_alphanumeric() && !"-+'".contains(c), "_");
            while name.is_empty() || !taken.insert(name.clone()) {
                name.push('_');
            }
        }
        Ok(names)
    }
}
