//! Answers that need no note to be right.

use crate::run::{command, feed, folder_with, pavane, pavane_in};

const COLOURED: &[u8] = b"board = '2x2'\npiece.A = { shape = '##', colours = 'BW' }\npiece.B = { shape = '##', colours = 'BW' }\n";
/// A loose cube within a shell of one piece.
pub const SEALED: &[u8] = b"drawing = '''\nAAA|AAA|AAA\nAAA|ABA|AAA\nAAA|AAA|AAA\n'''\n";

#[test]
fn a_position_stands_for_all_its_colourings_and_a_solution_for_its_own() {
    let folder = folder_with(&[("p.toml", COLOURED)]);
    let given = |arguments: &str, text: &str| feed(command(folder.path(), arguments), text.as_bytes());
    let count = |position: &str| given("count p.toml --from -", position).ok().to_owned();
    assert_eq!(count("xx\n..\n"), "4 solutions\n");
    assert_eq!(count("xx\n..\ncolours of x = WB\n"), "2 solutions\n");
    assert_eq!(given("count -", given("export p.toml --from -", "xx\n..\n").ok()).ok(), "4 solutions\n");
    assert!(given("check p.toml -", "xx\n..\ncolours of x = B B\n").out.contains("colours"));
    given("count p.toml --from -", "xx\n..\ncolours of x = B\n").refused(&["line 3", "each of its cells"]);

    for (flag, separator) in [("", "\n\n"), ("--json", "\n")] {
        let listed = given(&format!("solve p.toml --from - --all {flag}"), "xx\n..\n");
        let solutions = std::collections::BTreeSet::from_iter(listed.ok().trim().split(separator));
        assert_eq!(solutions.len(), 4, "{}", listed.out);
        assert!(solutions.iter().all(|solution| count(solution) == "1 solution\n"));
    }
    given("solve p.toml --svg s.svg", "").ok();
    assert_eq!(std::fs::read_to_string(folder.path().join("s.svg")).unwrap().matches(">W<").count(), 2);
}

#[test]
fn a_locked_solid_has_no_cards_and_its_one_assembly_says_so() {
    let folder = folder_with(&[("p.toml", SEALED)]);
    let cards = pavane_in(folder.path(), "cards p.toml --seed 1");
    assert!(cards.status == 1 && cards.out.is_empty() && cards.err.contains("no solution comes apart"));
    let unique = pavane_in(folder.path(), "solve p.toml --unique");
    assert!(unique.ok().starts_with("answer: the assembly is unique and does not slide apart\n"));
    assert!(!unique.err.contains("the solution is unique"));
    assert_eq!(feed(command(folder.path(), "check p.toml -"), unique.out.as_bytes()).ok(), "a solution\n");
    assert_eq!(pavane_in(folder.path(), "solve p.toml --unique --json").json()["comes_apart"], false);
    assert_eq!(
        pavane("solve 1x2x2 --pieces dominoes --copies 2 --unique --json").json()["comes_apart"],
        true
    );
}

#[test]
fn costs_for_knuth_rank_the_solutions_as_before_or_are_refused() {
    let export = |text: &str| feed(command(".".as_ref(), "export - --to knuth"), text.as_bytes());
    let exported = export("a b\na |-1\nb |0.5\na b |0.25\n");
    assert!(exported.err.contains("multiplied by 100 and then raised by 200"), "{}", exported.err);
    assert!(exported.ok().ends_with("a b\na\nb |150\na b |225\n"), "{}", exported.out);
    export("2|a\na |1\na\n").refused(&["DLX5", "multiplicities"]);
    pavane("export 100x101 --pieces dominoes --copies any --to knuth").refused(&["DLX3", "10000 items"]);
}

#[test]
fn a_stopped_search_for_the_best_has_a_bound_that_the_board_allows() {
    let most_pieces = |flags: &str| {
        let answer =
            pavane(&format!("best 30x30 --gaps --goal most-pieces {flags} --time-limit 2s --json")).json();
        answer["bound"].as_u64().or(answer["cost"].as_u64()).unwrap()
    };
    assert!(most_pieces("--pieces pentominoes:V --copies any") <= 180);
    assert_eq!(most_pieces("--pieces pentominoes:V,X --copies 0..3"), 6);
}
