//! Small puzzles that solvers tend to get wrong, and published counts.

use pavane_place::{Cell, Placements};

use crate::count::counts;
use crate::read;

#[test]
fn small_puzzles_have_their_three_counts() {
    let twins =
        "board='2x4'\nflips=false\npiece.A={shape='#../###',copies='0..2'}\npiece.B.shape='..#/###'\n";
    let screws = "board='2x2x2'\ncopies='0..2'\npiece.A.shape='##/#.|../#.'\npiece.B.shape='##/#.|.#/..'";
    let two_pieces = "board='3x3'\npiece.A.shape='#./##'\npiece.B.shape='##/##'\n";
    let cases = [
        ("board='2x4'\npieces='dominoes'\ncopies=4", [5, 4, 4]),
        (&format!("{twins}piece.B.copies='0..2'"), [2, 2, 1]),
        (&format!("{twins}piece.B.copies='0..1'"), [1, 1, 1]),
        (screws, [12, 2, 1]),
        (&format!("{two_pieces}gaps=true"), [4, 1, 1]),
        (two_pieces, [0, 0, 0]),
        ("board='2x2'\npieces='dominoes'\ncopies='any'\ngaps=true", [7, 3, 3]),
        ("board='1x4'\npiece.A={shape='#.#',copies=2}", [1, 1, 1]),
        ("board='4x5'\npieces='tetrominoes'", [0, 0, 0]),
    ];
    for (text, expected) in cases {
        assert_eq!(counts(&read(text)), expected, "{text}");
    }
}

/// David Goodger's Polyform Puzzler gives these.
#[test]
fn built_in_sets_give_published_counts() {
    assert_eq!(counts(&read("board='20x3'\npieces='pentominoes'")), [8, 4, 2]);
    assert_eq!(counts(&read("board='3x3x3'\npieces='soma'")), [11520, 480, 240]);
    assert_eq!(counts(&read("board='7x4'\npieces='tetrahexes'")), [18, 9, 9]);
    assert_eq!(counts(&read("board='9x4'\npieces='hexiamonds'")), [148, 74, 74]);
}

#[test]
fn allowing_flips_can_make_a_puzzle_solvable() {
    let puzzle = read("board='#./##/.#'\nflips=false\npiece.A.shape='.#/##/#.'");
    assert_eq!(counts(&puzzle)[0], 0);
    let flipping = puzzle.with_flips().unwrap();
    assert_eq!(counts(&flipping)[0], 1);
    assert_eq!(flipping.with_flips(), None);
}

#[test]
fn a_board_stays_where_it_was_drawn() {
    let puzzle = read("board='..../..##'\npieces='dominoes'");
    let arrangement = Placements::new(&puzzle).unwrap().arrangement([0]);
    assert_eq!(arrangement.pieces()[0].cells, [Cell::flat(2, 1), Cell::flat(3, 1)]);
}

#[test]
fn twins_pair_off_in_the_order_given() {
    let pieces = "piece={A.walk='RDR',B.walk='RDR',C.walk='RUR',D.walk='R',E={walk='RUR',flips=true}}";
    let puzzle = read(&format!("board='4x4'\nflips=false\n{pieces}"));
    assert_eq!(puzzle.twins(), [Some(2), None, Some(0), Some(3), Some(4)]);
}

#[test]
fn a_piece_that_may_not_turn_lies_as_drawn_and_leaves_no_group() {
    let puzzle = read("board='2x3'\npiece.A={shape='#./##',turns=false}");
    let placements = Placements::new(&puzzle).unwrap();
    assert_eq!(placements.iter().map(|(_, cells)| cells).collect::<Vec<_>>(), [[0, 3, 4], [1, 4, 5]]);
    assert_eq!(puzzle.symmetries(&placements), None);
}

#[test]
fn one_layer_of_cubes_keeps_every_element_of_its_group() {
    let puzzle = read("board='1x2x3'\npieces='dominoes'");
    let group = puzzle.symmetries(&Placements::new(&puzzle).unwrap()).unwrap();
    assert_eq!(group.len(), 8);
    assert_eq!(group.iter().filter(|symmetry| symmetry.cells() == [0, 1, 2, 3, 4, 5]).count(), 2);
}
