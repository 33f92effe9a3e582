//! Inputs on which other solvers have gone wrong.

use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigUint;
use pavane_dlx::internal::{Event, Tree, Walker};
use pavane_dlx::{Count, Engine, Error, Limits, OptionId, Problem, Simd, Stopped};

use crate::limits::pigeons;
use crate::support::{engines, ids, numbers, parse, sorted};

/// Counts and lists on every engine.
#[track_caller]
fn check<I, T>(problem: &Problem<I, T>, expected: u64) {
    check_some(problem, expected, engines());
}

#[track_caller]
fn check_some<I, T>(problem: &Problem<I, T>, expected: u64, engines: impl Iterator<Item = (Engine, Simd)>) {
    for (engine, simd) in engines {
        let mut search = problem.search();
        assert_eq!(search.engine(engine, simd).unwrap().count_up_to(u64::MAX), Ok(expected), "{engine}");
        assert_eq!(search.count().unwrap(), u128::from(expected), "{engine}");
    }
}

#[track_caller]
fn check_count<I, T>(problem: &Problem<I, T>, expected: &Count) {
    for (engine, simd) in engines() {
        assert_eq!(problem.search().engine(engine, simd).unwrap().count().as_ref(), Ok(expected), "{engine}");
    }
}

/// A problem whose primary items are `0..items`.
fn numbered<O: IntoIterator<Item = u32>>(items: u32, options: impl Iterator<Item = O>) -> Problem<u32, ()> {
    let mut builder = Problem::builder();
    builder.primary(0..items).unwrap();
    for option in options {
        builder.option((), option).unwrap();
    }
    builder.build()
}

#[test]
fn nothing_to_cover_has_the_empty_solution() {
    let problem = Problem::<u32, ()>::builder().build();
    check(&problem, 1);
    assert_eq!(problem.first().unwrap().options(), []);
}

#[test]
fn an_item_that_no_option_has() {
    let problem = parse("a b; a");
    check(&problem, 0);
    assert_eq!(problem.unreachable_items().collect::<Vec<_>>(), ["b"]);
}

#[test]
fn option_0_is_no_padding() {
    let problem = parse("a b c; c; a; b; a b");
    assert_eq!(sorted(problem.solutions().map(|s| numbers(&s)).collect()), [vec![0, 1, 2], vec![0, 3]]);
}

#[test]
fn an_option_with_only_secondary_items_is_never_chosen() {
    let problem = parse("a | x; a; x");
    check(&problem, 1);
    assert_eq!(problem.idle_options().collect::<Vec<_>>(), [OptionId::new(1)]);
}

#[test]
fn equal_options_keep_their_own_numbers() {
    let problem = parse("a b; a; a; a; b; b");
    check(&problem, 6);
    let solutions = sorted(problem.solutions().map(|s| numbers(&s)).collect());
    assert_eq!(solutions, [[0, 3], [0, 4], [1, 3], [1, 4], [2, 3], [2, 4]]);
}

#[test]
fn ids_do_not_wrap_at_16_bits() {
    let problem = numbered(1, (0..70_000).map(|_| [0]));
    // Each solution takes `learn` as long as assigning every option, so it lists only the last.
    check_some(&problem, 70_000, engines().filter(|&(engine, _)| engine != Engine::Learn));
    let mut search = problem.search();
    let others = (0..69_999).map(OptionId::new);
    let last = search.engine(Engine::Learn, Simd::Auto).unwrap().bar(others).unwrap().first().unwrap();
    assert_eq!(numbers(&last.unwrap()), [69_999]);
    assert!(sorted(problem.solutions().map(|s| numbers(&s)).collect()).concat().into_iter().eq(0..70_000));
}

/// The one solution has 200,000 options. It must be found with a small stack, and in linear work.
fn check_depth(problem: &Problem<u32, ()>) {
    let questions = || {
        assert_eq!(problem.first().unwrap().options().len(), 200_000);
        assert_eq!(problem.solutions().count(), 1);
        assert_eq!(problem.count(), 1);
        assert_eq!(problem.search().shuffle(1).first().unwrap().unwrap().options().len(), 200_000);
        let work = 1000 * problem.matrix().entry_count() as u64;
        assert_eq!(Walker::new(problem.matrix()).count(work, u64::MAX), Event::Finished);
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, questions).unwrap();
    });
}

#[test]
fn depth_in_independent_items() {
    check_depth(&numbered(200_000, (0..200_000).map(|item| [item])));
}

#[test]
fn depth_in_one_chain() {
    check_depth(&numbered(400_000, (1..400_000).map(|item| [item - 1, item])));
}

#[test]
fn counts_do_not_overflow() {
    let two_each = |items| numbered(items, (0..2 * items).map(|option| [option / 2]));
    check_count(&two_each(64), &"18446744073709551616".parse().unwrap());
    check_count(&two_each(200), &(BigUint::from(1_u8) << 200_u32).into());
}

#[test]
fn a_second_run_gives_the_same_count() {
    let problem = parse("a b; a; a; a; b; b");
    for (engine, simd) in engines() {
        let mut search = problem.search();
        assert!(search.engine(engine, simd).unwrap().solutions().next().is_some());
        assert_eq!([search.count().unwrap(), search.count().unwrap()], [6, 6]);
    }
}

#[test]
fn givens_that_conflict() {
    let problem = parse("a b c; a b; b c; c; a");
    assert_eq!(problem.search().assume(ids([0, 1])).err(), Some(Error::Conflict("b".to_owned())));
}

#[test]
fn multiplicities_count_sets() {
    check(&parse("2|a; a; a; a"), 3);
    check(&parse("0:2|a; a; a; a"), 7);
    check(&parse("0|a; a; a; a"), 1);
    check(&parse("4294967295|a; a; a; a"), 0);
    check(&parse("2:4294967294|a; a; a; a"), 4);
}

#[test]
fn colours_agree_only_when_both_are_given() {
    check(&parse("a b | x; a x:R; a x:G; a x; b x:R; b x:G; b x"), 2);
}

#[test]
fn solutions_are_not_kept_in_memory() {
    let problem = numbered(12, (1..1 << 12).map(|set| (0..12).filter(move |item| set >> item & 1 == 1)));
    let mut solutions = 0;
    let allocations = allocation_counter::measure(|| {
        let _ = problem.search().visit(|_| {
            solutions += 1;
            ControlFlow::<()>::Continue(())
        });
    });
    assert_eq!((solutions, problem.count()), (4_213_597, 4_213_597.into()));
    assert!(allocations.bytes_max < 16 << 20, "{allocations:?}");
}

#[test]
fn a_time_out_does_not_read_as_none() {
    let problem = pigeons(20);
    let limits = || Limits::none().time(Duration::from_millis(100));
    assert_eq!(problem.search().limits(limits()).first().err(), Some(Stopped::Deadline));
    let count = problem.search().limits(limits()).count();
    assert!(count == Err(Stopped::Deadline) || count == Ok(0.into()), "{count:?}");
}
