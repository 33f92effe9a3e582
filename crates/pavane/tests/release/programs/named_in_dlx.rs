//! What the README of `pavane-dlx` and the pages on the formats name.

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pavane_dlx::{Aim, Engine, Limits, Problem, Simd, Stopped, Unproven, text};
use pavane_drive::Driver;

#[test]
fn stating_a_problem() -> Result<(), Box<dyn Error>> {
    let mut builder = Problem::builder();
    builder.primary(["a", "b"])?.secondary(["x"])?;
    builder.coloured_option(0, ["a"], [("x", 'r')])?;
    let dear = builder.coloured_option(1, ["b"], [("x", 'r')])?;
    builder.option(2, ["a", "b"])?;
    builder.cost(dear, 5)?;
    assert!(matches!(builder.option(3, ["z"]), Err(pavane_dlx::Error::UnknownItem("z"))));
    let problem = builder.build();

    assert_eq!(problem.solutions().count(), 2);
    let dearest = problem.search().best(Aim::Dearest, 1).unwrap();
    assert!(dearest[0].0 == 5 && dearest[0].1.values().eq(&[0, 1]));
    let stopped = problem.search().limits(Limits::none().nodes(0)).best(Aim::Cheapest, 1);
    assert!(matches!(stopped, Err(Unproven { found, bound, .. }) if found.is_empty() && bound == 0));
    Ok(())
}

#[test]
fn asking_questions() -> Result<(), Box<dyn Error>> {
    let problem = text::read("a b \n a \n b \n a b")?;
    let mut search = problem.search();
    assert!(search.first()?.is_some());
    assert_eq!(search.solutions().collect::<Result<Vec<_>, Stopped>>()?.len(), 2);
    assert_eq!((search.count_symmetries()?, search.count_distinct()?), (2.into(), 2.into()));
    assert_eq!(search.distinct_solutions().count(), 2);
    let whole =
        search.visit_pruning(|part| part.values().count() < 2, |it| ControlFlow::Break(it.clone()))?;
    assert!(whole.break_value().unwrap().values().eq(["a b"]));

    search.push().bar(problem.options_where(|line| line == "a"))?;
    assert_eq!(search.count_up_to(2)?, 1);
    assert_eq!(search.pop().engine(Engine::Links, Simd::Auto)?.count()?, 2);
    search.limits(Limits::none().cancel(Arc::new(AtomicBool::new(true))));
    assert_eq!(search.count(), Err(Stopped::Cancelled));
    assert_eq!(Driver::new().count(&problem)?.counts.total, 2);
    Ok(())
}

#[test]
fn reading_and_writing() -> Result<(), Box<dyn Error>> {
    let mut written = Vec::new();
    text::write(&text::read_spp("1 2  5 1 1  6 1 1")?, &mut written)?;
    assert_eq!(text::read_bytes(&written)?.count(), 2);
    assert_eq!(text::read_scp("1 2  5 6  2 1 2")?.count(), 3);
    let market = "%%MatrixMarket matrix coordinate pattern general\n1 1 1\n1 1\n";
    assert_eq!(text::read_mtx(market.as_bytes())?.count(), 1);
    Ok(())
}
