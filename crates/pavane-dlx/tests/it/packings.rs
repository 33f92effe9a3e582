//! The beam for large sets of different pieces, from the matrix alone.

use pavane_dlx::internal::{Found, Race, Setup, Subproblem, Turn};
use pavane_dlx::{Entry, ItemId, Kind, Matrix};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::is_solution;
use crate::support::{candidate, indices, run_alone};

const BEAM: &str = "a beam that lays awkward pieces first";

/// A square cut at random into connected pieces of up to six cells.
fn cut(side: i32, rng: &mut Pcg64) -> Vec<Vec<[i32; 2]>> {
    let mut open: Vec<_> = (0..side).flat_map(|x| (0..side).map(move |y| [x, y])).collect();
    let mut pieces = Vec::new();
    while let Some(first) = open.pop() {
        let mut piece = vec![first];
        for _ in 1..rng.random_range(4..=6) {
            let touches = |&at: &usize| {
                piece.iter().any(|[x, y]| (x - open[at][0]).abs() + (y - open[at][1]).abs() == 1)
            };
            let Some(&next) = Vec::from_iter((0..open.len()).filter(touches)).choose(rng) else { break };
            piece.push(open.remove(next));
        }
        pieces.push(piece);
    }
    pieces
}

/// Pieces may turn, and none may lie on the barred cell.
fn packing(side: i32, pieces: &[Vec<[i32; 2]>], barred: Option<[i32; 2]>) -> Subproblem {
    let mut matrix = Matrix::new();
    (0..(side * side) as usize + pieces.len()).for_each(|_| _ = matrix.add_item(Kind::ONCE).unwrap());
    for (number, mut shape) in (side * side..).zip(pieces.iter().cloned()) {
        for (x, y) in (0..4 * side * side).map(|at| (at % side, at / side % side)) {
            if (x, y) == (0, 0) {
                shape.iter_mut().for_each(|cell| *cell = [-cell[1], cell[0]]);
            }
            let cells = shape.iter().map(|cell| [x + cell[0] - shape[0][0], y + cell[1] - shape[0][1]]);
            if cells.clone().all(|cell| cell.iter().all(|it| (0..side).contains(it)) && Some(cell) != barred)
            {
                let items = cells.map(|[x, y]| x * side + y).chain([number]);
                matrix.add_option(items.map(|item| Entry::plain(ItemId::new(item as usize)))).unwrap();
            }
        }
    }
    Subproblem::new(matrix)
}

fn by_beam(problem: &Subproblem, seed: u64, time: f64) -> Turn<Found> {
    let race = Race::finding(problem, &Setup { seed: Some(seed), ..Setup::default() });
    run_alone(&mut *candidate(race, BEAM).unwrap(), time)
}

#[test]
fn random_sets_are_packed() {
    for seed in 0..8 {
        let side = 12 + seed as i32;
        let problem = packing(side, &cut(side, &mut Pcg64::seed_from_u64(seed)), None);
        let Turn::Answered(found) = by_beam(&problem, seed, 5e8) else { panic!("seed {seed}") };
        let solution = indices(&found.solutions[0]);
        assert!(found.has_more && is_solution(&problem.matrix, &solution), "seed {seed}");
    }
}

#[test]
fn it_never_says_that_there_is_none() {
    for barred in [[0, 0], [5, 5]] {
        let problem = packing(12, &cut(12, &mut Pcg64::seed_from_u64(1)), Some(barred));
        assert!(matches!(by_beam(&problem, 0, 5e7), Turn::Paused));
    }
}
