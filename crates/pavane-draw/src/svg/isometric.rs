//! Polycubes as they stand, seen from above the corner where `x` and `y` are greatest.
//!
//! A cube's corner `[x, y, z]` lands on the vertex `[x - y, x + y - 2z]` of a grid of triangles, and the
//! cube covers the six triangles around its nearest corner. The nearest cube wins each triangle, so
//! hidden faces are removed exactly, and what is left is outlined like a flat piece.

use std::collections::BTreeMap;

use pavane_place::{Cell, Vertex};

use super::figure::{Figure, SEAM};
use super::flat::{OPEN, OPEN_SEAM};
use super::path::{self, Point};
use super::tiles::Tiles;
use crate::outline::Mesh;
use crate::palette::{INK, PAPER};

const EDGE: f64 = 0.055;
/// Enlarges the view, so that a face has about the area of a layer's cell.
const SCALE: f64 = 1.05;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Right,
    Left,
}

/// The three corners of each side but the nearest, clockwise.
const SIDES: [(Side, [Vertex; 3]); 3] = [
    (Side::Top, [[-1, -1], [0, -2], [1, -1]]),
    (Side::Right, [[1, -1], [1, 1], [0, 2]]),
    (Side::Left, [[0, 2], [-1, 1], [-1, -1]]),
];

/// Half of a face.
#[derive(Clone, Copy)]
struct Facet {
    /// `None` for the floor.
    owner: Option<usize>,
    side: Side,
    cell: Cell,
    corners: [Vertex; 3],
}

impl Facet {
    /// Facets of one side with the same value lie in one plane.
    fn plane(&self) -> i32 {
        match self.side {
            Side::Top => self.cell.z,
            Side::Right => self.cell.x,
            Side::Left => self.cell.y,
        }
    }
}

/// The facets in sight, by owner, side, plane and cell. The floor shows where the first layer is open.
fn visible(tiles: &Tiles, cells: &[Cell]) -> Vec<Facet> {
    let floor =
        cells.iter().take_while(|cell| cell.z == cells[0].z).map(|&cell| (None, cell - Cell::new(0, 0, 1)));
    let cubes =
        cells.iter().map(|&cell| (tiles.cover.owner(cell), cell)).filter(|(owner, _)| owner.is_some());
    let mut nearest: BTreeMap<Vertex, Facet> = BTreeMap::new();
    // Cubes that overlap on the page come in reading order from back to front.
    for (owner, cell) in floor.chain(cubes) {
        let [u, v] = [cell.x - cell.y, cell.x + cell.y - 2 * cell.z];
        for (side, rim) in SIDES.into_iter().filter(|(side, _)| owner.is_some() || *side == Side::Top) {
            for [a, b] in [[rim[0], rim[1]], [rim[1], rim[2]]] {
                let corners = [[u, v], [u + a[0], v + a[1]], [u + b[0], v + b[1]]];
                let triangle = [3 * u + a[0] + b[0], 3 * v + a[1] + b[1]];
                nearest.insert(triangle, Facet { owner, side, cell, corners });
            }
        }
    }
    let mut facets: Vec<_> = nearest.into_values().collect();
    facets.sort_by_key(|facet| (facet.owner, facet.side, facet.plane(), facet.cell));
    facets
}

pub(super) fn draw(tiles: &Tiles, cells: &[Cell]) -> Figure {
    let facets = visible(tiles, cells);
    let project = |[u, v]: Vertex| [f64::from(u) * SCALE * 0.75_f64.sqrt(), f64::from(v) * SCALE / 2.0];
    let (corner, size) = path::extent(facets.iter().flat_map(|facet| facet.corners).map(project));
    let point = |vertex| [project(vertex)[0] - corner[0], project(vertex)[1] - corner[1]];
    let around = |facets: &[Facet]| {
        let mut mesh = Mesh::default();
        facets.iter().for_each(|facet| mesh.add(&facet.corners));
        path::polygons(
            &mesh.loops().into_iter().map(|ring| ring.into_iter().map(point).collect()).collect::<Vec<_>>(),
        )
    };
    let faces = |facets| <[Facet]>::chunk_by(facets, |a, b| (a.side, a.cell) == (b.side, b.cell));

    let mut figure = Figure::new(size);
    let pieces = || facets.chunk_by(|a, b| a.owner == b.owner).map(|facets| (facets[0].owner, facets));
    for (owner, facets) in pieces() {
        let Some(owner) = owner else {
            figure.path(&faces(facets).map(around).collect::<String>(), Some(OPEN), Some((OPEN_SEAM, SEAM)));
            continue;
        };
        let colour = tiles.swatches[owner].fill();
        for surface in facets.chunk_by(|a, b| (a.side, a.plane()) == (b.side, b.plane())) {
            let lit = match surface[0].side {
                Side::Top => colour.mixed(PAPER, 0.14),
                Side::Left => colour.mixed(INK, 0.06),
                Side::Right => colour.mixed(INK, 0.24),
            };
            figure.path(&around(surface), Some(lit), Some((colour.mixed(INK, 0.5), SEAM)));
            figure.seams(&path::segments(seams(surface).into_iter().map(|ends| ends.map(point))));
        }
    }
    for (owner, facets) in pieces().filter_map(|(owner, facets)| Some((owner?, facets))) {
        figure.path(&around(facets), None, Some((INK, EDGE)));
        // The two facets of a whole face share the diagonal that runs through its centre.
        let centres: Vec<Point> = faces(facets)
            .filter(|face| face.len() == 2)
            .map(|face| path::centre(face.iter().flat_map(|facet| facet.corners).map(point)))
            .collect();
        if let Some(at) = path::middlemost(&centres) {
            tiles.write_caption(&mut figure, owner, at);
        }
    }
    figure
}

/// The edges between facets of different cubes in one surface.
fn seams(surface: &[Facet]) -> Vec<[Vertex; 2]> {
    let edges = |facet: &Facet| {
        let [a, b, c] = facet.corners;
        [[a, b], [b, c], [c, a]].map(|edge| (edge, facet.cell))
    };
    let cubes: BTreeMap<[Vertex; 2], Cell> = surface.iter().flat_map(edges).collect();
    let is_seam =
        |&(&[a, b], cell): &(&[Vertex; 2], &Cell)| cubes.get(&[b, a]).is_some_and(|other| cell < other);
    cubes.iter().filter(is_seam).map(|(&edge, _)| edge).collect()
}
