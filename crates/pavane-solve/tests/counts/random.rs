//! Random puzzles on every lattice, against the brute force.

use std::collections::HashSet;

use pavane_dlx::{Engine, OptionId};
use pavane_drive::Driver;
use pavane_place::{Board, Cell, Lattice, Piece, Puzzle, Shape};
use pavane_solve::Packing;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::brute::{Brute, Solution, point};

/// The cells nearest a cell, an edge or a corner, so that most boards are symmetric.
fn random_board(lattice: Lattice, rng: &mut Pcg64) -> Board {
    let layers = if lattice == Lattice::Cube { 8 } else { 1 };
    let all: Vec<_> = (0..layers * 144).map(|n| Cell::new(n % 12, n / 12 % 12, n / 144)).collect();
    let middle = Cell::new(6, 6, layers / 2);
    let around: Vec<_> = match rng.random_range(0..3) {
        0 => vec![middle],
        1 => vec![middle, lattice.neighbours(middle).next().unwrap()],
        _ => {
            let (corner, depth) = (lattice.corners(middle).next().unwrap(), rng.random_range(0..2));
            let touches = |cell: &&Cell| lattice.corners(**cell).any(|other| other == corner);
            all.iter()
                .filter(touches)
                .filter(|cell| (0..=depth).contains(&(cell.z - middle.z)))
                .copied()
                .collect()
        }
    };
    let centre = [0, 1, 2]
        .map(|k| around.iter().map(|&cell| point(lattice, cell).0[k]).sum::<f64>() / around.len() as f64);
    let stretch = [1.0, *[1.0, 1.0, 2.5].choose(rng).unwrap(), 1.0];
    let distance = |&cell: &Cell| {
        let offsets = (0..3).map(|k| stretch[k] * (point(lattice, cell).0[k] - centre[k]).powi(2));
        (offsets.sum::<f64>() * 1000.0).round() as i64
    };
    let mut distances: Vec<_> = all.iter().map(distance).collect();
    distances.sort_unstable();
    let beyond = distances[rng.random_range(8..16)];
    let mut cells: Vec<_> = all.iter().copied().filter(|cell| distance(cell) < beyond).collect();
    if cells.len() > 4 && rng.random_bool(0.15) {
        cells.swap_remove(rng.random_range(0..cells.len()));
    }

    let board = Board::new(Shape::new(lattice, cells.iter().copied()).unwrap());
    let farthest = cells.iter().map(distance).max().unwrap();
    let rim: Vec<_> = cells.iter().copied().filter(|cell| distance(cell) == farthest).collect();
    match rng.random_range(0..8) {
        0 | 1 => board.with_gaps(),
        2 | 3 => board.with_optional(rim),
        4 => {
            let labels: Vec<_> = (0..rim.len()).map(|n| n.to_string()).collect();
            let labelled = rim
                .iter()
                .zip(&labels)
                .fold(board, |board, (&cell, label)| board.with_label(cell, label).unwrap());
            labelled.with_group("rim", &labels).unwrap()
        }
        _ => board,
    }
}

fn random_puzzle(lattice: Lattice, seed: u64) -> Puzzle {
    let mut rng = Pcg64::seed_from_u64(seed);
    let board = random_board(lattice, &mut rng);
    let (mut pieces, turns) = (Vec::new(), rng.random_bool(0.9));
    for _ in 0..rng.random_range(1..=3) {
        let mut cells = vec![*board.cells().choose(&mut rng).unwrap()];
        for _ in 0..*[0, 1, 2, 3, 4, 5, 6].choose(&mut rng).unwrap() {
            let near =
                lattice.neighbours(*cells.last().unwrap()).filter(|&cell| board.index_of(cell).is_some());
            let near: Vec<_> = if rng.random_bool(0.15) { board.cells().to_vec() } else { near.collect() };
            cells.extend(near.choose(&mut rng));
        }
        let shape = Shape::new(lattice, cells).unwrap();
        let twins = if shape.is_chiral() { rng.random_range(1..4) } else { 1 };
        for shape in [shape.clone(), shape.mirrored(), shape].into_iter().take(twins) {
            let copies = ["1", "1", "2", "0..1", "0..2", "1..3", "any", "any"].choose(&mut rng).unwrap();
            let piece = Piece::new(format!("p{}", pieces.len()), shape).with_copies(copies.parse().unwrap());
            pieces.push(piece.with_flips(rng.random_bool(0.25)).with_turns(turns));
        }
    }
    Puzzle::new(board, pieces).unwrap()
}

fn check_lattice(lattice: Lattice) {
    let (mut solvable, mut with_symmetric_solutions, mut with_unmirrored) = (0, 0, 0);
    for seed in 0..250 {
        let packing = Packing::new(random_puzzle(lattice, seed));
        let puzzle = packing.puzzle();
        let Some(brute) = Brute::new(puzzle, 3000) else { continue };
        let (turns, question) = (puzzle.pieces()[0].turns(), packing.question().unwrap());
        let classes = [false, true]
            .map(|reflections| if turns { brute.classes(reflections) } else { brute.solutions.clone() });
        let (total, [rotated, distinct]) =
            (brute.solutions.len() as u128, classes.each_ref().map(|set| set.len() as u128));

        for engine in [Engine::Auto, Engine::Links, Engine::Bits, Engine::Sweep] {
            let counts = Driver::new().engine(engine).count(&question).unwrap().counts;
            let expected = (total.into(), turns.then(|| rotated.into()), turns.then(|| distinct.into()));
            assert_eq!(
                (counts.total, counts.up_to_rotation, counts.distinct),
                expected,
                "seed {seed}, {engine}: {puzzle:?}"
            );
        }

        let as_solution = |options: &Vec<OptionId>| -> Solution {
            let indices =
                |cells: &[Cell]| cells.iter().map(|&cell| puzzle.board().index_of(cell).unwrap()).collect();
            packing
                .arrangement(options)
                .unwrap()
                .pieces()
                .iter()
                .map(|placed| (placed.piece, indices(&placed.cells)))
                .collect()
        };
        let mut listing = Driver::new().list(&question).unwrap();
        let listed: Vec<_> = listing.by_ref().map(Result::unwrap).collect();
        let images: Vec<_> = listed
            .iter()
            .flat_map(|options| listing.class_of(options))
            .map(|options| as_solution(&options))
            .collect();
        assert_eq!((listed.len() as u128, images.len() as u128), (distinct, total), "seed {seed}");
        assert_eq!(images.into_iter().collect::<HashSet<_>>(), brute.solutions, "seed {seed}");

        solvable += usize::from(total > 0);
        with_symmetric_solutions += usize::from(total > 0 && !total.is_multiple_of(rotated));
        with_unmirrored += usize::from(distinct < rotated && rotated < 2 * distinct);
    }
    let seen = (solvable, with_symmetric_solutions, with_unmirrored);
    assert!(seen.0 > 60 && seen.1 > 8 && seen.2 > 20, "the puzzles are too tame: {seen:?}");
}

#[test]
fn squares() {
    check_lattice(Lattice::Square);
}

#[test]
fn cubes() {
    check_lattice(Lattice::Cube);
}

#[test]
fn hexagons() {
    check_lattice(Lattice::Hex);
}

#[test]
fn triangles() {
    check_lattice(Lattice::Triangle);
}
