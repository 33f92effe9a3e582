use pavane_draw::outline;
use pavane_place::Lattice::{self, Hex, Square, Triangle};

use crate::support::{random_position, shape};

/// How many times the loops wind clockwise around a point.
fn winding(loops: &[Vec<[f64; 2]>], [x, y]: [f64; 2]) -> i32 {
    let sides = loops.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let crossed = sides
        .filter(|(a, b)| (a[1] > y) != (b[1] > y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x);
    crossed.map(|(a, b)| if b[1] > a[1] { 1 } else { -1 }).sum()
}

fn corner_counts(lattice: Lattice, picture: &str) -> Vec<usize> {
    outline(lattice, shape(lattice, picture).cells()).iter().map(Vec::len).collect()
}

#[test]
fn holes_and_parts_have_loops_of_their_own() {
    assert_eq!(
        outline(Square, shape(Square, "##").cells()),
        [[[0.0, 1.0], [0.0, 0.0], [2.0, 0.0], [2.0, 1.0]]]
    );
    assert_eq!(corner_counts(Square, "###/#.#/###"), [4, 4]);
    assert_eq!(corner_counts(Square, "#./.#"), [4, 4]);
    assert_eq!(corner_counts(Square, "###/#.#/##."), [10]);
    assert_eq!(corner_counts(Hex, "  # #/ #   #/  # #"), [18, 6]);
    assert_eq!(corner_counts(Triangle, "^v^/v^v"), [6]);
    assert_eq!(corner_counts(Square, "#"), [4]);
    assert!(outline(Square, &[]).is_empty());
}

#[test]
fn the_loops_enclose_exactly_the_cells() {
    for seed in 0..200 {
        let (puzzle, ..) = random_position(seed);
        let lattice = puzzle.lattice();
        let cells = puzzle.board().cells();
        // Seen from above, the layers of a pile overlap only in part.
        if lattice == pavane_place::Lattice::Sphere {
            continue;
        }
        let loops = outline(lattice, cells);
        for cell in cells.iter().flat_map(|&cell| lattice.neighbours(cell).chain([cell])) {
            let corners: Vec<_> = lattice.corners(cell).map(|corner| lattice.point(corner)).collect();
            let centre =
                [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64);
            let is_inside = cells.iter().any(|other| (other.x, other.y) == (cell.x, cell.y));
            assert_eq!(winding(&loops, centre), i32::from(is_inside), "seed {seed}");
        }
    }
}
