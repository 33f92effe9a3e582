//! Lists a puzzle's solutions and sorts them into classes. It has a geometry of its own, in which a
//! cell is a point in space and a symmetry is a matrix of floats.

use std::collections::{BTreeSet, HashSet};

use pavane_place::{Cell, Lattice, Puzzle};

/// Each piece's index with its cells' indices.
pub type Solution = BTreeSet<(usize, Vec<usize>)>;

/// A cell's centre, and whether it is a triangle that points up.
pub type Point = ([f64; 3], bool);

struct Motion {
    matrix: [[f64; 3]; 3],
    upends: bool,
    mirrors: bool,
}

pub fn point(lattice: Lattice, cell: Cell) -> Point {
    let [x, y, z] = cell.coordinates().map(f64::from);
    let (height, up) = (0.75_f64.sqrt(), (cell.x + cell.y) % 2 == 0);
    match lattice {
        Lattice::Hex => ([x + y / 2.0, y * height, 0.0], false),
        Lattice::Triangle => ([x / 2.0, (y + if up { 2.0 } else { 1.0 } / 3.0) * height, 0.0], up),
        _ => ([x, y, z], false),
    }
}

fn motions(lattice: Lattice) -> Vec<Motion> {
    if lattice == Lattice::Cube {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
        let motion = |n: usize| {
            let mut matrix = [[0.0; 3]; 3];
            (0..3)
                .for_each(|row| matrix[row][orders[n / 8][row]] = if n >> row & 1 == 1 { -1.0 } else { 1.0 });
            Motion { matrix, upends: false, mirrors: (n / 8 + (n % 8).count_ones() as usize) % 2 == 1 }
        };
        return (0..48).map(motion).collect();
    }
    let turns = if lattice == Lattice::Square { 4 } else { 6 };
    let motion = |n: i32| {
        let (sin, cos) = (f64::from(n / 2) * std::f64::consts::TAU / f64::from(turns)).sin_cos();
        let x = if n % 2 == 1 { -1.0 } else { 1.0 };
        let matrix = [[cos * x, -sin, 0.0], [sin * x, cos, 0.0], [0.0, 0.0, 1.0]];
        Motion { matrix, upends: lattice == Lattice::Triangle && n / 2 % 2 == 1, mirrors: n % 2 == 1 }
    };
    (0..2 * turns).map(motion).collect()
}

/// Every way to lay the moved points on the target, as the index there of each.
fn fits(points: &[Point], motion: &Motion, target: &[Point]) -> Vec<Vec<usize>> {
    let dot = |row: [f64; 3], at: [f64; 3]| (0..3).map(|k| row[k] * at[k]).sum::<f64>();
    let moved: Vec<Point> =
        points.iter().map(|&(at, up)| (motion.matrix.map(|row| dot(row, at)), up != motion.upends)).collect();
    let laid_from = |anchor: &Point| {
        let is_at = |a: &Point, b: &Point| {
            a.1 == b.1 && (0..3).all(|k| (a.0[k] - moved[0].0[k] + anchor.0[k] - b.0[k]).abs() < 1e-6)
        };
        moved.iter().map(|point| target.iter().position(|other| is_at(point, other))).collect()
    };
    target.iter().filter_map(laid_from).collect()
}

pub struct Brute {
    pub solutions: HashSet<Solution>,
    /// Each symmetry of the board: whether it mirrors, and where each cell goes.
    symmetries: Vec<(bool, Vec<usize>)>,
    twins: Vec<Option<usize>>,
}

impl Brute {
    /// `None` if there are more than `most` solutions.
    pub fn new(puzzle: &Puzzle, most: usize) -> Option<Self> {
        let (lattice, board) = (puzzle.lattice(), puzzle.board());
        let points = |cells: &[Cell]| cells.iter().map(|&cell| point(lattice, cell)).collect::<Vec<_>>();
        let (cells, motions) = (points(board.cells()), motions(lattice));
        let shapes: Vec<_> = puzzle.pieces().iter().map(|piece| points(piece.shape().cells())).collect();

        let mut placements = BTreeSet::new();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            let allowed = motions.iter().take(if piece.turns() { 48 } else { 1 });
            for motion in allowed.filter(|motion| piece.flips() || !motion.mirrors) {
                placements.extend(
                    fits(&shapes[index], motion, &cells).into_iter().map(|cells| (index, sorted(cells))),
                );
            }
        }
        let mut solutions = HashSet::new();
        fill(
            puzzle,
            &placements,
            &mut vec![false; cells.len()],
            0,
            &mut Solution::new(),
            &mut solutions,
            most,
        )?;

        let role = |cell: usize| (board.may_stay_empty(cell), board.group_of(cell));
        let maps = motions
            .iter()
            .flat_map(|motion| fits(&cells, motion, &cells).into_iter().map(|map| (motion.mirrors, map)));
        let symmetries =
            maps.filter(|(_, map)| (0..cells.len()).all(|cell| role(cell) == role(map[cell]))).collect();

        let mirrors_onto = |a: usize, b: usize| {
            let mut mirrors = motions.iter().filter(|motion| motion.mirrors);
            shapes[a].len() == shapes[b].len()
                && mirrors.any(|motion| !fits(&shapes[a], motion, &shapes[b]).is_empty())
        };
        let own_twin =
            |piece: usize| (puzzle.pieces()[piece].flips() || mirrors_onto(piece, piece)).then_some(piece);
        let mut twins: Vec<_> = (0..shapes.len()).map(own_twin).collect();
        for (a, b) in (0..shapes.len()).flat_map(|a| (a + 1..shapes.len()).map(move |b| (a, b))) {
            if twins[a].is_none() && twins[b].is_none() && mirrors_onto(a, b) {
                (twins[a], twins[b]) = (Some(b), Some(a));
            }
        }
        Some(Self { solutions, symmetries, twins })
    }

    /// The least of a solution's images that are solutions too.
    pub fn class(&self, solution: &Solution, reflections: bool) -> Solution {
        let image = |(mirrors, map): &(bool, Vec<usize>)| {
            let moved = |(piece, cells): &(usize, Vec<usize>)| {
                let piece = if *mirrors { self.twins[*piece]? } else { *piece };
                Some((piece, sorted(cells.iter().map(|&cell| map[cell]).collect())))
            };
            solution.iter().map(moved).collect::<Option<Solution>>()
        };
        let allowed = self.symmetries.iter().filter(|(mirrors, _)| reflections || !mirrors);
        allowed.filter_map(image).filter(|image| self.solutions.contains(image)).min().unwrap()
    }

    pub fn classes(&self, reflections: bool) -> HashSet<Solution> {
        self.solutions.iter().map(|solution| self.class(solution, reflections)).collect()
    }
}

fn sorted(mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_unstable();
    cells
}

/// Decides the cells from `cell` on: each starts a piece, is covered already, or stays empty.
fn fill(
    puzzle: &Puzzle,
    placements: &Solution,
    covered: &mut [bool],
    cell: usize,
    laid: &mut Solution,
    solutions: &mut HashSet<Solution>,
    most: usize,
) -> Option<()> {
    let board = puzzle.board();
    let copies =
        |laid: &Solution, piece: usize| laid.iter().filter(|placement| placement.0 == piece).count() as u32;
    if cell == covered.len() {
        let one_open = |cells: &[u32]| cells.iter().filter(|&&cell| !covered[cell as usize]).count() == 1;
        if puzzle.pieces().iter().enumerate().all(|(index, piece)| piece.copies().allows(copies(laid, index)))
            && board.groups().iter().all(|group| one_open(group.cells()))
        {
            solutions.insert(laid.clone());
        }
        return (solutions.len() <= most).then_some(());
    }
    if covered[cell] || board.may_stay_empty(cell) || board.group_of(cell).is_some() {
        fill(puzzle, placements, covered, cell + 1, laid, solutions, most)?;
    }
    for placement @ (piece, cells) in placements {
        let used_up = puzzle.pieces()[*piece].copies().max().is_some_and(|most| copies(laid, *piece) == most);
        if cells[0] == cell && cells.iter().all(|&cell| !covered[cell]) && !used_up {
            cells.iter().for_each(|&cell| covered[cell] = true);
            laid.insert(placement.clone());
            fill(puzzle, placements, covered, cell + 1, laid, solutions, most)?;
            laid.remove(placement);
            cells.iter().for_each(|&cell| covered[cell] = false);
        }
    }
    Some(())
}
