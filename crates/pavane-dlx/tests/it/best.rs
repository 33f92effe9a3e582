//! The best solutions, against the oracles. Their costs are summed here in plain integers.

use pavane_dlx::internal::{Budget, OneThread, Optimising, Setup, Subproblem, Subtree, finish};
use pavane_dlx::{
    Aim, Cost, Costs, Engine, Entry, Error, Kind, Limits, Matrix, OptionId, Problem, Stopped, Unproven, text,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strum::VariantArray;

use crate::backtrack::backtrack;
use crate::oracle::{brute_force, random_matrix};
use crate::planted::{Family, covering_matrix, medium_matrix, tables_matrix};
use crate::support::{Solutions, indices, parse, random_subtree, seeds, within};

/// By option, in thousandths: small ones of both signs, equal ones, decimals, or huge ones that differ in the last digit.
fn thousandths(options: usize, rng: &mut Pcg64) -> Vec<i128> {
    let kind = rng.random_range(0..5);
    let cost = |_| match kind {
        0 => 1000 * rng.random_range(-5..20),
        1 => 3000,
        2 => rng.random_range(-100..10_000),
        3 => 1000 * (rng.random_range(-9..10) * 10_i128.pow(17) + rng.random_range(0..5)),
        _ => 1000 * rng.random_range(0..1000),
    };
    (0..options).map(cost).collect()
}

fn decimal(thousandths: i128) -> String {
    let digits = format!(
        "{}{}.{:03}",
        if thousandths < 0 { "-" } else { "" },
        thousandths.abs() / 1000,
        thousandths.abs() % 1000
    );
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn costs_of(thousandths: &[i128]) -> Costs {
    let mut costs = Costs::default();
    thousandths
        .iter()
        .enumerate()
        .for_each(|(option, &it)| costs.set(OptionId::new(option), decimal(it).parse().unwrap()).unwrap());
    costs
}

fn best(
    matrix: &Matrix,
    subtree: &Subtree,
    costs: &Costs,
    wanted: (Aim, usize),
    setup: Setup,
    limits: Limits,
) -> Result<Vec<(Cost, Vec<usize>)>, Unproven> {
    let (rest, lift) = Subproblem::new(matrix.clone()).at(subtree, &mut Budget::default().control()).unwrap();
    let mut optimising = Optimising::new(rest, lift, costs, wanted.0, wanted.1, &setup);
    let budget = Budget::new(&limits);
    let verdict = finish(|| optimising.turn(&mut OneThread(setup), &mut budget.control()));
    Ok(numbered(&verdict.map_err(|halt| optimising.unproven(halt.into()))?.unwrap_or_default()))
}

fn numbered(ranked: &[(Cost, Vec<OptionId>)]) -> Vec<(Cost, Vec<usize>)> {
    ranked.iter().map(|(cost, options)| (*cost, indices(options))).collect()
}

/// Each engine is asked in full, and again under a limit that may stop it anywhere. Returns how often that did.
fn check(matrix: &Matrix, all: &Solutions, seed: u64) -> usize {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut stops = 0;
    let subtree =
        if seed.is_multiple_of(3) { random_subtree(matrix, all, &mut rng) } else { Subtree::default() };
    let solutions = within(&subtree, all);
    let thousandths = thousandths(matrix.option_count(), &mut rng);
    let aim = if rng.random_bool(0.7) { Aim::Cheapest } else { Aim::Dearest };
    let count = [1, 1, 2, 7][rng.random_range(0..4)];
    let costs = costs_of(&thousandths);
    let sum = |solution: &Vec<usize>| solution.iter().map(|&it| thousandths[it]).sum::<i128>();
    let mut expected: Vec<_> = solutions.iter().map(sum).collect();
    expected.sort_by_key(|&cost| if aim == Aim::Cheapest { cost } else { -cost });
    expected.truncate(count);
    let is_sound = |found: &[(Cost, Vec<usize>)]| {
        let is_right = |(at, (cost, solution)): (usize, &(Cost, Vec<usize>))| {
            solutions.contains(solution)
                && cost.to_string() == decimal(sum(solution))
                && found[..at].iter().all(|it| it.1 != *solution)
        };
        found.iter().enumerate().all(is_right)
    };
    for &engine in Engine::VARIANTS {
        let setup = Setup { engine, ..Setup::default() };
        let context = format!("seed {seed}, {engine}");
        let found = best(matrix, &subtree, &costs, (aim, count), setup, Limits::none()).unwrap();
        assert!(is_sound(&found), "{context}");
        assert_eq!(
            found.iter().map(|(_, solution)| sum(solution)).collect::<Vec<_>>(),
            expected,
            "{context}"
        );
        if let Err(stopped) = best(
            matrix,
            &subtree,
            &costs,
            (aim, count),
            setup,
            Limits::none().nodes(rng.random_range(1..400)),
        ) {
            let holds = |(best, _): &(Cost, _)| {
                if aim == Aim::Cheapest { stopped.bound <= *best } else { stopped.bound >= *best }
            };
            assert!(is_sound(&numbered(&stopped.found)) && found.first().is_none_or(holds), "{context}");
            stops += 1;
        }
    }
    stops
}

#[test]
fn small_problems_against_brute_force() {
    seeds(6)
        .map(|seed| (seed, random_matrix(seed)))
        .for_each(|(seed, matrix)| _ = check(&matrix, &brute_force(&matrix), seed));
}

#[test]
fn larger_problems_against_a_backtracker() {
    let mut stops = 0;
    for seed in seeds(20) {
        let matrix = [medium_matrix, covering_matrix, tables_matrix][seed as usize % 3](seed / 3);
        stops += check(&matrix, &backtrack(&matrix), seed + 1);
    }
    assert!(stops > 50, "{stops}");
}

/// With so many items there is no simplex.
#[test]
fn wide_problems_against_a_backtracker() {
    for seed in 0..3 {
        let matrix = Family { thickness: 110, ..Family::new(10, 2, 26) }.matrix(seed);
        check(&matrix, &backtrack(&matrix), seed);
    }
}

/// There are 30! assignments. The best one is planted, and hidden by adding a number to each row and column.
#[test]
fn an_assignment_is_proved_in_few_nodes() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut builder = Problem::builder();
    let shifts: Vec<i64> = (0..60).map(|_| rng.random_range(-500..500)).collect();
    builder.primary(0..60).unwrap();
    for (worker, job) in (0..30).flat_map(|worker| (30..60).map(move |job| (worker, job))) {
        let extra = if job == 30 + worker * 7 % 30 { 0 } else { rng.random_range(1..50) };
        let option = builder.option((), [worker, job]).unwrap();
        builder.cost(option, shifts[worker] + shifts[job] + extra).unwrap();
    }
    let problem = builder.build();
    let best = problem.search().limits(Limits::none().nodes(500_000)).best(Aim::Cheapest, 2).unwrap();
    assert!(best[0].0 == shifts.iter().sum::<i64>() && best[1].0 > best[0].0);
    assert_eq!(problem.cheapest().unwrap().1.options(), best[0].1.options());
    assert!(problem.search().best(Aim::Dearest, 0).unwrap().is_empty());
    assert_eq!(
        problem.search().limits(Limits::none().nodes(1)).best(Aim::Cheapest, 2).unwrap_err().reason,
        Stopped::Nodes
    );
}

#[test]
fn a_sum_may_pass_64_bits() {
    let mut matrix = Matrix::new();
    for _ in 0..100 {
        let item = matrix.add_item(Kind::ONCE).unwrap();
        matrix.add_option([Entry::plain(item)]).unwrap();
    }
    let costs = costs_of(&[999_999_999_999_999_999_000; 100]);
    let found =
        best(&matrix, &Subtree::default(), &costs, (Aim::Cheapest, 1), Setup::default(), Limits::none())
            .unwrap();
    assert_eq!((found[0].0.to_string().as_str(), found[0].0.to_i64()), ("99999999999999999900", None));
}

#[test]
fn a_cost_that_cannot_be_held_is_refused_and_changes_nothing() {
    let mut costs = costs_of(&[100_000_000_000_000_000_000]);
    let options = [0, 1].map(OptionId::new);
    assert!(matches!(costs.set(options[1], "0.5".parse().unwrap()), Err(Error::TooLarge { .. })));
    assert!(matches!(costs.set(options[1], i64::MIN.into()), Err(Error::TooLarge { .. })));
    assert_eq!(costs.of(&options), 100_000_000_000_000_000);
    for text in
        ["", "-", ".", "1e3", "1,5", "--1", "1.2.3", "NaN", "1000000000000000000", "0.0000000000000000001"]
    {
        assert!(text.parse::<Cost>().is_err(), "{text}");
    }
    let read = ["-.5", "-0", "+0.10", "007", "12."].map(|text| text.parse::<Cost>().unwrap());
    assert!(read.is_sorted() && read.map(|cost| cost.to_string()) == ["-0.5", "0", "0.1", "7", "12"]);
}

#[test]
fn dlx_text_has_costs_and_open_bounds() {
    let problem = parse("1:|a 1:|b;a |0.1;b |0.2;a |-0.05 b;b");
    let all = problem.search().best(Aim::Dearest, 99).unwrap();
    assert_eq!((all[0].0.to_string().as_str(), all.len(), problem.count().to_u64()), ("0.3", 11, Some(11)));
    let mut written = Vec::new();
    text::write(&problem, &mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), "1:2|a 1:3|b\na |0.1\nb |0.2\na b |-0.05\nb\n");
    for (lines, message) in [
        ("a\na |1 |0.5", "line 2, column 6: an option's costs add up only"),
        (
            &format!("a\na{}", " |999999999999999999".repeat(10)),
            "line 2, column 23: more than 18 digits in the sum",
        ),
        ("a\na | note", "line 2, column 3: `|` is no cost, and a comment needs a line"),
        ("a\na |100000000000000000\na |0.5", "line 3, column 3: more than 18 digits"),
    ] {
        let error = text::read(lines).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn both_formats_of_the_or_library_are_read() {
    let partition = text::read_spp("3 4\r\n5 2 1 2\n4 2\n2 3 2 1 3  9 1 1\n").unwrap();
    assert_eq!(
        partition.cheapest().map(|(cost, it)| (cost, it.values().cloned().collect())),
        Some((7.into(), vec!["r1 r2 |5".to_owned(), "r3 |2".to_owned()]))
    );
    let cover = text::read_scp(" 3 3\n 1 1 5\n 2 1 3\n 3 1 2 3\n 2 2 3").unwrap();
    assert_eq!((cover.cheapest().unwrap().0, cover.count().to_u64()), (2.into(), Some(5)));
    for (text, message) in [
        ("2 1\n5 1 3", "line 2, column 5: expected a row, from 1 to 2, not `3`"),
        ("2 2\n5 1 1", "line 2, column 6: the file ends where there should be a cost"),
        ("2 1\n5 2 1 1", "line 2, column 7: item `r1` is twice"),
        ("2 1\n5 1 1 7", "line 2, column 7: expected the end of the file"),
        ("a b", "line 1, column 1: expected the number of rows"),
    ] {
        let error = text::read_spp(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
