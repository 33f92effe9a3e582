//! A pile of balls, whole and layer by layer. Lengths are in diameters.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;

use pavane_place::{Cell, Lattice};

use super::camera::view;
use super::figure::{Figure, GREY, SEAM};
use super::flat::{OPEN, OPEN_SEAM};
use super::path::{self, Point};
use super::tiles::Tiles;
use crate::palette::{INK, PAPER};

/// In a layer the balls are drawn a little small, so that the rods between those of one piece show.
const RADIUS: f64 = 0.4;
const ROD: f64 = 0.34;
const EDGE: f64 = 0.04;

/// The ways up: from a square plane, and from each hexagonal one.
const UPS: [[i32; 3]; 9] = [
    [0, 0, 1],
    [1, 1, 1],
    [-1, 1, 1],
    [1, -1, 1],
    [-1, -1, 1],
    [1, 1, -1],
    [-1, 1, -1],
    [1, -1, -1],
    [-1, -1, -1],
];

fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A board as it would stand on a table, so that a tetrahedron rests on a face and not on an edge.
pub(super) struct Pile {
    /// Across the page, down it and up from it. They have the handedness of `x`, `y` and `z`.
    axes: [[i32; 3]; 3],
    /// From the bottom up.
    layers: Vec<Vec<Cell>>,
}

impl Pile {
    pub fn new(lattice: Lattice, cells: &[Cell]) -> Self {
        let layers = |up: [i32; 3]| {
            let mut layers: BTreeMap<i32, Vec<Cell>> = BTreeMap::new();
            cells.iter().for_each(|&cell| layers.entry(dot(up, cell.coordinates())).or_default().push(cell));
            Vec::from_iter(layers.into_values())
        };
        let up = UPS.into_iter().min_by_key(|&up| std::cmp::Reverse(layers(up)[0].len())).unwrap_or(UPS[0]);
        let steps = lattice.neighbours(Cell::default()).map(Cell::coordinates);
        let across = steps.min_by_key(|&step| dot(step, up).abs()).unwrap_or_default();
        let down = [1, 2, 0].map(|k| up[k] * across[(k + 1) % 3] - up[(k + 1) % 3] * across[k]);
        Self { axes: [across, down, up], layers: layers(up) }
    }

    /// A ball's place on the plan, and its height.
    fn place(&self, cell: Cell) -> (Point, f64) {
        let along = |axis| f64::from(dot(axis, cell.coordinates())) / f64::from(dot(axis, axis)).sqrt();
        let [across, down, up] = self.axes.map(|axis| along(axis) * FRAC_1_SQRT_2);
        ([across, down], up)
    }

    /// A figure with room for a ball at each point, and the way from those points into it.
    fn sheet<P: Iterator<Item = Point>>(points: P) -> (Figure, impl Fn(Point) -> Point + use<P>) {
        let (corner, size) = path::extent(points);
        (Figure::new(size.map(|length| length + 1.0)), move |[x, y]: Point| {
            [x - corner[0] + 0.5, y - corner[1] + 0.5]
        })
    }

    /// The pieces from back to front. Open places show only in the first layer.
    pub fn whole(&self, tiles: &Tiles) -> Figure {
        let covered = self.layers[1..].iter().flatten().filter(|&&cell| tiles.cover.owner(cell).is_some());
        let seen = |&cell: &Cell| {
            let (plan, height) = self.place(cell);
            (view(plan, height), tiles.cover.owner(cell))
        };
        let mut balls: Vec<_> = self.layers[0].iter().chain(covered).map(seen).collect();
        balls.sort_by(|(a, _), (b, _)| a.nearness.total_cmp(&b.nearness));
        let (mut figure, within) = Self::sheet(balls.iter().map(|(ball, _)| ball.on_page));
        for &(ball, owner) in &balls {
            let [x, y] = within(ball.on_page);
            let Some(owner) = owner else {
                figure.circle([x, y], RADIUS, Some(OPEN), Some((OPEN_SEAM, SEAM)));
                continue;
            };
            let colour = tiles.swatches[owner].fill();
            figure.circle([x, y], 0.5, Some(colour.mixed(INK, 0.22)), Some((INK, SEAM)));
            figure.circle([x - 0.04, y - 0.05], 0.42, Some(colour), None);
            figure.circle([x - 0.2, y - 0.25], 0.07, Some(colour.mixed(PAPER, 0.65)), None);
            tiles.write_caption(&mut figure, owner, [x, y]);
        }
        figure
    }

    /// Each layer from above, over faint rings for the one that it rests on.
    pub fn layers(&self, tiles: &Tiles) -> Vec<(i32, Figure)> {
        let cover = &tiles.cover;
        let layer = |(number, cells): (usize, &Vec<Cell>)| {
            let (mut figure, within) =
                Self::sheet(self.layers.iter().flatten().map(|&cell| self.place(cell).0));
            let at = |cell| within(self.place(cell).0);
            for &below in self.layers[..number].last().into_iter().flatten() {
                figure.circle(at(below), 0.5, None, Some((OPEN_SEAM, SEAM)));
            }
            for &cell in cells {
                let (fill, edge) = if cover.owner(cell).is_some() { (INK, INK) } else { (OPEN, GREY) };
                figure.circle(at(cell), RADIUS + EDGE / 2.0, Some(fill), Some((edge, EDGE)));
            }
            let covered = || cells.iter().filter_map(|&cell| Some((cell, cover.owner(cell)?)));
            let rods = |cell: Cell| {
                let is_joined = |next: &Cell| {
                    cell < *next
                        && cells.binary_search(next).is_ok()
                        && cover.owner(*next) == cover.owner(cell)
                };
                path::segments(
                    cover.board.lattice().neighbours(cell).filter(is_joined).map(|next| [at(cell), at(next)]),
                )
            };
            covered().for_each(|(cell, _)| figure.path(&rods(cell), None, Some((INK, ROD + 2.0 * EDGE))));
            for (cell, owner) in covered() {
                figure.path(&rods(cell), None, Some((tiles.swatches[owner].fill(), ROD)));
                figure.circle(at(cell), RADIUS, Some(tiles.swatches[owner].fill()), None);
            }
            for &cell in cells {
                // Every ball has its label, since a piece that stands up has few that touch in any one layer.
                if let Some(owner) = cover.owner(cell) {
                    tiles.write_caption(&mut figure, owner, at(cell));
                } else if let Some(label) = cover.board.label(cell) {
                    figure.label(label, at(cell), GREY);
                }
                tiles.colour_marks(&mut figure, cell, [-0.27, 0.27].map(|step| at(cell).map(|it| it + step)));
            }
            (if self.axes[2] == UPS[0] { cells[0].z } else { number as i32 }, figure)
        };
        self.layers.iter().enumerate().map(layer).collect()
    }
}
