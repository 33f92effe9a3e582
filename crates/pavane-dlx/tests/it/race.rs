//! The race: its answers, and that a wrong forecast is not the end of it.

use std::sync::Arc;

use pavane_dlx::internal::{
    Budget, Draw, Finding, Lift, Listing, OneThread, Order, Race, Setup, Subproblem, Subtree, Summarising,
    finish,
};
use pavane_dlx::{Engine, Entry, Kind, Limits, Matrix};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::oracle::{brute_force, random_matrix};
use crate::support::{count_alone, engines, indices, parse, random_subtree, within};

fn find(matrix: &Matrix, subtree: &Subtree, setup: Setup, limits: Limits) -> Option<Vec<usize>> {
    let budget = Budget::new(&limits);
    let control = &mut budget.control();
    let (rest, lift) = Subproblem::new(matrix.clone()).at(subtree, control).unwrap();
    let mut finding = Finding::new(rest, lift, &setup);
    finish(|| finding.turn(&mut OneThread(setup), control)).unwrap().ok().as_deref().map(indices)
}

/// Small random problems most often fall into parts, so this holds the lifts to brute force too.
#[test]
fn one_solution_or_none_and_samples_agree_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..600 {
        let matrix = random_matrix(seed);
        let all = brute_force(&matrix);
        let subtree = random_subtree(&matrix, &all, &mut Pcg64::seed_from_u64(seed));
        let expected = within(&subtree, &all);
        solvable += usize::from(!expected.is_empty());
        for (engine, simd) in engines() {
            let setup = Setup { engine, simd, ..Setup::default() };
            let found = find(&matrix, &subtree, setup, Limits::none());
            assert!(
                found.map_or(expected.is_empty(), |found| expected.contains(&found)),
                "seed {seed}, {engine}"
            );

            let budget = Budget::default();
            let control = &mut budget.control();
            let (rest, lift) = Subproblem::new(matrix.clone()).at(&subtree, control).unwrap();
            let mut sampling = Summarising::new(rest, lift, Draw { count: 3, seed }, &setup);
            let samples = finish(|| sampling.turn(&mut OneThread(setup), control)).unwrap();
            assert_eq!(samples.len(), if expected.is_empty() { 0 } else { 3 }, "seed {seed}, {engine}");
            assert!(
                samples.iter().all(|sample| expected.contains(&indices(sample))),
                "seed {seed}, {engine}"
            );
        }
    }
    assert!((150..450).contains(&solvable), "{solvable}");
}

#[test]
fn choosing_twenty_of_forty_is_counted_at_once() {
    let problem = parse(&format!("20|a{}", ";a".repeat(40)));
    assert_eq!(problem.search().limits(Limits::none().nodes(200_000)).count().unwrap(), 137_846_528_820);
}

/// Each level's last branch holds all the rest, so a search always looks nearly done. Behind `depth` such levels
/// lies a chain of items with two options each.
fn ambush(depth: usize, chain: usize) -> Matrix {
    let mut matrix = Matrix::new();
    let gates: Vec<_> = (0..depth).map(|_| Entry::plain(matrix.add_item(Kind::ONCE).unwrap())).collect();
    let links: Vec<_> = (0..chain).map(|_| Entry::plain(matrix.add_item(Kind::ONCE).unwrap())).collect();
    let tie = Entry::coloured(matrix.add_item(Kind::Secondary).unwrap(), 0);
    for (level, &gate) in gates.iter().enumerate() {
        matrix.add_option(gates[level..].iter().chain(&links).copied()).unwrap();
        matrix.add_option([gate, tie]).unwrap();
    }
    links.iter().for_each(|&link| (0..3).for_each(|_| _ = matrix.add_option([link, tie]).unwrap()));
    matrix
}

#[test]
fn a_search_that_starts_well_does_not_keep_the_lead() {
    let problem = Subproblem::new(ambush(30, 40));
    let setup = Setup::default();
    let budget = Budget::new(&Limits::none().nodes(2_000_000));
    let mut race = Race::counting(&problem, &setup);
    let control = &mut budget.control();
    let count = finish(|| race.turn(&mut OneThread(setup), control)).ok();
    assert_eq!((count, race.latest().engine()), (Some((3_u128.pow(40) + 30).into()), Engine::Sweep));
}

#[test]
fn a_sweep_that_outgrows_its_memory_leaves_the_count_to_the_search() {
    let problem = Subproblem::new(parse(&format!("9|a{}", ";a".repeat(22))).matrix().clone());
    let setup = Setup { memory: 100, ..Setup::default() };
    let budget = Budget::default();
    let mut race = Race::counting(&problem, &setup);
    let control = &mut budget.control();
    let count = finish(|| race.turn(&mut OneThread(setup), control)).ok();
    assert_eq!(count, Some(497_420_u32.into()));
    assert!(race.candidates().all(|candidate| candidate.describe() != "a sweep"));
    assert!(race.explain(race.latest(), setup.engine).ends_with("a sweep outgrew the memory allowed"));
}

/// No search would end: the mutilated board, in a strip.
#[test]
fn a_sweep_proves_that_there_is_no_solution() {
    let (rows, columns) = (4, 60);
    let cells: Vec<_> = (1..rows * columns - 1).collect();
    let pairs = cells
        .iter()
        .flat_map(|&cell| [(cell, cell + rows), (cell, if (cell + 1) % rows == 0 { 0 } else { cell + 1 })]);
    let options: String =
        pairs.filter(|(_, other)| cells.contains(other)).map(|(a, b)| format!(";c{a} c{b}")).collect();
    let items: String = cells.iter().map(|cell| format!("c{cell} ")).collect();
    let problem = parse(&(items + &options));
    let setup = Setup { engine: Engine::Sweep, ..Setup::default() };
    assert_eq!(find(problem.matrix(), &Subtree::default(), setup, Limits::none().nodes(5_000_000)), None);
}

#[test]
fn every_search_for_one_solution_keeps_to_the_engine_demanded() {
    let problem = Subproblem::new(Arc::new(crate::limits::pigeons(14).matrix().clone()));
    for engine in [Engine::Links, Engine::Bits] {
        let setup = Setup { engine, ..Setup::default() };
        let budget = Budget::default();
        let mut race = Race::finding(&problem, &setup);
        while race.candidates().any(|candidate| candidate.forecast().spent < 5e6) {
            assert!(race.turn(&mut OneThread(setup), &mut budget.control()).unwrap().is_none());
        }
        assert_eq!(race.candidates().map(|candidate| candidate.engine()).collect::<Vec<_>>(), [engine; 2]);
    }
}

#[test]
fn many_independent_items_are_solved_in_linear_memory() {
    let peak = |items: usize| {
        let mut matrix = Matrix::new();
        for _ in 0..items {
            let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
            (0..2).for_each(|_| _ = matrix.add_option([item]).unwrap());
        }
        let limits = Limits::none().nodes(5 * items as u64);
        let solve =
            || assert_eq!(find(&matrix, &Subtree::default(), Setup::default(), limits).unwrap().len(), items);
        allocation_counter::measure(solve).bytes_max
    };
    let [small, large] = [2000, 20_000].map(peak);
    assert!(large < 12 * small && large < 30_000_000, "{small} {large}");
}

#[test]
fn an_item_with_no_upper_bound_is_never_full() {
    for (lower, expected) in [(0, 8), (u32::MAX, 4)] {
        let mut matrix = Matrix::new();
        let item = matrix.add_item(Kind::Primary { lower, upper: u32::MAX }).unwrap();
        (0..3).for_each(|_| _ = matrix.add_option([Entry::weighted(item, 1 << 31)]).unwrap());
        for (engine, simd) in engines() {
            let count = count_alone(&matrix, Setup { engine, simd, ..Setup::default() });
            assert_eq!(count, (expected as u32).into(), "{engine}");
        }
    }
}

/// A binary tree of 4095 vertices has wide frontiers in every order, and 3 × 2^4094 colourings.
#[test]
fn a_sparse_problem_is_counted_along_its_tree() {
    let mut builder = pavane_dlx::Problem::builder();
    builder.primary((1..4096).map(|vertex| (vertex, 3))).unwrap();
    builder.secondary((1..8192).flat_map(|edge| (0..3).map(move |colour| (edge, colour)))).unwrap();
    for (vertex, colour) in (1..4096).flat_map(|vertex| (0..3).map(move |colour| (vertex, colour))) {
        builder
            .option((), [(vertex, 3), (vertex, colour), (2 * vertex, colour), (2 * vertex + 1, colour)])
            .unwrap();
    }
    let count = builder.build().search().limits(Limits::none().nodes(50_000_000)).count().unwrap();
    assert_eq!(count, pavane_dlx::Count::from(num_bigint::BigUint::from(3_u8) << 4094));
}

/// Every candidate makes its own form of the matrix.
#[test]
fn fewer_candidates_enter_where_their_copies_would_not_fit() {
    let mut matrix = Matrix::new();
    let items = [(); 500].map(|()| Entry::plain(matrix.add_item(Kind::ONCE).unwrap()));
    matrix.add_item(Kind::Secondary).unwrap();
    for first in (0..items.len() - 10).cycle().take(20_000) {
        matrix.add_option(items[first..first + 10].iter().copied()).unwrap();
    }
    let problem = Subproblem::new(matrix);
    let entered =
        |memory| Race::finding(&problem, &Setup { memory, ..Setup::default() }).candidates().count();
    assert_eq!([1 << 20, 32 << 20].map(entered), [1, 2]);
    assert!(entered(1 << 30) > 5);
}

/// Augmenting paths give only one solution, so they must not take the only place in the race.
#[test]
fn a_matching_is_listed_with_memory_for_one_candidate() {
    let square = parse(&format!("a b c d{}", ";a b;b c;c d;d a".repeat(20_000)));
    let setup = Setup { memory: 1 << 20, ..Setup::default() };
    let mut listing = Listing::new(Subproblem::new(&square), Lift::default(), Order::Fixed, &setup);
    assert_eq!(listing.count_up_to(3, &mut OneThread(setup), &mut Budget::default().control()), Ok(3));
}
