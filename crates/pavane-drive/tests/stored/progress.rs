//! The share of the work that progress reports give.

use std::time::Duration;

use pavane_dlx::Engine;
use pavane_drive::{Driver, Question};

use crate::problems::queens;
use crate::support::lopsided;

/// Checks each report's share against the true share of the nodes. It waits in the callback, so that
/// there are some reports however fast the machine is.
fn follows_the_work(question: Question, total: u128) {
    let mut reports = Vec::new();
    let driver = Driver::new().engine(Engine::Links).threads(1);
    let report =
        driver.progress(|progress| reports.push((progress.share, progress.nodes))).count(question).unwrap();
    assert_eq!(report.counts.total, total);
    let shares = reports.iter().map(|&(share, nodes)| (share, nodes as f64 / report.nodes as f64));
    let shares: Vec<_> = shares.filter(|&(_, truth)| truth >= 0.1).collect();
    eprintln!("{shares:.2?} {:?}", Duration::ZERO);
    assert!(!shares.is_empty());
    assert!(shares.iter().all(|(share, truth)| (truth / share - 1.0).abs() < 0.3), "{shares:?}");
}

#[test]
fn branches_that_end_at_once_do_not_fill_the_bar() {
    follows_the_work((&lopsided(12)).into(), 4_213_597 + 9);
}

#[test]
fn an_even_search_fills_the_bar_evenly() {
    follows_the_work((&queens(13)).into(), 73_712);
}
