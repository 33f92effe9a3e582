//! The sampler is uniform and repeatable.

use std::collections::BTreeMap;

use pavane_dlx::Kind;

use super::boards::{DOMINO, PENTOMINOES, board};
use super::ordered;
use crate::oracle::is_solution;
use crate::support::indices;

#[test]
fn samples_pass_a_chi_square_test() {
    // The last figure is the 99.9th percentile for one degree of freedom fewer than the solutions.
    for (board, count, critical) in [
        (board(4, 5, DOMINO, None, true), 95, 142.1),
        (board(3, 20, PENTOMINOES, Some(Kind::ONCE), true), 8, 24.3),
    ] {
        let sampler = super::sampler(&board.matrix, &ordered(board.order)).unwrap();
        let mut seen = BTreeMap::new();
        for sample in sampler.samples(7).take(200 * count) {
            *seen.entry(indices(&sample)).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len(), count);
        assert!(seen.keys().all(|sample| is_solution(&board.matrix, sample)));
        assert!(seen.values().map(|times: &f64| (times - 200.0).powi(2) / 200.0).sum::<f64>() < critical);
        assert!(sampler.samples(1).take(20).eq(sampler.samples(1).take(20)));
        assert!(sampler.samples(1).take(20).ne(sampler.samples(2).take(20)));
    }
}

#[test]
fn weights_are_exact_beyond_machine_words() {
    // On a long strip, the first domino lies across it in a share 0.618 of the tilings.
    let board = board(2, 186, DOMINO, None, true);
    let sampler = super::sampler(&board.matrix, &ordered(board.order)).unwrap();
    assert_eq!(sampler.count().to_string(), "538522340430300790495419781092981030533");
    let across = sampler.samples(3).take(2000).filter(|sample| sample[0].index() == 0).count();
    assert!((1165..1307).contains(&across), "{across}");
}
