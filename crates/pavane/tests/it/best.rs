//! `pavane best`, and the reasons and exports that go with hard problems.

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn json_has_every_digit_of_a_cost() {
    let folder = folder_with(&[("p.dlx", b"a b\na |12345678901234567.5\nb |0.1\na b |-2\n")]);
    assert_eq!(
        pavane_in(folder.path(), "best p.dlx --limit 5 --json").ok(),
        "{\"cost\":-2,\"optimal\":true,\"options\":[2]}\n{\"cost\":12345678901234567.6,\"optimal\":true,\"options\":[0,1]}\n"
    );
    assert_eq!(pavane_in(folder.path(), "count p.dlx").ok(), "2 solutions\n");
    assert_eq!(pavane_in(folder.path(), "best p.dlx --goal most-cells").status, 2);
}

/// The two mirror twins differ in cost, so the board's reflections must not be used.
#[test]
fn pieces_have_costs_and_each_goal_measures_its_own() {
    let puzzle = "board='2x4'\ncopies='any'\nflips=false\ngaps=true\n[piece.L]\nshape='#./#./##'\ncost=1.25\n\
                  [piece.J]\nshape='.#/.#/##'\ncost=2\n[piece.dot]\nshape='#'\ncost='-0.5'\ncopies='0..3'";
    let folder = folder_with(&[("p.toml", puzzle.as_bytes())]);
    for (goal, cost) in [
        ("cheapest", -1.5),
        ("dearest", 4.0),
        ("most-cells", 8.0),
        ("most-pieces", 4.0),
        ("fewest-pieces", 0.0),
    ] {
        assert_eq!(
            pavane_in(folder.path(), &format!("best p.toml --goal {goal} --json")).json()["cost"],
            cost,
            "{goal}"
        );
    }
    assert!(pavane_in(folder.path(), "export p.toml").ok().contains(" |1.25\n"));
    assert!(pavane_in(folder.path(), "export p.toml --to lp").ok().contains("\n - 0.5 x"));
}

#[test]
fn a_stopped_run_gives_the_best_so_far_and_a_bound() {
    let ran = pavane(
        "best 40x40 --pieces pentominoes:V --copies any --gaps --goal most-pieces --json --time-limit 3s",
    );
    let line: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &line["optimal"]), (3, &false.into()));
    assert_eq!(line["pieces"].as_array().unwrap().len() as u64, line["cost"].as_u64().unwrap());
    assert!(line["cost"].as_u64() < line["bound"].as_u64(), "{}", ran.err);
}

#[test]
fn every_command_gives_the_reason_why_there_is_no_solution() {
    let folder =
        folder_with(&[("p.dlx", b"a b c d e\na b |1\nb c\nc d\nd e\na e\na c\na d\nb d\nb e\nc e\n")]);
    for (command, status) in [("best", 1), ("solve", 1), ("solve --all", 1), ("count", 0)] {
        let ran = pavane_in(folder.path(), &format!("{command} p.dlx"));
        assert!(
            ran.status == status && ran.err.contains("give weight 1 to `a`, `b`, `c`, `d` and 1 more; then"),
            "{command}: {}",
            ran.err
        );
    }
}

#[test]
fn a_piece_that_strands_a_cell_ends_the_count() {
    // With a cell that may stay empty, the ring's hole is no reason before the search.
    let board = "############/".repeat(11) + "?";
    let text = format!(
        "board='{board}'\npieces='tetrominoes'\ncopies='any'\n[piece.ring]\nshape='###/#.#/###'\ncopies=1"
    );
    let folder = folder_with(&[("p.toml", text.as_bytes())]);
    let ran = pavane_in(folder.path(), "count p.toml --json");
    assert!(ran.err.contains("` cannot be covered") && ran.out.contains("\"total\":\"0\""), "{}", ran.err);
}

#[test]
fn an_export_never_replaces_its_input() {
    let folder = folder_with(&[("p.dlx", b"a\na\n")]);
    assert_eq!(pavane_in(folder.path(), "export p.dlx --to cnf --out ./p.dlx").status, 2);
    assert_eq!(pavane_in(folder.path(), "export p.dlx --to cnf --out p.cnf").ok(), "");
    assert!(std::fs::read_to_string(folder.path().join("p.cnf")).unwrap().ends_with("p cnf 1 1\n1 0\n"));
    assert_eq!(pavane_in(folder.path(), "count p.dlx").ok(), "1 solution\n");
}
