//! A flat board, or one layer of a solid one, from above.

use std::collections::BTreeMap;

use pavane_place::{Cell, Lattice, Vertex};
use rustc_hash::FxHashSet;

use super::figure::{Figure, GREY, SEAM};
use super::path::{self, Point};
use super::tiles::Tiles;
use crate::Rgb;
use crate::outline::Mesh;
use crate::palette::INK;

pub(super) const OPEN: Rgb = Rgb::hex(0xf4f2ed);
pub(super) const OPEN_SEAM: Rgb = Rgb::hex(0xcfccc4);
/// The width of the dark line between two pieces.
const JOINT: f64 = 0.06;
/// How far the board's edge reaches beyond its cells.
const RIM: f64 = 0.06;
/// How far a piece that wraps is drawn beyond the edge.
const TAB: f64 = 0.14;
const RADIUS: f64 = 0.12;

/// Where a board lies in its figure. All its layers share one, so that they line up.
pub(super) struct Plan {
    lattice: Lattice,
    /// Makes the cells of all lattices about equally large.
    scale: f64,
    corner: Point,
    size: [f64; 2],
    /// The path around all layers together.
    shadow: String,
}

impl Plan {
    pub fn new(lattice: Lattice, cells: &[Cell]) -> Self {
        let scale = lattice.geometry().scale;
        let corners = cells.iter().flat_map(|&cell| lattice.corners(cell));
        let (corner, size) =
            path::extent(corners.map(|vertex| lattice.point(vertex).map(|length| length * scale)));
        let corner = corner.map(|at| at - RIM);
        let size = size.map(|length| length + 2.0 * RIM);
        let mut plan = Self { lattice, scale, corner, size, shadow: String::new() };
        if !lattice.is_flat() {
            plan.shadow =
                path::rounded(&plan.loops(&Mesh::of_cells(lattice, cells.iter().copied())), 0.0, RADIUS);
        }
        plan
    }

    pub fn point(&self, vertex: Vertex) -> Point {
        let [x, y] = self.lattice.point(vertex);
        [x * self.scale - self.corner[0], y * self.scale - self.corner[1]]
    }

    pub fn centre(&self, cell: Cell) -> Point {
        path::centre(self.lattice.corners(cell).map(|vertex| self.point(vertex)))
    }

    fn loops(&self, mesh: &Mesh) -> Vec<Vec<Point>> {
        mesh.loops()
            .iter()
            .map(|corners| corners.iter().map(|&vertex| self.point(vertex)).collect())
            .collect()
    }

    /// A layer with nothing but the faint outline of all layers.
    pub fn blank(&self) -> Figure {
        let mut figure = Figure::new(self.size);
        figure.path(&self.shadow, None, Some((OPEN_SEAM, SEAM)));
        figure
    }

    /// The path around some cells of one layer.
    pub fn border(&self, cells: &[Cell]) -> String {
        path::polygons(&self.loops(&Mesh::of_cells(self.lattice, cells.iter().copied())))
    }

    /// Draws these cells, which lie in one layer.
    pub fn draw(&self, tiles: &Tiles, cells: &[Cell]) -> Figure {
        let mut figure = self.blank();
        let mut regions: BTreeMap<Option<usize>, Vec<Cell>> = BTreeMap::new();
        for &cell in cells {
            regions.entry(tiles.cover.owner(cell)).or_default().push(cell);
        }
        let mesh = |cells: &[Cell]| Mesh::of_cells(self.lattice, cells.iter().copied());

        figure.path(&path::rounded(&self.loops(&mesh(cells)), -RIM, RADIUS), Some(INK), None);
        for (owner, cells) in &regions {
            let mesh = mesh(cells);
            let fill = owner.map_or(OPEN, |owner| tiles.swatches[owner].fill());
            figure.path(&path::rounded(&self.loops(&mesh), JOINT / 2.0, RADIUS), Some(fill), None);
            let seams = mesh.inner_edges().map(|ends| ends.map(|vertex| self.point(vertex)));
            figure.seams(&path::segments(seams));
            match *owner {
                Some(owner) if tiles.captions[owner].is_empty() => {}
                Some(owner) => {
                    for at in self.parts(cells).iter().filter_map(|part| path::middlemost(part)) {
                        tiles.write_caption(&mut figure, owner, at);
                    }
                }
                None => {
                    for (label, &cell) in
                        cells.iter().filter_map(|cell| Some((tiles.cover.board.label(*cell)?, cell)))
                    {
                        figure.label(label, self.centre(cell), GREY);
                    }
                }
            }
        }
        for &cell in cells {
            self.draw_tabs(&mut figure, tiles, cell);
            let corners = Vec::from_iter(self.lattice.corners(cell));
            let near = |corner: usize| path::towards(self.centre(cell), self.point(corners[corner]), 0.55);
            tiles.colour_marks(&mut figure, cell, [near(0), near(corners.len() / 2)]);
        }
        figure
    }

    /// Draws a piece across the rim, where it goes on at the opposite edge.
    fn draw_tabs(&self, figure: &mut Figure, tiles: &Tiles, cell: Cell) {
        let cover = &tiles.cover;
        let centre = self.centre(cell);
        let Some(owner) = cover.owner(cell).filter(|_| cover.board.wrap().is_some()) else { return };
        for beyond in self.lattice.neighbours(cell).filter(|beyond| beyond.z == cell.z) {
            if cover.board.fold(beyond) != beyond && cover.owner(cover.board.fold(beyond)) == Some(owner) {
                let tab = |ends: [f64; 2]| {
                    path::segments(
                        [ends.map(|share| path::towards(centre, self.centre(beyond), share))].into_iter(),
                    )
                };
                figure.path(&tab([0.5, 0.5 + TAB + JOINT]), None, Some((INK, 0.5 + 2.0 * JOINT)));
                figure.path(&tab([0.5 - JOINT, 0.5 + TAB]), None, Some((tiles.swatches[owner].fill(), 0.5)));
            }
        }
    }

    /// The centres of the cells, gathered into connected parts.
    fn parts(&self, cells: &[Cell]) -> Vec<Vec<Point>> {
        let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
        let flood = |&start: &Cell| {
            let mut pending = vec![start];
            let mut part = Vec::new();
            while let Some(cell) = pending.pop() {
                if left.remove(&cell) {
                    part.push(self.centre(cell));
                    pending.extend(self.lattice.neighbours(cell));
                }
            }
            part
        };
        cells.iter().map(flood).filter(|part| !part.is_empty()).collect()
    }
}
