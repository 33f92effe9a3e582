//! The same solutions, however the tree is split.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pavane_dlx::{Engine, Limits, OptionId, Problem, Stopped};
use pavane_drive::{Driver, Error, Question};
use strum::VariantArray;

use crate::problems::{dominoes, naive_solutions, queens, random_matrix};

fn visited(driver: &Driver, question: &Question) -> Vec<Vec<OptionId>> {
    let all = Mutex::new(Vec::new());
    let keep = |solution: &[OptionId]| {
        all.lock().unwrap().push(solution.to_vec());
        ControlFlow::Continue(())
    };
    driver.visit(question, keep).unwrap();
    let mut all = all.into_inner().unwrap();
    all.sort();
    all
}

#[test]
fn random_problems_have_the_solutions_of_a_naive_search() {
    let mut large = 0;
    for seed in 0..40 {
        let matrix = random_matrix(seed);
        let mut expected = naive_solutions(&matrix);
        large += usize::from(expected.len() > 2000);
        let mut question = Question::from(&matrix);
        if let Some(&taken) = expected.last().and_then(|solution| solution.last()).filter(|_| seed % 3 == 0) {
            let barred = OptionId::new((taken.index() + 7) % matrix.option_count());
            expected.retain(|solution| solution.contains(&taken) && !solution.contains(&barred));
            question = question.assume([taken]).bar([barred]);
        }
        for (engine, threads) in
            [(Engine::Auto, 1), (Engine::Links, 3), (Engine::Bits, 8), (Engine::Sweep, 2)]
        {
            let driver = Driver::new().engine(engine).threads(threads);
            assert_eq!(visited(&driver, &question), expected, "seed {seed}, {engine}");
            assert_eq!(
                driver.count(&question).unwrap().counts.total,
                expected.len() as u128,
                "seed {seed}, {engine}"
            );
        }
    }
    assert!(large >= 8, "only {large} problems are large enough to be split");
}

#[test]
fn a_tree_smaller_than_the_pool_is_searched_once() {
    let problem = dominoes(2, 3);
    for threads in [1, 2, 64] {
        assert_eq!(
            visited(&Driver::new().threads(threads), &(&problem).into()),
            naive_solutions(problem.matrix())
        );
    }
}

#[test]
fn the_callers_pool_shares_the_work() {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(3).thread_name(|n| format!("own {n}")).build().unwrap();
    let names = Mutex::new(HashSet::new());
    let count = AtomicUsize::new(0);
    let note = |_: &[OptionId]| {
        names.lock().unwrap().insert(std::thread::current().name().unwrap().to_owned());
        // On a busy machine, one thread could be done with so quick a visitor before another wakes.
        if names.lock().unwrap().len() == 1 {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        count.fetch_add(1, Relaxed);
        ControlFlow::Continue(())
    };
    pool.install(|| Driver::new().engine(Engine::Links).visit(&queens(13), note)).unwrap();
    let names = names.into_inner().unwrap();
    assert_eq!(count.into_inner(), 73712);
    assert!(names.len() > 1 && names.iter().all(|name| name.starts_with("own")), "{names:?}");
}

/// While it waits, its thread takes other work from the pool, which may be a worker of the same run.
#[test]
fn a_visitor_may_wait_on_rayon() {
    for threads in [2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let count = AtomicUsize::new(0);
        let wait = |_: &[OptionId]| {
            let is_done = Arc::new(AtomicBool::new(false));
            let flag = is_done.clone();
            rayon::spawn_fifo(move || flag.store(true, Relaxed));
            while rayon::yield_now() == Some(rayon::Yield::Executed) || !is_done.load(Relaxed) {}
            count.fetch_add(1, Relaxed);
            ControlFlow::Continue(())
        };
        pool.install(|| Driver::new().engine(Engine::Links).visit(&queens(11), wait)).unwrap();
        assert_eq!(count.into_inner(), 2680);
    }
}

#[test]
fn a_deep_tree_fits_a_workers_stack() {
    let question = Question::from(&dominoes(1, 200_000));
    assert_eq!(
        visited(&Driver::new().threads(2), &question).iter().map(Vec::len).collect::<Vec<_>>(),
        [100_000]
    );
}

#[test]
fn a_faulty_order_is_only_a_hint() {
    let question = Question::from(&dominoes(4, 4)).sweep_orders(vec![vec![pavane_dlx::ItemId::new(99)]]);
    assert_eq!(Driver::new().engine(Engine::Sweep).count(question).unwrap().counts.total, 36);
}

#[test]
fn independent_parts_multiply() {
    let mut builder = Problem::builder();
    builder.primary(0..200).unwrap();
    (0..400).for_each(|option| _ = builder.option((), [option / 2]).unwrap());
    let total = Driver::new().count(&builder.build()).unwrap().counts.total;
    assert_eq!(total.to_string(), "1606938044258990275541962092341162602522202993782792835301376");
}

#[test]
fn each_limit_ends_a_run_as_incomplete() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = [
        (Limits::none().nodes(3_000_000), Stopped::Nodes),
        (Limits::none().time(Duration::from_millis(30)), Stopped::Deadline),
        (Limits::none().cancel(flag.clone()), Stopped::Cancelled),
    ];
    for (limits, reason) in limits {
        let driver = Driver::new().engine(Engine::Bits).threads(4).limits(limits);
        let outcome =
            driver.progress(|_| flag.store(reason == Stopped::Cancelled, Relaxed)).count(&queens(20));
        let Err(Error::Stopped(partial)) = outcome else { panic!("{outcome:?}") };
        assert_eq!(partial.reason, reason);
        assert!(reason != Stopped::Nodes || partial.at_least.unwrap() > 0);
    }
}

#[test]
fn a_visitor_can_break_off_or_panic() {
    let seen = AtomicUsize::new(0);
    let until_ten = |_: &[OptionId]| {
        if seen.fetch_add(1, Relaxed) < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Driver::new().threads(4).visit(&queens(20), until_ten).unwrap();
    assert!(seen.into_inner() >= 10);
    assert!(
        std::panic::catch_unwind(|| Driver::new()
            .threads(4)
            .visit(&queens(20), |_| panic!("in the visitor")))
        .is_err()
    );
}

#[test]
fn conflicting_assumptions_are_refused() {
    let question = Question::from(&queens(8)).assume([0, 1].map(OptionId::new));
    assert!(matches!(Driver::new().count(question), Err(Error::Problem(pavane_dlx::Error::Conflict(_)))));
}

/// Enough work that the threads are started. The ranking is checked against a listing of every solution.
#[test]
fn the_best_are_the_same_on_any_number_of_threads() {
    use pavane_dlx::{Aim, Costs, OptionId};
    let problem = crate::problems::queens(12);
    let mut costs = Costs::default();
    let price = |option: &OptionId| (option.index() * option.index() * 7919 % 101) as i64 - 30;
    (0..144).map(OptionId::new).for_each(|option| costs.set(option, price(&option).into()).unwrap());
    let mut expected: Vec<i64> = problem.solutions().map(|it| it.options().iter().map(price).sum()).collect();
    expected.sort_unstable();
    for (threads, engine, count) in [1, 2, 7].into_iter().flat_map(|threads| {
        Engine::VARIANTS.iter().map(move |&engine| (threads, engine, [1, 500][threads % 2]))
    }) {
        if engine != Engine::Learn {
            let question = pavane_drive::Question::from(&problem).costs(costs.clone());
            let found =
                Driver::new().threads(threads).engine(engine).best(question, Aim::Cheapest, count).unwrap();
            let found: Vec<_> = found.iter().map(|(cost, _)| cost.to_i64().unwrap()).collect();
            assert_eq!(found, expected[..count], "{threads} threads, {engine}");
        }
    }
}
