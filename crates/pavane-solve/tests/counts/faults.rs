//! Small puzzles that solvers have counted wrongly, with `total`, `up_to_rotation` and `distinct`.

use pavane_dlx::{Engine, Simd};
use pavane_drive::Driver;
use pavane_place::{Board, Overrides, Piece, Puzzle, Shape};
use pavane_solve::Packing;

fn counts_with(driver: &Driver, puzzle: Puzzle) -> [u128; 3] {
    let counts = driver.count(Packing::new(puzzle).question().unwrap()).unwrap().counts;
    [Some(counts.total), counts.up_to_rotation, counts.distinct]
        .map(|count| count.unwrap().to_u128().unwrap())
}

fn counts(board: &str, gaps: bool, flips: bool, pieces: &[(&str, &str)]) -> [u128; 3] {
    let board = Board::new(Shape::parse(board, None).unwrap());
    let piece = |(index, &(shape, copies)): (usize, &(&str, &str))| {
        let shape = Shape::parse(shape, Some(board.lattice())).unwrap();
        Piece::new(index.to_string(), shape).with_copies(copies.parse().unwrap()).with_flips(flips)
    };
    let pieces = pieces.iter().enumerate().map(piece).collect();
    counts_with(&Driver::new(), Puzzle::new(if gaps { board.with_gaps() } else { board }, pieces).unwrap())
}

#[test]
fn copies_are_not_told_apart() {
    assert_eq!(counts("2x4", false, true, &[("##", "4")]), [5, 4, 4]);
    assert_eq!(counts("1x4", false, true, &[("#.#", "2")]), [1, 1, 1]);
}

#[test]
fn a_mirror_image_joins_a_class_only_if_it_is_a_solution() {
    assert_eq!(counts("2x4", false, false, &[("#../###", "0..2"), ("..#/###", "0..2")]), [2, 2, 1]);
    assert_eq!(counts("2x4", false, false, &[("#../###", "0..2"), ("..#/###", "0..1")]), [1, 1, 1]);
    assert_eq!(
        counts("2x2x2", false, false, &[("##/#.|../#.", "0..2"), ("##/#.|.#/..", "0..2")]),
        [12, 2, 1]
    );
}

#[test]
fn spare_cells_are_neither_told_apart_nor_lose_placements() {
    assert_eq!(counts("3x3", true, true, &[("#./##", "1"), ("##/##", "1")]), [4, 1, 1]);
    assert_eq!(counts("2x2", true, true, &[("##", "any")]), [7, 3, 3]);
}

#[test]
fn impossible_puzzles_count_nothing() {
    assert_eq!(counts("3x3", false, true, &[("#./##", "1"), ("##/##", "1")]), [0; 3]);
    assert_eq!(counts("#./##/.#", false, false, &[(".#/##/#.", "1")]), [0; 3]);
}

/// In a box, some placements of every pentomino are symmetric themselves. The counts are David Goodger's.
#[test]
fn symmetric_placements_are_weighted_rightly() {
    for (size, expected) in
        [("3x20", [8, 4, 2]), ("20x3", [8, 4, 2]), ("10x2x3", [96, 24, 12]), ("2x5x6", [2112, 528, 264])]
    {
        for (simd, threads) in Simd::available().zip([64, 2, 1]) {
            let driver = Driver::new().engine(Engine::Bits).simd(simd).threads(threads);
            assert_eq!(
                counts_with(&driver, Puzzle::from_size(size, &Overrides::default()).unwrap()),
                expected,
                "{size}"
            );
        }
    }
}
