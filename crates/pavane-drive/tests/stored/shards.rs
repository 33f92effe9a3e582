//! Splitting a count, and merging its shards.

use std::fs;

use pavane_dlx::{Engine, Limits, Matrix, Simd};
use pavane_drive::{Driver, Error, Fault, MAX_SHARDS, Question, ShardFolder, ShardPlan, ShardResult};

use crate::problems::{dominoes, naive_solutions, queens, random_matrix};
use crate::support::{NEVER, fault, lopsided, pentominoes, sealed, three};

/// Every shard's result. The plan and the results travel as bytes.
fn results(plan: &ShardPlan, engine: Engine) -> Vec<ShardResult> {
    let plan = ShardPlan::from_bytes(&plan.to_bytes()).unwrap();
    let work = |shard| Driver::new().engine(engine).threads(1).work(&plan, shard).unwrap().to_bytes();
    (0..plan.shards()).map(|shard| ShardResult::from_bytes(&work(shard)).unwrap()).collect()
}

fn split(question: impl Into<Question>, shards: usize) -> ShardPlan {
    Driver::new().engine(Engine::Links).split(question, shards).unwrap()
}

#[test]
fn shards_add_up_to_what_a_naive_search_finds() {
    for seed in 0..24 {
        let matrix = random_matrix(seed);
        let shards = [1, 2, 5, 17, 40][seed as usize % 5];
        let plan = split(&matrix, shards);
        let total = plan.merge(results(&plan, Engine::Auto)).unwrap().counts.total;
        assert_eq!((plan.shards(), total.to_u64()), (shards, Some(naive_solutions(&matrix).len() as u64)));
    }
}

#[test]
fn a_search_and_a_sweep_give_all_three_counts() {
    for engine in [Engine::Bits, Engine::Sweep] {
        let plan = Driver::new().engine(engine).split(pentominoes(3, 30), 7).unwrap();
        assert!(plan.empty_shards() < 6);
        assert_eq!(three(&plan.merge(results(&plan, Engine::Auto)).unwrap().counts), [184, 92, 46]);
    }
}

#[test]
fn a_count_that_ends_while_planned_still_has_all_its_shards() {
    let questions = [
        (Question::new(Matrix::new()), 1),
        ((&dominoes(2, 3)).into(), 3),
        ((&dominoes(8, 8)).into(), 12_988_816),
    ];
    for (question, total) in questions {
        let plan = Driver::new().split(question, 64).unwrap();
        assert_eq!((plan.shards(), plan.empty_shards()), (64, 64));
        assert_eq!(plan.merge(results(&plan, Engine::Auto)).unwrap().counts.total, total);
    }
    for shards in [0, MAX_SHARDS + 1] {
        assert!(matches!(Driver::new().split(&queens(4), shards), Err(Error::ShardCount(_))));
    }
}

#[test]
fn a_lopsided_tree_is_split_by_its_work() {
    let plan = split(&lopsided(11), 16);
    let results = results(&plan, Engine::Links);
    assert_eq!(plan.merge(&results).unwrap().counts.total, 678_570 + 9);
    let (most, all) =
        results.iter().fold((0.0, 0.0), |(most, all), it| (it.work().max(most), all + it.work()));
    assert!(most <= 2.0 * all / 16.0, "{most} of {all}");
}

#[test]
fn a_plan_is_the_same_whoever_makes_it() {
    // Both outlast their first turns, whose length would show the number of cores.
    for question in [Question::from(&queens(13)), pentominoes(3, 30)] {
        let plan = |threads, simd| Driver::new().threads(threads).simd(simd).split(&question, 5).unwrap();
        let alone = plan(1, Simd::Portable);
        assert!(alone.empty_shards() < 4 && alone.to_bytes() == plan(7, Simd::Auto).to_bytes());
    }
}

#[test]
fn a_merge_counts_each_shard_once_and_says_what_is_wrong() {
    let plan = split(&queens(10), 8);
    let other = split(&queens(10), 9);
    let all = results(&plan, Engine::Links);
    assert_eq!(plan.merge(all.iter().rev().chain(&results(&plan, Engine::Bits))).unwrap().counts.total, 724);

    let missing = plan.merge([&all[1], &all[5], &all[5]]).unwrap_err();
    assert!(matches!(&missing, Error::MissingShards(shards) if *shards == [0, 2, 3, 4, 6, 7]));
    assert_eq!(missing.to_string(), "6 shards are missing: 0,2-4,6-7");

    let foreign = Driver::new().work(&other, 3).unwrap();
    assert!(matches!(fault(plan.merge(all.iter().chain([&foreign]))), Fault::Foreign(3)));
    assert!(matches!(fault(plan.merge(all.iter().chain([&wrong(&all[2])]))), Fault::Disagreement(2)));
    assert!(matches!(Driver::new().work(&plan, 8), Err(Error::NoSuchShard { shard: 8, shards: 8, .. })));
}

fn wrong(result: &ShardResult) -> ShardResult {
    let text = String::from_utf8(result.to_bytes()).unwrap().replace("\"sums\":[\"", "\"sums\":[\"1");
    ShardResult::from_bytes(sealed(&text).as_bytes()).unwrap()
}

#[test]
fn a_folder_keeps_one_plan_and_its_results() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("new/shards");
    let question = Question::from(&queens(13));
    assert!(ShardFolder::find(&path).unwrap().is_none());
    let folder = Driver::new().split_into(&question, 3, &path).unwrap();
    let all = results(folder.plan(), Engine::Auto);
    folder.save(&all[1]).unwrap();
    folder.save(&all[1]).unwrap();
    assert!(matches!(fault(folder.save(&wrong(&all[1]))), Fault::Disagreement(1)));

    assert!(matches!(fault(Driver::new().split_into(&question, 4, &path)), Fault::OtherPlan));
    assert!(matches!(fault(Driver::new().split_into(&queens(9), 3, &path)), Fault::OtherPlan));
    assert!(matches!(fault(ShardFolder::create(&path, &split(&queens(9), 3))), Fault::OtherPlan));
    let folder = Driver::new().split_into(&question, 3, &path).unwrap();
    assert_eq!(folder.missing().unwrap(), [0, 2]);
    all.iter().for_each(|result| folder.save(result).unwrap());
    assert_eq!(ShardFolder::open(&path).unwrap().merge().unwrap().counts.total, 73712);
    assert_eq!(fs::read_dir(&path).unwrap().count(), 4);
}

#[test]
fn work_in_a_folder_resumes_and_is_never_done_twice() {
    let path = tempfile::tempdir().unwrap();
    let folder = ShardFolder::create(&path, &split(&dominoes(6, 6), 2)).unwrap();
    let work = |shard, nodes| {
        Driver::new().engine(Engine::Links).limits(Limits::none().nodes(nodes)).work_in(&folder, shard, NEVER)
    };
    for shard in 0..2 {
        let stops = (0..100).take_while(|_| matches!(work(shard, 2000), Err(Error::Stopped(_)))).count();
        assert!((2..100).contains(&stops), "{stops}");
        assert_eq!(work(shard, 0).unwrap().shard(), shard);
    }
    assert_eq!(folder.merge().unwrap().counts.total, 6728);
    assert_eq!(fs::read_dir(&path).unwrap().count(), 3);
}
