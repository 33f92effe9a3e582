//! Lists a puzzle's solutions and sorts them into classes. It has a geometry of its own, in which a
//! cell is a point in space and a symmetry is a matrix of floats.

use std::collections::{BTreeSet, HashSet};

use pavane_place::{Arrangement, Cell, Colour, Lattice, Piece, Puzzle};

/// Each piece's index with its cells' indices.
pub type Solution = BTreeSet<(usize, Vec<usize>)>;

pub fn indexed(puzzle: &Puzzle, arrangement: &Arrangement) -> Solution {
    let indices = |cells: &[Cell]| cells.iter().map(|&cell| puzzle.board().index_of(cell).unwrap()).collect();
    arrangement.pieces().iter().map(|placed| (placed.piece, indices(&placed.cells))).collect()
}

/// A [`Solution`] with the colour that each piece has on each cell.
pub type Painted = BTreeSet<Placement>;

/// A cell's centre, and whether it is a triangle that points up.
pub type Point = ([f64; 3], bool);

struct Motion {
    matrix: [[f64; 3]; 3],
    upends: bool,
    mirrors: bool,
}

pub fn point(lattice: Lattice, cell: Cell) -> Point {
    let [x, y, z] = cell.coordinates().map(f64::from);
    let height = 0.75_f64.sqrt();
    let up = (cell.x + cell.y) % 2 == 0;
    match lattice {
        Lattice::Hex => ([x + y / 2.0, y * height, 0.0], false),
        Lattice::Triangle | Lattice::Prism => {
            ([x / 2.0, (y + if up { 2.0 } else { 1.0 } / 3.0) * height, z], up)
        }
        _ => ([x, y, z], false),
    }
}

fn motions(lattice: Lattice) -> Vec<Motion> {
    if matches!(lattice, Lattice::Cube | Lattice::Sphere) {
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
    let triangles = matches!(lattice, Lattice::Triangle | Lattice::Prism);
    let motion = |n: i32| {
        let (sin, cos) = (f64::from(n / 2) * std::f64::consts::TAU / f64::from(turns)).sin_cos();
        let x = if n % 2 == 1 { -1.0 } else { 1.0 };
        let z = if n < 2 * turns { 1.0 } else { -1.0 };
        let matrix = [[cos * x, -sin, 0.0], [sin * x, cos, 0.0], [0.0, 0.0, z]];
        Motion { matrix, upends: triangles && n / 2 % 2 == 1, mirrors: x * z < 0.0 }
    };
    (0..if lattice == Lattice::Prism { 4 * turns } else { 2 * turns }).map(motion).collect()
}

impl Motion {
    fn of(&self, &(at, up): &Point) -> Point {
        (self.matrix.map(|row| (0..3).map(|k| row[k] * at[k]).sum()), up != self.upends)
    }
}

/// A board's cells, and for each axis the length after which it closes on itself.
struct Space {
    cells: Vec<Point>,
    periods: [Option<f64>; 3],
}

impl Space {
    fn is_nothing(&self, step: [f64; 3]) -> bool {
        let left = |k: usize| {
            self.periods[k].map_or(step[k], |period| step[k] - (step[k] / period).round() * period)
        };
        (0..3).all(|k| left(k).abs() < 1e-6)
    }

    /// Every way to lay the moved points on different cells, as the index of each.
    fn fits(&self, points: &[Point], motion: &Motion) -> Vec<Vec<usize>> {
        let moved: Vec<Point> = points.iter().map(|point| motion.of(point)).collect();
        let laid_from = |anchor: &Point| {
            let is_at = |a: &Point, b: &Point| {
                a.1 == b.1
                    && self.is_nothing([0, 1, 2].map(|k| a.0[k] - moved[0].0[k] + anchor.0[k] - b.0[k]))
            };
            moved.iter().map(|point| self.cells.iter().position(|other| is_at(point, other))).collect()
        };
        let is_apart = |cells: &Vec<usize>| BTreeSet::from_iter(cells).len() == cells.len();
        self.cells.iter().filter_map(laid_from).filter(is_apart).collect()
    }

    fn is_kept_by(&self, motion: &Motion) -> bool {
        let around = |k: usize| [0, 1, 2].map(|j| if j == k { self.periods[k].unwrap_or(0.0) } else { 0.0 });
        (0..3).all(|k| self.is_nothing(motion.of(&(around(k), false)).0))
    }
}

/// One of a piece's shapes.
struct Face {
    points: Vec<Point>,
    colours: Vec<Colour>,
    flips: bool,
}

impl Face {
    fn new(piece: Piece) -> Self {
        let lattice = piece.shape().lattice();
        let points: Vec<_> = piece.shape().cells().iter().map(|&cell| point(lattice, cell)).collect();
        let steps = || points.iter().map(|point| [0, 1, 2].map(|k| point.0[k] - points[0].0[k]));
        let volume = |a: [f64; 3], b: [f64; 3], c: [f64; 3]| -> f64 {
            (0..3).map(|k| a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3])).sum()
        };
        // Balls in one plane can be picked up and turned over.
        let is_flat = steps().all(|a| steps().all(|b| steps().all(|c| volume(a, b, c) == 0.0)));
        let flips = piece.flips() || (lattice == Lattice::Sphere && is_flat);
        Self { colours: (0..points.len()).map(|index| piece.colour(index)).collect(), points, flips }
    }

    /// The moved shape, wherever it lies.
    fn look(&self, motion: &Motion) -> Look {
        let moved: Vec<_> = self.points.iter().map(|point| motion.of(point)).collect();
        let least = [0, 1, 2].map(|k| moved.iter().map(|point| point.0[k]).fold(f64::MAX, f64::min));
        let rounded =
            |&(at, up): &Point| ([0, 1, 2].map(|k| ((at[k] - least[k]) * 100.0).round() as i64), up);
        moved.iter().map(rounded).zip(self.colours.iter().copied()).collect()
    }
}

type Look = BTreeSet<(([i64; 3], bool), Colour)>;

pub struct Brute {
    pub painted: HashSet<Painted>,
    /// Without their colours, so that several may have become one.
    pub solutions: HashSet<Solution>,
    /// Each symmetry of the board: whether it mirrors, and where each cell goes.
    symmetries: Vec<(bool, Vec<usize>)>,
    twins: Vec<Option<usize>>,
}

impl Brute {
    /// `None` if there are more than `most` solutions.
    pub fn new(puzzle: &Puzzle, most: usize) -> Option<Self> {
        let lattice = puzzle.lattice();
        let board = puzzle.board();
        let motions = motions(puzzle.lattice());
        let period = |axis: usize| {
            let values =
                || board.cells().iter().chain(board.left_open()).map(|cell| cell.coordinates()[axis]);
            let length = values().max().unwrap() - values().min().unwrap() + 1;
            let wraps = board.wrap().is_some_and(|wrap| wrap.to_string().contains(['x', 'y', 'z'][axis]));
            wraps.then_some(f64::from(length))
        };
        let cells = board.cells().iter().map(|&cell| point(lattice, cell)).collect();
        let space = Space { cells, periods: [0, 1, 2].map(period) };
        let faces: Vec<Vec<_>> =
            puzzle.pieces().iter().map(|it| it.alternatives().map(Face::new).collect()).collect();

        let mut placements = Painted::new();
        for (index, face) in
            faces.iter().enumerate().flat_map(|(index, own)| own.iter().map(move |it| (index, it)))
        {
            let allowed = motions.iter().take(if puzzle.pieces()[index].turns() { 48 } else { 1 });
            let fits = allowed
                .filter(|motion| face.flips || !motion.mirrors)
                .flat_map(|it| space.fits(&face.points, it));
            let painted =
                fits.map(|cells| sorted(cells.into_iter().zip(face.colours.iter().copied()).collect()));
            let suits =
                |&(cell, colour): &(usize, Colour)| colour == 0 || [0, colour].contains(&board.colour(cell));
            placements.extend(painted.filter(|cells| cells.iter().all(suits)).map(|cells| (index, cells)));
        }
        let mut starting_at = vec![Vec::new(); board.size()];
        placements.iter().for_each(|placement| starting_at[placement.1[0].0].push(placement));
        let covered = vec![false; board.size()];
        let used = vec![0; faces.len()];
        let mut filler = Filler {
            puzzle,
            starting_at: &starting_at,
            covered,
            used,
            laid: Vec::new(),
            solutions: HashSet::new(),
            most,
        };
        filler.fill(0)?;
        let painted = filler.solutions;
        let plain =
            |(piece, cells): &(usize, Vec<(usize, Colour)>)| (*piece, cells.iter().map(|it| it.0).collect());
        let solutions = painted.iter().map(|solution| solution.iter().map(plain).collect()).collect();

        let role = |cell: usize| (board.may_stay_empty(cell), board.group_of(cell), board.colour(cell));
        let maps = (motions.iter().filter(|motion| space.is_kept_by(motion)))
            .flat_map(|motion| space.fits(&space.cells, motion).into_iter().map(|map| (motion.mirrors, map)));
        let symmetries =
            maps.filter(|(_, map)| (0..board.size()).all(|cell| role(cell) == role(map[cell]))).collect();

        let looks = |piece: usize, mirrored: bool| -> BTreeSet<Look> {
            let pairs = faces[piece].iter().flat_map(|face| motions.iter().map(move |motion| (face, motion)));
            pairs
                .filter(|(face, motion)| face.flips || motion.mirrors == mirrored)
                .map(|(face, it)| face.look(it))
                .collect()
        };
        let looks: Vec<_> = (0..faces.len()).map(|piece| [looks(piece, false), looks(piece, true)]).collect();
        let mirrors_onto = |a: usize, b: usize| looks[a][1] == looks[b][0];
        let mut twins: Vec<_> =
            (0..faces.len()).map(|piece| mirrors_onto(piece, piece).then_some(piece)).collect();
        for (a, b) in (0..faces.len()).flat_map(|a| (a + 1..faces.len()).map(move |b| (a, b))) {
            if twins[a].is_none() && twins[b].is_none() && mirrors_onto(a, b) {
                (twins[a], twins[b]) = (Some(b), Some(a));
            }
        }
        Some(Self { painted, solutions, symmetries, twins })
    }

    /// The number of classes, in each of which are a solution's images that are solutions too.
    pub fn classes(&self, reflections: bool) -> usize {
        self.classes_among(&self.painted, reflections)
    }

    /// The number of classes that have a member among some solutions.
    pub fn classes_among(&self, solutions: &HashSet<Painted>, reflections: bool) -> usize {
        let mut unseen = solutions.clone();
        let mut classes = 0;
        for solution in solutions {
            if !unseen.contains(solution) {
                continue;
            }
            classes += 1;
            for (mirrors, map) in self.symmetries.iter().filter(|(mirrors, _)| reflections || !mirrors) {
                let moved = |(piece, cells): &(usize, Vec<(usize, Colour)>)| {
                    let piece = self.twins[*piece].filter(|_| *mirrors).unwrap_or(*piece);
                    (piece, sorted(cells.iter().map(|&(cell, colour)| (map[cell], colour)).collect()))
                };
                unseen.remove(&solution.iter().map(moved).collect::<Painted>());
            }
        }
        classes
    }

    /// The least image of a position's cells, whatever its pieces are called.
    #[allow(dead_code, reason = "it is for the cards' tests")]
    pub fn least_outline(&self, position: &Solution) -> BTreeSet<BTreeSet<usize>> {
        let image = |map: &[usize], cells: &[usize]| cells.iter().map(|&cell| map[cell]).collect();
        let images =
            self.symmetries.iter().map(|(_, map)| position.iter().map(|it| image(map, &it.1)).collect());
        images.min().unwrap()
    }
}

fn sorted(mut cells: Vec<(usize, Colour)>) -> Vec<(usize, Colour)> {
    cells.sort_unstable();
    cells
}

type Placement = (usize, Vec<(usize, Colour)>);

struct Filler<'a> {
    puzzle: &'a Puzzle,
    starting_at: &'a [Vec<&'a Placement>],
    covered: Vec<bool>,
    used: Vec<u32>,
    laid: Vec<&'a Placement>,
    solutions: HashSet<Painted>,
    most: usize,
}

impl Filler<'_> {
    /// Decides the cells from `cell` on: each starts a piece, is covered already, or stays empty.
    fn fill(&mut self, cell: usize) -> Option<()> {
        let board = self.puzzle.board();
        let pieces = self.puzzle.pieces();
        if cell == board.size() {
            let one_open =
                |cells: &[u32]| cells.iter().filter(|&&cell| !self.covered[cell as usize]).count() == 1;
            if pieces.iter().zip(&self.used).all(|(piece, &used)| piece.copies().allows(used))
                && board.groups().iter().all(|group| one_open(group.cells()))
            {
                self.solutions.insert(self.laid.iter().copied().cloned().collect());
            }
            return (self.solutions.len() <= self.most).then_some(());
        }
        if self.covered[cell] || board.may_stay_empty(cell) || board.group_of(cell).is_some() {
            self.fill(cell + 1)?;
        }
        for &placement in &self.starting_at[cell] {
            let (piece, cells) = placement;
            let is_left = pieces[*piece].copies().max() != Some(self.used[*piece]);
            if is_left && cells.iter().all(|&(cell, _)| !self.covered[cell]) {
                cells.iter().for_each(|&(cell, _)| self.covered[cell] = true);
                self.used[*piece] += 1;
                self.laid.push(placement);
                self.fill(cell + 1)?;
                self.laid.pop();
                self.used[*piece] -= 1;
                cells.iter().for_each(|&(cell, _)| self.covered[cell] = false);
            }
        }
        Some(())
    }
}
