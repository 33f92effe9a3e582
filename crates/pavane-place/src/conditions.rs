//! A puzzle's rules as bounds on numbers of pieces.
//!
//! | Rule | Has a condition for each | Which counts the pieces that | Bounds |
//! |---|---|---|---|
//! | `no-crossroads` | point | touch it | at most 3 |
//! | `no-touching` | point, or contact of balls | touch it | at most 1 |
//! | `corners-only` | side between two cells | touch it | at most 1 |
//! | `fault-free` | straight cut | it goes through | at least 1 |
//!
//! `on-edge` needs none, since it bears on one placement at a time. Cells that are left open still belong to the board here, so a
//! choice of open cells has just those solutions of the whole puzzle that leave them open.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::geometry::Slabs;
use crate::wrap::Seams;
use crate::{Board, Cell, Puzzle, Rule};

/// A bound on how many pieces count at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// The rule that sets the bound.
    pub rule: Rule,
    /// The fewest pieces that must count here.
    pub least: u32,
    /// The most pieces that may count here, if there is a limit.
    pub most: Option<u32>,
    /// The indices of the cells at its point or side, ascending. A cut has none.
    pub cells: Vec<u32>,
    /// A name that no other condition of the puzzle has, and that DLX text can hold.
    pub name: String,
}

/// The conditions of a puzzle, in an order that depends on the puzzle alone.
#[derive(Clone, Debug)]
pub struct Conditions {
    all: Vec<Condition>,
    /// By cell, the conditions that list it. Empty if none lists any.
    of_cell: Vec<Vec<u32>>,
    cuts: Vec<Cuts>,
}

/// The cuts in one direction. They lie between slabs, which are numbered from `first`.
#[derive(Clone, Debug)]
struct Cuts {
    slab_of: fn(Cell) -> i32,
    first: i32,
    slabs: i32,
    /// Whether the last slab joins the first, with a cut between them.
    wraps: bool,
    /// The condition of the cut after the first slab.
    first_condition: usize,
}

impl Conditions {
    /// Works out the conditions of a puzzle's rules.
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let geometry = board.lattice().geometry();
        let mut conditions = Self { all: Vec::new(), of_cell: Vec::new(), cuts: Vec::new() };
        let has = |rule| puzzle.rules.contains(&rule);
        // Pieces that do not touch keep the weaker rules too.
        if has(Rule::NoTouching) {
            let junctions = if geometry.cells_at_corner > 0 { points(board) } else { sides(board) };
            conditions.add_junctions(board, Rule::NoTouching, 1, junctions);
        } else {
            if has(Rule::CornersOnly) {
                conditions.add_junctions(board, Rule::CornersOnly, 1, sides(board));
            }
            if has(Rule::NoCrossroads) {
                conditions.add_junctions(board, Rule::NoCrossroads, 3, points(board));
            }
        }
        if has(Rule::FaultFree) {
            for &direction in geometry.slabs {
                conditions.add_cuts(board, direction);
            }
        }
        conditions
    }

    /// Lets at most so many pieces meet at each junction, which is the cells at a point or a side.
    fn add_junctions(&mut self, board: &Board, rule: Rule, most: u32, junctions: BTreeSet<Vec<u32>>) {
        self.of_cell.resize(board.size(), Vec::new());
        let mut junctions = Vec::from_iter(junctions.into_iter().filter(|cells| cells.len() > most as usize));
        junctions.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        for cells in junctions {
            let implies = |&known: &u32| {
                let known = &self.all[known as usize];
                known.rule == rule && cells.iter().all(|cell| known.cells.contains(cell))
            };
            if self.of_cell[cells[0] as usize].iter().any(implies) {
                continue;
            }
            cells.iter().for_each(|&cell| self.of_cell[cell as usize].push(self.all.len() as u32));
            let name_of = |&cell: &u32| board.lattice().cell_name(board.cells()[cell as usize]);
            let name = format!("{rule}@{}", Vec::from_iter(cells.iter().map(name_of)).join("+"));
            self.all.push(Condition { rule, least: 0, most: Some(most), cells, name });
        }
    }

    fn add_cuts(&mut self, board: &Board, direction: Slabs) {
        let Slabs { letter, of_cell: slab_of } = direction;
        let numbers = || board.cells().iter().chain(board.left_open()).map(|&cell| slab_of(cell));
        let first = numbers().min().unwrap_or(0);
        let slabs = numbers().max().unwrap_or(0) - first + 1;
        let wraps = slabs > 1 && board.seams.into_iter().flat_map(Seams::periods).any(|it| slab_of(it) != 0);
        self.cuts.push(Cuts { slab_of, first, slabs, wraps, first_condition: self.all.len() });
        for before in 0..slabs - i32::from(!wraps) {
            let name = format!("{}@{letter}={}", Rule::FaultFree, first + before + 1);
            self.all.push(Condition { rule: Rule::FaultFree, least: 1, most: None, cells: Vec::new(), name });
        }
    }

    /// All the conditions. A condition's *index* is its place here.
    pub fn all(&self) -> &[Condition] {
        &self.all
    }

    /// The indices of the conditions that count a piece, ascending. `cells` are the ascending indices of the piece's
    /// cells on `board`, which is the puzzle's.
    ///
    /// A piece is not counted at a point or a side where it leaves too few cells for others to break the bound.
    pub fn counting(&self, board: &Board, cells: &[u32]) -> Vec<usize> {
        let listing = cells.iter().filter_map(|&cell| self.of_cell.get(cell as usize)).flatten();
        let mut touched = Vec::from_iter(listing.map(|&condition| condition as usize));
        touched.sort_unstable();
        let leaves_room = |own: &&[usize]| {
            let Condition { cells, most, .. } = &self.all[own[0]];
            Some((cells.len() - own.len()) as u32) >= *most
        };
        let mut counting = Vec::from_iter(touched.chunk_by(usize::eq).filter(leaves_room).map(|own| own[0]));
        for cuts in &self.cuts {
            counting.extend(
                cuts.through(board, cells).into_iter().map(|cut| cuts.first_condition + cut as usize),
            );
        }
        counting
    }
}

impl Cuts {
    /// The cuts that go through a piece. Round a seam a piece has no two ends, so there it is cut only between cells that touch.
    fn through(&self, board: &Board, cells: &[u32]) -> BTreeSet<i32> {
        let slab = |cell: usize| (self.slab_of)(board.cells()[cell]) - self.first;
        let indices = || cells.iter().map(|&cell| cell as usize);
        if !self.wraps {
            return (indices().map(slab).min().unwrap_or(0)..indices().map(slab).max().unwrap_or(0))
                .collect();
        }
        let goes_on = |&cell: &usize| {
            let is_next = |other: usize| slab(other) == (slab(cell) + 1) % self.slabs;
            board.neighbours(cell).any(|other| is_next(other) && cells.binary_search(&(other as u32)).is_ok())
        };
        indices().filter(goes_on).map(slab).collect()
    }
}

/// Each pair of cells that touch.
fn sides(board: &Board) -> BTreeSet<Vec<u32>> {
    let pairs = |cell: usize| {
        board
            .neighbours(cell)
            .filter(move |&other| cell < other)
            .map(move |other| vec![cell as u32, other as u32])
    };
    (0..board.size()).flat_map(pairs).collect()
}

/// The cells at each corner.
fn points(board: &Board) -> BTreeSet<Vec<u32>> {
    let lattice = board.lattice();
    let mut by_point = FxHashMap::<Cell, Vec<u32>>::default();
    for (index, &cell) in (0..).zip(board.cells()) {
        for z in cell.z..=cell.z + i32::from(!lattice.is_flat()) {
            // Where a board can wrap, corners have the coordinates of cells.
            for point in lattice.corners(cell).map(|[x, y]| board.fold(Cell::new(x, y, z))) {
                let cells = by_point.entry(point).or_default();
                if cells.last() != Some(&index) {
                    cells.push(index);
                }
            }
        }
    }
    by_point.into_values().collect()
}
