//! Planar matchings, counted by a Pfaffian.

use num_bigint::BigUint;
use pavane_dlx::internal::{Race, Setup, Subproblem, Turn};
use pavane_dlx::{Engine, Entry, ItemId, Kind, Matrix};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::{brute_force, random_matrix};
use crate::support::{candidate, count_alone, run_alone};

/// `None` if it does not apply.
fn by_pfaffian(matrix: &Matrix) -> Option<BigUint> {
    let race = Race::counting(&Subproblem::new(matrix.clone()), &Setup::default());
    match run_alone(&mut *candidate(race, "a Pfaffian")?, f64::INFINITY) {
        Turn::Answered(count) => Some(count),
        _ => None,
    }
}

fn by_sweep(matrix: &Matrix) -> BigUint {
    count_alone(matrix, Setup { engine: Engine::Sweep, ..Setup::default() })
}

/// Items and options come in a random order, so that nothing tells of the drawing.
fn shuffled(kinds: &[Kind], mut options: Vec<Vec<usize>>, rng: &mut Pcg64) -> Matrix {
    let mut order: Vec<_> = (0..kinds.len()).collect();
    order.shuffle(rng);
    options.shuffle(rng);
    let mut matrix = Matrix::new();
    let mut ids = vec![ItemId::new(0); kinds.len()];
    order.iter().for_each(|&item| ids[item] = matrix.add_item(kinds[item]).unwrap());
    for option in options {
        matrix.add_option(option.iter().map(|&item| Entry::plain(ids[item]))).unwrap();
    }
    matrix
}

/// A grid with a diagonal in each square, where an edge may be missing or double. Vertices on the rim may stay alone.
fn planar(rows: usize, columns: usize, rng: &mut Pcg64) -> Matrix {
    let kept = rng.random_range(0.5..1.0);
    let alone = [0.0, 0.0, 0.2, 0.8][rng.random_range(0..4)];
    let mut kinds = vec![Kind::ONCE; rows * columns];
    let mut options = Vec::new();
    for (vertex, kind) in kinds.iter_mut().enumerate() {
        let (row, column) = (vertex / columns, vertex % columns);
        let right = column + 1 < columns;
        let below = row + 1 < rows;
        let diagonal =
            if rng.random() { [vertex, vertex + columns + 1] } else { [vertex + 1, vertex + columns] };
        for (edge, exists) in
            [([vertex, vertex + 1], right), ([vertex, vertex + columns], below), (diagonal, right && below)]
        {
            let copies = usize::from(exists && rng.random_bool(kept)) << usize::from(rng.random_bool(0.1));
            options.extend(vec![edge.to_vec(); copies]);
        }
        if (row == 0 || column == 0 || !right || !below) && rng.random_bool(alone) {
            match rng.random_range(0..3) {
                0 => options.push(vec![vertex]),
                1 => *kind = Kind::Secondary,
                _ => *kind = Kind::Primary { lower: 0, upper: 1 },
            }
        }
    }
    shuffled(&kinds, options, rng)
}

#[test]
fn small_planar_graphs_agree_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..500 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let matrix = planar(2, rng.random_range(1..5), rng);
        if matrix.option_count() <= 13 {
            let count = brute_force(&matrix).len();
            assert_eq!(by_pfaffian(&matrix), Some(count.into()), "seed {seed}");
            solvable += usize::from(count > 0);
        }
    }
    assert!(solvable > 300, "{solvable}");
}

#[test]
fn larger_planar_graphs_agree_with_the_sweep() {
    let mut largest = BigUint::ZERO;
    for seed in 0..300 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let matrix = planar(rng.random_range(3..9), rng.random_range(3..20), rng);
        let count = by_sweep(&matrix);
        assert_eq!(by_pfaffian(&matrix).as_ref(), Some(&count), "seed {seed}");
        largest = largest.max(count);
    }
    assert!(largest.bits() > 64, "some need several moduli");
}

/// Most of these are no matchings, or are not planar.
#[test]
fn whatever_it_takes_on_is_counted_right() {
    let mut taken = [0; 2];
    for seed in 0..1500 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let vertices = 2 * rng.random_range(3..8);
        let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| vec![a, b]));
        let edges = pairs.filter(|_| rng.random_bool(4.0 / vertices as f64)).collect();
        let graph = shuffled(&vec![Kind::ONCE; vertices], edges, rng);
        if let Some(count) = by_pfaffian(&graph) {
            assert_eq!(count, by_sweep(&graph), "seed {seed}");
            taken[0] += 1;
        }
        if let Some(count) = by_pfaffian(&random_matrix(seed)) {
            assert_eq!(count, brute_force(&random_matrix(seed)).len().into(), "seed {seed}");
            taken[1] += 1;
        }
    }
    assert!((300..1200).contains(&taken[0]) && taken[1] > 30, "{taken:?}");
}

/// Each new vertex goes into a face of the last triangulation, so no edge could be added.
#[test]
fn every_triangulation_is_drawn() {
    for seed in 0..100 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let vertices = rng.random_range(4..120);
        let mut faces = vec![[0, 1, 2]; 2];
        let mut edges = vec![vec![0, 1], vec![1, 2], vec![2, 0]];
        for new in 3..vertices {
            let [a, b, c] = faces.swap_remove(rng.random_range(0..faces.len()));
            faces.extend([[a, b, new], [b, c, new], [c, a, new]]);
            edges.extend([a, b, c].map(|old| vec![old, new]));
        }
        edges.retain(|_| seed % 2 == 0 || rng.random_bool(0.8));
        assert!(by_pfaffian(&shuffled(&vec![Kind::ONCE; vertices], edges, rng)).is_some(), "seed {seed}");
    }
}

/// MacMahon's formula for the plane partitions in a cube.
#[test]
fn lozenges_in_a_hexagon() {
    let side = 12_usize;
    let is_inside =
        |x: usize, y: usize, points_down: usize| (side..3 * side).contains(&(x + y + points_down));
    let mut builder = pavane_dlx::Problem::builder();
    let spots = || (0..2 * side).flat_map(|x| (0..2 * side).map(move |y| (x, y)));
    builder
        .primary(
            spots().flat_map(|(x, y)| [(x, y, 0), (x, y, 1)]).filter(|&(x, y, down)| is_inside(x, y, down)),
        )
        .unwrap();
    for (x, y) in spots().filter(|&(x, y)| is_inside(x, y, 0)) {
        let beside = [Some((x, y)), x.checked_sub(1).map(|x| (x, y)), y.checked_sub(1).map(|y| (x, y))];
        for (a, b) in beside.into_iter().flatten().filter(|&(a, b)| is_inside(a, b, 1)) {
            builder.option((), [(x, y, 0), (a, b, 1)]).unwrap();
        }
    }
    let sums = || (0..side).flat_map(|i| (0..side).map(move |j| i + j + 1));
    let expected = sums().map(|sum| sum + side).product::<BigUint>() / sums().product::<BigUint>();
    let count = builder.build().search().limits(pavane_dlx::Limits::none().nodes(100_000)).count();
    assert_eq!(count, Ok(expected.into()));
}
