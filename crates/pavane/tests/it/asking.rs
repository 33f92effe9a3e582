//! `--from`, `check`, `--hint`, `--unique` and named cells.

use crate::run::{Ran, command, feed, folder_with, pavane, pavane_in, repository};

const THREE: &str = "3x5 --pieces pentominoes:P,U,V";

fn piped(arguments: &str, text: &str) -> Ran {
    feed(command(&repository(), arguments), text.as_bytes())
}

#[test]
fn check_accepts_whatever_solve_prints() {
    let puzzles =
        ["soma-sofa", "tetrahexes-coin", "hexiamonds-snowflake", "pentominoes-8x8-four-holes-1", "calendar"];
    let others = [
        "data/dlx/petersen-colourings.dlx",
        "data/dlx/edge-covers-5.dlx",
        "6x6 --pieces dominoes --copies any",
    ];
    let puzzles = puzzles.map(|name| format!("data/puzzles/{name}.toml"));
    for input in puzzles.iter().map(String::as_str).chain(others) {
        for flags in
            ["", "--json", "--limit 3 --with-symmetric --numbers", "--limit 3 --with-symmetric --json"]
        {
            let printed = pavane(&format!("solve {input} {flags}"));
            let expected = if flags.contains("--limit") { "3 solutions\n" } else { "a solution\n" };
            assert_eq!(piped(&format!("check {input} -"), printed.ok()).ok(), expected, "{input} {flags}");
        }
    }
}

#[test]
fn check_has_a_status_for_each_verdict() {
    let cases = [
        ("V....\nV....\nVVV..\n", 0, "can be finished"),
        (".UU..\n.U...\n.UU..\n", 1, "a dead end"),
        ("UU...\nU....\n.....\n", 1, "refused: `U`"),
        ("VPPUU\nVPPPU\nVVVUU\n\nVPPUU\nVPPPU\nVVUUU\n", 1, "line 5: refused: `V`"),
    ];
    for (text, status, words) in cases {
        let ran = piped(&format!("check {THREE} -"), text);
        assert!(ran.status == status && ran.out.contains(words), "{}{}", ran.out, ran.err);
    }
    piped(&format!("check {THREE} -"), "VV\n").refused(&["standard input", "line 1"]);
    piped(&format!("check {THREE} -"), "").refused(&["empty"]);
    pavane("check 6x10 missing.txt").refused(&["missing.txt"]);
    pavane("check - -").refused(&["only one"]);
    assert_eq!(piped("check 6x10 - --time-limit 0", &"..........\n".repeat(6)).status, 3);
}

#[test]
fn every_command_starts_from_a_position() {
    let (input, position) = ("2x6 --pieces dominoes --copies any --from -", "x.....\nx.....\n");
    let run = |verb: &str| piped(&format!("{verb} {input}"), position);
    assert_eq!(run("count").ok(), "8 solutions\n");
    assert_eq!(piped("count -", run("export").ok()).ok(), "8 solutions\n");
    assert!(run("show").ok().contains("position:\n"));
    for verb in ["solve --all --json", "sample --limit 8 --json"] {
        assert_eq!(run(verb).ok().lines().filter(|line| line.contains("[[0,0],[0,1]]")).count(), 8);
    }
    piped(&format!("count {input}"), "DDD...\n......\n").refused(&["standard input", "[2, 0]"]);
}

#[test]
fn hints_lead_to_a_solution() {
    for (input, steps) in [("3x3x3 --pieces soma", 7), ("data/dlx/queens-8.dlx", 8)] {
        let mut position = pavane(&format!("solve {input} --hint")).out;
        for _ in 1..steps {
            assert!(piped(&format!("check {input} -"), &position).ok().contains("can be finished"));
            position = piped(&format!("solve {input} --hint --from -"), &position).out;
        }
        assert!(piped(&format!("solve {input} --hint --from -"), &position).err.contains("solved already"));
    }
}

#[test]
fn unique_answers_none_unique_or_several() {
    let cases = [("2x30", 1, "no solution"), (THREE, 0, "unique"), ("3x20", 1, "several")];
    for (input, status, words) in cases {
        let ran = pavane(&format!("solve {input} --unique"));
        assert!(ran.status == status && ran.err.contains(words), "{}", ran.err);
    }
    assert_eq!(pavane(&format!("solve {THREE} --unique --with-symmetric")).status, 1);
    let ran = piped("solve - --unique", "a b c\na\nb c\nb\nc\n");
    assert!(["b c\n\nb\nc\n", "b\nc\n\nb c\n"].contains(&ran.out.as_str()), "{}", ran.out);
}

#[test]
fn dates_have_their_known_counts() {
    for (date, total) in [("Dec,25", "92"), ("6,oct", "7"), ("Jan,25", "216")] {
        assert_eq!(
            pavane(&format!("count data/puzzles/calendar.toml --leave {date} --json")).json()["total"],
            total
        );
    }
}

#[test]
fn each_escapes_formulas_and_keeps_the_position() {
    let toml = "board='1x5'\npieces='dominoes'\ncopies=2\nlabels='=a +b -c @d e'\n\
                [groups]\n'=g'=['=a','+b','-c','@d','e']\n";
    let folder = folder_with(&[("row.toml", toml.as_bytes()), ("start.txt", b"xx...\n")]);
    let table =
        |flags: &str| pavane_in(folder.path(), &format!("count row.toml --each {flags}")).ok().to_owned();
    assert_eq!(table(""), "'=g,total\n'=a,1\n'+b,0\n'-c,1\n'@d,0\ne,1\n");
    assert_eq!(table("--from start.txt"), "'=g,total\n'=a,0\n'+b,0\n'-c,1\n'@d,0\ne,1\n");
}

#[test]
fn long_counts_keep_the_position() {
    let rest = "......\n".repeat(4);
    let (across, both) = (format!("xx....\n......\n{rest}"), format!("xx....\nyy....\n{rest}"));
    let folder = folder_with(&[("one.txt", across.as_bytes()), ("two.txt", both.as_bytes())]);
    let run = |arguments: &str| pavane_in(folder.path(), arguments);
    let input = "6x6 --pieces dominoes --copies any --from";
    // A corner's domino lies across in half of the 6728 tilings.
    assert_eq!(run(&format!("count {input} one.txt --checkpoint saved")).ok(), "3364 solutions\n");
    assert_ne!(run(&format!("count {input} two.txt --checkpoint saved")).out, "3364 solutions\n");
    assert_eq!(run(&format!("estimate {input} one.txt --json")).json()["total"].as_f64(), Some(3364.0));
    for step in
        [&format!("split {input} one.txt --shards 2 --out job"), "work job --shard 0", "work job --shard 1"]
    {
        run(step).ok();
    }
    assert_eq!(run("merge job").ok(), "3364 solutions\n");
}
