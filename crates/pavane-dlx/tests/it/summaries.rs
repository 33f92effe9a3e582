//! Shares and polynomials.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use pavane_dlx::internal::{ByExponent, ByOption, Candidate, Polynomial, Setup, Subproblem, Summary, Turn};
use pavane_dlx::{
    Cost, Count, Engine, Entry, Kind, Limits, Matrix, OptionId, Problem, Shares, Simd, Stopped,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::{brute_force, random_matrix};
use crate::support::{
    Solutions, builder_of, candidate, engines, parse, random_subtree, run_alone, seeds, within,
};

fn shares_of(solutions: &Solutions, options: usize) -> Vec<u128> {
    (0..options).map(|option| solutions.iter().filter(|it| it.contains(&option)).count() as u128).collect()
}

fn counts_in(shares: &Shares) -> Vec<u128> {
    shares.iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

fn by_sum(solutions: &Solutions, values: &[i128]) -> BTreeMap<i128, u128> {
    let mut counts = BTreeMap::new();
    for solution in solutions {
        *counts.entry(solution.iter().map(|&option| values[option]).sum()).or_default() += 1;
    }
    counts
}

/// A few choices and rules on them, which bucket elimination takes.
fn random_choices(rng: &mut Pcg64) -> Matrix {
    let mut matrix = Matrix::new();
    let choices: Vec<_> =
        (0..rng.random_range(1..=5)).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
    let kinds = [Kind::Secondary, Kind::Primary { lower: 0, upper: 3 }, Kind::Primary { lower: 1, upper: 4 }];
    let rules: Vec<_> = (0..4).map(|at| (matrix.add_item(kinds[at % 3]).unwrap(), at % 3 == 0)).collect();
    for option in 0..rng.random_range(choices.len()..=13) {
        let mut entries = vec![Entry::plain(choices[option % choices.len()])];
        for &(rule, is_secondary) in &rules {
            let value = rng.random_range(1..=2);
            let entry =
                if is_secondary { Entry::coloured(rule, value) } else { Entry::weighted(rule, value) };
            entries.extend(rng.random_bool(0.3).then_some(entry));
        }
        matrix.add_option(entries).unwrap();
    }
    matrix
}

/// Some edges of a grid of two rows with diagonals, a few of them twice. Some vertices may stay alone.
fn random_matchings(rng: &mut Pcg64) -> Matrix {
    let mut matrix = Matrix::new();
    let mut kind = |_| if rng.random_bool(0.15) { Kind::Secondary } else { Kind::ONCE };
    let items = Vec::from_iter((0..8).map(|at| matrix.add_item(kind(at)).unwrap()));
    for _ in 0..13 {
        let first = rng.random_range(0..items.len());
        let second = items.get(first + rng.random_range(1..=2)).copied();
        matrix.add_option([items[first]].into_iter().chain(second).map(Entry::plain)).unwrap();
    }
    matrix
}

fn random_case(seed: u64) -> (Matrix, Vec<i128>, Pcg64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let matrix = match seed % 4 {
        0 => random_choices(&mut rng),
        1 => random_matchings(&mut rng),
        _ => random_matrix(seed),
    };
    let costs = (0..matrix.option_count()).map(|_| rng.random_range(-3..=4)).collect();
    (matrix, costs, rng)
}

#[test]
fn every_engine_agrees_with_brute_force_under_assumptions() {
    let mut solvable = 0;
    for seed in seeds(6) {
        let (matrix, costs, mut rng) = random_case(seed);
        let all = brute_force(&matrix);
        let subtree = random_subtree(&matrix, &all, &mut rng);
        let solutions = within(&subtree, &all);
        solvable += usize::from(solutions.len() > 1);
        let mut builder = builder_of(&matrix);
        for (option, &cost) in costs.iter().enumerate() {
            builder.cost(OptionId::new(option), Cost::from(cost as i64)).unwrap();
        }
        let problem = builder.build();
        let mut search = problem.search();
        // An option that is assumed twice must not cost twice.
        search.assume(subtree.taken.repeat(2)).unwrap().bar(subtree.barred).unwrap();
        for (engine, simd) in engines() {
            search.engine(engine, simd).unwrap();
            let shares = search.count_by_option().unwrap();
            assert_eq!(shares.total(), solutions.len() as u128, "seed {seed}, {engine}");
            assert_eq!(counts_in(&shares), shares_of(&solutions, costs.len()), "seed {seed}, {engine}");
            let found = search.count_by_cost().unwrap();
            let found =
                found.iter().map(|(cost, count)| (cost.to_i64().unwrap().into(), count.to_u128().unwrap()));
            assert_eq!(
                Vec::from_iter(found),
                Vec::from_iter(by_sum(&solutions, &costs)),
                "seed {seed}, {engine}"
            );
        }
    }
    assert!(solvable > 60, "{solvable}");
}

/// Each candidate's name and answer, unless it does not apply.
fn answers_alone<S: Summary>(summary: &S, matrix: &Matrix) -> Vec<(String, S::Answer)> {
    let candidates =
        summary.race(&Subproblem::new(matrix.clone()), None, &Setup::default()).into_candidates();
    let answer = |mut candidate: Box<dyn Candidate<S::Answer>>| {
        let name = candidate.describe();
        let Turn::Answered(answer) = run_alone(&mut *candidate, f64::INFINITY) else { return None };
        Some((name, answer))
    };
    candidates.into_iter().filter_map(answer).collect()
}

#[test]
fn every_candidate_alone_agrees_with_brute_force() {
    let mut answered = BTreeMap::<_, usize>::new();
    for seed in seeds(6) {
        let (matrix, exponents, _) = random_case(seed);
        let solutions = brute_force(&matrix);
        if solutions.is_empty() {
            continue;
        }
        for (name, shares) in answers_alone(&ByOption(exponents.len()), &matrix) {
            assert_eq!(shares.total(), solutions.len() as u128, "seed {seed}, {name}");
            assert_eq!(counts_in(&shares), shares_of(&solutions, exponents.len()), "seed {seed}, {name}");
            *answered.entry(name).or_default() += 1;
        }
        let expected: Polynomial =
            by_sum(&solutions, &exponents).into_iter().map(|(sum, it)| (sum, it.into())).collect();
        for (name, polynomial) in answers_alone(&ByExponent(exponents.into()), &matrix) {
            assert_eq!(polynomial, expected, "seed {seed}, {name}");
            *answered.entry(name).or_default() += 1;
        }
    }
    for name in [
        "a sweep",
        "bucket elimination",
        "a count for each option",
        "a Pfaffian",
        "a search under symmetries",
    ] {
        assert!(answered[name] > 30, "{answered:?}");
    }
}

/// Dominoes on two rows. Option `3 * column` stands upright, and costs 1.
fn strip(columns: usize) -> Problem<usize, ()> {
    let mut builder = Problem::builder();
    builder.primary(0..2 * columns).unwrap();
    for top in (0..2 * columns).step_by(2) {
        let upright = builder.option((), [top, top + 1]).unwrap();
        builder.cost(upright, 1).unwrap();
        for cell in [top, top + 1].into_iter().filter(|cell| cell + 2 < 2 * columns) {
            builder.option((), [cell, cell + 2]).unwrap();
        }
    }
    builder.build()
}

/// The counts have a few bits less or more than 64, 128 and 256.
#[test]
fn numbers_of_every_width_follow_the_formulas_for_a_strip() {
    let mut tilings = vec![BigUint::from(1_u8); 2];
    (2..=380).for_each(|length| tilings.push(&tilings[length - 1] + &tilings[length - 2]));
    let binomial =
        |n: usize, k: usize| (0..k).fold(BigUint::from(1_u8), |so_far, at| so_far * (n - at) / (at + 1));
    for columns in [91, 92, 93, 184, 185, 186, 368, 369, 370] {
        let problem = strip(columns);
        let mut search = problem.search();
        search.engine(Engine::Sweep, Simd::Auto).unwrap();
        let shares = search.count_by_option().unwrap();
        for column in 0..columns {
            let expected = Count::from(&tilings[column] * &tilings[columns - column - 1]);
            assert_eq!(shares.of(OptionId::new(3 * column)), expected);
        }
        let with_pairs =
            |pairs: usize| (Cost::from(columns - 2 * pairs), binomial(columns - pairs, pairs).into());
        assert_eq!(search.count_by_cost().unwrap(), Vec::from_iter((0..=columns / 2).rev().map(with_pairs)));
    }
}

/// The band is wide here, its pivots are not all neighbours, and the counts need several moduli.
#[test]
fn the_pfaffian_and_the_tables_agree_on_grids_with_holes() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut large = 0;
    for _ in 0..12 {
        let (rows, columns) = (rng.random_range(5..9), 40);
        let mut matrix = Matrix::new();
        let items = Vec::from_iter((0..rows * columns).map(|_| matrix.add_item(Kind::ONCE).unwrap()));
        for cell in 0..items.len() {
            let below = (cell % rows + 1 < rows).then_some(cell + 1);
            let steps =
                [below, Some(cell + rows), below.map(|below| below + rows).filter(|_| rng.random_bool(0.1))];
            for other in
                steps.into_iter().flatten().filter(|&other| other < items.len() && rng.random_bool(0.95))
            {
                matrix.add_option([items[cell], items[other]].map(Entry::plain)).unwrap();
            }
        }
        let race = || {
            ByOption(matrix.option_count()).race(&Subproblem::new(matrix.clone()), None, &Setup::default())
        };
        let [pfaffian, tables] = ["a Pfaffian", "a sweep"].map(|name| {
            match run_alone(&mut *candidate(race(), name).unwrap(), f64::INFINITY) {
                Turn::Answered(shares) => shares,
                _ => panic!("{name} does not apply"),
            }
        });
        assert_eq!(pfaffian, tables);
        large += usize::from(tables.total() > u128::from(u64::MAX));
    }
    assert!(large > 5, "{large}");
}

#[test]
fn shares_name_the_options_in_every_solution_and_in_none() {
    let shares = parse("a b c; a; b; a b; c").search().count_by_option().unwrap();
    assert_eq!(Vec::from_iter(shares.in_all()), [OptionId::new(3)]);
    let shares = parse("a b c; a b; c; b c").search().count_by_option().unwrap();
    assert_eq!(Vec::from_iter(shares.in_none()), [OptionId::new(2)]);
    let shares = parse("a b c; a b; b c").search().count_by_option().unwrap();
    assert_eq!((shares.in_all().count(), shares.in_none().count()), (0, 2));
}

#[test]
fn a_polynomial_with_too_many_terms_is_stopped_for_want_of_memory() {
    let mut builder = Problem::builder();
    for item in 0..50 {
        builder.primary([item]).unwrap();
        builder.option((), [item]).unwrap();
        let dear = builder.option((), [item]).unwrap();
        builder.cost(dear, 1_i64 << item).unwrap();
    }
    let problem = builder.build();
    assert_eq!(problem.search().memory(1 << 20).count_by_cost(), Err(Stopped::Memory));
    assert_eq!(problem.search().count_by_option().unwrap().of(OptionId::new(7)), 1 << 49);
}

#[test]
fn a_limit_stops_them() {
    let problem = strip(3000);
    let mut search = problem.search();
    search.limits(Limits::none().nodes(500));
    assert_eq!(search.count_by_option(), Err(Stopped::Nodes));
    assert_eq!(search.count_by_cost(), Err(Stopped::Nodes));
}
