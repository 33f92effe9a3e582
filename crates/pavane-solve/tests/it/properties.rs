//! Random puzzles and positions, against the brute force.

use std::collections::{BTreeSet, HashSet};

use pavane_dlx::{Engine, Limits};
use pavane_draw::{TextBoard, TextStyle};
use pavane_drive::Driver;
use pavane_place::{Arrangement, Lattice, Placements, Puzzle};
use pavane_solve::{Answer, Asked, Error, Input, Mode, Packing, Rows, Uniqueness};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::brute::{Brute, Solution, indexed};
use crate::{random, total};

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
    let puzzle = packing.puzzle();
    let input = Input::from(packing.clone());
    let none = Limits::none();
    let placed = packing.position().map(|position| indexed(puzzle, position));
    let holds = |solution: &&Solution| placed.iter().all(|placed| solution.is_superset(placed));
    let expected: Vec<_> = all.iter().filter(holds).collect();
    assert!(
        packing.obstacle().is_none() || expected.is_empty(),
        "{:?}: {puzzle:?} {placed:?}",
        packing.obstacle()
    );
    assert_eq!(total(&input), expected.len() as u128, "{puzzle:?} {placed:?}");
    assert_eq!(packing.is_solved(), placed.as_ref().is_some_and(|placed| all.contains(placed)));

    let found = match Uniqueness::of(input.ask(Mode::Every, &Driver::new()).unwrap(), &Driver::new()).unwrap()
    {
        Uniqueness::None => 0,
        Uniqueness::Unique(_) => 1,
        Uniqueness::Several(..) => 2,
    };
    assert_eq!(found, expected.len().min(2));
    match packing.solve(&none).unwrap() {
        Answer::Solved(solution) => {
            assert!(expected.contains(&&indexed(puzzle, &solution)));
            check_reading(packing, &solution);
        }
        Answer::Unsolvable(_) => assert!(expected.is_empty()),
    }
    if let Answer::Solved(next) = packing.hint(&none).unwrap() {
        let mut longer = placed.clone().unwrap_or_default();
        let is_last = next.is_none();
        let next = indexed(puzzle, &next.into_iter().map(|next| (next.piece, next.cells)).collect());
        assert!(longer.is_disjoint(&next) && (!is_last || all.contains(&longer)));
        longer.extend(next);
        assert!(expected.iter().any(|solution| solution.is_superset(&longer)));
    }
}

/// What is printed reads back as the same solution, alone or as one of several.
fn check_reading(packing: &Packing, solution: &Arrangement) {
    let puzzle = packing.puzzle();
    let input = Input::from(packing.clone());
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
                indexed(puzzle, position.packing().unwrap().position().unwrap()),
                indexed(puzzle, solution)
            );
        }
    }
}

/// Every kind of obstacle in `kinds` must turn up, or the puzzles test too little.
fn check(make: impl Fn(&mut Pcg64) -> Puzzle, kinds: &str) {
    let mut seen = BTreeSet::new();
    let mut solvable = 0;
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
fn spheres() {
    check(|rng| random::puzzle(Lattice::Sphere, rng), "Area Sum Region FitsNowhere Unreachable");
}

#[test]
fn prisms() {
    check(|rng| random::puzzle(Lattice::Prism, rng), ALL);
}

#[test]
fn wraps_colours_and_shapes() {
    check(random::rich_puzzle, ALL);
}

/// Each row against the solutions that leave its cells open, from the empty board and from a position.
#[test]
fn rows_part_the_solutions_by_their_open_cells() {
    let mut solvable = 0;
    for seed in 0..700 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let whole = Packing::new(random::rich_puzzle(&mut rng));
        let puzzle = whole.puzzle();
        let board = whole.puzzle().board();
        let Some(all) = (!board.groups().is_empty()).then(|| solutions(puzzle)).flatten() else { continue };
        let placements = Placements::new(puzzle).unwrap();
        let begun = (!placements.is_empty()).then(|| grown(&whole, &placements, &mut rng)).flatten();
        let engine = [Engine::Auto, Engine::Bits, Engine::Sweep][seed as usize % 3];
        let driver = || Ok::<_, Error>(Driver::new().engine(engine));
        for (packing, asked) in
            [&whole].into_iter().chain(&begun).flat_map(|it| [(it, Asked::Total), (it, Asked::Solvable)])
        {
            let placed = packing.position().map(|position| indexed(puzzle, position)).unwrap_or_default();
            let mut rows = Rows::new(packing, asked, &driver().unwrap().threads(seed as usize % 2)).unwrap();
            for labels in puzzle.choices() {
                let is_open =
                    |&cell: &usize| board.label(board.cells()[cell]).is_some_and(|it| labels.contains(&it));
                let suits = |laid: &&Solution| {
                    laid.is_superset(&placed) && !laid.iter().flat_map(|it| &it.1).any(is_open)
                };
                let total = all.iter().filter(suits).count() as u128;
                let row = rows.next_row(driver).unwrap().unwrap();
                let expected = if asked == Asked::Total { total } else { total.min(1) };
                assert_eq!((&row.labels, row.report.counts.total), (&labels, expected.into()), "seed {seed}");
                solvable += usize::from(total > 0);
            }
            assert!(rows.next_row(driver).unwrap().is_none());
        }
    }
    assert!(solvable > 300, "{solvable}");
}

#[test]
fn bounded_holes() {
    check(random::with_most_holes, "Area Region Colouring Unreachable");
}
