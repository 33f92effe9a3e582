//! A false "no" is a wrong count. Here every way of saying no is held to the oracles on small problems, and to
//! `links` on middling ones. Each runs alone, since in a race the plain search would answer first.
//!
//! `cargo xtask soak` runs these on far more seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use pavane_dlx::internal::{
    Budget, Event, Learner, OneThread, Race, Setup, Simplified, Subproblem, Subtree, Turn,
};
use pavane_dlx::{Engine, Matrix, OptionId, Simd};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::{brute_force, random_matrix};
use crate::planted::{Family, covering_matrix, medium_matrix, tables_matrix, thinned};
use crate::support::{Solutions, indices, list, random_subtree, seeds, sorted, walker, within};

/// An argument that has not ended after this much work has said nothing.
const ARGUMENT_WORK: f64 = 2e6;

/// By method, how often it said that there is no solution.
type Noes = BTreeMap<String, usize>;

fn check_candidates(matrix: &Matrix, expected: usize, seed: u64, noes: &mut Noes) {
    let setup = Setup::default();
    let budget = Budget::default();
    for mut candidate in Race::counting(&Subproblem::new(matrix.clone()), &setup).into_candidates() {
        let name = candidate.describe();
        let only_refutes = candidate.traits().is_argument;
        while name != "a sweep" && !(only_refutes && candidate.forecast().spent > ARGUMENT_WORK) {
            match candidate.advance(1e5, &mut OneThread(setup), &mut budget.control()).unwrap() {
                Turn::Paused => continue,
                Turn::Withdrawn(_) => {}
                Turn::Answered(count) => {
                    assert_eq!(count, expected.into(), "seed {seed}, {name}");
                    *noes.entry(name).or_default() += usize::from(expected == 0);
                }
            }
            break;
        }
    }
}

/// One learner goes through several subtrees. Some have so little memory that they keep no clause but the reasons.
fn check_learner(matrix: &Matrix, expected: &Solutions, seed: u64) {
    let budget = Budget::default();
    let mut rng = Pcg64::seed_from_u64(seed);
    let memory = if seed.is_multiple_of(5) { 0 } else { usize::MAX };
    let order = seed.is_multiple_of(3).then_some(seed);
    let mut learner = Learner::new(matrix, memory, order, &mut budget.control()).unwrap();
    for subtree in [
        random_subtree(matrix, expected, &mut rng),
        random_subtree(matrix, expected, &mut rng),
        Subtree::default(),
    ] {
        learner.start(&subtree).unwrap();
        let mut found = Vec::new();
        while learner.find_until(u64::MAX, &mut budget.control()).unwrap() == Event::Solution {
            found.push(indices(learner.solution()));
        }
        assert!(sorted(found) == within(&subtree, expected), "seed {seed}");
    }
}

fn check_preprocessing(matrix: &Matrix, expected: &Solutions, seed: u64, noes: &mut Noes) {
    match Subproblem::new(matrix.clone())
        .simplified(&Setup::default(), &mut Budget::default().control())
        .unwrap()
    {
        Simplified::Same => {}
        Simplified::Refuted(_) => {
            assert!(expected.is_empty(), "seed {seed}");
            *noes.entry("preprocessing".into()).or_default() += 1;
        }
        Simplified::Smaller(smaller, lift) => {
            let lifted = |solution: Vec<usize>| {
                indices(&lift.solution(&Vec::from_iter(solution.into_iter().map(OptionId::new))))
            };
            assert!(
                sorted(by_links(&smaller.matrix).into_iter().map(lifted).collect()) == *expected,
                "seed {seed}"
            );
        }
    }
}

fn by_links(matrix: &Matrix) -> Solutions {
    sorted(list(&mut walker(matrix, (Engine::Links, Simd::Auto))))
}

/// Each of the methods named must have had occasion to say no.
fn check(seeds: Range<u64>, make: fn(u64) -> Matrix, oracle: fn(&Matrix) -> Solutions, methods: &[&str]) {
    let mut noes = Noes::new();
    for seed in seeds.clone() {
        let matrix = make(seed);
        let expected = oracle(&matrix);
        check_candidates(&matrix, expected.len(), seed, &mut noes);
        check_learner(&matrix, &expected, seed);
        check_preprocessing(&matrix, &expected, seed, &mut noes);
    }
    println!("{} problems; said no: {noes:?}", seeds.end);
    for method in methods {
        assert!(noes.iter().any(|(name, &count)| name.ends_with(method) && count > 0), "{method}: {noes:?}");
    }
}

#[test]
fn small_problems_against_brute_force() {
    let methods = ["dead ends", "search by weights", "by remainders", "argument by weights", "preprocessing"];
    check(seeds(2), random_matrix, brute_force, &methods);
}

#[test]
fn tables_against_a_backtracker() {
    check(
        seeds(4),
        tables_matrix,
        backtrack,
        &["by colours", "bucket elimination", "by remainders", "dead ends"],
    );
}

#[test]
fn coverings_against_a_backtracker() {
    check(seeds(8), covering_matrix, backtrack, &["by prices", "argument by weights"]);
}

#[test]
fn middling_problems_against_links() {
    check(
        seeds(8),
        |seed| thinned(&medium_matrix(seed), 0.5, seed),
        by_links,
        &["dead ends", "search by weights"],
    );
}

/// These take thousands of conflicts, so the learner restarts, changes its mode and drops clauses.
#[test]
fn hard_problems_against_links() {
    let make = |seed: u64| {
        let family = Family::new(45, 3, 140);
        let family = [family, family.secondary(40, 1, 2), family.counters(4, 0)][seed as usize % 3];
        thinned(&family.matrix(seed), 0.05, seed)
    };
    check(seeds(250), make, by_links, &["dead ends"]);
}
