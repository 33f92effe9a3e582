//! Rules, conflicts, ranges of boards for `solve`, and pictures on one line.

use serde_json::json;

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn a_rule_may_stand_in_a_file_or_on_the_line() {
    let folder = folder_with(&[(
        "tatami.toml",
        b"board = '4x5'\npieces = 'dominoes'\ncopies = 'any'\nrules = ['No-Crossroads']\n",
    )]);
    let in_file = pavane_in(folder.path(), "count tatami.toml");
    assert_eq!(in_file.ok(), pavane("count 4x5 --pieces dominoes --copies any --rule no-crossroads").ok());
    assert!(pavane_in(folder.path(), "show tatami.toml").ok().contains("no four pieces may meet"));
    assert!(
        pavane_in(folder.path(), "count tatami.toml --rule on-edge --total").ok().starts_with("0 solutions")
    );
    let exported = pavane_in(folder.path(), "export tatami.toml").ok().to_owned();
    std::fs::write(folder.path().join("tatami.dlx"), exported).unwrap();
    let total = |input| pavane_in(folder.path(), &format!("count {input} --total")).ok().to_owned();
    assert_eq!(total("tatami.dlx"), total("tatami.toml"));
    pavane_in(folder.path(), "export tatami.toml --to xmpuzzle").refused(&["cannot hold rules"]);
}

#[test]
fn a_faulty_rule_is_refused_by_name() {
    assert!(pavane("count 6x10 --rule no-crossroad").err.contains("did you mean `no-crossroads`"));
    pavane("count hexagon-3 --pieces trihexes --rule fault-free")
        .refused(&["`fault-free` means nothing on the hex"]);
    pavane("count data/dlx/queens-8.dlx --rule on-edge").refused(&["DLX text", "rules"]);
    let folder =
        folder_with(&[("slip.toml", b"board = '2x2'\n[piece.A]\nshape = '#'\nrules = ['no-touching']\n")]);
    pavane_in(folder.path(), "count slip.toml").refused(&["line 4", "rule of the whole puzzle"]);
}

#[test]
fn a_position_that_breaks_a_rule_is_refused() {
    let folder = folder_with(&[("from.txt", b"AABB\nCCDD\n")]);
    let ran = pavane_in(
        folder.path(),
        "solve 2x4 --pieces dominoes --copies any --rule no-crossroads --from from.txt",
    );
    ran.refused(&["breaks the rule `no-crossroads`"]);
}

#[test]
fn a_conflict_comes_with_its_certificate() {
    let folder = folder_with(&[("odd.dlx", b"a b c d\na b\nb c\nc a\nd\n"), ("fine.dlx", b"a\na\n")]);
    let ran = pavane_in(folder.path(), "solve odd.dlx --explain --json");
    let weights = json!({"a": 1, "b": 1, "c": 1});
    let expected = json!({"conflict": ["a", "b", "c"], "minimal": true, "weights": weights, "modulus": 2});
    assert_eq!((ran.status, serde_json::from_str(&ran.out).ok()), (1, Some(expected)));
    assert_eq!(pavane_in(folder.path(), "solve fine.dlx --explain").ok(), "a\n");
}

#[test]
fn a_puzzles_conflict_is_drawn() {
    let ran = pavane("solve '###..####/.#...####' --pieces dominoes --copies any --explain");
    let picture = Vec::from_iter(ran.out.lines().skip(1).take(2)).concat();
    assert_eq!((ran.status, picture.matches('#').count()), (1, 3), "{}", ran.out);
    assert!(ran.out.contains("weights: "), "{}", ran.out);
}

#[test]
fn the_least_rectangle_of_a_polyomino_is_one_command() {
    assert_eq!(pavane("solve 2..30x2..30 --pieces '####/.#..' --copies any --json").json()["board"], "5x10");
    let ran = pavane("solve 1..9x1..9 --pieces '##/#.' --copies any --limit 2");
    assert!(ran.ok().starts_with("board: 2x3\n"), "{}", ran.out);
    assert_eq!(pavane("solve 2..6x2..6 --pieces '##./.##' --copies any").status, 1);
    let table = pavane("count 2..4x3 --pieces '##/#.' --copies any --solvable");
    assert_eq!(table.ok(), "board,solvable\n2x3,true\n3x3,false\n4x3,true\n");
    pavane("count 6x10 --solvable").refused(&["--each or a range"]);
}

#[test]
fn an_undecided_box_is_not_passed_over() {
    let ran = pavane(
        "solve 19..40x28..40 --pieces '#####/##...' --pieces '#####/..#..' --copies 20..70 --time-limit 0s",
    );
    assert_eq!((ran.status, &*ran.out), (3, ""), "{}", ran.err);
}

#[test]
fn a_picture_on_one_line_yields_to_a_file_of_that_name() {
    let folder = folder_with(&[
        ("##", b"####\n####\n"),
        ("tiles.toml", b"board = '2x2'\npieces = 'dominoes'\ncopies = 'any'\n"),
    ]);
    let total = |arguments| pavane_in(folder.path(), arguments).json()["total"].clone();
    assert_eq!(total("count '##' --pieces dominoes --copies any --json"), "5");
    assert_eq!(total("count '###/###' --pieces '##' --copies any --json"), "3");
    assert_eq!(total("count tiles.toml --board '###/###' --json"), "3");
    assert_eq!(total("count '##/##|##/##' --pieces '##' --pieces '##' --copies 2 --json"), "54");
}

#[test]
fn a_block_may_close_in_all_three_directions() {
    // Each of the 27 cells, with one of the three directions.
    assert_eq!(pavane("count 3x3x3 --wrap xyz --pieces dominoes --gaps --json").json()["total"], "81");
    pavane("count 6x10 --wrap xyz").refused(&["joins layers", "flat"]);
}
