//! Why there is no solution.

use pavane_solve::Obstacle;

use crate::{packing, puzzle, total};

#[track_caller]
fn says(toml: &str, words: &str) {
    let input = puzzle(toml);
    assert!(input.notes().iter().any(|note| note.contains(words)), "{:?}", input.notes());
    assert_eq!(total(&input), 0);
}

fn mutilated(side: usize) -> String {
    let row = "#".repeat(side);
    format!("board='.{}/{}{}.';pieces='dominoes'", &row[1..], format!("{row}/").repeat(side - 2), &row[1..])
}

#[test]
fn areas() {
    says(
        "board='3x3';[piece.a];shape='#./##';[piece.b];shape='2x2'",
        "the pieces have 7 cells and the board 9",
    );
    says("board='7x7';pieces='pentominoes';gaps=true", "the pieces have 60 cells and the board 49");
    says("board='21x21';pieces='dominoes';copies='any'", "of size 2, cannot add up to an area of 441");
    says("board='1x7';copies='any';[piece.a];shape='1x3';[piece.b];shape='1x5'", "of size 3 or 5");
}

/// The placements of this puzzle would pass the limit, so they cannot have been built.
#[test]
fn areas_come_before_placements() {
    let packing = packing("board='999x999';pieces='hexominoes';copies='any'");
    assert!(matches!(packing.obstacle(), Some(Obstacle::Sum { least: 998_001, .. })));
}

#[test]
fn regions() {
    says("board='###.###';pieces='dominoes';copies=3", "a separate region has 3 cells");
    assert_eq!(total(&puzzle("board='###.###';copies=3;[piece.a];shape='#...#'")), 1);
}

#[test]
fn colourings() {
    says(&(mutilated(20) + ";copies='any'"), "198 dark and 200 light");
    says(&(mutilated(8) + ";copies=31;gaps=true"), "chequerboard");
    says("board='4x5';pieces='tetrominoes'", "a chequerboard colouring rules it out");
    says("board='10x10';pieces='tetrominoes:T';copies='any'", "chequerboard");
    for rows in (1..15).filter(|rows| 210 % rows == 0) {
        says(&format!("board='{rows}x{}';pieces='hexominoes'", 210 / rows), "chequerboard");
    }
    assert_eq!(packing(&(mutilated(8) + ";copies=30;gaps=true")).obstacle(), None);
}

#[test]
fn what_nothing_reaches() {
    says("board='2x30';pieces='pentominoes'", "piece `F` fits nowhere");
    says("board='##.../##.../#####';copies='any';[piece.O];shape='2x2';[piece.P];shape='##/##/#.'", "[4, 2]");
}

#[test]
fn bottlenecks() {
    says("board='9x9';gaps=true;pieces='tetrominoes:O';copies=17", "at most 16 fit and not 17");
    says("board='10x10';pieces='tetrominoes:I';copies='any'", "at most 24 fit and not 25");
    says(
        "board='5x5x5';gaps=true;[piece.a];shape='2x2x2';copies=9;[piece.b];shape='#'",
        "of `a` covers one of 8",
    );
    assert_eq!(packing("board='9x9';gaps=true;pieces='tetrominoes:O';copies=16").obstacle(), None);
}

#[test]
fn flips_are_suggested_only_where_they_help() {
    let skew = "board='#./##/.#';flips=false;[piece.Z];shape='.#/##/#.'";
    says(skew, "fits nowhere");
    assert!(puzzle(skew).advice().unwrap().contains("can be solved with flips"));
    assert!(packing("board='3x20';pieces='pentominoes';flips=false").is_solvable_with_flips());
    assert_eq!(puzzle("board='4x5';pieces='tetrominoes';flips=false").advice(), None);
    assert_eq!(puzzle("board='3x5';pieces='pentominoes:N,W,Z';flips=false").advice(), None);
}
