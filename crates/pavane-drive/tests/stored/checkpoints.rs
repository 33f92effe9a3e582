//! Stopping a count and resuming it.

use std::fs;
use std::time::Duration;

use pavane_dlx::{Engine, Entry, Kind, Limits, Matrix, OptionId, Simd};
use pavane_drive::{Driver, Error, Fault, Question, Report};

use crate::problems::{dominoes, naive_solutions, queens, random_matrix};
use crate::support::{NEVER, advance, fault, pentominoes, three};

/// Counts in instalments of so many nodes, with other settings each time. Also says how many it took.
fn in_instalments(question: &Question, first: Engine, nodes: u64) -> (Report, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let backends = Simd::available().collect::<Vec<_>>();
    let mut extra = 0;
    for round in 0.. {
        // A sweep may overtake a stored search, and one that began on `bits` is meant to stay a search.
        let any = if first == Engine::Bits { first } else { Engine::Auto };
        let later = [Engine::Links, any, Engine::Links, Engine::Bits, Engine::Links][round % 5];
        let driver = Driver::new().threads([1, 3, 2][round % 3]).simd(backends[round % backends.len()]);
        let driver = driver.engine(if path.exists() { later } else { first });
        if let Some(report) = advance(driver, question, &path, nodes + extra) {
            return (report, round + 1);
        }
        // The nodes of planning count too, and a stop there saves nothing.
        extra = if path.exists() { 0 } else { 2 * extra + 100 };
    }
    unreachable!()
}

#[test]
fn dominoes_stopped_anywhere_come_to_6728() {
    let question = Question::from(&dominoes(6, 6));
    let (report, instalments) = in_instalments(&question, Engine::Links, 997);
    assert!(report.counts.total == 6728 && instalments > 5, "{report:?} {instalments}");

    let folder = tempfile::tempdir().unwrap();
    let begun = folder.path().join("begun");
    let path = folder.path().join("count");
    let links = || Driver::new().engine(Engine::Links).threads(1);
    (1..).take_while(|_| !begun.exists()).for_each(|nodes| _ = advance(links(), &question, &begun, nodes));
    for nodes in (0..25).chain((25..15_000).step_by(1009)) {
        fs::copy(&begun, &path).unwrap();
        assert!(advance(links(), &question, &path, nodes).is_none());
        let report = advance(Driver::new().threads(3), &question, &path, u64::MAX).unwrap();
        assert_eq!(report.counts.total, 6728, "{nodes}");
    }
}

#[test]
fn colours_ranges_and_weights_survive_a_stop() {
    let mut stops = 0;
    for seed in 0..24 {
        let matrix = random_matrix(seed);
        let (report, instalments) = in_instalments(&(&matrix).into(), Engine::Links, 900);
        assert_eq!(report.counts.total, naive_solutions(&matrix).len() as u128, "seed {seed}");
        stops += instalments - 1;
    }
    assert!(stops > 12, "{stops}");
}

/// Each of nine items has a light and a heavy option, and a tenth has room for one heavy one.
#[test]
fn a_branch_that_is_too_heavy_to_take_holds_no_solutions() {
    let mut matrix = Matrix::new();
    let scales = matrix.add_item(Kind::Primary { lower: 0, upper: 3 }).unwrap();
    for _ in 0..9 {
        let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
        for entries in [&[item][..], &[item], &[item, Entry::weighted(scales, 2)]] {
            matrix.add_option(entries.iter().copied()).unwrap();
        }
    }
    let question = Question::from(&matrix);
    let count = 512 + 9 * 256;
    assert_eq!(in_instalments(&question, Engine::Links, 211).0.counts.total, count);
    let driver = Driver::new().engine(Engine::Links).threads(8);
    let plan = driver.split(&question, 50).unwrap();
    let results = (0..50).map(|shard| driver.work(&plan, shard).unwrap());
    assert_eq!(plan.merge(results).unwrap().counts.total, count);
}

#[test]
fn all_three_counts_survive_in_a_search_and_in_a_sweep() {
    for (engine, nodes) in [(Engine::Bits, 60_000), (Engine::Sweep, 1)] {
        let (report, instalments) = in_instalments(&pentominoes(3, 30), engine, nodes);
        assert_eq!(three(&report.counts), [184, 92, 46]);
        assert_eq!(report.engine, engine);
        assert!(instalments > 2, "{engine}");
    }
}

#[test]
fn a_finished_checkpoint_gives_the_answer_without_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let question = Question::from(&queens(10));
    let first = advance(Driver::new(), &question, &path, u64::MAX).unwrap();
    let again = advance(Driver::new(), &question, &path, 0).unwrap();
    assert_eq!((again.counts.total.to_u64(), again.nodes), (Some(724), first.nodes));
    assert_eq!((first.notes.len(), again.notes.len()), (0, 1));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_stop_while_planning_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(advance(Driver::new(), &(&queens(10)).into(), &folder.path().join("count"), 0).is_none());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_checkpoint_for_another_question_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let question = pentominoes(3, 20);
    advance(Driver::new().engine(Engine::Links), &question, &path, 2000);
    let saved = fs::read(&path).unwrap();
    let plain = Question::from(question.matrix());
    let option = [OptionId::new(5)];
    for other in [pentominoes(3, 30), plain, question.clone().assume(option), question.clone().bar(option)] {
        let outcome = Driver::new().count_with_checkpoint(other, &path, NEVER);
        assert!(matches!(fault(outcome), Fault::OtherQuestion));
        assert_eq!(fs::read(&path).unwrap(), saved);
    }
    let report = advance(Driver::new(), &question.sweep_orders(Vec::new()), &path, u64::MAX).unwrap();
    assert_eq!(three(&report.counts), [8, 4, 2]);
}

/// Runs an endless count that saves all the time, and calls `meanwhile` once it is under way.
fn during_a_count(
    path: &std::path::Path,
    mut meanwhile: impl FnMut() -> bool + Send,
) -> Result<Report, Error> {
    let cancel = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let mut called = false;
    let driver = Driver::new().engine(Engine::Links).threads(1).limits(Limits::none().cancel(cancel.clone()));
    driver
        .progress(|progress| {
            if !progress.planning && !std::mem::replace(&mut called, true) {
                cancel.store(meanwhile(), std::sync::atomic::Ordering::Relaxed);
            }
        })
        .count_with_checkpoint(&queens(20), path, Duration::ZERO)
}

#[test]
fn two_runs_cannot_share_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let outcome = during_a_count(&path, || {
        let rival = Driver::new().limits(Limits::none().nodes(1));
        assert!(matches!(fault(rival.count_with_checkpoint(&queens(20), &path, NEVER)), Fault::InUse));
        true
    });
    assert!(matches!(outcome, Err(Error::Stopped(_))));
    assert!(advance(Driver::new(), &(&queens(20)).into(), &path, 1).is_none());
}

#[cfg(unix)]
#[test]
fn a_count_outlasts_a_failed_save_and_says_so() {
    let parent = tempfile::tempdir().unwrap();
    let [folder, away] = ["folder", "away"].map(|name| parent.path().join(name));
    fs::create_dir(&folder).unwrap();
    let path = folder.join("count");
    let cancel = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let mut is_moved = false;
    let mut warnings = Vec::new();
    let driver = Driver::new().engine(Engine::Links).threads(1).limits(Limits::none().cancel(cancel.clone()));
    let outcome = driver
        .progress(|progress| {
            if !progress.planning && !std::mem::replace(&mut is_moved, true) {
                fs::rename(&folder, &away).unwrap();
            }
        })
        .warnings(|warning| {
            warnings.push(warning.to_owned());
            match warnings.len() {
                1 => fs::rename(&away, &folder).unwrap(),
                _ => cancel.store(true, std::sync::atomic::Ordering::Relaxed),
            }
        })
        .count_with_checkpoint(&queens(20), &path, Duration::ZERO);
    assert!(matches!(outcome, Err(Error::Stopped(_))));
    assert!(warnings[0].contains("cannot save it") && warnings[0].contains("tries again"), "{warnings:?}");
    assert_eq!(warnings[1..], ["progress is saved again"]);
    assert!(advance(Driver::new(), &(&queens(20)).into(), &path, 1).is_none());
}

#[cfg(unix)]
#[test]
fn a_stopped_count_that_cannot_be_saved_is_an_error_and_leaves_the_last_good_file() {
    let parent = tempfile::tempdir().unwrap();
    let [folder, away] = ["folder", "away"].map(|name| parent.path().join(name));
    fs::create_dir(&folder).unwrap();
    let outcome = during_a_count(&folder.join("count"), || fs::rename(&folder, &away).is_ok());
    assert!(matches!(fault(outcome), Fault::Write(_)));
    assert!(away.join("count").exists());
    assert!(advance(Driver::new(), &(&queens(20)).into(), &away.join("count"), 1).is_none());
}

#[test]
fn a_count_clears_away_its_own_drafts_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let kept = ["count.lock", "count.tmp"];
    for name in kept.into_iter().chain([".count.pavane-AbC123.tmp"]) {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    assert!(advance(Driver::new(), &(&queens(6)).into(), &folder.path().join("count"), u64::MAX).is_some());
    assert_eq!(kept.map(|name| fs::read(folder.path().join(name)).unwrap()), [b"mine"; 2]);
    assert!(!folder.path().join(".count.pavane-AbC123.tmp").exists());
}
