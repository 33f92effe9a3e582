//! Learning, assumptions that come and go, and pruning, through the library's search.

use std::ops::ControlFlow;

use pavane_dlx::internal::{Budget, Event, Learner, Subtree};
use pavane_dlx::{Engine, Limits, OptionId, Problem, Simd, Stopped};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::backtrack::backtrack;
use crate::limits::pigeons;
use crate::planted::medium_matrix;
use crate::support::{engines, numbers, parse, random_subtree, sorted, typed, within};

/// A chain of choices that bear on nothing, and behind it a few pigeons that never fit. A plain search meets those
/// again for each of the 2^40 ways through the chain.
fn buried_pigeons() -> Problem<String, String> {
    let pigeons = pigeons(6);
    let name = |item: pavane_dlx::ItemId| {
        format!("{}{}", pigeons.items()[item.index()].0, pigeons.items()[item.index()].1)
    };
    let names = |kind| {
        (0..pigeons.items().len())
            .filter(move |&item| (item < 6) == kind)
            .map(pavane_dlx::ItemId::new)
            .map(name)
    };
    let chain = || (0..40).map(|link| format!("k{link}"));
    let items: Vec<_> = chain().chain(names(true)).chain(["| tie".to_owned()]).chain(names(false)).collect();
    let options = pigeons
        .matrix()
        .options()
        .map(|(_, entries)| entries.iter().map(|it| name(it.item()) + " ").collect());
    let options: String =
        chain().chain(chain()).chain(options).map(|option: String| format!(";{option} tie:1")).collect();
    parse(&(items.join(" ") + &options))
}

#[test]
fn a_buried_contradiction_is_found_by_every_question() {
    let problem = buried_pigeons();
    let mut search = problem.search();
    search.limits(Limits::none().nodes(3_000_000));
    assert!(search.first().unwrap().is_none());
    assert_eq!(search.count_up_to(2), Ok(0));
    assert_eq!(search.count().unwrap(), 0);
    assert!(search.shuffle(5).first().unwrap().is_none());
    assert_eq!(search.engine(Engine::Links, Simd::Auto).unwrap().count_up_to(1), Err(Stopped::Nodes));
}

#[test]
fn what_is_learnt_is_kept_between_assumptions() {
    let problem = buried_pigeons();
    for engine in [Engine::Auto, Engine::Learn] {
        let mut search = problem.search();
        search.engine(engine, Simd::Auto).unwrap();
        let [first, second] = [0, 1].map(|option| {
            assert_eq!(search.push().assume([OptionId::new(option)]).unwrap().count_up_to(2), Ok(0));
            search.pop().nodes()
        });
        assert!(second < first / 2, "{engine}: {first} nodes, then {second}");
    }
}

#[test]
fn learnt_clauses_keep_to_the_memory() {
    let problem = pigeons(9);
    let budget = Budget::default();
    let peak = |memory| {
        let mut learner = Learner::new(problem.matrix(), memory, None, &mut budget.control()).unwrap();
        let search = || assert_eq!(learner.find_until(60_000_000, &mut budget.control()).map(drop), Ok(()));
        allocation_counter::measure(search).bytes_max
    };
    let [bounded, free] = [40_000, usize::MAX].map(peak);
    assert!(bounded <= 40_000 && free > 80_000, "{bounded} {free}");
}

#[test]
fn a_learner_refuses_an_unknown_option_and_pauses_on_time() {
    let problem = pigeons(30);
    let budget = Budget::default();
    let mut learner = Learner::new(problem.matrix(), usize::MAX, None, &mut budget.control()).unwrap();
    assert!(learner.start(&Subtree { taken: vec![OptionId::new(1 << 20)], barred: vec![] }).is_err());
    assert_eq!(learner.find_until(5_000_000, &mut budget.control()), Ok(Event::Paused));
    assert!((5_000_000..6_000_000).contains(&learner.work()));
}

/// A model of the stack of assumptions, against random calls.
#[test]
fn pop_goes_back_to_the_last_push() {
    for (seed, (engine, simd)) in (0..40).zip(engines().collect::<Vec<_>>().into_iter().cycle()) {
        let matrix = medium_matrix(seed);
        let problem = typed(&matrix);
        let all = backtrack(&matrix);
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut search = problem.search();
        search.engine(engine, simd).unwrap();
        let mut left = all.clone();
        let mut stack = Vec::new();
        for _ in 0..12 {
            match rng.random_range(0..3) {
                0 => {
                    search.push();
                    stack.push(left.clone());
                }
                1 => {
                    search.pop();
                    left = stack.pop().unwrap_or(all.clone());
                }
                _ => {
                    let more = random_subtree(&matrix, &left, &mut rng);
                    search.assume(more.taken.clone()).unwrap();
                    let barred =
                        more.barred.iter().copied().filter(|&option| search.bar([option]).is_ok()).collect();
                    left = within(&Subtree { barred, ..more }, &left);
                }
            }
            assert_eq!(search.count_up_to(u64::MAX), Ok(left.len() as u64), "seed {seed}, {engine}");
            let first = search.first().unwrap().as_ref().map(numbers);
            assert!(first.map_or(left.is_empty(), |first| left.contains(&first)), "seed {seed}, {engine}");
        }
    }
}

#[test]
fn pruning_keeps_just_the_solutions_under_a_price_and_saves_nodes() {
    let mut pruned_nodes = 0;
    let mut all_nodes = 0;
    for seed in 0..30 {
        let matrix = medium_matrix(seed);
        let problem = typed(&matrix);
        let mut expected = backtrack(&matrix);
        let count = expected.len();
        let most = expected[0].iter().sum::<usize>();
        expected.retain(|solution| solution.iter().sum::<usize>() <= most);
        let mut search = problem.search();
        let mut found = Vec::new();
        let note = |solution: &pavane_dlx::Solution<usize>| {
            found.push(numbers(solution));
            ControlFlow::<()>::Continue(())
        };
        assert!(
            search
                .visit_pruning(|partial| partial.values().sum::<usize>() <= most, note)
                .unwrap()
                .is_continue()
        );
        assert!(sorted(found) == expected, "seed {seed}");
        pruned_nodes += search.nodes();
        assert!(search.visit_pruning(|_| true, |_| ControlFlow::<()>::Continue(())).unwrap().is_continue());
        all_nodes += search.nodes();
        assert_eq!(search.visit_pruning(|_| true, |_| ControlFlow::Break(7)), Ok(ControlFlow::Break(7)));
        assert_eq!(search.count().unwrap(), count as u128);
    }
    assert!(pruned_nodes < all_nodes * 3 / 4, "{pruned_nodes} of {all_nodes}");
}
