use pavane_draw::{TextBoard, TextStyle};
use pavane_place::Lattice::{Cube, Hex, Square, Triangle};
use pavane_place::{Arrangement, Board, Cell, Puzzle, Shape};

use crate::support::{lay, puzzle};

fn draw(puzzle: &Puzzle, picture: &str, pieces: &[usize], style: TextStyle) -> String {
    TextBoard::new(puzzle, style).draw(&lay(puzzle, picture, pieces))
}

fn numbered() -> TextStyle {
    TextStyle::default().with_numbers(true)
}

#[test]
fn copies_get_unused_labels_and_a_legend() {
    let puzzle = puzzle(Square, "######/######", &["D=##", "A=#", "hook=##/#."]);
    let text = draw(&puzzle, "001122/333...", &[0, 0, 0, 2], TextStyle::default());
    assert_eq!(text, "DDddBB\nhhh...\nd B = D, h = hook\n");
}

#[test]
fn the_board_stays_where_it_was_drawn() {
    let puzzle = puzzle(Square, "/..###/..#.#", &["D=##"]);
    assert_eq!(draw(&puzzle, "/..00", &[0], TextStyle::default()), "\n  DD.\n  . .\n");
}

#[test]
fn a_distant_board_is_drawn_without_its_margin() {
    let board = Board::new(Shape::new(Square, [Cell::flat(900, -11), Cell::flat(901, -10)]).unwrap());
    let puzzle = Puzzle::new(board, puzzle(Square, "#", &["A=#"]).pieces().to_vec()).unwrap();
    let text = TextBoard::new(&puzzle, numbered()).draw(&Arrangement::new());
    assert_eq!(text, "     99\n     00\n     01\n-11: .\n-10:  .\n");
}

#[test]
fn each_lattice_has_its_layout_and_numbers() {
    let cube = puzzle(Cube, "###/###|../.#", &["D=##"]);
    assert_eq!(draw(&cube, "/.0|/.0", &[0], TextStyle::default()), "... |\n.D. |  D\n");
    assert_eq!(
        draw(&cube, "/.0|/.0", &[0], numbered()),
        "   z0  | z1\n   012 | 012\n0: ... |\n1: .D. |  D\n"
    );
    let hex = puzzle(Hex, "# # #/ # # #", &["D=# #"]);
    assert_eq!(draw(&hex, "  0/ 0", &[0], TextStyle::default()), ". D .\n D . .\n");
    assert_eq!(draw(&hex, "  0/ 0", &[0], numbered()), "   0 1 2\n0:  . D .\n1:   D . .\n");
    let triangle = puzzle(Triangle, " v^/v^v", &["D=^v"]);
    assert_eq!(draw(&triangle, " 00", &[0], numbered()), "   012\n0:  DD\n1: ...\n");
}

#[test]
fn colour_changes_once_for_each_run_and_ends_with_it() {
    let puzzle = puzzle(Square, "#####", &["A=##", "B=##"]);
    let text = draw(&puzzle, "00.11", &[0, 1], TextStyle::default().with_colour(true));
    assert_eq!(text, "\x1b[38;5;16m\x1b[48;5;173mAA\x1b[0m.\x1b[38;5;16m\x1b[48;5;32mBB\x1b[0m\n");
}

#[test]
fn a_difference_labels_only_what_differs() {
    let puzzle = puzzle(Square, "####/####", &["A=##", "B=##", "C=##"]);
    let [first, second] = ["001/221", "221/001"].map(|picture| lay(&puzzle, picture, &[0, 1, 2]));
    let difference =
        |width| TextBoard::new(&puzzle, TextStyle::default().with_width(width)).difference(&first, &second);
    assert_eq!(difference(12), "AA-.    CC-.\nCC-.    AA-.\n");
    assert_eq!(difference(11), "AA-.\nCC-.\n\nCC-.\nAA-.\n");
}

#[test]
fn an_illegal_arrangement_is_drawn_as_far_as_it_can_be() {
    let puzzle = puzzle(Square, "###", &["A=##"]);
    assert_eq!(draw(&puzzle, "1.00", &[0, 9], TextStyle::default()), "\u{fffd}.A\n");
    assert!(pavane_draw::svg(&puzzle, &[lay(&puzzle, "1.00/2", &[0, 9, 0])]).ends_with("</svg>\n"));
}
