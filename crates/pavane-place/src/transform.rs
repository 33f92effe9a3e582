//! The rotations and reflections of each lattice about its origin.

use std::sync::LazyLock;

use crate::{Cell, Lattice};

type Matrix = [[i32; 3]; 3];

const IDENTITY: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const TURN_XY: Matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
const TURN_YZ: Matrix = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
const TURN_ZX: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
const MIRROR: Matrix = [[-1, 0, 0], [0, 1, 0], [0, 0, 1]];
const AXIAL_TURN: Matrix = [[0, -1, 0], [1, 1, 0], [0, 0, 1]];
const AXIAL_MIRROR: Matrix = [[-1, -1, 0], [0, 1, 0], [0, 0, 1]];
const SIDEWAYS_AXIAL_MIRROR: Matrix = [[1, 1, 0], [0, -1, 0], [0, 0, 1]];

/// A plane to turn a shape in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// The page, clockwise: `x` goes to `y`.
    Xy,
    /// `y` goes to `z`.
    Yz,
    /// `z` goes to `x`.
    Zx,
}

/// A rotation or reflection that maps a lattice onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    lattice: Lattice,
    matrix: Matrix,
    pub is_reflection: bool,
}

impl Transform {
    /// The whole group: the identity, the other rotations, then as many reflections.
    pub fn all(lattice: Lattice) -> &'static [Self] {
        static GROUPS: [LazyLock<Vec<Transform>>; 4] = [
            LazyLock::new(|| Transform::generate(Lattice::Square)),
            LazyLock::new(|| Transform::generate(Lattice::Cube)),
            LazyLock::new(|| Transform::generate(Lattice::Hex)),
            LazyLock::new(|| Transform::generate(Lattice::Triangle)),
        ];
        &GROUPS[lattice as usize]
    }

    /// What may be done to a piece that turns.
    pub fn allowed(lattice: Lattice, flips: bool) -> &'static [Self] {
        let all = Self::all(lattice);
        if flips { all } else { &all[..all.len() / 2] }
    }

    /// The smallest turn in a plane, if the lattice has that plane.
    pub fn turn(lattice: Lattice, plane: Plane) -> Option<Self> {
        let matrix = match (lattice, plane) {
            (Lattice::Square | Lattice::Cube, Plane::Xy) => TURN_XY,
            (Lattice::Hex | Lattice::Triangle, Plane::Xy) => AXIAL_TURN,
            (Lattice::Cube, Plane::Yz) => TURN_YZ,
            (Lattice::Cube, Plane::Zx) => TURN_ZX,
            _ => return None,
        };
        Some(Self { lattice, matrix, is_reflection: false })
    }

    /// The reflection that swaps left and right on the page.
    pub fn mirror(lattice: Lattice) -> Self {
        let matrix = match lattice {
            Lattice::Square | Lattice::Cube => MIRROR,
            Lattice::Hex => AXIAL_MIRROR,
            Lattice::Triangle => SIDEWAYS_AXIAL_MIRROR,
        };
        Self { lattice, matrix, is_reflection: true }
    }

    fn generate(lattice: Lattice) -> Vec<Self> {
        let turns = [Plane::Xy, Plane::Yz].map(|plane| Self::turn(lattice, plane));
        let mut group = vec![Self { lattice, matrix: IDENTITY, is_reflection: false }];
        let mut next = 0;
        while let Some(&rotation) = group.get(next) {
            for product in turns.iter().flatten().map(|turn| turn.after(rotation)) {
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            next += 1;
        }
        let reflections: Vec<_> = group.iter().map(|&turn| Self::mirror(lattice).after(turn)).collect();
        [group, reflections].concat()
    }

    fn after(self, first: Self) -> Self {
        let matrix = self.matrix.map(|row| [0, 1, 2].map(|j| dot(row, first.matrix.map(|other| other[j]))));
        Self { matrix, is_reflection: self.is_reflection != first.is_reflection, ..self }
    }

    #[inline]
    pub fn apply(&self, cell: Cell) -> Cell {
        let multiply = |vector| self.matrix.map(|row| dot(row, vector));
        if self.lattice != Lattice::Triangle {
            let [x, y, z] = multiply(cell.coordinates());
            return Cell::new(x, y, z);
        }
        // Seen from a vertex, the centres of triangles lie on a hex lattice that stands on its side:
        // its row is `-x`, and its column counts thirds of a triangle's height. Turning is linear there.
        let thirds = 3 * cell.y + 1 + i32::from(self.lattice.points_up(cell));
        let [q, r, _] = multiply([(thirds + cell.x) / 2, -cell.x, 0]);
        Cell::flat(-r, (2 * q + r).div_euclid(3))
    }
}

#[inline]
fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
