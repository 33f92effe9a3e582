use pavane_draw::{ReadErrorKind, read_text};
use pavane_place::Lattice::{Cube, Hex, Square, Triangle};
use pavane_place::{Cell, Position, Puzzle};

use crate::support::puzzle;

/// Each group as `label=piece` and its cells' coordinates.
fn read(puzzle: &Puzzle, text: &str) -> String {
    let groups = read_text(puzzle, text).unwrap().into_iter().map(|group| {
        let name = group.piece.map_or("?", |piece| puzzle.pieces()[piece].name());
        let cells = group.cells.iter().map(|cell| {
            let coordinates = cell.coordinates().map(|value| value.to_string());
            coordinates[..puzzle.lattice().dimensions()].concat()
        });
        format!("{}={name} {}", group.label, cells.collect::<Vec<_>>().join(" "))
    });
    groups.collect::<Vec<_>>().join("; ")
}

fn refusal(puzzle: &Puzzle, text: &str) -> (ReadErrorKind, usize, usize) {
    let error = read_text(puzzle, text).unwrap_err();
    let Position { line, column } = error.position();
    (error.kind().clone(), line, column)
}

fn tray() -> Puzzle {
    puzzle(Square, "####/####", &["L=##/#.", "domino=##"])
}

#[test]
fn a_piece_may_be_typed_in_many_ways() {
    for text in [
        ".LL.\n.L..",
        "#LL#\n?L__",
        ". L L .\n. L . .",
        ".Ll.\n.l..",
        "\u{a0}.LL.\n .L..",
        "0: .LL.\n1: .L..",
    ] {
        assert_eq!(read(&tray(), text), "L=L 10 20 11", "{text}");
    }
    assert_eq!(read(&tray(), ".ll.\n.l.."), "l=L 10 20 11");
    assert_eq!(read(&tray(), "LLll\nL.l."), "L=L 00 10 01; l=L 20 30 21");
}

#[test]
fn the_legend_names_pieces() {
    for legend in ["a b = domino", "a=DOMINO,b=Domino,", "A, B = domino", "a = domino\nb = domino"] {
        assert_eq!(read(&tray(), &format!("aabb\n....\n{legend}")), "a=domino 00 10; b=domino 20 30");
    }
    assert_eq!(read(&tray(), "L = domino\n\nLL..\n..xx"), "L=domino 00 10; x=? 21 31");
    assert_eq!(read(&tray(), "aaAA\n....\na = domino"), "a=domino 00 10; A=? 20 30");
}

#[test]
fn cells_off_the_board_come_through() {
    assert_eq!(read(&tray(), "...LL\n...L"), "L=L 30 40 31");
    assert_eq!(read(&tray(), "...LL\n...L."), "L=L 30 40 31");
    assert_eq!(read(&tray(), "LL...\n L..."), "L=L -10 00 01");
    assert_eq!(read(&tray(), " L\n.LL.\n...."), "L=L 1-1 10 20");
    assert_eq!(read(&puzzle(Square, "###/#.#", &["L=##/#."]), "LL.\n.L."), "L=L 00 10 11");
    assert_eq!(read_text(&tray(), "\n  ....\n  ..LL").unwrap()[0].position, Position { line: 3, column: 5 });
}

#[test]
fn a_margin_may_be_kept_dotted_or_dropped() {
    let puzzle = puzzle(Square, "/..##/..##", &["D=##"]);
    for text in ["\n  DD\n  ..", "DD\n..", "....\n..DD\n..##", ".....\n..DD.\n.....\n....."] {
        assert_eq!(read(&puzzle, text), "D=D 21 31", "{text}");
    }
}

#[test]
fn layers_stand_side_by_side_or_below_each_other() {
    let pyramid = puzzle(Cube, "###/###|../.#", &["D=##"]);
    for text in [
        "... |\n.D. |  D",
        "...|...\n.D.|.D.",
        "|...|...|\n|.D.|.D.|",
        "...\n.D.\n\n...\n.D.",
        "...\n.D.\n\nD",
    ] {
        assert_eq!(read(&pyramid, text), "D=D 110 111", "{text}");
    }
    assert_eq!(read(&puzzle(Cube, "#|.|#", &["D=#|.|#"]), "D|.|D"), "D=D 000 002");
    assert_eq!(refusal(&pyramid, "...\n..."), (ReadErrorKind::Layers { found: 1, expected: 2 }, 1, 1));
    assert_eq!(refusal(&pyramid, "...\n...|.|D"), (ReadErrorKind::Layers { found: 3, expected: 2 }, 2, 7));
}

#[test]
fn hexagons_and_triangles_may_start_in_any_column() {
    let hex = puzzle(Hex, "# #/ # #", &["D=# #"]);
    assert_eq!(read(&hex, " . D\n  D ."), "D=D 10 01");
    assert_eq!(refusal(&hex, ". D\nD ."), (ReadErrorKind::MissingCell(Cell::flat(0, 1)), 2, 2));
    assert_eq!(refusal(&hex, ".D.\n . ."), (ReadErrorKind::BetweenCells('D'), 1, 2));

    let triangle = puzzle(Triangle, " v^v^", &["V=^v"]);
    assert_eq!(read(&triangle, "v^VV"), "V=V 30 40");
    assert_eq!(read(&triangle, "..vv"), "v=V 30 40");
}

#[test]
fn errors_name_the_line_and_column() {
    use ReadErrorKind::*;
    for (text, kind, line, column) in [
        (" \n\n", Empty, 1, 1),
        ("....\n.\t..", Tab, 2, 2),
        ("....\n\t....", Tab, 2, 1),
        ("....\n..日.", Character('日'), 2, 3),
        ("\x1b[1m....\n\x1b[38;5;16m...\x1b[0m", MissingCell(Cell::flat(3, 1)), 2, 4),
        ("  ....", MissingCell(Cell::flat(0, 1)), 2, 3),
        ("0: ....\n   ....", Unnumbered, 2, 1),
        ("....\n....\n\nLL..\nL...", ExtraRows, 4, 1),
        ("....|.\n....", Layers { found: 2, expected: 1 }, 1, 6),
        ("....\n....\na = L, b = dommino", UnknownPiece("dommino".into()), 3, 12),
        ("....\n....\na = L, a = domino", LabelTwice('a'), 3, 8),
        ("....\n....\n= L", Legend, 3, 3),
        ("....\n....\na = L, b", Legend, 3, 8),
    ] {
        assert_eq!(refusal(&tray(), text), (kind, line, column), "{text}");
    }
    assert_eq!(refusal(&tray(), &".".repeat(pavane_place::limits::FILE_BYTES + 1)).0, TooLarge);
}
