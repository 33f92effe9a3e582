//! The choice of engine, and estimates, where a wrong one costs most. What these take is in the benchmark.

use serde_json::Value;

use crate::run::{folder_with, pavane, pavane_in};

/// Each would take a search from seconds to for ever, and so many more nodes than are allowed here.
#[test]
fn counts_that_need_the_sweep_get_it() {
    for (arguments, total, most_nodes) in [
        ("data/bench/multiplicities-65-options.dlx", "102562434460", 200_000),
        ("7x7 --pieces tetrominoes --gaps", "299943456", 10_000_000),
        ("3x9 --pieces pentiamonds --gaps", "19779204", 1_000_000),
        ("data/bench/aztec-10.txt --pieces dominoes --copies any", "36028797018963968", 5_000_000),
    ] {
        let counts = pavane(&format!("count {arguments} --json --threads 1 --time-limit 5m")).json();
        assert_eq!((&counts["total"], &counts["engine"]), (&total.into(), &"sweep".into()), "{arguments}");
        assert!(counts["nodes"].as_u64().unwrap() < most_nodes, "{arguments}: {counts}");
    }
}

#[test]
fn total_gives_only_the_total() {
    assert_eq!(pavane("count 3x20 --total").ok(), "8 solutions\n");
    let counts = pavane("count 3x20 --total --json").json();
    assert_eq!((&counts["total"], &counts["distinct"]), (&"8".into(), &Value::Null));
    assert_eq!(
        pavane("count 2x3..4 --pieces dominoes --copies any --total").ok(),
        "board,total\n2x3,3\n2x4,5\n"
    );
    assert_eq!(pavane("count 2x3..3 --pieces dominoes --copies any --total --json").json()["board"], "2x3");
}

#[test]
fn a_count_that_runs_out_of_time_has_said_what_it_chose() {
    let ran = pavane("count 9x10 --pieces one-sided-pentominoes -v --time-limit 3s");
    assert!(ran.status == 3 && ran.err.starts_with("note: all solutions (108 items"), "{}", ran.err);
}

#[test]
fn a_limit_holds_while_the_input_is_read() {
    let mut child =
        crate::run::command(&crate::run::repository(), "count - --json --time-limit 0.1s").spawn().unwrap();
    let _open_for_ever = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["complete"], false);
}

#[test]
fn a_wide_easy_problem_is_solved_in_order() {
    let text = pavane("export 60x60 --pieces dominoes --copies any");
    let folder = folder_with(&[("wide.dlx", text.ok().as_bytes())]);
    let [one, first] =
        ["", "--limit 2"].map(|flags| pavane_in(folder.path(), &format!("solve wide.dlx --json {flags}")));
    assert_eq!(one.ok().lines().next(), first.ok().lines().next());
}

#[cfg(target_os = "linux")]
#[test]
fn solve_keeps_to_one_thread() {
    let arguments = "solve 7x107 --pieces heptominoes --copies 0..1 --threads 1 --time-limit 6s";
    let mut child = crate::run::command(&crate::run::repository(), arguments).spawn().unwrap();
    let mut most = 0;
    while child.try_wait().unwrap().is_none() {
        most = most.max(std::fs::read_dir(format!("/proc/{}/task", child.id())).map_or(0, Iterator::count));
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(most, 2, "its own, and the watchdog");
}

#[test]
fn a_range_holds_the_total_or_has_no_upper_end() {
    for (arguments, total) in
        [("24x24 --pieces dominoes --copies any", 7.4e69), ("8x40 --pieces tetrominoes --copies any", 4.5e56)]
    {
        let estimate = pavane(&format!("estimate {arguments} --engine bits --json")).json();
        let [low, high] = ["total_low", "total_high"].map(|end| estimate[end].as_f64().unwrap());
        assert!(low < 1.01 * total && high > 0.99 * total, "{arguments}: {estimate}");
    }
}

#[test]
fn a_count_out_of_reach_is_called_so() {
    let ran = pavane("estimate 90x90 --pieces trominoes --copies any");
    assert!(ran.ok().ends_with("time       out of reach\n"), "{}", ran.out);
    assert_eq!(pavane("estimate 5x18 --pieces one-sided-pentominoes --json").json()["out_of_reach"], false);
}

#[test]
fn a_variant_of_the_sweep_never_lets_another_engine_count() {
    assert_ne!(pavane("count 3x20 --json").json()["engine"], "sweep");
    assert_eq!(pavane("count 3x20 --sweep-variant 1 --json").json()["engine"], "sweep");
    pavane("count 3x20 --sweep-variant 1 --engine links").refused(&["--sweep-variant", "links"]);
}
