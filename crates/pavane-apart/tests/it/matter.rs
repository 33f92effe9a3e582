//! Parts as clouds of points, which know nothing of lanes or gaps. Two collide if they have a point in common.

use std::collections::HashSet;

use pavane_apart::{Axis, Building, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grid {
    Cubes,
    Prisms,
}

/// More steps than any two parts of these tests can pass each other in.
pub const FAR: i32 = 16;

pub fn moved(point: Point, by: Point, times: i32) -> Point {
    [0, 1, 2].map(|axis| point[axis] + by[axis] * times)
}

impl Grid {
    pub fn axes(self) -> &'static [Axis] {
        if self == Self::Cubes { &Axis::CUBES } else { &Axis::PRISMS }
    }

    pub fn steps(self) -> Vec<Point> {
        let forward = match self {
            Self::Cubes => vec![[1, 0, 0], [0, 1, 0], [0, 0, 1]],
            Self::Prisms => vec![[2, 0, 0], [1, 1, 0], [-1, 1, 0], [0, 0, 1]],
        };
        forward.into_iter().flat_map(|step| [step, moved([0; 3], step, -1)]).collect()
    }

    /// A cell is cut in half along each edge, so that half a step can be seen. These are the centres of its bits.
    fn points(self, [x, y, z]: Point) -> Vec<Point> {
        let section = match (self, (x + y) % 2 == 0) {
            (Self::Cubes, _) => [[0, 0], [1, 0], [0, 3], [1, 3]],
            (Self::Prisms, true) => [[0, 2], [-1, 5], [1, 5], [0, 4]],
            (Self::Prisms, false) => [[0, 4], [-1, 1], [1, 1], [0, 2]],
        };
        section.into_iter().flat_map(|[u, v]| [0, 1].map(|w| [2 * x + u, 6 * y + v, 2 * z + w])).collect()
    }
}

pub struct Matter {
    pub grid: Grid,
    /// For two parts, the shifts of the first at which it collides with the second.
    collisions: Vec<Vec<HashSet<Point>>>,
}

impl Matter {
    pub fn new(grid: Grid, parts: &[Vec<Point>]) -> Self {
        let cloud = |cells: &Vec<Point>| Vec::from_iter(cells.iter().flat_map(|&cell| grid.points(cell)));
        let clouds: Vec<_> = parts.iter().map(cloud).collect();
        let shifts = |own: &[Point], others: &[Point]| {
            own.iter().flat_map(|&point| others.iter().map(move |&other| moved(other, point, -1))).collect()
        };
        let row = |own: &Vec<Point>| clouds.iter().map(|others| shifts(own, others)).collect();
        Self { grid, collisions: clouds.iter().map(row).collect() }
    }

    /// How many steps some parts can go past others, up to `FAR`. `offsets` has where each part is.
    pub fn room(&self, offsets: &[Point], moving: &[usize], held: &[usize], step: Point) -> i32 {
        let collide = |own: usize, other: usize, halves: i32| {
            let [x, y, z] = moved(moved([0; 3], moved(offsets[own], offsets[other], -1), 2), step, halves);
            self.collisions[own][other].contains(&[x, 3 * y, z])
        };
        let is_blocked =
            |&halves: &i32| moving.iter().any(|&own| held.iter().any(|&other| collide(own, other, halves)));
        (0..=2 * FAR).find(is_blocked).map_or(FAR, |halves| (halves - 1).div_euclid(2))
    }

    /// Undoes the moves, and asserts that each is possible. It gives the sets that are left together.
    pub fn replay(&self, building: &Building) -> Vec<Vec<usize>> {
        let count = self.collisions.len();
        let mut offsets = vec![[0; 3]; count];
        let mut clumps = vec![Vec::from_iter(0..count)];
        for (made, undone) in building.moves.iter().enumerate().rev() {
            let mut clump = [&undone.parts[..], &undone.held].concat();
            clump.sort_unstable();
            let place = clumps.iter().position(|other| *other == clump).expect("a move leaves no part out");
            assert!(self.grid.steps().contains(&undone.step) && undone.steps > 0);
            let back = moved([0; 3], undone.step, -1);
            let needed = if undone.joins { FAR } else { undone.steps as i32 };
            assert!(self.room(&offsets, &undone.parts, &undone.held, back) >= needed, "{undone:?} collides");
            undone.parts.iter().for_each(|&part| offsets[part] = moved(offsets[part], undone.by(), -1));
            if undone.joins {
                clumps[place] = undone.held.clone();
                clumps.push(undone.parts.clone());
            }
            assert_eq!(offsets, Vec::from_iter((0..count).map(|part| building.offset(part, made))));
        }
        clumps.retain(|clump| clump.len() != 1);
        clumps
    }
}
