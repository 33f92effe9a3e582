//! Close-packed balls, where `x + y + z` is even. A layer is a square packing that stands on its corner.

use std::f64::consts::FRAC_1_SQRT_2;

use super::square::CUBE;
use super::{Body, Boxes, Geometry, Guest, Motions, Notation, Site};
use crate::{Cell, Lattice};

const BALL: Site = Site {
    neighbours: &[
        [1, -1, 0],
        [1, 1, 0],
        [-1, 1, 0],
        [-1, -1, 0],
        [0, -1, -1],
        [1, 0, -1],
        [0, 1, -1],
        [-1, 0, -1],
        [0, -1, 1],
        [1, 0, 1],
        [0, 1, 1],
        [-1, 0, 1],
    ],
    corners: &[[1, 0], [2, 1], [1, 2], [0, 1]],
    glyph: 'o',
};

pub(crate) const SPHERE: Geometry = Geometry {
    name: "sphere",
    guests: &[
        Guest { lattice: Lattice::Square, lay: |Cell { x, y, .. }| Cell::flat(x + y, y - x) },
        Guest { lattice: Lattice::Hex, lay: |Cell { x, y, .. }| Cell::new(x + y, x, y) },
    ],
    parity: [1, 1, 1],
    sites: [Some(BALL), None],
    // Any two balls that touch have a third that touches both.
    chequer: None,
    cells_at_corner: 0,
    slabs: &[],
    // A hexagonal plane has a turn of 60 degrees, which would restack the planes beside it.
    motions: Motions { mirrors_flat_pieces: true, ..CUBE.motions },
    boxes: Boxes { are_strips: false, may_wrap: false, ..CUBE.boxes },
    notation: Notation::Balls,
    cell_at: |spot| (CUBE.cell_at)(spot).filter(|&cell| super::has_even_sum(cell)),
    unit: [FRAC_1_SQRT_2; 2],
    body: Body::Ball,
    ..CUBE
};
