//! A puzzle's problem with names that DLX text can hold.

use std::collections::HashSet;

use pavane_dlx::{ItemId, Problem};

use crate::{Error, Packing};

impl Packing {
    /// Cells are named by their coordinates, as `x,y`, and pieces by their names as far as possible.
    pub(crate) fn named_problem(&self) -> Result<Problem<String, ()>, Error> {
        let (puzzle, model) = (self.puzzle(), self.model()?);
        let (board, matrix) = (puzzle.board(), &model.matrix);
        let mut names = vec![String::new(); matrix.item_count()];
        for (cell, item) in board.cells().iter().zip(&model.cell_items) {
            let coordinates = cell.coordinates().map(|coordinate| coordinate.to_string());
            names[item.index()] = coordinates[..puzzle.lattice().dimensions()].join(",");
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

        let mut builder = Problem::builder();
        let id_of = |name: String| ItemId::new(names.iter().position(|other| *other == name).unwrap_or(0));
        for (name, kind) in names.iter().zip(matrix.kinds()) {
            // Other programs have no way to say "any number".
            let (lower, upper) = kind.bounds();
            let bounds = lower..=upper.min(board.size() as u32).max(lower);
            builder.multiple([name.clone()], bounds).map_err(|error| error.map_item(id_of))?;
        }
        for (_, entries) in matrix.options() {
            let items = entries.iter().map(|entry| names[entry.item().index()].clone());
            builder.option((), items).map_err(|error| error.map_item(id_of))?;
        }
        Ok(builder.build())
    }
}
