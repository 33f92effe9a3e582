//! Deadlines, budgets and cancellation, with no solution in sight.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pavane_dlx::{Aim, Engine, Limits, Problem, Stopped};

use crate::support::{engines, parse};

/// It has no solution, and no engine can show that in a lifetime: the sweep would need 2^59 states. In place of two
/// holes there are two triangles. A pigeon takes two corners of one, so fractions of three pigeons would fit.
/// Each shuns a hole of its own, so that they are not all alike.
pub fn pigeons(count: u32) -> Problem<(char, u32), ()> {
    let mut builder = Problem::builder();
    builder.primary((0..count).map(|pigeon| ('p', pigeon))).unwrap();
    builder.secondary((3..count).map(|hole| ('h', hole)).chain((0..6).map(|corner| ('c', corner)))).unwrap();
    for pigeon in (0..count).map(|pigeon| ('p', pigeon)) {
        (3..count)
            .filter(|&hole| hole != pigeon.1)
            .for_each(|hole| _ = builder.option((), [pigeon, ('h', hole)]).unwrap());
        (0..6).for_each(|corner| {
            _ = builder.option((), [pigeon, ('c', corner), ('c', (corner + 2) % 6)]).unwrap()
        });
    }
    builder.build()
}

/// Each question gets fresh limits, and must give up for the reason `why`.
fn check_every_question(limits: impl Fn() -> Limits, why: Stopped) {
    let problem = pigeons(60);
    for (engine, simd) in engines() {
        let mut search = problem.search();
        search.engine(engine, simd).unwrap();
        assert_eq!(search.limits(limits()).count(), Err(why), "{engine}");
        assert_eq!(search.limits(limits()).first().err(), Some(why));
        assert_eq!(search.limits(limits()).count_up_to(2), Err(why));
        assert_eq!(search.limits(limits()).visit(|_| ControlFlow::Break(())), Err(why));
        assert_eq!(search.limits(limits()).solutions().map(Result::err).collect::<Vec<_>>(), [Some(why)]);
        assert_eq!(search.limits(limits()).sample(1, 0).err(), Some(why));
        assert_eq!(search.limits(limits()).best(Aim::Cheapest, 1).unwrap_err().reason, why);
        assert_eq!(search.limits(limits()).shuffle(1).first().err(), Some(why));
    }
}

#[test]
fn a_deadline_stops_every_question() {
    check_every_question(|| Limits::none().time(Duration::from_millis(3)), Stopped::Deadline);
    check_every_question(|| Limits::none().deadline(Instant::now()), Stopped::Deadline);
}

#[test]
fn a_budget_of_nodes_stops_every_question() {
    check_every_question(|| Limits::none().nodes(5000), Stopped::Nodes);
}

#[test]
fn another_thread_can_cancel_every_question() {
    let cancel_soon = || {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::none().cancel(Arc::clone(&flag));
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(3));
            flag.store(true, Ordering::Relaxed);
        });
        limits
    };
    check_every_question(cancel_soon, Stopped::Cancelled);
}

#[test]
fn a_budget_is_for_each_question_and_is_kept_to() {
    let problem = pigeons(60);
    for (engine, simd) in engines() {
        let mut search = problem.search();
        search.engine(engine, simd).unwrap().limits(Limits::none().nodes(5000));
        let overshoot = if engine == Engine::Links { 0 } else { 300_000 };
        for _ in 0..2 {
            assert_eq!(search.count_up_to(1), Err(Stopped::Nodes));
            assert!((5000..=5000 + overshoot).contains(&search.nodes()), "{engine}: {}", search.nodes());
        }
    }
}

#[test]
fn a_stopped_search_can_be_asked_again() {
    let problem = parse(&format!("5|a{}", ";a".repeat(20)));
    let mut search = problem.search();
    assert_eq!(search.limits(Limits::none().nodes(30)).count(), Err(Stopped::Nodes));
    assert_eq!(search.limits(Limits::none().time(Duration::MAX)).count().unwrap(), 15504);
}

#[test]
fn a_limit_of_time_runs_from_the_start_of_each_question() {
    let limits = Limits::none().time(Duration::from_millis(200));
    let begun = limits.started();
    std::thread::sleep(Duration::from_millis(210));
    assert_eq!(limits.check(0), Ok(u64::MAX));
    assert_eq!(begun.check(0), Err(Stopped::Deadline));
}
