//! Triangles, which point up where `x + y` is even, and layers of them.

use super::hex::{AXIAL_TURN, HEX};
use super::square::SQUARE;
use super::{
    Axes, Body, Boxes, Geometry, Guest, Matrix, Motions, Notation, ROOT_THREE, Site, Slabs, Sweeps,
    has_even_sum,
};
use crate::{Cell, Lattice};

const UP: Site =
    Site { neighbours: &[[1, 0, 0], [0, 1, 0], [-1, 0, 0]], corners: &[[1, 0], [2, 1], [0, 1]], glyph: '^' };
const DOWN: Site =
    Site { neighbours: &[[0, -1, 0], [1, 0, 0], [-1, 0, 0]], corners: &[[0, 0], [2, 0], [1, 1]], glyph: 'v' };

/// Seen from a vertex, the centres of triangles lie on a hex lattice that stands on its side: its row is `-x`, and
/// its column counts thirds of a triangle's height.
const CENTRES: Axes = Axes {
    of_cell: |cell| {
        let thirds = 3 * cell.y + 2 - ((cell.x ^ cell.y) & 1);
        [(thirds + cell.x) / 2, -cell.x, cell.z]
    },
    cell: |[q, r, z]| Cell::new(-r, (2 * q + r).div_euclid(3), z),
};

pub(crate) const TRIANGLE: Geometry = Geometry {
    name: "triangle",
    is_flat: true,
    guests: &[],
    stacked: Some(Lattice::Prism),
    usual_set: "hexiamonds",
    parity: [1, 1, 0],
    sites: [Some(UP), Some(DOWN)],
    chequer: Some(has_even_sum),
    cells_at_corner: 6,
    slabs: &[
        Slabs { letter: 'y', of_cell: |cell| cell.y },
        Slabs { letter: 'u', of_cell: |cell| (cell.x + cell.y).div_euclid(2) },
        Slabs { letter: 'v', of_cell: |cell| (cell.x - cell.y + 1).div_euclid(2) },
        Slabs { letter: 'z', of_cell: |cell| cell.z },
    ],
    motions: Motions {
        turns: [Some(AXIAL_TURN), None, None],
        mirror: [[1, 1, 0], [0, -1, 0], [0, 0, 1]],
        axes: Some(CENTRES),
        mirrors_flat_pieces: false,
    },
    sweeps: HEX.sweeps,
    // Each row starts with a triangle that points up, one column left of the row above.
    boxes: Boxes {
        cells_per_column: 2,
        cell: |place, rows| Cell { x: place.x + rows / 2 * 2 - place.y, ..place },
        ..HEX.boxes
    },
    notation: Notation::Arrows,
    unit: [0.5, ROOT_THREE / 2.0],
    scale: 1.45,
    body: Body::Tile,
    ..SQUARE
};

/// A prism lies only on one of its two ends, so these are half turns.
const TURN_YZ: Matrix = [[-1, -1, 0], [0, 1, 0], [0, 0, -1]];
const TURN_ZX: Matrix = [[1, 1, 0], [0, -1, 0], [0, 0, -1]];

pub(crate) const PRISM: Geometry = Geometry {
    name: "prism",
    is_flat: false,
    guests: &[Guest { lattice: Lattice::Triangle, lay: |cell| cell }],
    stacked: None,
    sites: [
        Some(Site { neighbours: &[[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1]], ..UP }),
        Some(Site { neighbours: &[[0, -1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1]], ..DOWN }),
    ],
    cells_at_corner: 12,
    motions: Motions { turns: [Some(AXIAL_TURN), Some(TURN_YZ), Some(TURN_ZX)], ..TRIANGLE.motions },
    sweeps: Sweeps { keys: &[[1, 0, 2], [0, 1, 2], [2, 1, 0]], on_images: true },
    body: Body::Prism,
    ..TRIANGLE
};
