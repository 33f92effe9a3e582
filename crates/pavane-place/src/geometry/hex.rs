//! Hexagons with a corner at the top, in axial coordinates.

use super::{Body, Boxes, Geometry, Matrix, Motions, Notation, ROOT_THREE, Site, Sweeps};
use crate::{Cell, Spot};

pub(super) const AXIAL_TURN: Matrix = [[0, -1, 0], [1, 1, 0], [0, 0, 1]];

pub(crate) const HEX: Geometry = Geometry {
    name: "hex",
    is_flat: true,
    guests: &[],
    stacked: None,
    usual_set: "tetrahexes",
    parity: [0, 0, 0],
    sites: [
        Some(Site {
            neighbours: &[[1, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 1, 0], [-1, 0, 0], [0, -1, 0]],
            corners: &[[1, 0], [2, 1], [2, 3], [1, 4], [0, 3], [0, 1]],
            glyph: '#',
        }),
        None,
    ],
    // Three hexagons meet at each corner.
    chequer: None,
    cells_at_corner: 3,
    slabs: &[],
    motions: Motions {
        turns: [Some(AXIAL_TURN), None, None],
        mirror: [[-1, -1, 0], [0, 1, 0], [0, 0, 1]],
        axes: None,
        mirrors_flat_pieces: false,
    },
    // Lines of cells run in three directions, and zigzags run across each of them.
    sweeps: Sweeps { keys: &[[1, 0, 2], [0, 1, 2]], on_images: true },
    boxes: Boxes { cells_per_column: 1, cell: |place, _| place, are_strips: true, may_wrap: false },
    notation: Notation::Spaced,
    spot: |cell| Spot { column: 2 * cell.x + cell.y, row: cell.y, layer: cell.z },
    cell_at: |Spot { column, row, .. }| {
        ((column ^ row) & 1 == 0).then(|| Cell::flat(column.midpoint(-row), row))
    },
    anchor: |spot| [spot.column, 3 * spot.row],
    unit: [0.5, ROOT_THREE / 6.0],
    scale: 1.1,
    body: Body::Tile,
};
