//! Cells as the page draws them.

use pavane_draw::outline;
use pavane_place::{Cell, Colour, Lattice, colour_letter};
use serde_json::{Value, json};

/// The corners and colour of each cell, and the outline in each layer. The cells are in reading order,
/// and `colour` takes a place among them.
pub fn figure(lattice: Lattice, cells: &[Cell], colour: impl Fn(usize) -> Colour) -> Value {
    let tile = |(index, &cell): (usize, &Cell)| {
        let corners: Vec<_> = lattice.corners(cell).map(|corner| lattice.point(corner)).collect();
        let colour = colour(index);
        json!({ "at": cell.coordinates(), "corners": corners, "colour": colour, "letter": colour_letter(colour) })
    };
    let slice = |cells: &[Cell]| json!({ "layer": cells[0].z, "outline": outline(lattice, cells) });
    json!({
        "tiles": cells.iter().enumerate().map(tile).collect::<Value>(),
        "slices": cells.chunk_by(|a, b| a.z == b.z).map(slice).collect::<Value>(),
    })
}

/// A move that maps the lattice onto itself, and how far it goes on the page.
pub fn step(lattice: Lattice, step: Cell) -> Value {
    let corner = |cell| lattice.point(lattice.corners(cell).next().unwrap_or_default());
    let from = corner(Cell::default());
    let to = corner(step);
    json!({ "cell": step.coordinates(), "point": [to[0] - from[0], to[1] - from[1]] })
}

/// A least move to the next layer. Balls rest in the hollows of the layer below, and so go aside too.
pub fn ascent(lattice: Lattice) -> Cell {
    let is_upright = lattice.corners(Cell::new(0, 0, 1)).len() > 0;
    Cell::new((!is_upright).into(), 0, 1)
}
