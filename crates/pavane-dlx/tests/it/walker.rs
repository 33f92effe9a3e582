//! Pausing, splitting and probing, on which the drivers rely.

use pavane_dlx::internal::{Budget, Depth, Event, Subtree, Tree, Walker};
use pavane_dlx::{Engine, Matrix, Simd};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::oracle::random_matrix;
use crate::planted::{Family, medium_matrix, wide_loose_matrix};
use crate::support::{Solutions, current, list, parse, random_subtree, searchers, sorted, walker, within};

/// The last two are too large for one flood, so `bits` pauses and splits in them too.
fn problems() -> impl Iterator<Item = (u64, Matrix, Solutions)> {
    let large = [Family::new(14, 2, 90).matrix(0), wide_loose_matrix()];
    let matrices = (0..150).map(random_matrix).chain((0..24).map(medium_matrix)).chain(large);
    (0..).zip(matrices).map(|(seed, matrix)| {
        let solutions = backtrack(&matrix);
        (seed, matrix, solutions)
    })
}

fn each_engine() -> [(Engine, Simd); 3] {
    [Engine::Links, Engine::Bits, Engine::Auto].map(|engine| (engine, Simd::Auto))
}

#[test]
fn splits_at_random_pauses_partition_the_solutions() {
    let mut splits = [0; 3];
    for (seed, matrix, expected) in problems() {
        let mut rng = Pcg64::seed_from_u64(seed);
        for (searcher, splits) in each_engine().into_iter().zip(&mut splits) {
            let mut walker = walker(&matrix, searcher);
            walker.set_seed(rng.random_bool(0.5).then_some(seed));
            let mut tasks = vec![Subtree::default()];
            let mut found = Vec::new();
            let last_split = *splits + 30;
            while let Some(task) = tasks.pop() {
                // A branch that would overfill an item can be given away before it is tried.
                if walker.start(&task).is_err() {
                    assert!(within(&task, &expected).is_empty(), "seed {seed}");
                }
                loop {
                    match walker.find(u64::MAX, rng.random_range(1..8)) {
                        Event::Solution => found.push(current(&mut walker)),
                        Event::Paused => {}
                        Event::Finished => break,
                    }
                    if *splits < last_split && rng.random_bool(0.3) {
                        tasks.extend(walker.split().inspect(|_| *splits += 1));
                    }
                }
            }
            assert!(sorted(found) == expected, "seed {seed}, {searcher:?}");
        }
    }
    assert!(splits.iter().all(|&splits| splits > 20), "{splits:?}");
}

#[test]
fn what_remains_at_a_pause_is_the_rest_of_the_solutions() {
    for (seed, matrix, expected) in problems() {
        let mut rng = Pcg64::seed_from_u64(seed);
        for searcher in each_engine() {
            let mut walker = walker(&matrix, searcher);
            let mut found = Vec::new();
            let pause = rng.random_range(0..=expected.len() as u64 + 3);
            while walker.find(u64::MAX, pause.saturating_sub(walker.tally().nodes)) == Event::Solution {
                found.push(current(&mut walker));
            }
            let given = rng.random_bool(0.5).then(|| walker.split()).flatten();
            for subtree in walker.remaining(usize::MAX).into_iter().chain(given) {
                found.extend(within(&subtree, &expected));
            }
            assert!(sorted(found) == expected, "seed {seed}, {searcher:?}");
        }
    }
}

#[test]
fn a_residual_problem_has_the_solutions_of_its_subtree() {
    for (seed, matrix, expected) in problems().take(170) {
        let subtree = random_subtree(&matrix, &expected, &mut Pcg64::seed_from_u64(seed));
        let part = Walker::new(&matrix).residual(&subtree).unwrap();
        let complete = |solution: Vec<usize>| {
            let options = solution.iter().map(|&option| &part.options[option]).chain(&subtree.taken);
            let mut options: Vec<_> = options.map(|option| option.index()).collect();
            options.sort();
            options
        };
        let found = sorted(backtrack(&part.matrix).into_iter().map(complete).collect());
        assert!(found == within(&subtree, &expected), "seed {seed}");
    }
}

#[test]
fn a_shuffled_order_is_the_same_on_every_backend() {
    for seed in 0..12 {
        let matrix = medium_matrix(seed);
        let mut orders = searchers().filter(|&(engine, _)| engine == Engine::Bits).map(|searcher| {
            let mut walker = walker(&matrix, searcher);
            walker.set_seed(Some(seed));
            list(&mut walker)
        });
        let first = orders.next().unwrap();
        assert!(orders.all(|order| order == first), "seed {seed}");
    }
}

#[test]
fn probes_are_unbiased() {
    const PROBES: u64 = 300;
    // The second has only the branches that take or bar one option.
    let choose_three = parse(&format!("3|a{}", ";a".repeat(80)));
    for matrix in [Family::new(14, 2, 84).matrix(1), choose_three.matrix().clone()] {
        let exact = backtrack(&matrix).len() as f64;
        for searcher in each_engine() {
            let mut walker = walker(&matrix, searcher);
            let probe = |seed| {
                walker
                    .probe(&Subtree::default(), seed, Depth::Full, &mut Budget::default().control())
                    .unwrap()
                    .guess
                    .solutions
            };
            let guesses: Vec<f64> = (0..PROBES).map(probe).collect();
            let mean = guesses.iter().sum::<f64>() / PROBES as f64;
            let error =
                guesses.iter().map(|guess| (guess - mean).powi(2)).sum::<f64>().sqrt() / PROBES as f64;
            assert!(error < 0.1 * exact, "too rough to judge: {searcher:?}, {mean} ± {error}");
            assert!((mean - exact).abs() <= 4.0 * error, "{searcher:?}: {mean} ± {error}, not {exact}");
        }
    }
}
