//! The search by colours, as a tree that is split, paused and probed.

use pavane_dlx::internal::{Branching, Budget, Depth, Event, Setup, Subtree, Tree};
use pavane_dlx::{Engine, Matrix};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::planted::tables_matrix;
use crate::support::{indices, parse, random_subtree, sorted, within};

fn tree(matrix: &Matrix) -> Box<dyn Tree> {
    let setup = Setup { engine: Engine::Tries, ..Setup::default() };
    let budget = Budget::default();
    let control = &mut budget.control();
    Branching::tries(matrix, control)
        .unwrap()
        .unwrap_or(Branching::Plain)
        .tree(matrix, &setup, control)
        .unwrap()
}

#[test]
fn what_is_found_given_away_and_left_make_up_the_subtree() {
    let mut applied = 0;
    let mut splits = 0;
    for seed in 0..600 {
        let matrix = tables_matrix(seed);
        let mut rng = Pcg64::seed_from_u64(seed);
        let all = backtrack(&matrix);
        let mut tree = tree(&matrix);
        let subtree = random_subtree(&matrix, &all, &mut rng);
        let mut tasks = vec![subtree.clone()];
        let mut found = Vec::new();
        while let Some(task) = tasks.pop() {
            tree.start(&task).unwrap();
            let mut event = Event::Paused;
            while event == Event::Solution || (event == Event::Paused && rng.random_bool(0.8)) {
                event = tree.find(u64::MAX, rng.random_range(1..4));
                found.extend((event == Event::Solution).then(|| indices(tree.solution())));
                tasks.extend(rng.random_bool(0.2).then(|| tree.split()).flatten().inspect(|_| splits += 1));
            }
            tasks.extend(tree.remaining(usize::MAX));
        }
        assert!(sorted(found) == within(&subtree, &all), "seed {seed}");
        applied += usize::from(tree.engine_used() == Engine::Tries);
    }
    assert!(applied > 400 && splits > 100, "{applied} {splits}");
}

#[test]
fn a_probe_guesses_the_count() {
    let matrix = (0..).map(tables_matrix).find(|matrix| backtrack(matrix).len() > 100).unwrap();
    let probe =
        tree(&matrix).probe(&Subtree::default(), 0, Depth::Full, &mut Budget::default().control()).unwrap();
    assert!((0.85..1.15).contains(&(probe.guess.solutions / backtrack(&matrix).len() as f64)), "{probe:?}");
}

#[test]
fn other_engines_stand_in_where_it_does_not_apply() {
    let many_colours: String = (0..65).map(|colour| format!(";a x:{colour};b x:{colour}")).collect();
    let cases = [
        (format!("a b | x{many_colours}"), 65),
        (format!("a | x{}", ";a x:1".repeat(65)), 65),
        ("a b | x;a x:1;b x:1;b x;b".to_owned(), 2),
    ];
    for (text, count) in cases {
        let mut tree = tree(parse(&text).matrix());
        tree.start(&Subtree::default()).unwrap();
        assert_eq!((tree.count(u64::MAX, u64::MAX), tree.tally().solutions), (Event::Finished, count));
        assert_ne!(tree.engine_used(), Engine::Tries);
    }
}
