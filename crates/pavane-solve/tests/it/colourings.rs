//! Pieces whose colours may lie in several ways on the same cells.

use std::collections::HashSet;

use pavane_draw::{TextBoard, TextStyle};
use pavane_drive::Driver;
use pavane_place::{Arrangement, Lattice, Piece, PlacedPiece, Puzzle, Wrap};
use pavane_solve::{Asked, Input, Mode, Packing, Rows};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{random, total};

/// Some cells of the pieces and a few of the board have colours.
fn painted(rng: &mut Pcg64) -> Puzzle {
    let plain = random::puzzle(*Lattice::ALL.choose(rng).unwrap(), rng);
    let mut board = plain.board().clone();
    if rng.random_bool(0.3) {
        board = board.clone().with_wrap(Wrap::Xy).unwrap_or(board);
    }
    for &cell in plain.board().cells().iter().filter(|_| rng.random_bool(0.1)) {
        board = board.with_colour(cell, 'B');
    }
    let paint = |piece: &Piece| {
        let cells = piece.shape().cells().iter();
        cells.fold(piece.clone(), |piece, &cell| match rng.random_range(0..3) {
            0 => piece,
            colour => piece.with_colour(cell, if colour == 1 { 'B' } else { 'W' }),
        })
    };
    Puzzle::new(board, plain.pieces().iter().map(paint).collect()).unwrap()
}

fn holds(solution: &Arrangement, given: &PlacedPiece) -> bool {
    let is_it = |it: &PlacedPiece| (it.piece, &it.cells) == (given.piece, &given.cells);
    solution.pieces().iter().any(|it| is_it(it) && (given.colours.is_empty() || it.colours == given.colours))
}

#[test]
fn a_position_has_the_solutions_that_show_its_cells_and_colours() {
    let mut rng = Pcg64::seed_from_u64(25);
    let mut with_several = 0;
    for _ in 0..800 {
        let packing = Packing::new(painted(&mut rng));
        let input = Input::from(packing.clone());
        if total(&input) == 0 || total(&input) > 2000 {
            continue;
        }
        let listing = Driver::new().list(packing.ask(Mode::Every, &Driver::new()).unwrap()).unwrap();
        let solutions =
            Vec::from_iter(listing.map(|options| packing.arrangement(&options.unwrap()).unwrap()));
        let board = TextBoard::new(packing.puzzle(), TextStyle::default());
        let pictures: HashSet<_> = solutions.iter().map(|solution| board.draw(solution)).collect();
        assert_eq!(pictures.len(), solutions.len(), "{packing:?}");

        let mut given = solutions.choose(&mut rng).unwrap().pieces().to_vec();
        given.retain(|_| rng.random_bool(0.6));
        with_several += usize::from(given.first().is_some_and(|first| !first.colours.is_empty()));
        given.iter_mut().step_by(2).for_each(|placed| placed.colours.clear());
        let holding = solutions.iter().filter(|solution| given.iter().all(|it| holds(solution, it))).count();
        let begun = input.starting_from(&board.draw(&given.iter().cloned().collect())).unwrap();
        assert_eq!(total(&begun), holding as u128, "{given:?} in {packing:?}");

        if !packing.puzzle().board().groups().is_empty() {
            let mut rows = Rows::new(begun.packing().unwrap(), Asked::Total, &Driver::new()).unwrap();
            let rows =
                std::iter::from_fn(|| rows.next_row(|| Ok::<_, pavane_solve::Error>(Driver::new())).unwrap());
            let sum: usize =
                rows.map(|row| row.report.counts.total.to_string().parse::<usize>().unwrap()).sum();
            assert_eq!(sum, holding);
        }
    }
    assert!(with_several > 30, "{with_several}");
}
