//! The questions that a `Search` answers, against the oracles.

use std::ops::ControlFlow;

use pavane_dlx::{Aim, Cost, Count, Engine, Error, Limits, Problem, Search, Simd, Solution, Stopped};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::random_matrix;
use crate::planted::{Family, medium_matrix};
use crate::support::{Solutions, engines, ids, names, numbers, parse, random_subtree, sorted, typed, within};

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
    let samples = search.sample(2, total).unwrap();
    assert_eq!(samples.len(), if total == 0 { 0 } else { 2 }, "{context}");
    assert!(samples.iter().all(|sample| expected.contains(&numbers(sample))), "{context}");
}

#[test]
fn every_question_on_every_engine_with_assumptions_and_bars() {
    let matrices = (0..400).map(random_matrix).chain((0..18).map(medium_matrix));
    for (seed, matrix) in (0..).zip(matrices) {
        let problem = typed(&matrix);
        let expected = backtrack(&matrix);
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut search = problem.search();
        for (round, (engine, simd)) in engines().enumerate() {
            let context = format!("seed {seed}, {engine}, {simd}");
            check_questions(search.clear().unshuffle().engine(engine, simd).unwrap(), &expected, &context);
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
        let parts = parts.map(|matrix| (typed(&matrix), backtrack(&matrix).len() as u128));
        let mut items = Vec::new();
        let mut secondary = Vec::new();
        let mut options = Vec::new();
        let mut product = 1;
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
            let plain = entries
                .iter()
                .filter(|e| e.colour().is_none())
                .map(|e| ((part, e.item().index()), e.weight()));
            let coloured = entries.iter().filter_map(|e| Some(((part, e.item().index()), e.colour()?)));
            builder.weighted_coloured_option((), plain, coloured).unwrap();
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
        let problem = typed(&medium_matrix(seed));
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
    let pairs: String = (0..14 * 13).map(|n| format!(";p{} h{}", n / 13, n % 13)).collect();
    let pigeons = names("p", 14);
    let problem = parse(&format!("root {pigeons}| {};root;root;root;root {pigeons}{pairs}", names("h", 13)));
    let mut search = problem.search();
    search.limits(Limits::none().nodes(20_000_000)).engine(Engine::Links, Simd::Auto).unwrap();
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
    let problem = typed(&Family::new(14, 2, 90).matrix(0));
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

/// Forty bits, and seven pigeons in six holes. Only some patterns of the bits have an option that takes all the pigeons. A plain
/// search finds those that are nearly 0 at once, and is then lost.
#[test]
fn a_listing_that_the_walker_cannot_finish_has_each_solution_once() {
    let patterns = [0_u64, 1, 2, 6, 0x55_5555_5555, 0xf0_0f00_0ff0, 0xff_ffff_ffff];
    let mut text = format!("{}{}| {}{}", names("b", 40), names("p", 7), names("x", 40), names("h", 6));
    text.extend((0..80).map(|n| format!(";b{0} x{0}:{1}", n / 2, n % 2)));
    text.extend((0..42).map(|n| format!(";p{} h{}", n / 6, n % 6)));
    for pattern in patterns {
        let colours: String = (0..40).map(|bit| format!("x{bit}:{} ", pattern >> (39 - bit) & 1)).collect();
        text += &format!(";{}{colours}", names("p", 7));
    }
    let problem = parse(&text);
    let mut search = problem.search();
    search.limits(Limits::none().nodes(20_000_000));
    let mut escapes: Vec<_> = listed(&mut search).iter().map(|solution| solution[40] - 122).collect();
    escapes.sort_unstable();
    assert_eq!(escapes, Vec::from_iter(0..patterns.len()));
    assert_eq!(search.count_up_to(99), Ok(patterns.len() as u64));
    assert_eq!(
        search
            .engine(Engine::Links, Simd::Auto)
            .unwrap()
            .limits(Limits::none().nodes(500_000))
            .count_up_to(99),
        Err(Stopped::Nodes)
    );
}

#[test]
fn an_iterator_outlives_its_search_and_keeps_its_assumptions() {
    fn shuffled(
        problem: &Problem<String, String>,
    ) -> impl Iterator<Item = Result<Solution<'_, String>, Stopped>> {
        problem.search().shuffle(1).solutions()
    }
    let problem = parse("a b;a;a;b;b;b");
    assert_eq!(shuffled(&problem).count(), 6);

    let mut search = problem.search();
    let mut earlier = search.assume(ids([0])).unwrap().solutions();
    assert!(earlier.next().is_some());
    assert_eq!(search.bar(ids([2])).unwrap().count().unwrap(), 2);
    assert_eq!(search.clear().count().unwrap(), 6);
    assert_eq!(earlier.count(), 2);
}

#[test]
fn a_count_can_be_run_in_slices() {
    let problem = typed(&Family::new(18, 2, 110).matrix(0));
    let expected = problem.count();
    for engine in [Engine::Auto, Engine::Links, Engine::Sweep] {
        let mut search = problem.search();
        search.engine(engine, Simd::Auto).unwrap().limits(Limits::none().nodes(300));
        let slices = std::iter::repeat_with(|| search.count())
            .take(1_000_000)
            .enumerate()
            .find(|(_, count)| count.is_ok());
        assert!(
            slices.is_some_and(|(slices, count)| slices > 0 && count == Ok(expected.clone())),
            "{engine}"
        );

        // What was stopped is not taken for the count of another position.
        assert_eq!(search.count(), Err(Stopped::Nodes));
        assert!(search.count().is_err() || engine == Engine::Sweep);
        let barred = search.limits(Limits::none()).bar(ids([0, 1])).unwrap().count();
        assert_eq!(barred, problem.search().bar(ids([0, 1])).unwrap().count());
    }
}

#[test]
fn the_usual_integers_and_traits_serve() {
    fn is_shared<T: Send + Sync + std::fmt::Debug>(_: &T) {}
    let mut builder = Problem::builder();
    builder
        .multiple(["a"], 1_usize..=2)
        .unwrap()
        .multiple(["b"], -3_i64..1)
        .unwrap()
        .secondary(["x"])
        .unwrap();
    assert_eq!(builder.multiple(["c"], ..0_u8).unwrap_err(), Error::EmptyBounds("c"));
    assert_eq!(builder.coloured_option(0, ["a"], [("x", -1)]), Err(Error::BadColour("x")));
    for value in 1..=2_usize {
        let option = builder.coloured_option(value, ["a"], [("x", 7_usize)]).unwrap();
        builder.cost(option, value).unwrap();
    }
    let problem = builder.build();
    let mut search = problem.search();
    is_shared(&search);
    let best = search.best(Aim::Dearest, 3).unwrap();
    assert_eq!(
        best.iter().map(|(cost, _)| *cost).sum::<Cost>() + "0.25".parse().unwrap(),
        "6.25".parse::<Cost>().unwrap()
    );
    assert_eq!(best[0].1.clone().into_iter().sum::<usize>(), 3);
    assert!(best[0].1 == problem.solution(ids([1, 0])) && best[0].1 != best[1].1);
    assert_eq!(problem.count() + problem.count() * problem.count(), 12);
    assert_eq!(("learn".parse(), "avx2".parse()), (Ok(Engine::Learn), Ok(Simd::Avx2)));
    let stopped: Box<dyn std::error::Error> =
        search.limits(Limits::none().nodes(0)).best(Aim::Cheapest, 1).unwrap_err().into();
    assert!(stopped.to_string().starts_with("the budget of nodes is spent"));
}
