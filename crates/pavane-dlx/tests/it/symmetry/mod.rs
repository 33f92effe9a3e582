//! Symmetries that nobody gave: their number, their classes, and the totals that they shorten.

mod planted;

use std::collections::BTreeSet;

use num_bigint::BigUint;
use pavane_dlx::internal::{
    Budget, Lift, Listing, OneThread, OrbitFrontier, Order, Race, Setup, Subproblem, Symmetric, Task, Turn,
};
use pavane_dlx::{Aim, Engine, Limits, Problem, Simd, Stopped};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::is_solution;
use crate::support::{candidate, first_found, ids, indices, numbers, parse, run_alone, within};
use planted::{Planted, classes};

#[test]
fn symmetries_and_classes_agree_with_brute_force() {
    let mut large = 0;
    let mut joined = 0;
    for seed in 0..400 {
        let planted = Planted::new(seed);
        let problem = planted.problem();
        let symmetries = planted.symmetries();
        let class = classes(&backtrack(problem.matrix()), &symmetries);
        let expected = Vec::from_iter(BTreeSet::from_iter(class.values().copied()));
        large += usize::from(symmetries.len() > 1024 && expected.len() > 1);
        joined += usize::from(1 < expected.len() && expected.len() < class.len());

        let mut search = problem.search();
        assert_eq!(
            search.count_symmetries().unwrap(),
            (symmetries.len() * planted.swaps()) as u128,
            "seed {seed}"
        );
        for engine in [Engine::Auto, Engine::Learn] {
            search.engine(engine, Simd::Auto).unwrap();
            assert_eq!(search.count_distinct().unwrap(), expected.len() as u128, "seed {seed}");
            let mut met: Vec<_> =
                search.distinct_solutions().map(|it| class[&numbers(&it.unwrap())]).collect();
            met.sort();
            assert_eq!(met, expected, "seed {seed}");
        }

        let budget = Budget::default();
        let control = &mut budget.control();
        let whole = Subproblem::new(problem.matrix().clone());
        let whole =
            Symmetric::own(&whole, &Lift::default(), problem.costs(), &Setup::default(), control).unwrap();
        for memory in [0, 300] {
            let setup = Setup { memory, ..Setup::default() };
            let mut classes = Listing::of_classes(&whole, Order::Fixed, &setup, control).unwrap();
            let count = classes.count_up_to(u64::MAX, &mut OneThread(setup), control).unwrap();
            assert_eq!(count, expected.len() as u64, "seed {seed}, {memory} bytes");
        }
    }
    assert!(large >= 3 && joined >= 100, "{large} {joined}");
}

#[test]
fn a_frontier_keeps_the_total_and_the_least_cost_wherever_it_is_cut_short() {
    let mut weighted = 0;
    for seed in 0..4000 {
        let planted = Planted::new(seed / 4);
        let rng = &mut Pcg64::seed_from_u64(seed);
        let problem = planted.problem();
        let costs = planted.costs();
        let budget = Budget::default();
        let solutions = backtrack(problem.matrix());
        let control = &mut budget.control();
        let mut frontier = OrbitFrontier::new(problem.matrix(), costs.clone(), control).unwrap();
        for _ in 0..rng.random_range(0..30) {
            let [form_work, work, memory] =
                [5.0, 7.0, 7.0].map(|most| 10_f64.powf(rng.random_range(most - 3.0..most)));
            frontier.open(form_work, work, memory as usize, control).unwrap();
        }
        let mut total = BigUint::ZERO;
        let mut kept = Vec::new();
        for task in frontier.into_tasks() {
            let Task::Search { subtree, weight } = task else { panic!("a frontier has no passes") };
            let found = within(&subtree, &solutions);
            total += weight * found.len();
            kept.extend(found);
        }
        let least = |all: &[Vec<usize>]| {
            all.iter().map(|it| it.iter().map(|&option| costs[option]).sum::<i64>()).min()
        };
        assert_eq!((total, least(&kept)), (solutions.len().into(), least(&solutions)), "seed {seed}");
        weighted += usize::from(kept.len() < solutions.len());
    }
    assert!(weighted > 1000, "{weighted}");
}

/// What the search by orbits finds alone, unless it withdraws.
fn by_orbits<T>(race: Race<T>) -> Option<T> {
    let mut candidate =
        race.into_candidates().into_iter().find(|it| it.describe().contains("orbits")).unwrap();
    let budget = Budget::default();
    loop {
        match candidate.advance(1e4, &mut OneThread(Setup::default()), &mut budget.control()).unwrap() {
            Turn::Paused => {}
            Turn::Answered(answer) => return Some(answer),
            Turn::Withdrawn(_) => return None,
        }
    }
}

#[test]
fn the_candidate_counts_and_refutes_as_brute_force_does() {
    let mut counted = 0;
    let mut refuted = 0;
    for seed in 0..1500 {
        let problem = Subproblem::new(Planted::new(seed).problem().matrix().clone());
        let solutions = backtrack(&problem.matrix);
        let setup = Setup::default();
        if let Some(total) = by_orbits(Race::counting(&problem, &setup)) {
            assert_eq!(total, solutions.len().into(), "seed {seed}");
            counted += 1;
        }
        if let Some(found) = by_orbits(Race::finding(&problem, &setup)) {
            let found = first_found(&found);
            assert!(found.map_or(solutions.is_empty(), |found| solutions.contains(&found)), "seed {seed}");
            refuted += usize::from(solutions.is_empty());
        }
    }
    assert!(counted > 1000 && refuted > 100, "{counted} {refuted}");
}

fn from_lines(bounds: &str, lines: impl Iterator<Item = String>) -> Problem<String, String> {
    let lines: Vec<_> = lines.collect();
    let items = lines.iter().flat_map(|line| line.split(' ')).filter(|word| !word.starts_with('|'));
    let items: Vec<_> = BTreeSet::from_iter(items).iter().map(|item| format!("{bounds}{item}")).collect();
    parse(&format!("{};{}", items.join(" "), lines.join(";")))
}

fn pairs(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |a| (a + 1..n).map(move |b| (a, b)))
}

fn latin_squares(n: usize) -> Problem<String, String> {
    let line =
        |[row, column, symbol]: [usize; 3]| format!("p{row}.{column} r{row}.{symbol} c{column}.{symbol}");
    from_lines("", (0..n * n * n).map(|at| line([at / n / n, at / n % n, at % n])))
}

fn triples(n: usize) -> impl Iterator<Item = String> {
    pairs(n).flat_map(move |(a, b)| (b + 1..n).map(move |c| format!("{a}-{b} {a}-{c} {b}-{c}")))
}

fn graphs(n: usize, degrees: &str) -> Problem<String, String> {
    from_lines(degrees, pairs(n).map(|(a, b)| format!("v{a} v{b}")))
}

#[test]
fn known_designs_have_their_totals_and_classes() {
    for (problem, total, distinct, source) in [
        (latin_squares(5), 161_280_u128, 2, "OEIS A002860 and A003090"),
        (latin_squares(6), 812_851_200, 12, "OEIS A002860 and A003090"),
        (from_lines("", triples(9)), 840, 1, "OEIS A001201 and A030129"),
        (from_lines("", triples(13)), 1_197_504_000, 2, "OEIS A001201 and A030129"),
        (graphs(10, "3|"), 11_180_820, 21, "OEIS A002829 and A005638"),
        (graphs(7, "0:6|"), 1 << 21, 1044, "OEIS A000088"),
        (graphs(36, ""), 221_643_095_476_699_771_875, 1, "OEIS A001147"),
    ] {
        let mut search = problem.search();
        search.limits(Limits::none().nodes(20_000_000));
        assert_eq!(search.count().unwrap(), total, "{source}");
        assert_eq!(search.count_distinct().unwrap(), distinct, "{source}");
    }
    assert_eq!(latin_squares(5).search().count_symmetries().unwrap(), 6 * 120 * 120 * 120);
}

/// Tarry, 1900: no two Latin squares of order 6 are orthogonal.
#[test]
fn orbits_shorten_a_proof_that_there_is_no_solution() {
    let line = |at: usize| {
        let digit = |place: usize| at / 6_usize.pow(place as u32) % 6;
        Vec::from_iter(pairs(4).map(|(a, b)| format!("{a}{b}.{}{}", digit(a), digit(b)))).join(" ")
    };
    let problem = from_lines("", (0..1296).map(line));
    let problem = Subproblem::new(problem.matrix().clone());
    assert!(
        by_orbits(Race::finding(&problem, &Setup::default()))
            .is_some_and(|found| !found.has_more && found.solutions.iter().next().is_none())
    );
}

/// OEIS A001839: ten points have at most 13 triples of which no two share a pair. Prices alone need more nodes.
#[test]
fn orbits_shorten_the_search_for_the_best() {
    let problem = from_lines("0:1|", triples(10).map(|line| line + " |1"));
    let mut search = problem.search();
    assert_eq!(search.limits(Limits::none().nodes(500_000)).best(Aim::Dearest, 1).unwrap()[0].0, 13);
}

#[test]
fn under_assumptions_the_symmetries_are_those_of_what_is_left() {
    let problem = graphs(8, "");
    let mut search = problem.search();
    search.assume(ids([0])).unwrap();
    assert_eq!(search.count_symmetries().unwrap(), 720);
    let listed: Vec<_> = search.distinct_solutions().map(|it| numbers(&it.unwrap())).collect();
    assert!(matches!(&listed[..], [only] if only.len() == 4 && only[0] == 0), "{listed:?}");
}

#[test]
fn a_limit_ends_a_list_of_classes() {
    let problem = latin_squares(7);
    let mut search = problem.search();
    search.limits(Limits::none().nodes(100));
    assert_eq!(search.count_distinct(), Err(Stopped::Nodes));
    assert_eq!(search.distinct_solutions().last().unwrap().unwrap_err(), Stopped::Nodes);
}

#[test]
fn thousands_of_twins_cost_no_more_than_two() {
    let colours: String = (0..10_000).map(|colour| format!(";a x:{colour}")).collect();
    for (text, twins) in [(format!("a{}", ";a".repeat(5000)), 5000_u32), (format!("a | x{colours}"), 10_000)]
    {
        let problem = parse(&text);
        let mut search = problem.search();
        search.memory(1 << 20);
        assert_eq!(search.count_distinct().unwrap(), 1);
        assert_eq!(search.distinct_solutions().count(), 1);
        assert_eq!(
            search.count_symmetries().unwrap(),
            pavane_dlx::Count::from((1..=twins).product::<BigUint>())
        );
    }
}

#[test]
fn the_classes_of_a_large_group_keep_to_the_memory() {
    let problem = latin_squares(9);
    let stop = || assert_eq!(problem.search().memory(4 << 20).count_distinct(), Err(Stopped::SymmetryMemory));
    let peak = allocation_counter::measure(stop).bytes_max;
    assert!(peak < 10 << 20, "{peak}");
}

#[test]
fn a_symmetric_solution_is_a_solution_and_none_proves_nothing() {
    let mut outcomes = [0; 2];
    for seed in 0..400 {
        let problem = Subproblem::new(Planted::new(seed).problem().matrix().clone());
        let race = Race::finding(&problem, &Setup::default());
        let Some(mut searches) = candidate(race, "searches for a symmetric solution") else { continue };
        match run_alone(&mut *searches, 1e7) {
            Turn::Answered(found) => {
                let solution = indices(&found.solutions[0]);
                assert!(found.has_more && is_solution(&problem.matrix, &solution), "seed {seed}");
                outcomes[0] += 1;
            }
            _ => outcomes[1] += 1,
        }
    }
    assert!(outcomes.iter().all(|&times| times > 40), "{outcomes:?}");
}
