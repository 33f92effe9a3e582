//! Weights against the brute force: on every engine, with colours, costs and symmetry. `cargo xtask soak` runs far more seeds.

use pavane_dlx::internal::Tree;
use pavane_dlx::{Aim, Engine, Entry, Error, ItemId, Kind, Matrix, Problem, Simd, text};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::brute_force;
use crate::support::{builder_of, engines, list, numbers, parse, seeds, sorted, walker};

/// Two items with bounds, then two that are covered once, then two secondary ones. Swapping the two of each pair swaps the
/// options `2k` and `2k + 1`.
fn mirrored_matrix(rng: &mut Pcg64) -> Matrix {
    let unit = *[1, 1, 1, 7, 40_000_000].choose(rng).unwrap();
    let lower = unit * rng.random_range(0..9);
    let upper = *[lower, lower + 1, lower + 4 * unit, u32::MAX].choose(rng).unwrap();
    let once = Kind::Primary { lower: rng.random_range(0..2), upper: 1 };
    let mut matrix = Matrix::new();
    for kind in [Kind::Primary { lower, upper }, once, Kind::Secondary] {
        matrix.add_item(kind).unwrap();
        matrix.add_item(kind).unwrap();
    }
    for _ in 0..rng.random_range(2..=6) {
        let mut entries = Vec::new();
        for item in (0..6).map(ItemId::new) {
            let entry = match item.index() / 2 {
                0 => Entry::weighted(item, unit * rng.random_range(1..=6)),
                1 => Entry::plain(item),
                _ => Entry::coloured(item, rng.random_range(0..2)),
            };
            entries.extend(rng.random_bool([0.7, 0.2, 0.2][item.index() / 2]).then_some(entry));
        }
        matrix.add_option(entries.iter().copied()).unwrap();
        matrix.add_option(entries.iter().map(|it| it.on(ItemId::new(it.item().index() ^ 1)))).unwrap();
    }
    matrix
}

#[test]
fn every_engine_answers_every_question() {
    let mut solvable = 0;
    for seed in seeds(20) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let matrix = mirrored_matrix(&mut rng);
        let all = brute_force(&matrix);
        solvable += usize::from(!all.is_empty());
        let costs: Vec<i64> = (0..matrix.option_count() / 2).map(|_| rng.random_range(-9..20)).collect();
        let mut builder = builder_of(&matrix);
        for (option, _) in matrix.options() {
            builder.cost(option, costs[option.index() / 2]).unwrap();
        }
        let problem = builder.build();
        let mut cheapest: Vec<i64> =
            all.iter().map(|it| it.iter().map(|option| costs[option / 2]).sum()).collect();
        cheapest.sort_unstable();

        for (engine, simd) in engines() {
            let context = format!("seed {seed}, {engine}, {simd}");
            let mut search = problem.search();
            search.engine(engine, simd).unwrap();
            assert_eq!(search.count().unwrap(), all.len() as u128, "{context}");
            assert!(sorted(search.solutions().map(|it| numbers(&it.unwrap())).collect()) == all, "{context}");
            let found = search.decide().unwrap().ok();
            assert!(found.map_or(all.is_empty(), |it| all.contains(&numbers(&it))), "{context}");
            assert!(search.sample(2, seed).unwrap().iter().all(|it| all.contains(&numbers(it))), "{context}");
            for places in [1, 3] {
                let best = search.best(Aim::Cheapest, places).unwrap();
                assert!(best.iter().map(|it| it.0).eq(cheapest.iter().take(places).copied()), "{context}");
            }
        }
    }
    assert!(solvable > seeds(20).count() / 4, "{solvable}");
}

/// Chance gives some problems more symmetries than the mirror, and those are passed over.
#[test]
fn classes_under_the_mirror() {
    let mut checked = 0;
    for seed in seeds(10) {
        let matrix = mirrored_matrix(&mut Pcg64::seed_from_u64(seed));
        let problem = builder_of(&matrix).build();
        if problem.search().count_symmetries().unwrap() != 2
            || matrix.usable_options().count() < matrix.option_count()
        {
            continue;
        }
        let all = brute_force(&matrix);
        let own_images = all.iter().filter(|it| it.iter().all(|option| it.contains(&(option ^ 1)))).count();
        checked += usize::from(all.len() > 1);
        for engine in [Engine::Auto, Engine::Bits, Engine::Sweep, Engine::Learn] {
            let classes = problem.search().engine(engine, Simd::Auto).unwrap().count_distinct().unwrap();
            assert_eq!(classes, ((all.len() + own_images) / 2) as u128, "seed {seed}, {engine}");
        }
    }
    assert!(checked > 5, "{checked}");
}

#[test]
fn options_that_differ_only_in_a_weight_are_not_symmetric() {
    assert_eq!(parse("0:5|a;2|a;3|a").search().count_symmetries().unwrap(), 1);
    assert_eq!(parse("0:5|a;2|a;2|a").search().count_symmetries().unwrap(), 2);
}

#[test]
fn the_vector_engine_takes_weights() {
    let coins = parse("11|sum;1|sum;2|sum;3|sum;4|sum;5|sum;6|sum;7|sum;12|sum");
    let mut walker = walker(coins.matrix(), (Engine::Bits, Simd::Auto));
    assert!(sorted(list(&mut walker)) == brute_force(coins.matrix()));
    assert_eq!(walker.engine_used(), Engine::Bits);
}

#[test]
fn a_wrong_weight_is_named() {
    for (option, cause) in [
        ("0|a", "item `a` has a weight that is not from 1 to 4294967295"),
        ("4294967296|a", "item `a` has a weight that is not from 1 to 4294967295"),
        ("a 2|x", "item `x` is secondary, so it cannot have a weight"),
        ("a 2|x:red", "`2|x:red` has a weight, which is for primary items, and a colour"),
        ("a|3", "`a|3` is no entry: write a weight as in `3|a`"),
        ("-1|a", "`-1|a` is no entry"),
        ("1:2|a", "`1:2|a` is no entry"),
        ("2|b", "unknown item `b`"),
        ("2|a a", "item `a` is twice in one option"),
    ] {
        let error = text::read(&format!("0:9|a | x\n{option}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{option}: {error}");
    }
    let mut builder = Problem::builder();
    builder.multiple(["a"], 0..9).unwrap();
    assert_eq!(builder.weighted_option((), [("a", -1)]), Err(Error::BadWeight("a")));
}
