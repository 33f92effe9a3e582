//! The customary letters of pieces, and the way that each is drawn.
//!
//! Puzzle files and saved positions rely on these: an entry must never change. In a picture `/` starts
//! a row and `|` a layer.

use crate::{Lattice, Shape};

pub(super) type Letters = &'static [(&'static str, &'static str)];

const TROMINOES: Letters = &[("I", "###"), ("L", "#./##")];
const TETROMINOES: Letters =
    &[("I", "####"), ("L", "#./#./##"), ("O", "##/##"), ("S", ".##/##."), ("T", "###/.#.")];
const ONE_SIDED_TETROMINOES: Letters = &[
    ("I", "####"),
    ("J", ".#/.#/##"),
    ("L", "#./#./##"),
    ("O", "##/##"),
    ("S", ".##/##."),
    ("T", "###/.#."),
    ("Z", "##./.##"),
];
const PENTOMINOES: Letters = &[
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "#./#./#./##"),
    ("N", "##../.###"),
    ("P", "##/##/#."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", "..#./####"),
    ("Z", "##./.#./.##"),
];
const SOLID_TETRACUBES: Letters = &[("A", "##/.#|../.#"), ("B", "../.#|##/.#"), ("P", "##/#.|#./..")];
const SMALL_SOMA: Letters = &[("V", "#./##"), ("L", "#./#./##"), ("T", "###/.#."), ("Z", "##./.##")];

const TRIHEXES: Letters = &[("A", "#.#/.#"), ("I", "#.#.#"), ("V", "#.#/...#")];
const TETRAHEXES: Letters = &[
    ("I", "#.#.#.#"),
    ("J", "#.#.#/.....#"),
    ("O", "#.#/.#.#"),
    ("P", "#.#.#/...#"),
    ("S", "#.#/...#.#"),
    ("U", "#...#/.#.#"),
    ("Y", "...#/#.#/...#"),
];
const ONE_SIDED_TETRAHEXES: Letters = &[
    ("B", "#/.#.#/..#"),
    ("D", "#/.#/#.#"),
    ("I", "...#/..#/.#/#"),
    ("J", "....#/...#/#.#"),
    ("L", "#/.#/..#.#"),
    ("N", ".#.#/#...#"),
    ("O", ".#/#.#/.#"),
    ("S", ".#/#/.#/#"),
    ("Y", "#/.#.#/#"),
    ("Z", "#/.#/#/.#"),
];

const TETRIAMONDS: Letters = &[("C", "^v^/v"), ("I", "^v^v"), ("T", ".^/^v^")];
const PENTIAMONDS: Letters = &[("C", "^v^/v.v"), ("I", "^v^v^"), ("L", "^v^v/v"), ("P", ".^/^v^v")];
/// Chevron, crown, yacht, hook, signpost, bar, crook, hexagon, sphinx, snake, lobster and butterfly.
const HEXIAMONDS: Letters = &[
    ("C", "v^v^/...v^"),
    ("E", "..^/v^v^v"),
    ("F", ".^.^/^v^v"),
    ("G", "v^v^/..^v"),
    ("H", ".^/^v^v/v"),
    ("I", "^v^v^v"),
    ("J", "^v^v^/v"),
    ("O", "^v^/v^v"),
    ("P", ".^/^v^v^"),
    ("S", "^/v^v^/...v"),
    ("V", ".^/^v^/v.v"),
    ("X", "v^v/^v^"),
];

pub(super) const SOMA: &[Letters] = &[SMALL_SOMA, SOLID_TETRACUBES];

pub(super) const BEDLAM: Letters = &[
    ("A", ".#./###/..#"),
    ("B", ".#./###/.#."),
    ("C", "##./.##/..#"),
    ("D", "##./.##|.../..#"),
    ("E", ".#./###|.../.#."),
    ("F", "##./.##|.#./..."),
    ("G", "###/.#.|.../.#."),
    ("H", "#../###|.../#.."),
    ("I", "#../###|.../..#"),
    ("J", "..#/###|..#/..."),
    ("K", "##./.#.|.../.##"),
    ("L", "#../###|.../.#."),
    ("M", "#./##|#./.."),
];

pub(super) const TETRIS_CUBE: Letters = &[
    ("A", "####/..#."),
    ("B", "###/..#/..#"),
    ("C", "###./..##"),
    ("D", "##./...|.#./.##"),
    ("E", "###/.#.|.../.#."),
    ("F", "###/..#|.../..#"),
    ("G", ".#./###/...|.../.#./.#."),
    ("H", "#./##/.#|../../.#"),
    ("I", "#./##|../##"),
    ("J", "###/..#/..#|.../.../..#"),
    ("K", "##./.##/.#.|#../.../..."),
    ("L", "###/..#/..#|.../..#/..."),
];

/// The letters of the connected shapes of a size. They need not cover them all.
pub(super) fn of_size(lattice: Lattice, size: usize) -> &'static [Letters] {
    use Lattice::{Cube, Hex, Square, Triangle};
    match (lattice, size) {
        (Triangle, 1) => &[&[("M", "^")]],
        (_, 1) => &[&[("M", "#")]],
        (Square | Cube, 2) => &[&[("D", "##")]],
        (Square | Cube, 3) => &[TROMINOES],
        (Square, 4) => &[TETROMINOES],
        (Cube, 4) => &[TETROMINOES, SOLID_TETRACUBES],
        (Square | Cube, 5) => &[PENTOMINOES],
        (Hex, 2) => &[&[("D", "#.#")]],
        (Hex, 3) => &[TRIHEXES],
        (Hex, 4) => &[TETRAHEXES],
        (Triangle, 2) => &[&[("D", "^v")]],
        (Triangle, 3) => &[&[("I", "^v^")]],
        (Triangle, 4) => &[TETRIAMONDS],
        (Triangle, 5) => &[PENTIAMONDS],
        (Triangle, 6) => &[HEXIAMONDS],
        _ => &[],
    }
}

/// The letters of a one-sided set in which twins have letters of their own.
pub(super) fn of_one_sided(lattice: Lattice, size: usize) -> Option<&'static [Letters]> {
    match (lattice, size) {
        (Lattice::Square, 4) => Some(&[ONE_SIDED_TETROMINOES]),
        (Lattice::Hex, 4) => Some(&[ONE_SIDED_TETRAHEXES]),
        _ => None,
    }
}

/// Each letter with its shape, at the origin.
pub(super) fn shapes(lattice: Lattice, tables: &[Letters]) -> Vec<(String, Shape)> {
    let shape =
        |picture| Shape::parse(picture, Some(lattice)).expect("built-in pictures are sound").at_origin();
    tables.iter().copied().flatten().map(|&(letter, picture)| (letter.to_owned(), shape(picture))).collect()
}
