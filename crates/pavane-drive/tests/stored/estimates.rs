//! Estimates. They take a fixed time, so the checks hold for however few probes a busy machine makes.

use pavane_dlx::{Engine, Entry, Kind, Limits, Matrix};
use pavane_drive::{Driver, Error, Interval};

use crate::problems::queens;

/// A chain of items with so many options each, which one more item ties together.
pub fn even_tree(depth: usize, width: usize) -> Matrix {
    let mut matrix = Matrix::new();
    let tie = Entry::coloured(matrix.add_item(Kind::Secondary).unwrap(), 0);
    for _ in 0..depth {
        let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
        (0..width).for_each(|_| _ = matrix.add_option([item, tie]).unwrap());
    }
    matrix
}

fn is_sound(interval: Interval) -> bool {
    0.0 <= interval.low
        && interval.low <= interval.value
        && interval.value <= interval.high
        && interval.high.is_finite()
}

#[test]
fn a_short_count_is_simply_made() {
    let estimate = Driver::new().estimate(&queens(6)).unwrap();
    assert_eq!(estimate.exact.unwrap().total, 4);
    assert_eq!([estimate.total.low, estimate.total.value, estimate.total.high], [4.0; 3]);
}

#[test]
fn an_even_tree_is_measured_well() {
    let estimate = Driver::new().engine(Engine::Links).estimate(&even_tree(30, 3)).unwrap();
    let leaves = 3_f64.powi(30);
    assert!(estimate.exact.is_none() && !estimate.total.is_rough());
    assert!((estimate.total.value / leaves - 1.0).abs() < 1e-6, "{estimate:?}");
    assert!((estimate.nodes.value / leaves - 1.5).abs() < 0.01, "{estimate:?}");
    assert!(estimate.seconds.low > 1000.0, "{estimate:?}");
}

#[test]
fn a_tree_past_the_range_of_a_float_gives_finite_figures() {
    let estimate = Driver::new().engine(Engine::Links).estimate(&even_tree(700, 3)).unwrap();
    assert!([estimate.total, estimate.nodes, estimate.seconds].into_iter().all(is_sound), "{estimate:?}");
    assert!(estimate.total.value > 1e300 && estimate.seconds.is_rough(), "{estimate:?}");
}

#[test]
fn no_solution_met_is_not_taken_for_none() {
    let mut pigeons = Matrix::new();
    let holes: Vec<_> = (0..19).map(|_| Entry::plain(pigeons.add_item(Kind::Secondary).unwrap())).collect();
    for _ in 0..20 {
        let pigeon = Entry::plain(pigeons.add_item(Kind::ONCE).unwrap());
        holes.iter().for_each(|&hole| _ = pigeons.add_option([pigeon, hole]).unwrap());
    }
    let estimate = Driver::new().engine(Engine::Links).estimate(&pigeons).unwrap();
    assert!(estimate.exact.is_none() && estimate.total.value == 0.0 && estimate.total.high == f64::MAX);
}

#[test]
fn limits_stop_an_estimate() {
    let outcome = Driver::new().limits(Limits::none().time(Default::default())).estimate(&queens(20));
    assert!(matches!(outcome, Err(Error::Stopped(_))));
    // The estimate's stages have deadlines of their own, which must not take the place of an earlier one.
    let limits = Limits::none().time(std::time::Duration::from_millis(300));
    assert!(matches!(Driver::new().limits(limits).estimate(&queens(20)), Err(Error::Stopped(_))));
}
