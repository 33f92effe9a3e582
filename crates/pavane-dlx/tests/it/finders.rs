//! The candidates that find one solution, each alone. `cargo xtask soak` runs far more seeds.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Budget, Candidate, Found, OneThread, Race, Setup, Subproblem, Turn};
use pavane_dlx::{Entry, ItemId, Kind, Limits, Matrix, Problem};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::{brute_force, is_solution, random_matrix};
use crate::planted::sample;
use crate::support::{candidate, first_found, parse, run_alone, seeds};

const LOCAL: [&str; 2] = ["a local search by flips", "a local search by ejections"];

fn finder(matrix: &Matrix, name: &str) -> Option<Box<dyn Candidate<Found>>> {
    candidate(Race::finding(&Subproblem::new(matrix.clone()), &Setup::default()), name)
}

/// `None` if it has nothing to say in that time, and then a solution or that there is none.
fn verdict(candidate: &mut dyn Candidate<Found>, time: f64) -> Option<Option<Vec<usize>>> {
    let Turn::Answered(found) = run_alone(candidate, time) else { return None };
    Some(first_found(&found))
}

#[test]
fn local_searches_find_only_solutions_and_nearly_always_one() {
    for name in LOCAL {
        let mut solvable = 0;
        let mut solved = 0;
        for seed in seeds(6) {
            let matrix = random_matrix(seed);
            let all = brute_force(&matrix);
            let Some(mut search) = finder(&matrix, name).filter(|_| !all.is_empty() || seed < 30) else {
                continue;
            };
            solvable += usize::from(!all.is_empty());
            if let Some(verdict) = verdict(&mut *search, 0.0) {
                assert!(all.contains(&verdict.expect("it never says no")), "seed {seed}, {name}");
                solved += 1;
            }
        }
        assert!(solvable > 30 && solved * 10 > solvable * 9, "{name}: {solved} of {solvable}");
    }
}

#[test]
fn a_local_search_stops_at_a_limit() {
    let odd = parse("3|a 2|b;2|a b;2|a b;2|a b");
    for name in LOCAL {
        let budget = Budget::new(&Limits::none().deadline(Instant::now() + Duration::from_millis(20)));
        let mut search = finder(odd.matrix(), name).unwrap();
        assert!(search.advance(1e15, &mut OneThread(Setup::default()), &mut budget.control()).is_err());
    }
}

#[test]
fn a_picture_is_found_from_its_sums_within_few_nodes() {
    let mut rng = Pcg64::seed_from_u64(1);
    let lines =
        |cell: i32| [(0, cell / 25), (1, cell % 25), (2, cell / 25 + cell % 25), (3, cell / 25 - cell % 25)];
    let mut sums = std::collections::BTreeMap::new();
    for cell in 0..625 {
        let is_black = u32::from(rng.random_bool(0.5));
        lines(cell).into_iter().for_each(|line| *sums.entry(line).or_insert(0) += is_black);
    }
    let mut builder = Problem::builder();
    sums.into_iter().for_each(|(line, sum)| _ = builder.multiple([line], sum..=sum).unwrap());
    (0..625).for_each(|cell| _ = builder.option(cell, lines(cell)).unwrap());
    assert!(builder.build().search().limits(Limits::none().nodes(1_000_000)).first().unwrap().is_some());
}

/// Sparse graphs have blossoms within blossoms, and a perfect matching about half of the time.
fn graph(seed: u64) -> Matrix {
    let mut rng = Pcg64::seed_from_u64(seed);
    let vertices = rng.random_range(2..=22);
    let mut matrix = Matrix::new();
    for _ in 0..vertices {
        let other =
            [Kind::Secondary, Kind::Primary { lower: 0, upper: 1 }, Kind::Primary { lower: 0, upper: 0 }];
        matrix
            .add_item(if rng.random_bool(0.07) { *other.choose(&mut rng).unwrap() } else { Kind::ONCE })
            .unwrap();
    }
    for _ in 0..vertices * rng.random_range(12..22) / 10 {
        let size = if rng.random_bool(0.02) { 1 } else { 2 };
        matrix
            .add_option(sample(&mut rng, vertices, size).into_iter().map(|it| Entry::plain(ItemId::new(it))))
            .unwrap();
    }
    matrix
}

#[test]
fn augmenting_paths_agree_with_a_backtracker() {
    let mut verdicts = [0; 2];
    for seed in seeds(2) {
        let matrix = graph(seed);
        let found = verdict(&mut *finder(&matrix, "augmenting paths").unwrap(), f64::INFINITY).unwrap();
        verdicts[usize::from(found.is_some())] += 1;
        assert!(
            found.map_or_else(|| backtrack(&matrix).is_empty(), |it| is_solution(&matrix, &it)),
            "seed {seed}"
        );
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_large_graph_with_odd_cycles_is_matched_without_a_search() {
    let mut rng = Pcg64::seed_from_u64(0);
    let mut builder = Problem::builder();
    builder.primary(0..20_000).unwrap();
    (0..30_000).for_each(|_| {
        _ = builder.option((), [rng.random_range(0..20_000), rng.random_range(0..20_000)]).ok()
    });
    (0..10_000).for_each(|pair| _ = builder.option((), [2 * pair, 2 * pair + 1]).unwrap());
    assert!(builder.build().search().limits(Limits::none().nodes(100)).decide().unwrap().is_ok());
}
