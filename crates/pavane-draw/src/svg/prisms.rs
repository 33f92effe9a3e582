//! Prisms as they stand, painted from the bottom layer up and in each from back to front.

use std::collections::BTreeMap;

use pavane_place::{Cell, Vertex};

use super::camera::view;
use super::figure::{Figure, SEAM};
use super::flat::{OPEN, OPEN_SEAM};
use super::path::{self, Point};
use super::tiles::Tiles;
use crate::outline::{Mesh, triples};
use crate::palette::{INK, PAPER};

const EDGE: f64 = 0.04;
/// The height of a layer, beside an edge of 1.
const HEIGHT: f64 = 0.7;

pub(super) fn draw(tiles: &Tiles, cells: &[Cell]) -> Figure {
    let cover = &tiles.cover;
    let lattice = cover.board.lattice();
    let scale = lattice.geometry().scale;
    let seen = |vertex: Vertex, z: i32| {
        view(lattice.point(vertex).map(|length| length * scale), f64::from(z) * HEIGHT * scale)
    };
    let floor = cells.iter().copied().take_while(|cell| cell.z == cells[0].z);
    let covered: Vec<_> = cells.iter().filter_map(|&cell| Some((cell, cover.owner(cell)?))).collect();
    let ends = covered.iter().flat_map(|&(cell, _)| [(cell, cell.z), (cell, cell.z + 1)]);
    let ends = ends.chain(floor.clone().map(|cell| (cell, cell.z)));
    let (corner, size) =
        path::extent(ends.flat_map(|(cell, z)| lattice.corners(cell).map(move |it| seen(it, z).on_page)));
    let point = |vertex, z| [0, 1].map(|axis| seen(vertex, z).on_page[axis] - corner[axis]);
    let polygons = |loops: Vec<Vec<Vertex>>, z| {
        path::polygons(&Vec::from_iter(
            loops.iter().map(|ring| ring.iter().map(|&it| point(it, z)).collect()),
        ))
    };

    let mut figure = Figure::new(size);
    let tiles_of_floor = floor.map(|cell| lattice.corners(cell).collect()).collect();
    figure.path(&polygons(tiles_of_floor, cells[0].z), Some(OPEN), Some((OPEN_SEAM, SEAM)));
    for layer in covered.chunk_by(|a, b| a.0.z == b.0.z) {
        let z = layer[0].0.z;
        let mut walls = Vec::new();
        let mut tops = BTreeMap::<usize, Vec<Cell>>::new();
        for &(cell, owner) in layer {
            let corners: Vec<_> = lattice.corners(cell).collect();
            for ([_, from, to], next) in triples(&corners).zip(lattice.neighbours(cell)) {
                // Corners go clockwise, so a wall that faces the eye runs to the left.
                if cover.owner(next).is_none() && point(to, z)[0] < point(from, z)[0] {
                    walls.push((seen(from, z).nearness + seen(to, z).nearness, owner, [from, to]));
                }
            }
            tops.entry(owner).or_default().push(cell);
        }
        walls.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, owner, [from, to]) in walls {
            let wall = vec![point(from, z), point(to, z), point(to, z + 1), point(from, z + 1)];
            let shade = [0.06, 0.16, 0.3][((to[1] - from[1]).signum() + 1) as usize];
            let colour = tiles.swatches[owner].fill();
            figure.path(
                &path::polygons(&[wall]),
                Some(colour.mixed(INK, shade)),
                Some((colour.mixed(INK, 0.6), SEAM)),
            );
        }
        for (owner, cells) in tops {
            let swatch = tiles.swatches[owner];
            let mesh = Mesh::of_cells(lattice, cells.iter().copied());
            figure.path(
                &polygons(mesh.loops(), z + 1),
                Some(swatch.fill().mixed(PAPER, 0.14)),
                Some((INK, EDGE)),
            );
            figure.seams(&path::segments(mesh.inner_edges().map(|ends| ends.map(|it| point(it, z + 1)))));
            let bare = cells.iter().filter(|&&cell| cover.owner(cell + Cell::new(0, 0, 1)).is_none());
            let centres: Vec<Point> =
                bare.map(|&cell| path::centre(lattice.corners(cell).map(|it| point(it, z + 1)))).collect();
            if let Some(at) = path::middlemost(&centres) {
                tiles.write_caption(&mut figure, owner, at);
            }
        }
    }
    figure
}
