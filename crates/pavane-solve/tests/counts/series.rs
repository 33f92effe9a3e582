//! Series, held to the counts of each board alone.

use num_bigint::{BigInt, BigUint};
use pavane_dlx::{Count, Engine, Limits, Stopped};
use pavane_drive::Driver;
use pavane_place::{Board, Boards, Cell, Copies, Lattice, Piece, Puzzle, Shape};
use pavane_solve::{CountOf, Input, Lengths, Mode, Series};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Small pieces, some of them in parts or of one shape, with any rules for turning.
fn random_pieces(lattice: Lattice, random: &mut Pcg64) -> Vec<Piece> {
    let piece = |number: usize| {
        let mut cells = vec![Cell::flat(random.random_range(0..2), 0)];
        for _ in 0..random.random_range(0..4) {
            let neighbours: Vec<_> = lattice.neighbours(cells[cells.len() - 1]).collect();
            cells.push(neighbours[random.random_range(0..neighbours.len())]);
        }
        if cells.len() > 2 && random.random_bool(0.2) {
            cells.remove(1);
        }
        let piece = Piece::new(number.to_string(), Shape::new(lattice, cells).unwrap());
        piece.with_copies(Copies::ANY).with_flips(random.random()).with_turns(random.random_bool(0.7))
    };
    (0..3).map(piece).collect()
}

fn puzzle_on(size: &str, pieces: &[Piece], gaps: bool) -> Puzzle {
    let board = Board::new(Shape::parse(size, Some(pieces[0].shape().lattice())).unwrap());
    Puzzle::new(if gaps { board.with_gaps() } else { board }, pieces.to_vec()).unwrap()
}

/// A box of balls does not grow by equal slices.
fn with_strips() -> impl Iterator<Item = Lattice> {
    Lattice::ALL.iter().copied().filter(|&lattice| lattice != Lattice::Sphere).cycle()
}

fn total_alone(puzzle: Puzzle) -> Count {
    Driver::new()
        .threads(1)
        .count(Input::from(puzzle).ask(Mode::Every, &Driver::new()).unwrap())
        .unwrap()
        .counts
        .total
}

fn terms(series: &mut Series) -> Vec<Count> {
    std::iter::from_fn(|| series.next_term(&Driver::new()).unwrap()).map(|(_, count)| count).collect()
}

#[test]
fn a_strip_counts_each_length_as_its_own_box_does() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut from_strips = 0;
    let mut with_choices = 0;
    for lattice in with_strips().take(160) {
        let pieces = random_pieces(lattice, &mut random);
        let gaps = random.random_bool(0.3);
        let widest = if matches!(lattice, Lattice::Square | Lattice::Hex) { 3 } else { 2 };
        let mut sides: Vec<u64> =
            (0..lattice.dimensions()).map(|_| random.random_range(1..=widest)).collect();
        let axis = random.random_range(0..sides.len());
        let puzzle = |sides: &[u64]| {
            puzzle_on(&sides.iter().map(u64::to_string).collect::<Vec<_>>().join("x"), &pieces, gaps)
        };
        let mut lengths = Lengths::new(&puzzle(&sides), &sides, axis).unwrap();
        for length in [7, 1, 2, 3, 4, 6] {
            sides[axis] = length;
            let Some(report) = lengths.total(length, 1000, &Driver::new()).unwrap() else { continue };
            assert_eq!(report.counts.total, total_alone(puzzle(&sides)), "{sides:?} {gaps} {pieces:?}");
            from_strips += 1;
            with_choices += usize::from(report.counts.total > 1);
        }
    }
    assert!(from_strips > 900 && with_choices > 500, "{from_strips} {with_choices}");
}

#[test]
fn a_recurrence_of_a_strip_is_proved_and_holds_far_beyond_its_terms() {
    let mut random = Pcg64::seed_from_u64(2);
    let mut proved = 0;
    for lattice in with_strips().take(60) {
        let name = if lattice.is_flat() { ["2xn", "(2n+1)x1"] } else { ["2xnx1", "1x1x3n"] };
        let boards: Boards = name[random.random_range(0..2)].parse().unwrap();
        let puzzle = puzzle_on("1x1", &random_pieces(lattice, &mut random), random.random_bool(0.3));
        let first = random.random_range(0..3);
        let last = random.random_range(4..30);
        let series = |last| Series::new(&puzzle, boards.clone(), first..=last, CountOf::Total).unwrap();
        let mut short = series(last).keeping_terms();
        terms(&mut short);
        let Some(recurrence) = short.recurrence(&Driver::new()).unwrap() else { continue };
        assert!(recurrence.is_proved);
        let long: Vec<BigInt> =
            terms(&mut series(150)).into_iter().map(|it| BigUint::from(it).into()).collect();
        for next in (recurrence.from - first) as usize..long.len() {
            let products = recurrence.coefficients.iter().zip(long[..next].iter().rev()).map(|(a, b)| a * b);
            assert_eq!(products.sum::<BigInt>(), long[next], "{puzzle:?}");
        }
        proved += 1;
    }
    assert!(proved > 25, "{proved}");
}

#[test]
fn a_stopped_series_goes_on_where_it_was_and_a_demanded_search_gets_no_strip() {
    let domino = Piece::new("D", Shape::parse("##", None).unwrap()).with_copies(Copies::ANY);
    let puzzle = puzzle_on("2x1", &[domino], false);
    let mut series = Series::new(&puzzle, "2xn".parse().unwrap(), 5..=7, CountOf::Total).unwrap();
    let stopped = series.next_term(&Driver::new().limits(Limits::none().nodes(0)));
    assert_eq!((stopped.unwrap_err().stopped(), series.remaining()), (Some(Stopped::Nodes), 5..=7));
    assert_eq!(terms(&mut series), [8, 13, 21]);

    let mut lengths = Lengths::new(&puzzle, &[2, 1], 1).unwrap();
    assert!(lengths.total(9, 1000, &Driver::new().engine(Engine::Links)).unwrap().is_none());
}

#[test]
fn boxes_that_wrap_or_hold_balls_are_counted_one_by_one() {
    let series = |rules: &str, boards: &str| {
        let text = format!("board='2x2'\npieces='dominoes'\ncopies='any'\n{rules}");
        let puzzle = Puzzle::from_toml(&text, &Default::default()).unwrap();
        terms(&mut Series::new(&puzzle, boards.parse().unwrap(), 1..=6, CountOf::Total).unwrap())
    };
    // The perfect matchings of a prism graph: a Lucas number, and two more if its rings are even.
    assert_eq!(series("wrap='x'", "2x(n+2)"), [4_u128, 9, 11, 20, 29, 49].map(Count::from));
    // Two rows of balls are a zigzag path.
    assert_eq!(series("lattice='sphere'", "2xn"), [0_u128, 1, 0, 1, 0, 1].map(Count::from));
}
