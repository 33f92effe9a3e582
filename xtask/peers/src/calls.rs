//! What a small call of the library costs. Times are microseconds, each the least of several rounds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder, x};
use pavane_dlx::{Aim, Problem};

const SIDE: usize = 8;
/// The region of each cell. A solution has a queen in each row, column and region, and no two touch.
const REGIONS: &[u8; SIDE * SIDE] = b"0001111100011113002111130022113342223335422553352226555522267755";
const ROUNDS: usize = 10;
const ROUND: Duration = Duration::from_millis(10);

/// The items of each cell: its row, column and region, and then its inner corners, which are secondary.
fn cells() -> Vec<Vec<u32>> {
    let items = |cell: usize| {
        let (row, column) = (cell / SIDE, cell % SIDE);
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| (row + down, column + across));
        let inner =
            corners.into_iter().filter(|(row, column)| (1..SIDE).contains(row) && (1..SIDE).contains(column));
        let lines = [row, SIDE + column, 2 * SIDE + usize::from(REGIONS[cell] - b'0')];
        let corners = inner.map(|(row, column)| 3 * SIDE + (row - 1) * (SIDE - 1) + column - 1);
        lines.into_iter().chain(corners).map(|item| item as u32).collect()
    };
    (0..SIDE * SIDE).map(items).collect()
}

const PRIMARY: u32 = 3 * SIDE as u32;
const SECONDARY: u32 = ((SIDE - 1) * (SIDE - 1)) as u32;

fn build(cells: &[Vec<u32>]) -> Problem<u32, ()> {
    const VALID: &str = "the puzzle is valid";
    let mut builder = Problem::builder();
    builder.primary(0..PRIMARY).expect(VALID).secondary(PRIMARY..PRIMARY + SECONDARY).expect(VALID);
    cells.iter().for_each(|items| _ = builder.option((), items.iter().copied()).expect(VALID));
    builder.build()
}

fn up_to_two(cells: &[Vec<u32>]) -> u64 {
    build(cells).search().count_up_to(2).expect("it has no limits")
}

fn up_to_two_by_peer(cells: &[Vec<u32>]) -> u64 {
    let mut problem = x::make_problem(PRIMARY, SECONDARY, cells, OptOrder::Seq);
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    (0..2).take_while(|_| solver.next_solution(&mut chooser)).count() as u64
}

fn time<T>(name: &str, mut call: impl FnMut() -> T) {
    let round = |_| {
        let start = Instant::now();
        let mut calls = 0;
        while start.elapsed() < ROUND {
            drop(black_box(call()));
            calls += 1;
        }
        start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
    };
    println!("{name}: {:.1}", (0..ROUNDS).map(round).fold(f64::MAX, f64::min));
}

pub fn run() -> Result<()> {
    let cells = cells();
    ensure!(up_to_two(&cells) == 1 && up_to_two_by_peer(&cells) == 1, "the puzzle has one solution");
    time("build queens and regions, and test for uniqueness", || up_to_two(black_box(&cells)));
    time("the same with dlx", || up_to_two_by_peer(black_box(&cells)));

    time_each_function(|| build(&cells));
    println!("On a strip of 100,000 cells, which dominoes and trominoes must fill in one way:");
    time_each_function(|| strip(100_000));
    Ok(())
}

/// Only the dominoes on even cells fit together, since no tromino starts on one.
fn strip(cells: u32) -> Problem<u32, ()> {
    const VALID: &str = "the strip is valid";
    let mut builder = Problem::builder();
    builder.primary(0..cells).expect(VALID);
    for cell in 0..cells - 1 {
        let length = if cell % 2 == 1 && cell + 3 <= cells { 3 } else { 2 };
        builder.option((), cell..cell + length).expect(VALID);
    }
    builder.build()
}

fn time_each_function(build: impl Fn() -> Problem<u32, ()>) {
    let problem = build();
    time("build", &build);
    time("search", || problem.search());
    time("first", || problem.first());
    time("decide", || problem.search().decide());
    time("count_up_to", || problem.search().count_up_to(2));
    time("count", || problem.count());
    time("solutions", || problem.solutions().count());
    time("sample", || problem.search().sample(1, 1));
    time("best", || problem.search().best(Aim::Cheapest, 1));
    time("count_symmetries", || problem.search().count_symmetries());
    time("count_distinct", || problem.search().count_distinct());
}
