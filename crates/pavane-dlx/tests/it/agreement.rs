//! Every engine and backend against the oracles, by the sets of solutions.

use pavane_dlx::internal::{Event, Tree};
use pavane_dlx::{Engine, Matrix, Simd};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::{brute_force, random_matrix};
use crate::planted::{Family, medium_matrix, wide_loose_matrix};
use crate::support::{Solutions, list, random_subtree, searchers, sorted, walker, within};

/// Lists and counts on each engine, and checks that the backend changes neither the order nor the tally.
/// Returns the engine that did the work when `Bits` was asked for.
fn check_whole(matrix: &Matrix, expected: &Solutions, seed: u64) -> Engine {
    let mut earlier = Vec::new();
    let mut used = Engine::Links;
    for (engine, simd) in searchers() {
        let context = format!("seed {seed}, {engine}, {simd}");
        let mut walker = walker(matrix, (engine, simd));
        let run = (list(&mut walker), walker.tally());
        if engine == Engine::Bits {
            used = walker.engine_used();
        }
        walker.restart();
        assert_eq!(walker.count(u64::MAX, u64::MAX), Event::Finished);
        assert_eq!(walker.tally().solutions, 2 * expected.len() as u128, "{context}");
        match earlier.iter().find(|(other, _)| *other == engine) {
            Some((_, first)) => assert!(*first == run, "the backends differ: {context}"),
            None => {
                assert!(sorted(run.0.clone()) == *expected, "{context}");
                earlier.push((engine, run));
            }
        }
    }
    used
}

/// One walker for each engine goes through several subtrees, some of them shuffled.
fn check_subtrees(matrix: &Matrix, expected: &Solutions, seed: u64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    for searcher in searchers() {
        let mut walker = walker(matrix, searcher);
        for shuffle in [None, Some(seed), None] {
            let subtree = random_subtree(matrix, expected, &mut rng);
            walker.set_seed(shuffle);
            walker.start(&subtree).unwrap();
            walker.find(u64::MAX, u64::MAX);
            walker.restart();
            assert!(sorted(list(&mut walker)) == within(&subtree, expected), "seed {seed}, {searcher:?}");
        }
    }
}

#[test]
fn small_problems_of_every_kind() {
    for seed in 0..1000 {
        let matrix = random_matrix(seed);
        let expected = brute_force(&matrix);
        check_whole(&matrix, &expected, seed);
        check_subtrees(&matrix, &expected, seed);
    }
}

#[test]
fn medium_problems_of_every_kind() {
    for seed in 0..90 {
        let matrix = medium_matrix(seed);
        let expected = backtrack(&matrix);
        check_whole(&matrix, &expected, seed);
        check_subtrees(&matrix, &expected, seed);
    }
}

fn check_large(matrix: &Matrix, seed: u64) {
    let expected = backtrack(matrix);
    assert!(!expected.is_empty(), "a solution was planted");
    assert_eq!(check_whole(matrix, &expected, seed), Engine::Bits, "seed {seed}");
    let mut walker = walker(matrix, (Engine::Bits, Simd::Auto));
    walker.set_seed(Some(seed));
    assert!(sorted(list(&mut walker)) == expected, "seed {seed}, shuffled");
}

fn check_family(family: Family, seeds: u64) {
    (0..seeds).for_each(|seed| check_large(&family.matrix(seed), seed));
}

#[test]
fn queues_of_several_batches() {
    check_family(Family::new(24, 3, 130), 2);
}

#[test]
fn trees_too_large_for_one_flood() {
    check_family(Family::new(14, 2, 90), 1);
    check_family(Family::new(14, 2, 130).counters(2, 0).secondary(10, 1, 2), 1);
    check_large(&wide_loose_matrix(), 0);
}

#[test]
fn states_of_several_words() {
    check_family(Family::new(18, 3, 150).secondary(200, 5, 0), 2);
}

#[test]
fn options_of_each_length() {
    for touches in 0..10 {
        check_family(Family::new(6, 1, 18).secondary(1 + 12 * touches * touches, touches, 0), 1);
        check_family(Family::new(8, 2, 50).secondary(1 + 3 * touches * touches, touches, 0), 1);
    }
}

/// Lists of about 40 are counted roughly, and those of 70 and 130 take two and three transpositions.
#[test]
fn long_lists_of_options() {
    check_family(Family::new(12, 3, 160), 1);
    check_family(Family::new(12, 4, 210), 1);
    check_family(Family::new(12, 4, 400).secondary(4, 1, 2), 1);
    check_family(Family::new(3, 1, 330).secondary(4, 2, 12), 1);
}

#[test]
fn colours() {
    check_family(Family::new(14, 2, 120).secondary(12, 3, 2), 2);
    check_family(Family::new(12, 2, 150).secondary(8, 2, 20), 2);
}

#[test]
fn counters() {
    check_family(Family::new(21, 3, 130).counters(2, 0), 4);
    check_family(Family::new(14, 2, 60).counters(5, 0).secondary(8, 1, 2), 4);
}

#[test]
fn counters_in_several_words() {
    check_family(Family { caps: 48, ..Family::new(18, 3, 160).counters(2, 0) }, 3);
}

#[test]
fn loose_options() {
    check_family(Family::new(15, 3, 70).counters(3, 8), 4);
    check_family(Family::new(4, 2, 12).counters(4, 90).secondary(4, 2, 3), 4);
}

#[test]
fn too_many_items_for_bits_until_some_way_down() {
    check_family(Family { thickness: 220, ..Family::new(12, 2, 36) }, 1);
}

#[test]
fn too_many_options_for_bits_until_some_way_down() {
    let matrix = Family::new(3, 1, 8100).secondary(2, 2, 60).matrix(0);
    let mut walker = walker(&matrix, (Engine::Bits, Simd::Auto));
    assert!(sorted(list(&mut walker)) == backtrack(&matrix));
    assert_eq!(walker.engine_used(), Engine::Bits);
}
