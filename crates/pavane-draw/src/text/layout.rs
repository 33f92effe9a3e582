//! Where each cell goes in a text picture, worked out once so that filling it in is cheap.
//!
//! ```text
//!    z0   | z1        layers
//!    0123 | 0123      x, written downwards, and on the hex lattice along its slanting axis
//! 0: AABB | CCDD      y
//! ```

use std::iter::repeat_n;

use pavane_place::{Cell, Lattice, Spot};

use crate::frame::Frame;

/// A picture with a slot for each cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// Everything but the cells.
    fixed: String,
    /// Each cell, and how much of `fixed` comes before it.
    slots: Vec<(usize, Cell)>,
}

/// What stands at a spot: a cell, or a character of a heading.
#[derive(Clone, Copy)]
enum Content {
    Cell(Cell),
    Heading(char),
}

impl Layout {
    /// Each column is `pitch` characters wide.
    pub fn new(lattice: Lattice, cells: &[Cell], frame: Frame, numbers: bool, pitch: usize) -> Self {
        let mut contents: Vec<_> =
            cells.iter().map(|&cell| (lattice.spot(cell), Content::Cell(cell))).collect();
        let Frame { mut first, mut last } = frame;
        if numbers {
            for (spot, character) in headings(lattice, cells, frame) {
                first = Spot { column: first.column.min(spot.column), row: first.row.min(spot.row), ..first };
                last.column = last.column.max(spot.column);
                contents.push((spot, Content::Heading(character)));
            }
        }
        contents.sort_unstable_by_key(|(spot, _)| (spot.row, spot.layer, spot.column));
        let mut contents = contents.into_iter().peekable();

        let digits = frame.first.row.to_string().len().max(last.row.to_string().len());
        let mut layout = Self::default();
        for row in first.row..=last.row {
            // Spaces are held back until something follows them.
            let mut spaces = 0;
            if numbers && row < frame.first.row {
                spaces = digits + 2;
            } else if numbers {
                layout.fixed += &format!("{row:digits$}:");
                spaces = 1;
            }
            for layer in first.layer..=last.layer {
                let mut column = first.column;
                while let Some((spot, content)) =
                    contents.next_if(|(at, _)| (at.row, at.layer) == (row, layer))
                {
                    spaces += spot.column.abs_diff(column) as usize * pitch;
                    layout.fixed.extend(repeat_n(' ', std::mem::take(&mut spaces)));
                    match content {
                        Content::Cell(cell) => layout.slots.push((layout.fixed.len(), cell)),
                        Content::Heading(character) => layout.fixed += &format!("{character:>pitch$}"),
                    }
                    column = spot.column + 1;
                }
                if layer < last.layer {
                    layout
                        .fixed
                        .extend(repeat_n(' ', spaces + (last.column + 1 - column) as usize * pitch + 1));
                    layout.fixed.push('|');
                    spaces = 1;
                }
            }
            layout.fixed.push('\n');
        }
        layout
    }

    /// Appends the picture. `draw` appends one cell, and is told whether another follows at once.
    pub fn fill(&self, text: &mut String, mut draw: impl FnMut(&mut String, Cell, bool)) {
        let mut done = 0;
        for (slot, &(at, cell)) in self.slots.iter().enumerate() {
            text.push_str(&self.fixed[done..at]);
            draw(text, cell, self.slots.get(slot + 1).is_some_and(|next| next.0 == at));
            done = at;
        }
        text.push_str(&self.fixed[done..]);
    }
}

/// The numbers of the columns and layers, in the rows above the frame.
fn headings(lattice: Lattice, cells: &[Cell], Frame { first, last }: Frame) -> Vec<(Spot, char)> {
    let mut columns: Vec<i32> = cells.iter().map(|cell| cell.x).collect();
    columns.sort_unstable();
    columns.dedup();
    let columns: Vec<_> = columns.into_iter().map(|x| (x, x.to_string())).collect();
    let height = columns.iter().map(|(_, number)| number.len()).max().unwrap_or(0) as i32;

    let mut headings = Vec::new();
    for layer in first.layer..=last.layer {
        for (x, number) in &columns {
            let spots = (1..).map(|up| lattice.spot(Cell::new(*x, first.row - up, layer)));
            headings.extend(spots.zip(number.chars().rev()));
        }
        if !lattice.is_flat() {
            let spots = (first.column..).map(|column| Spot { column, row: first.row - height - 1, layer });
            headings.extend(spots.zip(format!("z{layer}").chars()));
        }
    }
    headings
}
