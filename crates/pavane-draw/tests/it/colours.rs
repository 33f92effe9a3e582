use std::collections::HashMap;

use pavane_draw::{PALETTE, Rgb, swatches};
use pavane_place::{Overrides, Puzzle};

use crate::support::{random_position, solve};

type Matrix = [[f64; 3]; 3];

/// Normal sight, then protanopia, deuteranopia and tritanopia after Machado, Oliveira and Fernandes (2009).
const SIGHTS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];

fn times(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

fn linear(Rgb(channels): Rgb) -> [f64; 3] {
    let channels = channels.map(|channel| f64::from(channel) / 255.0);
    channels.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

/// Björn Ottosson's Oklab, in which about 0.02 is just noticeable.
fn oklab(light: [f64; 3]) -> [f64; 3] {
    let cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    let axes = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    times(axes, times(cones, light.map(|value| value.clamp(0.0, 1.0))).map(f64::cbrt))
}

#[test]
fn all_colours_differ_for_colour_blind_readers() {
    for sight in SIGHTS {
        let seen: Vec<_> = PALETTE.iter().map(|swatch| oklab(times(sight, linear(swatch.fill())))).collect();
        for (index, a) in seen.iter().enumerate() {
            for b in &seen[..index] {
                assert!(a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt() > 0.08, "{index}");
            }
        }
    }
}

#[test]
fn labels_stand_out_from_their_pieces() {
    let luminance = |colour| times([[0.2126, 0.7152, 0.0722]; 3], linear(colour))[0] + 0.05;
    for swatch in PALETTE {
        let ratio = luminance(swatch.fill()) / luminance(swatch.ink());
        assert!(ratio.max(1.0 / ratio) > 4.0, "{}", swatch.fill());
    }
}

#[test]
fn neighbours_never_share_a_colour() {
    for seed in 0..600 {
        let (puzzle, arrangement, _) = random_position(seed);
        let colours = swatches(&puzzle, &arrangement);
        let placed = arrangement.pieces().iter().enumerate();
        let owners: HashMap<_, _> =
            placed.flat_map(|(owner, copy)| copy.cells.iter().map(move |&cell| (cell, owner))).collect();
        for (&cell, &owner) in &owners {
            for &other in puzzle.lattice().neighbours(cell).filter_map(|cell| owners.get(&cell)) {
                assert!(other == owner || colours[other] != colours[owner], "seed {seed}");
            }
        }
    }
}

#[test]
fn each_pentomino_keeps_its_colour() {
    let puzzle = Puzzle::from_size("10x6", &Overrides::default()).unwrap();
    let solution = solve(&puzzle);
    let own: Vec<_> = solution.pieces().iter().map(|placed| PALETTE[placed.piece]).collect();
    assert_eq!((own.len(), swatches(&puzzle, &solution)), (12, own));
}
