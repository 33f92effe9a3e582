//! The boundary of a set of cells.

use pavane_place::{Cell, Lattice, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};

/// The edges of some tiles, each of which is a clockwise polygon.
#[derive(Default)]
pub(crate) struct Mesh {
    edges: Vec<[Vertex; 2]>,
    /// For each edge, the vertex that follows it in its tile.
    after: FxHashMap<[Vertex; 2], Vertex>,
}

impl Mesh {
    pub fn of_cells(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut mesh = Self::default();
        for cell in cells {
            mesh.add(&lattice.corners(cell).collect::<Vec<_>>());
        }
        mesh
    }

    /// Adds a tile. One that is there already changes nothing.
    pub fn add(&mut self, corners: &[Vertex]) {
        for [a, b, c] in triples(corners) {
            if self.after.insert([a, b], c).is_none() {
                self.edges.push([a, b]);
            }
        }
    }

    /// The edges between two tiles, once each.
    pub fn inner_edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.edges.iter().copied().filter(|&[a, b]| a < b && self.after.contains_key(&[b, a]))
    }

    /// The boundary's loops, with the inside on the right of each edge.
    pub fn loops(&self) -> Vec<Vec<Vertex>> {
        let mut walked = FxHashSet::default();
        let mut loops = Vec::new();
        for &start in self.edges.iter().filter(|&&[a, b]| !self.after.contains_key(&[b, a])) {
            let mut edge = start;
            let mut vertices = Vec::new();
            while walked.insert(edge) {
                vertices.push(edge[0]);
                // Swinging through the tiles around the vertex keeps apart two that meet only there.
                let pivot = edge[1];
                let mut next = self.after[&edge];
                while let Some(&further) = self.after.get(&[next, pivot]) {
                    next = further;
                }
                edge = [pivot, next];
            }
            if !vertices.is_empty() {
                let bends =
                    |[a, b, c]: &[Vertex; 3]| [b[0] - a[0], b[1] - a[1]] != [c[0] - b[0], c[1] - b[1]];
                loops.push(triples(&vertices).filter(bends).map(|[_, corner, _]| corner).collect());
            }
        }
        loops
    }
}

/// Each point of a closed loop, between the one before and the one after.
pub(crate) fn triples<T: Copy>(points: &[T]) -> impl Iterator<Item = [T; 3]> {
    let count = points.len();
    (0..count).map(move |at| [points[(at + count - 1) % count], points[at], points[(at + 1) % count]])
}

/// The outline of some cells, as closed loops of corners in the units of [`Lattice::point`].
///
/// A loop runs clockwise on the page around each part and anticlockwise around each hole, so either
/// fill rule works. Cells that meet only at a corner are not joined there. Cubes of all layers are
/// seen from above.
pub fn outline(lattice: Lattice, cells: &[Cell]) -> Vec<Vec<[f64; 2]>> {
    let loops = Mesh::of_cells(lattice, cells.iter().copied()).loops();
    loops.iter().map(|corners| corners.iter().map(|&corner| lattice.point(corner)).collect()).collect()
}
