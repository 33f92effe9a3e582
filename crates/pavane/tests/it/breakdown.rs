//! `count --by-option`, `--by-cell`, `--by-cost` and `--by-pieces --total`.

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn each_option_has_a_row_even_if_no_solution_holds_it() {
    let folder = folder_with(&[
        ("menu.dlx", b"a b c\na\nb\na b\nc\na c\n"),
        ("from.txt", b"a b\n"),
        ("no.dlx", b"a b\na\n"),
    ]);
    let ran = pavane_in(folder.path(), "count menu.dlx --by-option");
    assert_eq!(ran.ok(), "option,total\n0,1\n1,2\n2,1\n3,2\n4,1\n");
    let ran = pavane_in(folder.path(), "count menu.dlx --by-option --from from.txt --json");
    assert_eq!(ran.ok().lines().nth(2), Some(r#"{"option":2,"total":"1"}"#));
    assert!(ran.err.contains("options in every one: 2; options in none: 3"), "{}", ran.err);
    assert_eq!(pavane_in(folder.path(), "count no.dlx --by-option").ok(), "option,total\n0,0\n");
}

#[test]
fn costs_ascend_and_stay_numbers() {
    let folder = folder_with(&[("menu.dlx", b"a b c\na |1\nb |2.5\na b |-3\nc\n")]);
    assert_eq!(pavane_in(folder.path(), "count menu.dlx --by-cost").ok(), "cost,total\n-3,1\n3.5,1\n");
    assert!(
        pavane_in(folder.path(), "count menu.dlx --by-cost --json")
            .ok()
            .ends_with("{\"cost\":3.5,\"total\":\"1\"}\n")
    );
}

#[test]
fn a_cell_that_may_stay_empty_has_a_row_with_no_piece() {
    let toml =
        b"board = '#??'\n[piece.'=D<']\nshape = '##'\ncost = 2\n[piece.M]\nshape = '#'\ncopies = '0..1'\n";
    let folder = folder_with(&[("strip.toml", toml)]);
    let ran = pavane_in(folder.path(), "count strip.toml --by-cell --svg heat.svg");
    let rows = [
        "cell,piece,total",
        "\"0,0\",'=D<,2",
        "\"0,0\",M,1",
        "\"1,0\",'=D<,3",
        "\"1,0\",M,0",
        "\"1,0\",,0",
        "\"2,0\",'=D<,1",
        "\"2,0\",M,1",
        "\"2,0\",,1",
    ];
    assert_eq!(Vec::from_iter(ran.ok().lines()), rows);
    let svg = std::fs::read_to_string(folder.path().join("heat.svg")).unwrap();
    assert!(
        ["=D&lt;", "of 3 solutions", ">67<", "never", "always", "prefers-color-scheme"]
            .iter()
            .all(|it| svg.contains(it))
    );
    let ran = pavane_in(folder.path(), "count strip.toml --by-cell --json");
    assert!(ran.ok().ends_with("{\"cell\":[2,0],\"piece\":null,\"total\":\"1\"}\n"), "{}", ran.out);
    assert_eq!(pavane_in(folder.path(), "count strip.toml --by-cost").ok(), "cost,total\n2,3\n");
    pavane_in(folder.path(), "count strip.toml --by-cell --svg strip.toml").refused(&["would overwrite"]);
}

#[test]
fn totals_by_pieces_need_no_listing() {
    let ran = pavane("count 8x8 --pieces monominoes --pieces dominoes --copies any --by-pieces --total");
    let totals = Vec::from_iter(ran.ok().lines().skip(1).map(|row| row.split_once(',').unwrap().1));
    // No domino, one on any of the 112 inner sides, and 32.
    assert_eq!((totals.len(), totals[0], totals[1], totals[32]), (33, "1", "112", "12988816"));
    assert!(ran.out.starts_with("pieces,total\n"));
}

#[test]
fn a_stopped_table_has_no_rows() {
    for flag in ["--by-cell", "--by-cost", "--by-pieces --total"] {
        let ran = pavane(&format!("count 20x20 --pieces pentominoes --copies any --time-limit 200ms {flag}"));
        assert_eq!((ran.status, &*ran.out), (3, ""), "{flag}: {}", ran.err);
    }
}

#[test]
fn each_table_is_refused_where_it_has_no_meaning() {
    pavane("count 6x10 --by-option").refused(&["--by-cell"]);
    pavane("count data/dlx/queens-8.dlx --by-cell").refused(&["--by-option"]);
    pavane("count 3x1..20 --by-cell").refused(&["--by-cell takes one board"]);
    for flags in ["--svg heat.svg", "--by-cell --by-cost", "--by-cost --checkpoint saved"] {
        assert_eq!(pavane(&format!("count 6x10 {flags}")).status, 2, "{flags}");
    }
}
