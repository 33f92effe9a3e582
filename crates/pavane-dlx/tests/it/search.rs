//! The questions that a `Search` answers, against the oracles.

use std::ops::ControlFlow;

use pavane_dlx::{Count, Engine, Problem, Search, Simd};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::random_matrix;
use crate::planted::{Family, medium_matrix};
use crate::support::{Solutions, engines, ids, numbers, parse, random_subtree, sorted, typed, within};

fn listed<I, T>(search: &mut Search<I, T>) -> Solutions {
    search.solutions().map(|solution| numbers(&solution.unwrap())).collect()
}

fn check_questions(search: &mut Search<usize, usize>, expected: &Solutions, context: &str) {
    let total = expected.len() as u64;
    match search.first().unwrap() {
        Some(solution) => assert!(expected.contains(&solution.values().copied().collect()), "{context}"),
        None => assert_eq!(total, 0, "{context}"),
    }
    assert_eq!(search.count_up_to(2), Ok(total.min(2)), "{context}");
    assert_eq!(search.count(), Ok(u128::from(total).into()), "{context}");
    assert!(sorted(listed(search)) == *expected, "{context}");
}

#[test]
fn every_question_on_every_engine_with_assumptions_and_bars() {
    let matrices = (0..400).map(random_matrix).chain((0..18).map(medium_matrix));
    for (seed, matrix) in (0..).zip(matrices) {
        let Some(problem) = typed(&matrix) else { continue };
        let (expected, mut rng) = (backtrack(&matrix), Pcg64::seed_from_u64(seed));
        let mut search = problem.search();
        for (round, (engine, simd)) in engines().enumerate() {
            let context = format!("seed {seed}, {engine}, {simd}");
            check_questions(search.clear().engine(engine, simd).unwrap(), &expected, &context);
            let subtree = random_subtree(&matrix, &expected, &mut rng);
            search.bar(subtree.barred.clone()).unwrap().assume(subtree.taken.clone()).unwrap();
            if round as u64 == seed % 8 {
                search.shuffle(seed);
            }
            check_questions(&mut search, &within(&subtree, &expected), &context);
        }
    }
}

#[test]
fn independent_parts_multiply() {
    for seed in 0..20 {
        let parts = (0..).map(|part| random_matrix(1000 * seed + part));
        let parts = parts.filter_map(|matrix| Some((typed(&matrix)?, backtrack(&matrix).len() as u128)));
        let (mut items, mut secondary, mut options, mut product) = (Vec::new(), Vec::new(), Vec::new(), 1);
        for (part, (problem, count)) in parts.filter(|&(_, count)| count > 1).take(12).enumerate() {
            product *= count;
            for (item, &kind) in problem.matrix().kinds().iter().enumerate() {
                if kind.is_primary() {
                    items.push(((part, item), kind))
                } else {
                    secondary.push((part, item))
                }
            }
            options.extend(problem.matrix().options().map(|(_, entries)| (part, entries.to_vec())));
        }
        let mut builder = Problem::builder();
        builder.secondary(secondary).unwrap();
        for (item, kind) in items {
            builder.multiple([item], kind.bounds().0..=kind.bounds().1).unwrap();
        }
        for (part, entries) in options {
            let plain = entries.iter().filter(|e| e.colour().is_none()).map(|e| (part, e.item().index()));
            let coloured = entries.iter().filter_map(|e| Some(((part, e.item().index()), e.colour()?)));
            builder.coloured_option((), plain, coloured).unwrap();
        }
        let problem = builder.build();
        for (engine, simd) in engines() {
            let count = problem.search().engine(engine, simd).unwrap().count();
            assert_eq!(count, Ok(Count::from(product)), "seed {seed}, {engine}");
        }
    }
}

#[test]
fn a_seed_alone_decides_the_order() {
    for seed in 0..5 {
        let problem = typed(&medium_matrix(seed)).unwrap();
        let fresh = listed(problem.search().shuffle(7));
        let mut search = problem.search();
        assert!(listed(search.shuffle(8)) != fresh, "seed {seed}");
        search.bar(ids([0, 5])).unwrap().count().unwrap();
        assert!(listed(search.clear().shuffle(7)) == fresh, "seed {seed}");
    }
}

/// One option of `root` leads to the solution, and each of the others to 14 pigeons in 13 holes.
#[test]
fn restarts_escape_from_a_hopeless_branch() {
    let names = |prefix: &str, count| (0..count).map(|n| format!("{prefix}{n} ")).collect::<String>();
    let pairs: String = (0..14 * 13).map(|n| format!(";p{} h{}", n / 13, n % 13)).collect();
    let pigeons = names("p", 14);
    let problem = parse(&format!("root {pigeons}| {};root;root;root;root {pigeons}{pairs}", names("h", 13)));
    let mut search = problem.search();
    search.limits(pavane_dlx::Limits::none().nodes(20_000_000)).engine(Engine::Links, Simd::Auto).unwrap();
    let mut most_nodes = 0;
    for seed in 0..8 {
        assert_eq!(numbers(&search.shuffle(seed).first().unwrap().unwrap()), [3], "seed {seed}");
        most_nodes = most_nodes.max(search.nodes());
    }
    assert!(most_nodes > 1000, "no seed began in a hopeless branch");
}

#[test]
fn a_visitor_can_stop_with_a_value() {
    let problem = parse("a; a; a; a");
    let mut seen = 0;
    let outcome = problem.search().visit(|solution| {
        seen += 1;
        if seen == 2 { ControlFlow::Break(solution.options().len()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((outcome, seen), (Ok(ControlFlow::Break(1)), 2));
    assert_eq!(problem.search().count_up_to(0), Ok(0));
}

#[test]
fn a_visit_allocates_nothing_for_each_solution() {
    let problem = typed(&Family::new(14, 2, 90).matrix(0)).unwrap();
    for engine in [Engine::Links, Engine::Bits, Engine::Auto] {
        let mut search = problem.search();
        search.engine(engine, Simd::Auto).unwrap();
        let mut solutions = 0;
        let allocations = allocation_counter::measure(|| {
            let _ = search.visit(|solution| {
                solutions += u64::from(solution.values().len() == 7);
                ControlFlow::<()>::Continue(())
            });
        });
        // The vector engine allocates as it takes over a subtree.
        let allowed = if engine == Engine::Links { 50 } else { solutions / 20 };
        assert!(allocations.count_total < allowed, "{engine}: {allocations:?} for {solutions} solutions");
    }
}
