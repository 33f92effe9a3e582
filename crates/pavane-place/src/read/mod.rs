//! Readers of the ways to write a puzzle.

use crate::error::{Result, error};
use crate::{Board, Cell, Copies, Lattice, Piece, Puzzle, Shape};

/// Replacements for a puzzle file's top-level keys. They never replace a piece's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Built-in sets, such as `pentominoes` or `pentominoes:F,Y`. Empty to keep the file's.
    pub pieces: Vec<String>,
    /// The copies of every piece.
    pub copies: Option<Copies>,
    /// Whether pieces may be mirrored.
    pub flips: Option<bool>,
    /// Whether pieces may be rotated.
    pub turns: Option<bool>,
    /// Whether any cell may stay empty.
    pub gaps: Option<bool>,
    /// The lattice.
    pub lattice: Option<Lattice>,
}

impl Puzzle {
    /// The twelve pentominoes in a box such as `6x10` or `3x4x5`. Overrides are not applied yet.
    pub fn from_size(text: &str, _overrides: &Overrides) -> Result<Self> {
        let sides: Vec<i32> = text.split('x').map_while(|side| side.parse().ok()).collect();
        let (lattice, layers, rows, columns) = match sides[..] {
            [rows, columns] => (Lattice::Square, 1, rows, columns),
            [layers, rows, columns] => (Lattice::Cube, layers, rows, columns),
            _ => return Err(error!(Size, "`{text}` is not a size")),
        };
        let cells = (0..layers)
            .flat_map(|z| (0..rows).flat_map(move |y| (0..columns).map(move |x| Cell::new(x, y, z))));
        let pentominoes = "F.##/##/.# I##### L#/#/#/## N##/.### P##/##/# T###/.#/.# U#.#/### V#/#/### \
                           W#/##/.## X.#/###/.# Y..#/#### Z##/.#/.##";
        let pieces = pentominoes.split(' ').map(|entry| {
            let rows = (0..).zip(entry[1..].split('/'));
            let cells =
                rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| Cell::flat(x as i32, y)));
            Ok(Piece::new(&entry[..1], Shape::new(lattice, cells)?))
        });
        Self::new(Board::new(Shape::new(lattice, cells)?), pieces.collect::<Result<_>>()?)
    }
}
