//! `--distinct`.

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn it_lists_one_solution_of_each_class() {
    let ran = pavane("solve data/dlx/cubic-graphs-8.dlx --all --distinct --json --verbose");
    assert_eq!(ran.ok().lines().count(), 6, "OEIS A005638");
    assert!(ran.err.contains("has order 40320"), "{}", ran.err);
}

#[test]
fn it_decides_what_is_unique() {
    let folder = folder_with(&[("pairs.dlx", b"a b c d\na b\na c\na d\nb c\nb d\nc d\n")]);
    assert_eq!(pavane_in(folder.path(), "solve pairs.dlx --unique").status, 1);
    assert_eq!(pavane_in(folder.path(), "solve pairs.dlx --unique --distinct").status, 0);
    assert_eq!(pavane("solve data/dlx/triple-systems-15.dlx --unique --distinct").status, 1);
}

#[test]
fn a_puzzle_keeps_the_classes_of_its_board() {
    let count = "count 2x4 --pieces dominoes --copies any";
    assert_eq!(pavane(&format!("{count} --distinct")).ok(), pavane(count).ok());
}

#[test]
fn shards_and_records_have_it_too() {
    let queens = std::fs::read(crate::run::repository().join("data/dlx/queens-8.dlx")).unwrap();
    let list = b"input,total,distinct\nq.dlx,,\nq.dlx --distinct,,\n";
    let folder = folder_with(&[("q.dlx", &queens), ("known.csv", list)]);
    let run = |arguments| pavane_in(folder.path(), arguments).ok().to_owned();
    run("split q.dlx --distinct --shards 1 --out shards");
    run("work shards --shard 0");
    assert_eq!(run("merge shards"), "12 distinct solutions (92 in all)\n");
    run("verify known.csv --record");
    let recorded = std::fs::read_to_string(folder.path().join("known.csv")).unwrap();
    assert_eq!(recorded, "input,total,distinct\nq.dlx,92,\nq.dlx --distinct,92,12\n");
}

/// Of the 15 ways to pair six points, 3 have a given pair, and the four points that it leaves are alike.
#[test]
fn from_a_position_the_symmetries_are_those_of_what_is_left() {
    let pairs = (0..6).flat_map(|a| (0..a).map(move |b| format!("p{b} p{a}\n")));
    let text = format!("p0 p1 p2 p3 p4 p5\n{}", String::from_iter(pairs));
    let folder = folder_with(&[("pairs.dlx", text.as_bytes()), ("first.txt", b"p0 p1\n")]);
    let run = |flags| pavane_in(folder.path(), &format!("{flags} pairs.dlx --from first.txt"));
    assert_eq!(run("count --distinct").ok(), "1 distinct solution (3 in all)\n");
    assert_eq!(run("solve --all --distinct --json").ok().lines().count(), 1);
    assert_eq!((run("solve --unique").status, run("solve --unique --distinct").status), (1, 0));
}

#[test]
fn a_plan_and_an_estimate_take_the_flags_of_a_count() {
    let folder = folder_with(&[]);
    let run = |arguments| pavane_in(folder.path(), arguments);
    run("split 3x20 --total --shards 1 --out shards").ok();
    run("work shards --shard 0").ok();
    assert_eq!(run("merge shards").ok(), run("count 3x20 --total").ok());
    for flag in ["--total", "--distinct"] {
        let estimate = pavane(&format!("estimate data/dlx/queens-8.dlx {flag}"));
        assert!(estimate.ok().contains("92"), "{}", estimate.out);
    }
}
