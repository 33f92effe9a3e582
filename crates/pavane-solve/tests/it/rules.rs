//! Rules and tables on random puzzles, held to the brute force. Each rule is judged here from points in space.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use pavane_dlx::{Engine, Limits, Problem};
use pavane_draw::{TextBoard, TextStyle};
use pavane_drive::Driver;
use pavane_place::{Arrangement, Lattice, Placements, Puzzle, Rule, Wrap};
use pavane_solve::{Asked, Error, Explanation, Export, Input, Packing, RefusalKind, Rows};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::brute::{Brute, Painted, point};
use strum::VariantArray;

use crate::{packing, random, total};

type Place = [i64; 3];
type Pieces = Vec<(usize, Vec<usize>)>;

/// A board as points.
struct Judge<'a> {
    puzzle: &'a Puzzle,
    centres: Vec<([f64; 3], bool)>,
    periods: [Option<f64>; 3],
}

fn ring(count: u32, radius: f64, first: f64) -> Vec<[f64; 3]> {
    let angles = (0..count).map(|at| (first + 360.0 * f64::from(at) / f64::from(count)).to_radians());
    angles.map(|angle| [radius * angle.cos(), radius * angle.sin(), 0.0]).collect()
}

impl<'a> Judge<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let board = puzzle.board();
        let wrap = board.wrap().map(|wrap| wrap.to_string()).unwrap_or_default();
        let period =
            |axis: usize| wrap.contains(['x', 'y', 'z'][axis]).then(|| board.shape().extent()[axis] as f64);
        let centres = board.cells().iter().map(|&cell| point(puzzle.lattice(), cell)).collect();
        Self { puzzle, centres, periods: [0, 1, 2].map(period) }
    }

    fn place(&self, cell: usize, step: [f64; 3]) -> Place {
        [0, 1, 2].map(|axis| {
            let at = ((self.centres[cell].0[axis] + step[axis]) * 100.0).round() as i64;
            self.periods[axis].map_or(at, |period| at.rem_euclid(100 * period as i64))
        })
    }

    fn corners(&self, cell: usize) -> Vec<Place> {
        let third = 3_f64.sqrt().recip();
        let flat = match self.puzzle.lattice() {
            Lattice::Sphere => Vec::new(),
            Lattice::Hex => ring(6, third, 30.0),
            Lattice::Triangle | Lattice::Prism => {
                ring(3, third, if self.centres[cell].1 { -90.0 } else { 90.0 })
            }
            _ => ring(4, 0.5_f64.sqrt(), 45.0),
        };
        let heights: &[f64] = if self.puzzle.lattice().is_flat() { &[0.0] } else { &[-0.5, 0.5] };
        flat.iter().flat_map(|&[x, y, _]| heights.iter().map(move |&z| self.place(cell, [x, y, z]))).collect()
    }

    /// The steps to the centres of the cells across its sides.
    fn sides(&self, cell: usize) -> Vec<[f64; 3]> {
        let mut steps = match self.puzzle.lattice() {
            Lattice::Sphere => {
                let all = (0..27).map(|n| [n % 3, n / 3 % 3, n / 9].map(|it| f64::from(it - 1)));
                return all.filter(|step| step.iter().map(|it| it * it).sum::<f64>() == 2.0).collect();
            }
            Lattice::Hex => ring(6, 1.0, 0.0),
            Lattice::Triangle | Lattice::Prism => {
                ring(3, 3_f64.sqrt().recip(), if self.centres[cell].1 { 90.0 } else { -90.0 })
            }
            _ => ring(4, 1.0, 0.0),
        };
        steps.extend([[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]].iter().filter(|_| !self.puzzle.lattice().is_flat()));
        steps
    }

    fn across(&self, cell: usize, step: [f64; 3]) -> Option<usize> {
        (0..self.centres.len()).find(|&other| self.place(other, [0.0; 3]) == self.place(cell, step))
    }

    fn most_at_a_corner(&self, pieces: &Pieces) -> usize {
        let mut meeting = BTreeMap::<_, BTreeSet<_>>::new();
        for (copy, (_, cells)) in pieces.iter().enumerate() {
            for corner in cells.iter().flat_map(|&cell| self.corners(cell)) {
                meeting.entry(corner).or_default().insert(copy);
            }
        }
        meeting.values().map(BTreeSet::len).max().unwrap_or(0)
    }

    fn share_a_side(&self, pieces: &Pieces) -> bool {
        let owner = |cell| pieces.iter().position(|(_, cells)| cells.contains(&cell));
        let meets_another = |cell: usize| {
            let others = self.sides(cell).into_iter().filter_map(|step| owner(self.across(cell, step)?));
            others.into_iter().any(|other| Some(other) != owner(cell))
        };
        pieces.iter().flat_map(|(_, cells)| cells).any(|&cell| meets_another(cell))
    }

    fn is_on_edge(&self, cells: &[usize]) -> bool {
        cells.iter().any(|&cell| self.sides(cell).into_iter().any(|step| self.across(cell, step).is_none()))
    }

    fn has_fault(&self, pieces: &Pieces) -> bool {
        let (mut normals, offset) = match self.puzzle.lattice() {
            Lattice::Triangle | Lattice::Prism => (ring(3, 0.75_f64.sqrt().recip(), 90.0), 0.0),
            _ => (vec![[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], 0.5),
        };
        normals.push([0.0, 0.0, 1.0]);
        normals.iter().enumerate().any(|(axis, normal)| {
            let height = |cell: usize| (0..3).map(|k| normal[k] * self.centres[cell].0[k]).sum::<f64>();
            let slab =
                |&cell: &usize| (height(cell) + if normal[2] == 1.0 { 0.5 } else { offset }).floor() as i64;
            let slabs = BTreeSet::from_iter((0..self.centres.len()).map(|cell| slab(&cell)));
            let first = *slabs.first().unwrap();
            let last = *slabs.last().unwrap();
            let wraps = first < last && self.periods.get(axis).is_some_and(Option::is_some);
            let cuts = |cells: &Vec<usize>, line: i64| match wraps {
                true => cells
                    .iter()
                    .any(|it| slab(it) == line && cells.contains(&self.across(*it, *normal).unwrap())),
                false => cells.iter().any(|it| slab(it) <= line) && cells.iter().any(|it| slab(it) > line),
            };
            (first..last + i64::from(wraps)).any(|line| !pieces.iter().any(|(_, cells)| cuts(cells, line)))
        })
    }

    fn holds(&self, rule: Rule, pieces: &Pieces) -> bool {
        match rule {
            Rule::NoCrossroads => self.most_at_a_corner(pieces) < 4,
            Rule::FaultFree => !self.has_fault(pieces),
            Rule::OnEdge => pieces.iter().all(|(_, cells)| self.is_on_edge(cells)),
            Rule::CornersOnly => !self.share_a_side(pieces),
            _ => !self.share_a_side(pieces) && self.most_at_a_corner(pieces) < 2,
        }
    }

    /// Pieces that are only the start of a solution may still have a fault.
    fn allows(&self, pieces: &Pieces, is_whole: bool) -> bool {
        let holds = |rule| (rule == Rule::FaultFree && !is_whole) || self.holds(rule, pieces);
        let keeps_own = |(piece, cells): &(usize, Vec<usize>)| {
            !self.puzzle.pieces()[*piece].is_on_edge() || self.is_on_edge(cells)
        };
        self.puzzle.rules().all(holds) && pieces.iter().all(keeps_own)
    }
}

fn plain(solution: &Painted) -> Pieces {
    solution.iter().map(|(piece, cells)| (*piece, cells.iter().map(|it| it.0).collect())).collect()
}

fn arrangement(puzzle: &Puzzle, pieces: &Pieces) -> Arrangement {
    let cells =
        |indices: &Vec<usize>| Vec::from_iter(indices.iter().map(|&cell| puzzle.board().cells()[cell]));
    pieces.iter().map(|(piece, indices)| (*piece, cells(indices))).collect()
}

/// Boards with an inside, so that `on-edge` and `no-crossroads` bind, and with pieces that are twins.
const ROOMY: [&str; 11] = [
    "board = '4x4'; pieces = ['tetrominoes', 'dominoes']; copies = '0..2'",
    "board = '5x4'; gaps = true; flips = false; [piece.L]; shape = '#./#./##'; [piece.J]; shape = '.#/.#/##'",
    "board = '4x4'; gaps = true; flips = false; [piece.S]; shape = '.##/##.'; [piece.Z]; shape = '##./.##'",
    "board = '3x3x3'; gaps = true; [piece.A]; shape = '#'; copies = 2",
    "board = '2x2x3'; wrap = 'xyz'; pieces = 'dominoes'; copies = 'any'",
    "board = 'hexagon-2'; lattice = 'hex'; gaps = true; [piece.A]; shape = '#'; copies = '1..3'",
    "board = '3x2'; lattice = 'triangle'; pieces = ['moniamonds', 'diamonds']; copies = 'any'",
    "board = '3x2'; lattice = 'triangle'; pieces = ['triamonds', 'tetriamonds']; copies = 'any'",
    "board = '3x1x2'; lattice = 'prism'; pieces = ['moniamonds', 'diamonds']; copies = 'any'; [piece.U]; shape = [[0, 0, 0], [0, 0, 1]]",
    "board = '3x2x2'; lattice = 'prism'; gaps = true; pieces = 'moniamonds'; copies = 2",
    "board = '3x3x4'; lattice = 'sphere'; gaps = true; pieces = 'monominoes'; copies = 2",
];

fn puzzle_with_rules(case: usize, rng: &mut Pcg64) -> Puzzle {
    let roomy = |which: usize| packing(ROOMY[which % ROOMY.len()]).puzzle().clone();
    // Each of those first has each rule alone.
    if let Some(&rule) = Rule::ALL.get(case / ROOMY.len()) {
        return roomy(case).with_rule(rule).unwrap_or(roomy(case));
    }
    let base = if case % 9 == 8 { roomy(case / 9) } else { random::of_any_kind(case % 9, rng) };
    let rules = Vec::from_iter(Rule::ALL.iter().copied().filter(|_| rng.random_bool(0.3)));
    let parts_pieces = rules.iter().any(|rule| matches!(rule, Rule::CornersOnly | Rule::NoTouching));
    let base = if parts_pieces && case % 9 < 8 { base.with_optional_pieces() } else { base };
    let mut board = if parts_pieces { base.board().clone().with_gaps() } else { base.board().clone() };
    if case.is_multiple_of(4) {
        board =
            board.clone().with_wrap(*[Wrap::Z, Wrap::Xz, Wrap::Xyz].choose(rng).unwrap()).unwrap_or(board);
    }
    let pieces =
        base.pieces().iter().map(|it| if rng.random_bool(0.25) { it.clone().on_edge() } else { it.clone() });
    let puzzle = Puzzle::new(board, pieces.collect()).unwrap();
    rules.into_iter().fold(puzzle, |puzzle, rule| puzzle.clone().with_rule(rule).unwrap_or(puzzle))
}

fn check_tables(packing: &Packing, solutions: &[Pieces], driver: &Driver) {
    let puzzle = packing.puzzle();
    let shares = packing.count_by_cell(driver).unwrap();
    assert_eq!(shares.total(), solutions.len() as u128, "{puzzle:?}");
    for (cell, piece, count) in shares.rows() {
        let owner = |pieces: &Pieces| pieces.iter().find(|(_, cells)| cells.contains(&cell)).map(|it| it.0);
        assert_eq!(count, solutions.iter().filter(|it| owner(it) == piece).count() as u128, "{puzzle:?}");
    }
    let mut choices = BTreeMap::<Vec<_>, u128>::new();
    solutions
        .iter()
        .for_each(|pieces| *choices.entry(pieces.iter().map(|it| it.0).collect()).or_default() += 1);
    let found = packing.total_by_pieces(driver).unwrap();
    let found = found.into_iter().map(|choice| (choice.pieces, choice.total.to_u128().unwrap()));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(choices), "{puzzle:?}");
}

/// The start of a packing that need not keep the rules is refused just if it breaks one.
fn check_position(puzzle: &Puzzle, start: &Pieces, solutions: &[Pieces], driver: &Driver) {
    let judge = Judge::new(puzzle);
    match Packing::new(puzzle.clone()).with_position(arrangement(puzzle, start)) {
        Ok(begun) => {
            assert!(judge.allows(start, false), "{puzzle:?} {start:?}");
            let finishing = solutions.iter().filter(|it| start.iter().all(|piece| it.contains(piece)));
            check_tables(&begun, &Vec::from_iter(finishing.cloned()), driver);
            assert_eq!(begun.is_solved(), solutions.contains(start));
        }
        Err(Error::Refused(refusal)) => {
            assert!(
                matches!(refusal.kind, RefusalKind::Breaks(_)) && !judge.allows(start, false),
                "{puzzle:?} {start:?}"
            )
        }
        Err(error) => panic!("{error}"),
    }
}

/// The names are those of the export, in which just these items leave no solution.
fn check_conflict(packing: &Packing, explanation: &Explanation) {
    let mut text = Vec::new();
    Input::from(packing.clone()).export_to(Export::Dlx, &mut text).unwrap();
    let exported = pavane_dlx::text::read_bytes(&text).unwrap();
    let is_solvable = |names: &[&str]| {
        let mut builder = Problem::builder();
        let kept = |item: usize| names.contains(&exported.items()[item].as_str());
        for (item, kind) in exported.matrix().kinds().iter().enumerate().filter(|(item, _)| kept(*item)) {
            builder.multiple([item], kind.bounds().0..=kind.bounds().1).unwrap();
        }
        for (_, entries) in exported.matrix().options() {
            builder
                .option((), entries.iter().map(|it| it.item().index()).filter(|&item| kept(item)))
                .unwrap();
        }
        builder.build().first().is_some()
    };
    let names = Vec::from_iter(explanation.conflict.items.iter().map(|&item| explanation.name(item)));
    assert!(explanation.conflict.is_minimal && !is_solvable(&names), "{:?}", packing.puzzle());
    for struck in 0..names.len() {
        assert!(is_solvable(&[&names[..struck], &names[struck + 1..]].concat()), "{:?}", packing.puzzle());
    }
}

#[test]
fn counts_tables_and_positions_keep_every_rule_on_every_lattice() {
    let mut rng = Pcg64::seed_from_u64(29);
    let mut binding = BTreeSet::new();
    for case in 0..900 {
        let puzzle = puzzle_with_rules(case, &mut rng);
        let Some(brute) = Brute::new(&puzzle, 1500) else { continue };
        let judge = Judge::new(&puzzle);
        let allowed: HashSet<_> =
            brute.painted.iter().filter(|it| judge.allows(&plain(it), true)).cloned().collect();
        let solutions = Vec::from_iter(allowed.iter().map(plain));
        let binds = |&rule: &Rule| {
            !allowed.is_empty() && brute.painted.iter().any(|it| !judge.holds(rule, &plain(it)))
        };
        binding.extend(puzzle.rules().filter(binds).map(|rule| (rule, puzzle.lattice().name())));

        let packing = Packing::new(puzzle.clone());
        let driver =
            Driver::new().threads(1 + case % 2).engine(Engine::VARIANTS[case / 9 % Engine::VARIANTS.len()]);
        let counts = driver.count(packing.question().unwrap()).unwrap().counts;
        assert_eq!(counts.total, solutions.len() as u128, "{puzzle:?}");
        for (classes, reflections) in [(counts.distinct, true), (counts.up_to_rotation, false)] {
            let expected = brute.classes_among(&allowed, reflections) as u128;
            assert!(classes.is_none_or(|classes| classes == expected), "{puzzle:?}");
        }
        check_tables(&packing, &solutions, &driver);

        match Input::from(packing.clone()).solve_or_explain(&driver).unwrap() {
            Ok(_) => assert!(!solutions.is_empty(), "{puzzle:?}"),
            Err(explanation) => check_conflict(&packing, &explanation),
        }
        let solution = packing.solve(&Limits::none()).unwrap().solved();
        assert_eq!(solution.is_some(), !solutions.is_empty(), "{puzzle:?}");
        if let Some(solution) = solution {
            let text = TextBoard::new(&puzzle, TextStyle::default()).draw(&solution);
            assert!(Input::from(packing).starting_from(&text).unwrap().is_solved(), "{puzzle:?}\n{text}");
        }
        if let Some(any) = BTreeSet::from_iter(&brute.painted).into_iter().nth(rng.random_range(0..3)) {
            let start = plain(any).into_iter().filter(|_| rng.random_bool(0.7)).collect();
            check_position(&puzzle, &start, &solutions, &driver);
        }
    }
    let meaningful = |lattice: &Lattice| {
        let plain = random::puzzle(*lattice, &mut Pcg64::seed_from_u64(0));
        Rule::ALL.iter().filter(|&&rule| plain.clone().with_rule(rule).is_ok()).count()
    };
    assert_eq!(Vec::from_iter(Lattice::ALL.iter().map(meaningful)), [5, 5, 3, 5, 2, 5]);
    assert_eq!(binding.len(), 25, "{binding:?}");
}

#[test]
fn the_dates_of_a_calendar_part_its_solutions_under_each_rule() {
    let mut rng = Pcg64::seed_from_u64(30);
    let mut parted = 0;
    for case in 0..600 {
        let packing = Packing::new(puzzle_with_rules(case, &mut rng));
        let puzzle = packing.puzzle();
        if puzzle.board().groups().is_empty() || puzzle.board().size() <= puzzle.board().groups().len() {
            continue;
        }
        let mut rows = Rows::new(&packing, Asked::Total, &Driver::new()).unwrap();
        let mut sum = pavane_dlx::Count::default();
        while let Some(row) = rows.next_row(|| Ok::<_, Error>(Driver::new())).unwrap() {
            assert_eq!(
                total(&puzzle.leave_open(&row.labels).unwrap().into()),
                row.report.counts.total,
                "{puzzle:?}"
            );
            sum += row.report.counts.total;
        }
        parted += usize::from(sum > 1);
        assert_eq!(sum, total(&packing.clone().into()), "{puzzle:?}");
    }
    assert!(parted > 30, "{parted}");
}

#[test]
fn a_piece_on_the_edge_loses_only_its_inland_places() {
    let places = |toml| Placements::new(packing(toml).puzzle()).unwrap().len();
    assert_eq!(
        places("board = '4x4'; [piece.A]; shape = '#'; rules = ['on-edge']; [piece.B]; shape = '#'"),
        12 + 16
    );
    assert_eq!(places("board = '4x4'; wrap = 'x'; rules = 'on-edge'; [piece.A]; shape = '#'"), 8);
}

#[test]
fn copies_under_one_label_must_be_told_apart_where_a_rule_may_care() {
    let tatami = crate::puzzle("board = '2x3'; pieces = 'dominoes'; copies = 'any'; rules = ['fault-free']");
    let error = tatami.starting_from("DD.\nDD.").unwrap_err().to_string();
    assert!(error.contains("give each a label"), "{error}");
}
