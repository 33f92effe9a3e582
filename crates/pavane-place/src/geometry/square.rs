//! Squares, and layers of them.

use super::{Body, Boxes, Geometry, Guest, Matrix, Motions, Notation, Site, Slabs, Sweeps, has_even_sum};
use crate::{Cell, Lattice, Spot};

const TURN_XY: Matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
const TURN_YZ: Matrix = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
const TURN_ZX: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];

const SITE: Site = Site {
    neighbours: &[[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0]],
    corners: &[[0, 0], [1, 0], [1, 1], [0, 1]],
    glyph: '#',
};

pub(crate) const SQUARE: Geometry = Geometry {
    name: "square",
    is_flat: true,
    guests: &[],
    stacked: Some(Lattice::Cube),
    usual_set: "pentominoes",
    parity: [0, 0, 0],
    sites: [Some(SITE), None],
    chequer: Some(has_even_sum),
    cells_at_corner: 4,
    slabs: &[
        Slabs { letter: 'x', of_cell: |cell| cell.x },
        Slabs { letter: 'y', of_cell: |cell| cell.y },
        Slabs { letter: 'z', of_cell: |cell| cell.z },
    ],
    motions: Motions {
        turns: [Some(TURN_XY), None, None],
        mirror: [[-1, 0, 0], [0, 1, 0], [0, 0, 1]],
        axes: None,
        mirrors_flat_pieces: false,
    },
    sweeps: Sweeps {
        keys: &[[2, 1, 0], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [0, 1, 2]],
        on_images: false,
    },
    boxes: Boxes { cells_per_column: 1, cell: |place, _| place, are_strips: true, may_wrap: true },
    notation: Notation::Close,
    spot: |cell| Spot { column: cell.x, row: cell.y, layer: cell.z },
    cell_at: |spot| Some(Cell::new(spot.column, spot.row, spot.layer)),
    anchor: |spot| [spot.column, spot.row],
    unit: [1.0, 1.0],
    scale: 1.0,
    body: Body::Tile,
};

pub(crate) const CUBE: Geometry = Geometry {
    name: "cube",
    is_flat: false,
    guests: &[Guest { lattice: Lattice::Square, lay: |cell| cell }],
    stacked: None,
    sites: [
        Some(Site {
            neighbours: &[[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1]],
            ..SITE
        }),
        None,
    ],
    cells_at_corner: 8,
    motions: Motions { turns: [Some(TURN_XY), Some(TURN_YZ), Some(TURN_ZX)], ..SQUARE.motions },
    body: Body::Cube,
    ..SQUARE
};
