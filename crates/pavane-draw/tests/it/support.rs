//! Puzzles and arrangements for the tests.

use std::collections::BTreeSet;

use pavane_place::{Arrangement, Board, Cell, Lattice, Piece, Placements, Puzzle, Shape, Spot};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The cells of a picture with their characters. `/` starts a row and `|` a layer.
fn marked(lattice: Lattice, picture: &str) -> Vec<(Cell, char)> {
    let mut cells = Vec::new();
    for (layer, rows) in (0..).zip(picture.split('|')) {
        for (row, line) in (0..).zip(rows.split('/')) {
            for (column, mark) in (0..).zip(line.chars()).filter(|(_, mark)| !". ".contains(*mark)) {
                cells.push((lattice.cell_at(Spot { column, row, layer }).unwrap(), mark));
            }
        }
    }
    cells
}

pub fn shape(lattice: Lattice, picture: &str) -> Shape {
    Shape::new(lattice, marked(lattice, picture).into_iter().map(|(cell, _)| cell)).unwrap()
}

/// A puzzle whose pieces are given as `name=picture`.
pub fn puzzle(lattice: Lattice, board: &str, pieces: &[&str]) -> Puzzle {
    let pieces = pieces.iter().map(|piece| piece.rsplit_once('=').unwrap());
    let pieces = pieces.map(|(name, picture)| Piece::new(name, shape(lattice, picture))).collect();
    Puzzle::new(Board::new(shape(lattice, board)), pieces).unwrap()
}

/// The `n`th of `pieces` lies on the cells marked with the digit `n`.
pub fn lay(puzzle: &Puzzle, picture: &str, pieces: &[usize]) -> Arrangement {
    let cells = marked(puzzle.lattice(), picture);
    let with = |digit| cells.iter().filter(move |(_, mark)| *mark == digit).map(|&(cell, _)| cell);
    pieces.iter().zip('0'..).map(|(&piece, digit)| (piece, with(digit))).collect()
}

/// The first solution, by covering the first open cell in every way. Each piece is used at most once.
pub fn solve(puzzle: &Puzzle) -> Arrangement {
    fn extend(all: &Placements, open: &mut [bool], chosen: &mut Vec<usize>) -> bool {
        let Some(first) = open.iter().position(|&open| open) else { return true };
        for (placement, (piece, cells)) in all.iter().enumerate() {
            if cells[0] as usize == first
                && cells.iter().all(|&cell| open[cell as usize])
                && chosen.iter().all(|&other| all.piece(other) != piece)
            {
                cells.iter().for_each(|&cell| open[cell as usize] = false);
                chosen.push(placement);
                if extend(all, open, chosen) {
                    return true;
                }
                chosen.pop();
                cells.iter().for_each(|&cell| open[cell as usize] = true);
            }
        }
        false
    }
    let all = Placements::new(puzzle).unwrap();
    let mut chosen = Vec::new();
    assert!(extend(&all, &mut vec![true; puzzle.board().size()], &mut chosen));
    all.arrangement(chosen)
}

const NAMES: [&str; 14] =
    ["F", "f", "L", "v", "1", "0", "z", ".", "H12", "hook", "a, b = c", " padded\n", "<&>\u{1}", "日本"];

/// A ragged board somewhere near the origin, mostly covered by random blobs under awkward names.
pub fn random_position(seed: u64) -> (Puzzle, Arrangement, Pcg32) {
    let mut random = Pcg32::seed_from_u64(seed);
    let lattice = Lattice::ALL[seed as usize % Lattice::ALL.len()];
    let mut range = |longest| {
        let start = *[0, 0, 0, 1, 2, 7, -3, -12, 95].choose(&mut random).unwrap();
        start..start + random.random_range(1..=longest)
    };
    let xs = range(12);
    let ys = range(12);
    let zs = if lattice.is_flat() { 0..1 } else { range(4) };
    let density = *[0.15, 0.6, 0.9, 1.0].choose(&mut random).unwrap();
    let mut free = BTreeSet::from([Cell::new(xs.start, ys.start, zs.start)]);
    for z in zs {
        for y in ys.clone() {
            free.extend(xs.clone().map(|x| Cell::new(x, y, z)).filter(|_| random.random_bool(density)));
        }
    }
    if lattice == Lattice::Sphere {
        free = free.into_iter().map(|cell| cell + Cell::flat((cell.x + cell.y + cell.z) & 1, 0)).collect();
    }
    let board = Board::new(Shape::new(lattice, free.iter().copied()).unwrap());
    let mut names: Vec<_> = NAMES.into_iter().filter(|_| random.random_bool(0.5)).collect();
    names.push("W");
    let pieces = names.iter().map(|name| Piece::new(*name, shape(lattice, "#"))).collect();

    let mut arrangement = Arrangement::new();
    while let Some(start) = free.pop_first() {
        let mut blob = vec![start];
        for _ in 0..random.random_range(0..20) {
            let around: Vec<_> = lattice.neighbours(*blob.choose(&mut random).unwrap()).collect();
            blob.extend(free.take(around.choose(&mut random).unwrap()));
        }
        if random.random_bool(0.85) {
            arrangement.push(random.random_range(0..names.len()), blob);
        }
    }
    (Puzzle::new(board, pieces).unwrap(), arrangement, random)
}
