//! A sweep that is stopped while it carries its counts along.

use std::fs;

use pavane_dlx::internal::Strategy;
use pavane_dlx::{Engine, Limits};
use pavane_drive::internal::without;
use pavane_drive::{Driver, Error, Question};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::fixtures::fixture;
use crate::problems::{dominoes, naive_solutions, random_matrix};
use crate::support::{NEVER, advance, sealed};

/// OEIS A004003.
const DOMINOES_ON_16X16: u128 = 2_444_888_770_250_892_795_802_079_170_816;

fn sweeping(threads: usize) -> Driver<'static> {
    Driver::new().engine(Engine::Sweep).threads(threads)
}

#[test]
fn it_goes_on_from_any_moment_with_any_threads() {
    let question = Question::from(&dominoes(16, 16));
    let nodes = sweeping(1).count(&question).unwrap().nodes;
    assert_eq!(sweeping(2).count(&question).unwrap().counts.total, DOMINOES_ON_16X16);
    for (seed, engine) in [(0, Engine::Sweep), (1, Engine::Auto)] {
        let folder = tempfile::tempdir().unwrap();
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut tries = (1..100).map(|stops| {
            let driver = Driver::new().engine(engine).threads(rng.random_range(1..=4));
            let driver = without(driver, Strategy::Pfaffian);
            (stops, advance(driver, &question, &folder.path().join("count"), rng.random_range(0..nodes / 4)))
        });
        let (stops, report) =
            tries.find_map(|(stops, report)| Some((stops, report?))).expect("it makes headway");
        assert_eq!(report.counts.total, DOMINOES_ON_16X16);
        assert!(stops > 3 && report.nodes < 2 * nodes, "{stops} stops, {} of {nodes} nodes", report.nodes);
    }
}

#[test]
fn a_shard_goes_on_too() {
    let folder = tempfile::tempdir().unwrap();
    let question = Question::from(&dominoes(16, 16));
    let shards = sweeping(1).split_into(&question, 1, &folder).unwrap();
    let work = |threads| sweeping(threads).limits(Limits::none().nodes(1_000_000)).work_in(&shards, 0, NEVER);
    let stops = (0..50).take_while(|round| matches!(work(1 + round % 3), Err(Error::Stopped(_)))).count();
    assert!((2..50).contains(&stops), "{stops}");
    assert_eq!(shards.merge().unwrap().counts.total, DOMINOES_ON_16X16);
    assert!(!fs::read_to_string(folder.path().join("shard-0.result")).unwrap().contains("frontier"));
}

#[test]
fn counters_and_colours_are_kept() {
    let mut stored = 0;
    for seed in 0..40 {
        let folder = tempfile::tempdir().unwrap();
        let matrix = random_matrix(seed);
        let path = folder.path().join("count");
        let question = Question::from(&matrix);
        let report = (0..30).find_map(|round| {
            stored += usize::from(fs::read_to_string(&path).is_ok_and(|text| text.contains("frontier")));
            advance(sweeping(1), &question, &path, 500 << round)
        });
        assert_eq!(report.unwrap().counts.total, naive_solutions(&matrix).len() as u128, "seed {seed}");
    }
    assert!(stored >= 5, "{stored}");
}

/// The file is never to be written anew. If this fails, what a state's bits mean has changed, and stored ones need translating.
#[test]
fn a_stored_frontier_spares_its_work_unless_it_has_another_layout() {
    let folder = tempfile::tempdir().unwrap();
    let question = Question::from(&dominoes(12, 30));
    let path = folder.path().join("count");
    let whole = sweeping(1).count(&question).unwrap();
    let stored = fs::read_to_string(fixture("frontier.checkpoint")).unwrap();
    for (text, is_spared) in
        [(sealed(&stored.replace(r#""layout":""#, r#""layout":"1","was":""#)), false), (stored, true)]
    {
        fs::write(&path, text).unwrap();
        let report = advance(sweeping(1), &question, &path, whole.nodes / 2);
        assert_eq!(report.is_some(), is_spared);
        assert_eq!(advance(sweeping(1), &question, &path, u64::MAX).unwrap().counts, whole.counts);
    }
}
