use pavane_draw::{TextStyle, show_pieces, show_puzzle, show_shape};
use pavane_place::Lattice::{Cube, Hex, Square, Triangle};
use pavane_place::{Board, Cell, Copies, Piece, Puzzle};

use crate::support::{puzzle, shape};

#[test]
fn a_shape_is_drawn_as_it_would_be_typed() {
    let show = |lattice, picture| show_shape(&shape(lattice, picture), TextStyle::default());
    assert_eq!(show(Square, "/..##/...#"), "##\n #\n");
    assert_eq!(show(Cube, "##/#|.#"), "## |  #\n#  |\n");
    assert_eq!(show(Hex, "  #/ # #"), " #\n# #\n");
    assert_eq!(show(Triangle, " ###/  #"), "v^v\n v\n");
}

#[test]
fn pieces_wrap_to_the_width() {
    let puzzle = puzzle(Square, "#", &["日本=#/#", "B=###", "C=##/.#"]);
    let show = |width| show_pieces(puzzle.pieces(), TextStyle::default().with_width(width));
    assert_eq!(show(17), "日本    B      C\n#       ###    ##\n#               #\n");
    assert_eq!(show(16), "日本    B\n#       ###\n#\n\nC\n##\n #\n");
}

#[test]
fn a_puzzle_shows_its_rules_and_totals() {
    let board = Board::new(shape(Square, "###/###")).with_optional([Cell::flat(2, 1)]);
    let hook = Piece::new("hook", shape(Square, "#/##")).with_copies(Copies::new(0, Some(2)).unwrap());
    let puzzle = Puzzle::new(board, vec![hook, Piece::new("D", shape(Square, "##"))]).unwrap();
    let expected = "\
Two lines

Board: 6 cells on the square lattice; 1 may stay empty (?)

###
##?

Pieces: 2, with 2 to 8 cells in all; each: may flip

hook           D
0..2 copies    1 copy
#              ##
##
";
    assert_eq!(show_puzzle(&puzzle.with_title("Two\nlines"), TextStyle::default()), expected);
}
