//! Boxes in a box: the placements that can matter, and large boxes made of small ones.

use pavane_dlx::Limits;
use pavane_drive::Driver;
use pavane_place::{Arrangement, Cell, Offsets, Placements};
use pavane_solve::{Answer, Error, Packing};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::brute::Brute;
use crate::packing;

/// A box cut at random, with every length so many times as long. Some pieces may be left out or used again.
fn boxes(seed: u64, scale: usize) -> Packing {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let board =
        [&[4, 5][..], &[4, 4], &[3, 7], &[5, 5], &[2, 3, 3], &[2, 2, 4]].choose(rng).unwrap().to_vec();
    let mut pieces = vec![board.clone()];
    for _ in 0..rng.random_range(2..6) {
        let piece = rng.random_range(0..pieces.len());
        let axis = rng.random_range(0..board.len());
        let mut slab = pieces[piece].clone();
        slab[axis] = rng.random_range(0..slab[axis]);
        pieces[piece][axis] -= slab[axis];
        pieces.extend((slab[axis] > 0).then_some(slab));
    }
    let size =
        |sides: &[usize]| Vec::from_iter(sides.iter().map(|side| (side * scale).to_string())).join("x");
    let mut toml = format!("board='{}';turns={}", size(&board), rng.random_bool(0.8));
    for (number, piece) in pieces.iter().enumerate() {
        let copies = ["1", "1", "1", "'0..2'", "'any'"].choose(rng).unwrap();
        toml += &format!(";[piece.p{number}];shape='{}';copies={copies}", size(piece));
    }
    packing(&toml)
}

#[test]
fn no_solution_has_a_placement_that_is_left_out() {
    let mut left_out = 0;
    for seed in 0..300 {
        let small = boxes(seed, 1);
        let puzzle = small.puzzle();
        let Some(brute) = Brute::new(puzzle, 2000) else { continue };
        let kept = Placements::watched(puzzle, Offsets::of(puzzle).as_ref(), |_| Ok::<_, Error>(())).unwrap();
        for (piece, cells) in brute.solutions.iter().flatten() {
            let cells: Vec<_> = cells.iter().map(|&cell| puzzle.board().cells()[cell]).collect();
            assert!(kept.find(*piece, &cells).is_some(), "seed {seed}");
        }
        left_out += Placements::new(puzzle).unwrap().len() - kept.len();
    }
    assert!(left_out > 500, "{left_out}");
}

#[test]
fn a_common_factor_changes_none_of_the_three_counts() {
    for seed in 0..30 {
        let small = boxes(seed, 1);
        let Some(brute) = Brute::new(small.puzzle(), 2000) else { continue };
        let large = boxes(seed, if small.puzzle().lattice().is_flat() { 10 } else { 4 });
        let question = large.question().unwrap();
        assert!(question.matrix().entry_count() < 10_000, "seed {seed}");
        let counts = Driver::new().count(question).unwrap().counts;
        assert_eq!(counts.total, brute.solutions.len() as u128, "seed {seed}");
        if small.puzzle().pieces()[0].turns() {
            let classes = [false, true].map(|reflections| Some((brute.classes(reflections) as u128).into()));
            assert_eq!([counts.up_to_rotation, counts.distinct], classes, "seed {seed}");
        }
    }
}

#[test]
fn a_piece_may_be_laid_where_no_solution_has_it() {
    let squares = packing("board='40x40';[piece.A];shape='20x20';copies=4");
    let at = |offset: i32| {
        let mut position = Arrangement::new();
        position.push(0, (0..400).map(|cell| Cell::flat(offset + cell % 20, cell / 20)));
        squares.with_position(position).unwrap()
    };
    for (offset, total) in [(0, 1), (20, 1), (7, 0)] {
        assert_eq!(crate::total(&at(offset).into()), total);
        assert_eq!(matches!(at(offset).solve(&Limits::none()).unwrap(), Answer::Solved(_)), total == 1);
    }
}
