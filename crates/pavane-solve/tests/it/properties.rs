//! Random puzzles and positions, against the brute force.

use std::collections::{BTreeSet, HashSet};

use pavane_dlx::Limits;
use pavane_draw::{TextBoard, TextStyle};
use pavane_drive::Driver;
use pavane_place::{Arrangement, Cell, Lattice, Placements, Puzzle};
use pavane_solve::{Answer, Input, Packing, Uniqueness};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::brute::{Brute, Solution};
use crate::{random, total};

fn as_set(puzzle: &Puzzle, arrangement: &Arrangement) -> Solution {
    let indices = |cells: &[Cell]| cells.iter().map(|&cell| puzzle.board().index_of(cell).unwrap()).collect();
    arrangement.pieces().iter().map(|placed| (placed.piece, indices(&placed.cells))).collect()
}

fn solutions(puzzle: &Puzzle) -> Option<HashSet<Solution>> {
    let mut solutions = Brute::new(puzzle, 2000)?.solutions;
    let holes =
        |laid: &Solution| puzzle.board().size() - laid.iter().map(|(_, cells)| cells.len()).sum::<usize>();
    solutions.retain(|laid| puzzle.max_holes().is_none_or(|most| holes(laid) <= most as usize));
    Some(solutions)
}

/// Lays one more piece at random. It must be refused exactly if it overlaps, or is a copy too many.
fn grown(packing: &Packing, placements: &Placements, rng: &mut Pcg64) -> Option<Packing> {
    let new = placements.arrangement([rng.random_range(0..placements.len())]).pieces()[0].clone();
    let mut position = packing.position().cloned().unwrap_or_default();
    let copies = position.pieces().iter().filter(|old| old.piece == new.piece).count() as u32;
    let overlaps = position.pieces().iter().any(|old| old.cells.iter().any(|cell| new.cells.contains(cell)));
    let is_legal = !overlaps && packing.puzzle().pieces()[new.piece].copies().max() != Some(copies);
    position.push(new.piece, new.cells);
    let grown = packing.with_position(position).ok();
    assert_eq!(grown.is_some(), is_legal);
    grown
}

fn check_answers(packing: &Packing, all: &HashSet<Solution>) {
    let (puzzle, input, none) = (packing.puzzle(), Input::from(packing.clone()), Limits::none());
    let placed = packing.position().map(|position| as_set(puzzle, position));
    let holds = |solution: &&Solution| placed.iter().all(|placed| solution.is_superset(placed));
    let expected: Vec<_> = all.iter().filter(holds).collect();
    assert!(
        packing.obstacle().is_none() || expected.is_empty(),
        "{:?}: {puzzle:?} {placed:?}",
        packing.obstacle()
    );
    assert_eq!(total(&input), expected.len() as u128, "{puzzle:?} {placed:?}");
    assert_eq!(packing.is_solved(), placed.as_ref().is_some_and(|placed| all.contains(placed)));

    let found = match Uniqueness::of(input.plain_question().unwrap(), &Driver::new()).unwrap() {
        Uniqueness::None => 0,
        Uniqueness::Unique(_) => 1,
        Uniqueness::Several(..) => 2,
    };
    assert_eq!(found, expected.len().min(2));
    match packing.solve(&none).unwrap() {
        Answer::Solved(solution) => {
            assert!(expected.contains(&&as_set(puzzle, &solution)));
            check_reading(packing, &solution);
        }
        Answer::Unsolvable(_) => assert!(expected.is_empty()),
    }
    if let Answer::Solved(next) = packing.hint(&none).unwrap() {
        let (mut longer, is_last) = (placed.clone().unwrap_or_default(), next.is_none());
        let next = as_set(puzzle, &next.into_iter().map(|next| (next.piece, next.cells)).collect());
        assert!(longer.is_disjoint(&next) && (!is_last || all.contains(&longer)));
        longer.extend(next);
        assert!(expected.iter().any(|solution| solution.is_superset(&longer)));
    }
}

/// What is printed reads back as the same solution, alone or as one of several.
fn check_reading(packing: &Packing, solution: &Arrangement) {
    let (puzzle, input) = (packing.puzzle(), Input::from(packing.clone()));
    for numbers in [false, true] {
        let text = TextBoard::new(puzzle, TextStyle::default().with_numbers(numbers)).draw(solution);
        let twice = format!("{text}\n{text}");
        let mut read: Vec<_> = input.positions(&twice).map(|(_, position)| position).collect();
        read.push(input.starting_from(&text));
        assert_eq!(read.len(), 3, "{twice}{read:?}");
        for position in read {
            let position = position.unwrap_or_else(|error| panic!("{error}\n{twice}"));
            assert!(position.is_solved());
            assert_eq!(
                as_set(puzzle, position.packing().unwrap().position().unwrap()),
                as_set(puzzle, solution)
            );
        }
    }
}

/// Every kind of obstacle in `kinds` must turn up, or the puzzles test too little.
fn check(make: impl Fn(&mut Pcg64) -> Puzzle, kinds: &str) {
    let (mut seen, mut solvable) = (BTreeSet::new(), 0);
    for seed in 0..400 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut packing = Packing::new(make(&mut rng));
        let Some(all) = solutions(packing.puzzle()) else { continue };
        solvable += usize::from(!all.is_empty());
        let placements = Placements::new(packing.puzzle()).unwrap();
        for _ in 0..4 {
            check_answers(&packing, &all);
            let kind = format!("{:?}", packing.obstacle());
            seen.extend(kind.split(['(', ' ']).nth(1).map(str::to_owned));
            let tries = if placements.is_empty() { 0 } else { 4 };
            let Some(next) = (0..tries).find_map(|_| grown(&packing, &placements, &mut rng)) else { break };
            packing = next;
        }
    }
    assert!(solvable > 60 && kinds.split(' ').all(|kind| seen.contains(kind)), "{solvable} {seen:?}");
}

const ON_HEX: &str = "Area Sum GroupCovered Region FitsNowhere Unreachable Bottleneck";
const ALL: &str = "Area Sum GroupCovered Region FitsNowhere Unreachable Bottleneck Colouring";

#[test]
fn squares() {
    check(|rng| random::puzzle(Lattice::Square, rng), ALL);
}

#[test]
fn cubes() {
    check(|rng| random::puzzle(Lattice::Cube, rng), ALL);
}

#[test]
fn hexagons() {
    check(|rng| random::puzzle(Lattice::Hex, rng), ON_HEX);
}

#[test]
fn triangles() {
    check(|rng| random::puzzle(Lattice::Triangle, rng), ALL);
}

#[test]
fn bounded_holes() {
    check(random::with_most_holes, "Area Region Colouring Unreachable");
}
