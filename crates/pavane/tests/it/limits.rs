//! What a run keeps of its limits, and shows of its progress. The benchmark measures by how much it overshoots.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::run::{command, folder_with, pavane_in, repository};

/// Stops a run at its first line of progress that has these words, and returns that with the rest of its notes.
#[cfg(unix)]
fn interrupted_at(arguments: &str, words: [&str; 2]) -> (String, String) {
    let arguments = format!("{arguments} --progress --time-limit 60s");
    let mut child = command(&repository(), &arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let shown = lines.find(|line| words.iter().all(|word| line.contains(word)));
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let rest = lines.collect();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    (shown.unwrap(), rest)
}

fn number_before(words: &str, text: &str) -> u64 {
    text.split_once(words).unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
}

#[cfg(unix)]
#[test]
fn a_count_shows_its_time_left_and_a_stop_keeps_the_solutions_shown() {
    for board in ["7x9", "5x13"] {
        let (shown, rest) = interrupted_at(&format!("count {board} --gaps --threads 1"), ["so far", "left"]);
        let kept = number_before(" solutions in all", &rest);
        assert!(kept >= number_before(" solutions so far", &shown), "{shown} {rest}");
    }
}

#[cfg(unix)]
#[test]
fn a_listing_shows_its_progress() {
    let (shown, _) =
        interrupted_at("solve 9x10 --pieces one-sided-pentominoes --all --json", ["so far", "left"]);
    assert!(number_before(" solutions so far", &shown) > 0, "{shown}");
}

/// As it stands it would take days, and once it is simplified a moment.
#[test]
fn a_resumed_search_that_had_barely_begun_is_simplified() {
    let twins = std::fs::read(repository().join("data/bench/latin-twins.dlx")).unwrap();
    let folder = folder_with(&[("twins.dlx", &twins)]);
    let count =
        |flags| pavane_in(folder.path(), &format!("count twins.dlx --checkpoint saved --json {flags}"));
    while !folder.path().join("saved").exists() {
        assert_eq!(count("--engine bits --time-limit 0.2s").status, 3);
    }
    let resumed = count("--time-limit 60s --memory 100MB");
    assert_eq!(resumed.json()["total"], "354308290560");
    assert_eq!(count("").json()["total"], "354308290560");
}
