//! The share of the work that progress reports give.

use pavane_dlx::Engine;
use pavane_drive::{Driver, Question};

use crate::problems::queens;
use crate::support::lopsided;

/// Each report's share, and the true share of the nodes, from a tenth of the way on.
fn shares(question: Question, total: u128) -> Vec<(f64, f64)> {
    let mut reports = Vec::new();
    let driver = Driver::new().engine(Engine::Links).threads(1);
    let report = driver.progress(|it| reports.push((it.share, it.nodes))).count(question).unwrap();
    assert_eq!(report.counts.total, total);
    let shares = reports.iter().map(|&(share, nodes)| (share, nodes as f64 / report.nodes as f64));
    let shares: Vec<_> = shares.filter(|&(_, truth)| truth >= 0.1).collect();
    assert!(!shares.is_empty());
    shares
}

/// A few of this tree's 2048 branches hold most of its work, so single reports are noisy. A bar that
/// counted branches would be out by 0.4 on average.
#[test]
fn branches_that_end_at_once_do_not_fill_the_bar() {
    let shares = shares((&lopsided(12)).into(), 4_213_597 + 9);
    let error = shares.iter().map(|(share, truth)| (share - truth).abs()).sum::<f64>() / shares.len() as f64;
    assert!(error < 0.25, "{shares:.2?}");
}

#[test]
fn an_even_search_is_known_within_30_percent() {
    let shares = shares((&queens(13)).into(), 73_712);
    assert!(shares.iter().all(|(share, truth)| (truth / share - 1.0).abs() < 0.3), "{shares:.2?}");
}
