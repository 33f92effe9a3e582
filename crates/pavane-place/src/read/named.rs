//! Boards that are known by a name and an order, such as `aztec-4`.

use std::ops::Range;

use crate::error::{Result, error};
use crate::spelling::excerpt;
use crate::{Cell, Lattice, Shape, limits, spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Aztec,
    Hexagon,
    Triangle,
    Pyramid,
    Tetrahedron,
}

impl Figure {
    const ALL: [Self; 5] = [Self::Aztec, Self::Hexagon, Self::Triangle, Self::Pyramid, Self::Tetrahedron];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aztec => "aztec",
            Self::Hexagon => "hexagon",
            Self::Triangle => "triangle",
            Self::Pyramid => "pyramid",
            Self::Tetrahedron => "tetrahedron",
        }
    }

    /// The figure that the text names before a hyphen, and what follows that.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (name, order) = text.trim().split_once('-')?;
        Some((Self::ALL.into_iter().find(|figure| figure.name().eq_ignore_ascii_case(name))?, order))
    }
}

/// Whether the text is meant as a named board: `aztec-4` and `aztec-0` are, and `aztec-4.toml` is not.
pub fn looks_like_named_board(text: &str) -> bool {
    Figure::split(text).is_some_and(|(_, order)| order.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) struct NamedBoard {
    figure: Figure,
    order: i32,
}

impl NamedBoard {
    /// `None` unless the text [looks like one](looks_like_named_board).
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let Some((figure, digits)) = Figure::split(text).filter(|_| looks_like_named_board(text)) else {
            return Ok(None);
        };
        let name = figure.name();
        let quoted = excerpt(text.trim());
        if digits.bytes().all(|digit| digit == b'0') {
            return Err(error!(Size, "`{quoted}` is not a board: its order starts at 1, as in {name}-1"));
        }
        // Every figure has at least as many cells as its order, and the shape refuses what is left.
        let order = digits.parse().unwrap_or(usize::MAX);
        limits::check(order, limits::CELLS, &format!("cells in {quoted}"))?;
        Ok(Some(Self { figure, order: order as i32 }))
    }

    fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        RECIPES.iter().filter(|recipe| recipe.figure == self.figure)
    }

    /// The lattice of a solid figure. The pieces say which one a flat figure has.
    pub fn implied_lattice(&self) -> Option<Lattice> {
        self.recipes().map(|recipe| recipe.lattice).find(|lattice| !lattice.is_flat())
    }

    /// The first of the figure's recipes that serves on the lattice.
    pub fn shape(&self, lattice: Lattice) -> Result<Shape> {
        let recipes = || self.recipes();
        let Some(recipe) = recipes().find(|recipe| lattice.takes(recipe.lattice)) else {
            let name = self.figure.name();
            let order = self.order;
            let lattices =
                spelling::list(&Vec::from_iter(recipes().map(|recipe| recipe.lattice.name())), "or the");
            let sets = Vec::from_iter(recipes().map(|recipe| recipe.lattice.geometry().usual_set));
            return Err(error!(
                Lattice,
                "{name}-{order} needs the {lattices} lattice, and this is {lattice}: name pieces such as {}",
                spelling::list(&sets, "or")
            ));
        };
        (recipe.shape)(self.order)?.on(lattice)
    }
}

/// How a figure is made on one lattice.
struct Recipe {
    figure: Figure,
    lattice: Lattice,
    /// Makes the figure of an order.
    shape: fn(i32) -> Result<Shape>,
}

const RECIPES: &[Recipe] = &[
    Recipe {
        figure: Figure::Aztec,
        lattice: Lattice::Square,
        shape: |order| {
            rows(Lattice::Square, 2 * order, |y| {
                order - 1 - from_rim(order, y)..order + 1 + from_rim(order, y)
            })
        },
    },
    Recipe {
        figure: Figure::Hexagon,
        lattice: Lattice::Hex,
        shape: |order| {
            let across = 2 * order - 1;
            rows(Lattice::Hex, across, |y| (order - 1 - y).max(0)..(across + order - 1 - y).min(across))
        },
    },
    Recipe {
        figure: Figure::Hexagon,
        lattice: Lattice::Triangle,
        shape: |order| {
            rows(Lattice::Triangle, 2 * order, |y| around(even(order) + order, order + from_rim(order, y)))
        },
    },
    Recipe {
        figure: Figure::Triangle,
        lattice: Lattice::Hex,
        shape: |order| rows(Lattice::Hex, order, |y| order - 1 - y..order),
    },
    Recipe {
        figure: Figure::Triangle,
        lattice: Lattice::Triangle,
        shape: |order| rows(Lattice::Triangle, order, |y| around(even(order), y)),
    },
    Recipe {
        figure: Figure::Pyramid,
        lattice: Lattice::Sphere,
        // Layer 0 is the base. Its balls keep an even sum by starting a column late where they must.
        shape: |order| {
            pile(
                order,
                |z| [order - z; 2],
                |i, j, z| Cell::new(i + j + z + (order - 1) % 2, order - 1 + i - j, z),
            )
        },
    },
    Recipe {
        figure: Figure::Tetrahedron,
        lattice: Lattice::Sphere,
        // Its faces are hexagonal planes, so the first layer and the last are two opposite edges.
        shape: |order| pile(order, |z| [order - z, z + 1], |i, j, z| Cell::new(i + j, i + z - j, z)),
    },
];

fn rows(lattice: Lattice, count: i32, columns: impl Fn(i32) -> Range<i32>) -> Result<Shape> {
    Shape::new(lattice, (0..count).flat_map(|y| columns(y).map(move |x| Cell::flat(x, y))))
}

/// Layers of balls, each a rectangle with these sides.
fn pile(
    layers: i32,
    sides: impl Fn(i32) -> [i32; 2],
    ball: impl Fn(i32, i32, i32) -> Cell + Copy,
) -> Result<Shape> {
    let layer = |z| {
        let [length, width] = sides(z);
        (0..length).flat_map(move |i| (0..width).map(move |j| ball(i, j, z)))
    };
    Shape::new(Lattice::Sphere, (0..layers).flat_map(layer))
}

fn around(centre: i32, reach: i32) -> Range<i32> {
    centre - reach..centre + reach + 1
}

/// How far a row is from the top or the bottom, of twice `order` rows.
fn from_rim(order: i32, row: i32) -> i32 {
    row.min(2 * order - 1 - row)
}

/// A triangle in the top row points up in an even column.
fn even(order: i32) -> i32 {
    order / 2 * 2
}
