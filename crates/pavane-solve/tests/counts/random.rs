//! Random puzzles on every lattice, against the brute force.

use std::collections::HashSet;

use pavane_dlx::Engine;
use pavane_drive::Driver;
use pavane_place::{Board, Cell, Lattice, Piece, Puzzle, Shape, Wrap, colour_letter};
use pavane_solve::Packing;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::brute::{Brute, indexed, point};

/// The cells nearest a cell, an edge or a corner, so that most boards are symmetric.
fn random_board(lattice: Lattice, rng: &mut Pcg64) -> Board {
    let layers = if lattice.is_flat() { 1 } else { 8 };
    let places = (0..layers * 144).map(|n| Cell::new(n % 12, n / 12 % 12, n / 144));
    let all: Vec<_> = places.filter(|&cell| lattice.cell_at(lattice.spot(cell)).is_some()).collect();
    let middle = Cell::new(6, 6, layers / 2);
    let around: Vec<_> = match rng.random_range(0..3) {
        0 => vec![middle],
        1 => vec![middle, lattice.neighbours(middle).next().unwrap()],
        _ => {
            let corner = lattice.corners(middle).next().unwrap();
            let depth = rng.random_range(0..2);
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
    let beyond = distances[rng.random_range(8..16)].max(distances[0] + 1);
    let mut cells: Vec<_> = all.iter().copied().filter(|cell| distance(cell) < beyond).collect();
    if cells.len() > 4 && rng.random_bool(0.15) {
        cells.swap_remove(rng.random_range(0..cells.len()));
    }

    let board = Board::new(Shape::new(lattice, cells.iter().copied()).unwrap());
    let farthest = cells.iter().map(distance).max().unwrap();
    let rim: Vec<_> = cells.iter().copied().filter(|cell| distance(cell) == farthest).collect();
    with_random_rules(board, rim, rng)
}

/// A box that closes on itself, some of its sides too short for the pieces.
fn wrapped_board(rng: &mut Pcg64) -> Board {
    let sizes =
        ["3x4", "3x3", "2x4", "2x5", "4x2", "1x6", "2x2", "2x3", "4x4", "2x2x2", "2x2x3", "1x3x3", "2x1x4"];
    let board = Board::new(Shape::parse(sizes.choose(rng).unwrap(), None).unwrap());
    let board = board.with_wrap(*[Wrap::X, Wrap::Y, Wrap::Xy, Wrap::Xy].choose(rng).unwrap()).unwrap();
    let pitch = rng.random_range(2..5);
    let cells = board.cells().iter().copied();
    let diagonals = cells.filter(|cell| (cell.x + cell.y) % pitch == 0).collect();
    with_random_rules(board, diagonals, rng)
}

fn with_random_rules(board: Board, rim: Vec<Cell>, rng: &mut Pcg64) -> Board {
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

/// Rings around the middle, a chequer or stripes, in which some cells may have no colour.
fn coloured(board: Board, rng: &mut Pcg64) -> Board {
    let lattice = board.lattice();
    let centre = board.cells().iter().map(|&cell| point(board.lattice(), cell).0);
    let centre = centre.fold([0.0; 3], |sum, at| [0, 1, 2].map(|k| sum[k] + at[k] / board.size() as f64));
    let ring = |cell| (0..3).map(|k| (point(lattice, cell).0[k] - centre[k]).powi(2)).sum::<f64>() * 7.001;
    let pattern = rng.random_range(0..3);
    let letters = *["BW", "B#", "BW#"].choose(rng).unwrap();
    board.cells().to_vec().into_iter().fold(board, |board, cell| {
        let number = [ring(cell) as i32, cell.x + cell.y + cell.z, cell.y][pattern];
        match letters.as_bytes()[number as usize % letters.len()] {
            b'#' => board,
            letter => board.with_colour(cell, letter.into()),
        }
    })
}

/// What a puzzle has besides its lattice.
#[derive(Clone, Copy)]
enum Kind {
    Plain(Lattice),
    /// Colours, and pieces with several shapes.
    Rich(Lattice),
    Wrapped,
    RichAndWrapped,
}

fn random_shape(board: &Board, rng: &mut Pcg64) -> Shape {
    let mut cells = vec![*board.cells().choose(rng).unwrap()];
    for _ in 0..*[0, 1, 2, 3, 4, 5, 6].choose(rng).unwrap() {
        let near = board.lattice().neighbours(*cells.last().unwrap());
        let near = near.filter(|&cell| board.wrap().is_some() || board.index_of(cell).is_some());
        let near: Vec<_> = if rng.random_bool(0.15) { board.cells().to_vec() } else { near.collect() };
        cells.extend(near.choose(rng));
    }
    Shape::new(board.lattice(), cells).unwrap()
}

/// Most of its colours are those of the cells that it was cut from.
fn rich_piece(name: &str, board: &Board, rng: &mut Pcg64) -> Piece {
    let mut piece: Option<Piece> = None;
    for _ in 0..rng.random_range(1..=3) {
        let shape = random_shape(board, rng);
        let cells = shape.cells().to_vec();
        let share = *[0.0, 0.0, 0.5, 1.0].choose(rng).unwrap();
        let mut longer = piece.map_or(Piece::new(name, shape.clone()), |piece| piece.or_shape(shape));
        for cell in cells {
            let under = board.index_of(cell).and_then(|index| colour_letter(board.colour(index)));
            if rng.random_bool(share) {
                longer = longer.with_colour(cell, under.unwrap_or('W'));
            }
        }
        piece = Some(longer);
    }
    piece.unwrap()
}

/// The piece's mirror image under another name.
fn twin_of(piece: &Piece, name: &str) -> Piece {
    let mut twin: Option<Piece> = None;
    for face in piece.clone().with_flips(true).flipped().unwrap().alternatives() {
        let shape = face.shape().clone();
        let longer = twin.map_or(Piece::new(name, shape.clone()), |twin| twin.or_shape(shape));
        let letters = (0..face.size())
            .filter_map(|at| Some((face.shape().cells()[at], colour_letter(face.colour(at))?)));
        twin = Some(letters.fold(longer, |twin, (cell, letter)| twin.with_colour(cell, letter)));
    }
    twin.unwrap()
}

fn random_puzzle(kind: Kind, seed: u64) -> Puzzle {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let is_rich = matches!(kind, Kind::Rich(_) | Kind::RichAndWrapped);
    let board = match kind {
        Kind::Plain(lattice) | Kind::Rich(lattice) => random_board(lattice, rng),
        Kind::Wrapped | Kind::RichAndWrapped => wrapped_board(rng),
    };
    let board = if is_rich && rng.random_bool(0.6) { coloured(board, rng) } else { board };
    let mut pieces = Vec::new();
    let turns = rng.random_bool(0.9);
    for number in 0..rng.random_range(1..=if is_rich { 2 } else { 3 }) {
        let name = format!("p{number}");
        let piece = if is_rich {
            rich_piece(&name, &board, rng)
        } else {
            Piece::new(&name, random_shape(&board, rng))
        };
        let twins = if piece.shapes().any(Shape::is_chiral) { rng.random_range(1..4) } else { 1 };
        let twin = twin_of(&piece, &format!("m{number}"));
        let again = twin_of(&twin, &format!("q{number}"));
        for piece in [piece, twin, again].into_iter().take(twins) {
            let copies = ["1", "1", "2", "0..1", "0..2", "1..3", "any", "any"].choose(rng).unwrap();
            let piece = piece.with_copies(copies.parse().unwrap());
            pieces.push(piece.with_flips(rng.random_bool(0.25)).with_turns(turns));
        }
    }
    let puzzle = Puzzle::new(board, pieces).unwrap();
    // A cell that leaves a box which wraps takes most of its slides along.
    let is_holed = puzzle.board().wrap().is_some() && !puzzle.board().groups().is_empty() && rng.random();
    if is_holed { puzzle.leave_open(["0"]).unwrap() } else { puzzle }
}

fn check(kind: Kind, seeds: u64) {
    let mut solvable = 0;
    let mut with_symmetric_solutions = 0;
    let mut with_unmirrored = 0;
    for seed in 0..seeds {
        let packing = Packing::new(random_puzzle(kind, seed));
        let puzzle = packing.puzzle();
        let Some(brute) = Brute::new(puzzle, 3000) else { continue };
        let turns = puzzle.pieces()[0].turns();
        let question = packing.question().unwrap();
        let total = brute.painted.len() as u128;
        let [rotated, distinct] =
            [false, true].map(|reflections| if turns { brute.classes(reflections) as u128 } else { total });

        for engine in [Engine::Auto, Engine::Links, Engine::Bits, Engine::Sweep] {
            let counts = Driver::new().engine(engine).count(&question).unwrap().counts;
            let expected = (total.into(), turns.then(|| rotated.into()), turns.then(|| distinct.into()));
            assert_eq!(
                (counts.total, counts.up_to_rotation, counts.distinct),
                expected,
                "seed {seed}, {engine}: {puzzle:?}"
            );
        }

        let mut listing = Driver::new().list(&question).unwrap();
        let listed: Vec<_> = listing.by_ref().map(Result::unwrap).collect();
        let images: Vec<_> = listed
            .iter()
            .flat_map(|options| listing.class_of(options))
            .map(|options| indexed(puzzle, &packing.arrangement(&options).unwrap()))
            .collect();
        assert_eq!((listed.len() as u128, images.len() as u128), (distinct, total), "seed {seed}");
        assert_eq!(images.into_iter().collect::<HashSet<_>>(), brute.solutions, "seed {seed}");

        solvable += usize::from(total > 0);
        with_symmetric_solutions += usize::from(total > 0 && !total.is_multiple_of(rotated));
        with_unmirrored += usize::from(distinct < rotated && rotated < 2 * distinct);
    }
    let seen = [solvable, with_symmetric_solutions, with_unmirrored];
    // Prisms, colours and wraps leave fewer solutions whose mirror images are told apart.
    let least_unmirrored =
        if matches!(kind, Kind::Plain(lattice) if lattice != Lattice::Prism) { 8 } else { 2 };
    let shares = seen.map(|count| 100 * count / seeds as usize);
    assert!(
        shares[0] >= 24 && shares[1] >= 3 && shares[2] >= least_unmirrored,
        "the puzzles are too tame: {seen:?}"
    );
}

#[test]
fn squares() {
    check(Kind::Plain(Lattice::Square), 250);
}

#[test]
fn cubes() {
    check(Kind::Plain(Lattice::Cube), 250);
}

#[test]
fn hexagons() {
    check(Kind::Plain(Lattice::Hex), 250);
}

#[test]
fn triangles() {
    check(Kind::Plain(Lattice::Triangle), 250);
}

#[test]
fn spheres() {
    check(Kind::Plain(Lattice::Sphere), 150);
}

#[test]
fn prisms() {
    check(Kind::Plain(Lattice::Prism), 150);
}

#[test]
fn colours_and_shapes_on_every_lattice() {
    Lattice::ALL.iter().for_each(|&lattice| check(Kind::Rich(lattice), 120));
}

#[test]
fn boxes_that_wrap() {
    check(Kind::Wrapped, 250);
}

#[test]
fn colours_and_shapes_in_boxes_that_wrap() {
    check(Kind::RichAndWrapped, 250);
}
