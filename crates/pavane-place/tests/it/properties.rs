//! Placements and symmetries of random puzzles, held to the naive geometry.

use std::collections::BTreeSet;

use pavane_place::{Board, Cell, Lattice, Piece, Placements, Puzzle, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::naive::{motions, turns_over};

fn blob(lattice: Lattice, steps: usize, rng: &mut Pcg32) -> Shape {
    let start = Cell::flat(rng.random_range(-3..3), rng.random_range(-3..3));
    let mut cells = vec![lattice.cell_at(lattice.spot(start)).unwrap_or_default()];
    for _ in 0..steps {
        let around: Vec<_> = lattice.neighbours(cells[rng.random_range(0..cells.len())]).collect();
        cells.push(around[rng.random_range(0..around.len())]);
    }
    if steps > 1 && rng.random_bool(0.3) {
        cells.swap_remove(0);
    }
    Shape::new(lattice, cells).unwrap()
}

/// Most boards are a small seed grown evenly, and so are symmetric.
fn random_puzzle(lattice: Lattice, rng: &mut Pcg32) -> Puzzle {
    let mut outline = blob(lattice, [0, 1, 2, 3, 12][rng.random_range(0..5)], rng);
    while outline.size() < 13 {
        let cells = outline.cells().iter().flat_map(|&cell| lattice.neighbours(cell).chain([cell]));
        outline = Shape::new(lattice, cells.collect::<Vec<_>>()).unwrap();
    }
    let optional = rng.random_bool(0.3).then(|| outline.cells()[rng.random_range(0..outline.size())]);
    let mut shapes: Vec<Shape> = (0..2).map(|_| blob(lattice, rng.random_range(0..8), rng)).collect();
    shapes.push(shapes[0].mirrored());
    shapes.push(shapes[rng.random_range(0..3)].clone());
    let piece =
        |(name, shape): (usize, Shape)| Piece::new(name.to_string(), shape).with_flips(rng.random_bool(0.25));
    Puzzle::new(
        Board::new(outline).with_optional(optional),
        shapes.into_iter().enumerate().map(piece).collect(),
    )
    .unwrap()
}

fn for_random_puzzles(mut check: impl FnMut(&Puzzle, &Placements)) {
    for &lattice in Lattice::ALL {
        for seed in 0..60 {
            let puzzle = random_puzzle(lattice, &mut Pcg32::seed_from_u64(seed));
            check(&puzzle, &Placements::new(&puzzle).unwrap());
        }
    }
}

fn sorted(mut cells: Vec<u32>) -> Vec<u32> {
    cells.sort_unstable();
    cells
}

#[test]
fn every_placement_is_there_once() {
    for_random_puzzles(|puzzle, placements| {
        let lattice = puzzle.lattice();
        let board = puzzle.board().cells();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            let flips = piece.flips() || turns_over(lattice, piece.shape().cells());
            let allowed = motions(lattice).into_iter().filter(|motion| flips || !motion.is_reflection);
            let landings = allowed.flat_map(|motion| motion.landings(lattice, piece.shape().cells(), board));
            let expected: BTreeSet<_> = landings.map(sorted).collect();
            let mut found: Vec<_> =
                placements.of_piece(index).map(|p| placements.cells(p).to_vec()).collect();
            found.sort();
            assert_eq!(found, Vec::from_iter(expected), "{puzzle:?}");
        }
    });
}

#[test]
fn a_placement_is_found_from_its_cells() {
    for_random_puzzles(|puzzle, placements| {
        for (placement, (piece, indices)) in placements.iter().enumerate() {
            let mut cells: Vec<_> =
                indices.iter().rev().map(|&i| puzzle.board().cells()[i as usize]).collect();
            assert_eq!(placements.find(piece, &cells), Some(placement));
            cells.pop();
            assert_eq!(placements.find(piece, &cells), None);
        }
    });
}

#[test]
fn the_group_is_every_motion_that_keeps_the_board() {
    let mut orders = BTreeSet::new();
    for_random_puzzles(|puzzle, placements| {
        let lattice = puzzle.lattice();
        let board = puzzle.board();
        let mut expected = Vec::new();
        for motion in motions(lattice) {
            for images in motion.landings(lattice, board.cells(), board.cells()) {
                if (0..board.size())
                    .all(|i| board.may_stay_empty(i) == board.may_stay_empty(images[i] as usize))
                {
                    expected.push((motion.is_reflection, images));
                }
            }
        }
        let group = puzzle.symmetries(placements).unwrap();
        let mut found: Vec<_> = group.iter().map(|g| (g.is_reflection(), g.cells().to_vec())).collect();
        assert_eq!(found[0], (false, (0..board.size() as u32).collect()));
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{puzzle:?}");
        orders.insert(group.len());
    });
    assert!(orders.is_superset(&[1, 2, 4, 6, 8, 12, 16, 48].into()), "{orders:?}");
}

fn naive_twins(puzzle: &Puzzle) -> Vec<Option<usize>> {
    let lattice = puzzle.lattice();
    let pieces = puzzle.pieces();
    let mirrors = |a: &Piece, b: &Piece| {
        let mut reflections = motions(lattice).into_iter().filter(|motion| motion.is_reflection);
        a.size() == b.size()
            && reflections.any(|m| !m.landings(lattice, a.shape().cells(), b.shape().cells()).is_empty())
    };
    let mut twins: Vec<_> = pieces
        .iter()
        .enumerate()
        .map(|(i, a)| (a.flips() || turns_over(lattice, a.shape().cells()) || mirrors(a, a)).then_some(i))
        .collect();
    for a in 0..pieces.len() {
        let free = |&b: &usize| twins[a].is_none() && twins[b].is_none() && mirrors(&pieces[a], &pieces[b]);
        if let Some(b) = (a + 1..pieces.len()).find(free) {
            (twins[a], twins[b]) = (Some(b), Some(a));
        }
    }
    twins
}

#[test]
fn placements_move_with_their_cells_and_reflect_into_twins() {
    let mut to_twins = 0;
    let mut without_image = 0;
    for_random_puzzles(|puzzle, placements| {
        let twins = naive_twins(puzzle);
        assert_eq!(puzzle.twins(), twins, "{puzzle:?}");
        for symmetry in puzzle.symmetries(placements).unwrap() {
            for (placement, (piece, cells)) in placements.iter().enumerate() {
                let moved = sorted(cells.iter().map(|&cell| symmetry.cells()[cell as usize]).collect());
                let becomes = if symmetry.is_reflection() { twins[piece] } else { Some(piece) };
                let image =
                    symmetry.image(placement).map(|image| (placements.piece(image), placements.cells(image)));
                assert_eq!(image, becomes.map(|piece| (piece, &moved[..])), "{puzzle:?}");
                to_twins += usize::from(becomes.is_some_and(|twin| twin != piece));
                without_image += usize::from(becomes.is_none());
            }
        }
    });
    assert!(to_twins > 1000 && without_image > 1000);
}

#[test]
fn sweep_orders_visit_every_cell_once() {
    for_random_puzzles(|puzzle, _| {
        let orders = puzzle.board().sweep_orders();
        assert!(orders.len() >= 2);
        assert!(
            orders.into_iter().all(|order| sorted(order).into_iter().eq(0..puzzle.board().size() as u32))
        );
    });
}
