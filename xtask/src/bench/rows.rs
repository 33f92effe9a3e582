//! What the benchmark runs. A rival is left out of a row that it cannot take, or would need many minutes for.

use super::row::Rival::{self, Classic, Crate, Engine, Portable, Sketch, Tenth};
use super::row::Row;
use super::row::Work::{
    self, Dlx, Dominoes, Hexominoes, Listing, Puzzle, Solvable, SolveDominoes, SolveIndependent, Sudokus,
};
use super::target::Target::{self, *};

/// The unit of time is what `classic.c` takes for this.
pub const UNIT: Work = Dlx("box 6x10", 9356);
/// These hold on every row where the engines are forced.
pub const COMMON_TARGETS: [Target; 2] = [AutoNearBest, NeverBehindLinks];

const LINKS: Rival = Engine("links");
const BITS: Rival = Engine("bits");
const SWEEP: Rival = Engine("sweep");
const DLX: Rival = Crate("dlx");
const EXACT_COVER: Rival = Crate("exact-cover");
const EXACT_COVERS: Rival = Crate("exact-covers");

const BOX: Work = Puzzle("3x4x5");
const TETRIS_CUBE: Work = Puzzle("puzzles/tetris-cube.toml");
const Y_PENTOMINOES: Work = Puzzle("15x15 --pieces pentominoes:Y --copies any");

pub fn all() -> Vec<Row> {
    [puzzles(), exact_covers(), scaling(), first_solutions()].into_iter().flatten().collect()
}

fn puzzles() -> Vec<Row> {
    vec![
        Row::new("pentominoes-6x10", Puzzle("6x10")).against([LINKS, BITS, SWEEP, Portable]).aim([
            Avx2Units(1.0 / 255.0),
            PortableWithin(1.6),
            Megabytes(50.0),
        ]),
        Row::new("pentominoes-3x4x5", BOX).against([BITS, Portable]).against_slow([LINKS]).aim([
            Avx2Units(1.0 / 45.0),
            PortableWithin(1.6),
            Megabytes(50.0),
        ]),
        Row::new("bedlam-cube", Puzzle("puzzles/bedlam-cube.toml"))
            .against([BITS, Portable])
            .against_slow([LINKS])
            .aim([Avx2Units(1.0 / 7.1), PortableWithin(1.6)]),
        Row::new("tetris-cube", TETRIS_CUBE).against([BITS]).against_slow([LINKS]).aim([Units(1.0 / 2.4)]),
        Row::new("y-15x15", Y_PENTOMINOES).against_slow([BITS, SWEEP]).aim([Units(0.1)]),
        Row::new("dominoes-20x20", Puzzle("20x20 --pieces dominoes --copies any")).aim([Units(0.4)]),
        Row::new("one-sided-5x18", Puzzle("5x18 --pieces one-sided-pentominoes"))
            .against([SWEEP, Sketch("18x5")])
            .against_slow([BITS])
            .aim([AheadOfSketch(2.0)]),
        Row::new("one-sided-6x15", Puzzle("6x15 --pieces one-sided-pentominoes"))
            .against_slow([SWEEP, Sketch("15x6")])
            .aim([Units(2.0), AheadOfSketch(2.0)]),
        Row::new("one-sided-9x10", Puzzle("9x10 --pieces one-sided-pentominoes"))
            .long()
            .aim([Avx2Units(16.0)]),
        Row::new("mixed-8x10", Puzzle("8x10 --pieces tetrominoes --pieces pentominoes"))
            .long()
            .aim([Avx2Units(24.0)]),
        Row::new("genius-square", Solvable("puzzles/genius-square.toml", 62_208)).aim([Units(1.0)]),
    ]
}

fn exact_covers() -> Vec<Row> {
    vec![
        Row::new("raw-6x10", UNIT)
            .against([LINKS, BITS, SWEEP, Classic, DLX, EXACT_COVER, EXACT_COVERS])
            .aim([AheadOfClassic(50.0), LinksMatchClassic]),
        Row::new("queens", Dlx("queens 14", 365_596))
            .against([LINKS, BITS, Classic, DLX, EXACT_COVERS])
            .aim([AheadOfClassic(5.0), LinksMatchClassic]),
        Row::new("langford", Dlx("langford 12", 216_288))
            .against([LINKS, BITS, SWEEP, Classic, DLX, EXACT_COVER, EXACT_COVERS])
            .aim([AheadOfClassic(6.0), LinksMatchClassic]),
        Row::new("primes", Dlx("primes 4000", 120_878))
            .against([LINKS, BITS, DLX, EXACT_COVERS])
            .aim([Units(1.0 / 55.0), AheadOfPeers(2.0)]),
        Row::new("dominate", Dlx("dominate 5", 4860))
            .against([LINKS, BITS, DLX])
            .aim([Units(1.0 / 3.0), AheadOfPeers(2.0)]),
        Row::new("sudokus", Sudokus(500)).against([LINKS, BITS, DLX, EXACT_COVER, EXACT_COVERS]),
    ]
}

fn scaling() -> Vec<Row> {
    // Each of the 216 fixed hexominoes, w wide and h high, lies in (n + 1 - w)(n + 1 - h) places.
    let (small, large) = (Hexominoes("15x15", 34_676), Hexominoes("42x42", 340_208));
    vec![
        Row::new("threads-6x10", Puzzle("6x10")).on_two_threads().aim([Speedup(1.6)]),
        Row::new("threads-3x4x5", BOX).on_two_threads().aim([Speedup(1.8)]),
        Row::new("threads-listing", Listing("3x4x5", 3940)).on_two_threads().aim([Speedup(1.7)]),
        Row::new("threads-tetris", TETRIS_CUBE).on_two_threads().aim([Speedup(1.9)]),
        Row::new("threads-y", Y_PENTOMINOES).on_two_threads().aim([Speedup(1.7)]),
        Row::new("long-board", Dominoes(1000))
            .against([Tenth(Dominoes(100))])
            .aim([LinearNodes, LinearMemory]),
        Row::new("build-15x15", small.clone()).aim([Milliseconds(50.0)]),
        Row::new("build-42x42", large).against([Tenth(small)]).aim([LinearTime]),
    ]
}

/// A search finds these without turning back, so they should cost little more than reading the text.
fn first_solutions() -> Vec<Row> {
    let at_once = [Milliseconds(100.0), Megabytes(50.0)];
    vec![
        Row::new("solve-dominoes", SolveDominoes(60)).aim(at_once),
        Row::new("solve-independent", SolveIndependent(20_000))
            .against([Tenth(SolveIndependent(2000))])
            .aim(at_once)
            .aim([LinearMemory]),
    ]
}
