//! The sphere and prism lattices, and the keys `wrap`, `colours` and `shapes`.

use pavane_place::{Cell, Lattice, Overrides, Placements, Puzzle, Shape, Wrap};

use crate::count::counts;

/// A puzzle file, with `;` for a line break.
fn read(text: &str) -> Puzzle {
    crate::read(&text.replace(';', "\n"))
}

fn placements(text: &str) -> usize {
    Placements::new(&read(text)).unwrap().len()
}

fn group_order(text: &str) -> usize {
    let puzzle = read(text);
    puzzle.symmetries(&Placements::new(&puzzle).unwrap()).unwrap().len()
}

#[test]
fn piles_have_their_sizes_and_symmetries() {
    for (name, balls, order) in
        [("pyramid-4", 30, 8), ("pyramid-5", 55, 8), ("tetrahedron-3", 10, 24), ("tetrahedron-4", 20, 24)]
    {
        let text = format!("board='{name}';pieces='monominoes'");
        assert_eq!(
            (read(&text).lattice(), placements(&text), group_order(&text)),
            (Lattice::Sphere, balls, order)
        );
    }
}

#[test]
fn flat_pieces_lie_in_the_planes_of_their_own_kind() {
    let on = |board: &str, shape: &str| placements(&format!("board='{board}';[piece.A];{shape}"));
    // Four balls on a square and one above have four triangles, and besides the base's two upright right angles.
    assert_eq!(on("pyramid-2", "shape='# #/ #'"), 4);
    assert_eq!(on("pyramid-2", "shape='##/#.'"), 4 + 2);
    assert_eq!(on("tetrahedron-2", "shape='##/#.'"), 0);
    for right_angle in
        ["shape='o o/ o'", "walk='RD'", "shape=[[0,0],[1,0],[1,1]]", "shape=[[0,0,0],[1,0,1],[2,0,0]]"]
    {
        assert_eq!(on("pyramid-2", right_angle), 6, "{right_angle}");
    }
    // A bar of three with a ball beside its end lies along each of six edges, from either end, in either face.
    assert_eq!(on("tetrahedron-3", "shape='# # #/ #'"), 6 * 2 * 2);
}

#[test]
fn layers_of_triangles_are_prisms() {
    for text in [
        "board='2x1x1';pieces='diamonds'",
        "board='^v|^v';[piece.D];shape='^v'",
        "lattice='prism';board='2x1x1';[piece.D];shape='^|^'",
    ] {
        assert_eq!(
            (read(text).lattice(), placements(text), group_order(text)),
            (Lattice::Prism, 2, 8),
            "{text}"
        );
    }
}

#[test]
fn a_wrapped_piece_is_placed_once_on_its_cells_and_never_on_itself() {
    let on = |board: &str, wrap: &str, shape: &str| {
        placements(&format!("board='{board}';wrap='{wrap}';[piece.A];shape='{shape}'"))
    };
    assert_eq!([on("3x4", "x", "##"), on("3x4", "y", "##"), on("3x4", "xy", "##")], [20, 21, 24]);
    assert_eq!([on("1x2", "x", "##"), on("1x3", "x", "###"), on("1x2", "xy", "###")], [1, 1, 0]);
    let order =
        |board: &str, wrap: &str| group_order(&format!("board='{board}';wrap='{wrap}';pieces='dominoes'"));
    assert_eq!([order("4x4", "xy"), order("4x4", "x"), order("3x4", "xy")], [16 * 8, 4 * 4, 12 * 4]);
    assert_eq!(
        read("board='2x2';wrap='Y';pieces='dominoes'").on_board("3x3").unwrap().board().wrap(),
        Some(Wrap::Y)
    );
}

#[test]
fn a_colour_lies_on_its_own_or_on_none() {
    let on = |board: &str, piece: &str| {
        placements(&format!("board='1x4';colours='{board}';[piece.A];shape='##';colours='{piece}'"))
    };
    assert_eq!(
        [on("BWBW", "BW"), on("BWBW", "BB"), on("BWB#", "BB"), on("BWBW", "##"), on("BWBW", "bw")],
        [3, 0, 1, 3, 0]
    );
    assert_eq!(on("####", "BW"), 6);
    assert_eq!(group_order("board='2x2';colours='BW/WB';pieces='dominoes'"), 4);
    assert_eq!(placements("board='1x3';colours='BBW';pieces='dominoes';[piece.D];colours='BW'"), 1);
}

#[test]
fn colours_are_drawn_as_the_cells_are_on_every_lattice() {
    for (lattice, board, colours) in [
        ("cube", "##|.#", "#B|.#"),
        ("hex", " # #/#", " # B/#"),
        ("triangle", "v^/^", "vB/^"),
        ("prism", "^v|^.", "#B|#."),
        ("sphere", "o.o|.o.", "#.B|.#."),
    ] {
        let piece = format!("[piece.A];shape='{board}';colours='{colours}'");
        let puzzle = read(&format!("lattice='{lattice}';board='{board}';colours='{colours}';{piece}"));
        assert_eq!([0, 1, 2].map(|cell| puzzle.board().colour(cell) != 0), [false, true, false], "{lattice}");
        assert_eq!(puzzle.pieces()[0].colour(1), puzzle.board().colour(1));
    }
    // Among balls, the cells of a flat piece come in another order.
    let bar = |colours: &str| {
        placements(&format!(
            "board='o.../.o../..o.';colours='A.../.B../..C.';[piece.A];shape='###';colours='{colours}'"
        ))
    };
    assert_eq!([bar("ABC"), bar("BCA")], [1, 0]);
    assert_eq!(placements("board='o.o/.o.';colours='A.C/.B.';[piece.A];shape='##/#.';colours='BA/C.'"), 1);
}

#[test]
fn a_piece_lies_as_any_of_its_shapes() {
    assert_eq!(placements("board='2x3';[piece.A];shapes=['###', '##/#.', 'RD', '#/#/#']"), 2 + 8);
    assert_eq!(
        placements("board='1x3';colours='BBW';[piece.A];shapes=['##', '#'];colours=['BW', 'B']"),
        1 + 2
    );
    assert_eq!(counts(&read("board='1x4';copies='any';[piece.A];shapes=['#', '##']")), [5, 4, 4]);
}

#[test]
fn two_symbols_for_cells_are_refused_unless_there_are_colours() {
    for text in ["board='XO/OX'\npiece.A.shape='XX'", "board='2x2'\npiece.A.shape='XO'"] {
        let error = pavane_place::Puzzle::from_toml(text, &Default::default()).unwrap_err().to_string();
        assert!(error.contains("`X` and `O`") && error.contains("`colours`"), "{error}");
    }
    assert_eq!(read("board='XO/OX';colours='XO/OX';[piece.A];shape='XO';colours='XO'").notes(), []);
}

#[test]
fn a_mirror_that_swaps_two_groups_is_no_symmetry() {
    assert_eq!(
        group_order("board='1x4';pieces='monominoes';labels='a b c d';groups={left='a b',right='c d'}"),
        2
    );
}

#[test]
fn slips_are_explained() {
    for (text, cause) in [
        (
            "board='2x2';pieces='dominoes';wrap='w'",
            "line 3, column 6: unknown wrap `w`: choose from x, y or xy",
        ),
        ("board='2x2';pieces='dominoes';wrap=true", "text in quotes"),
        ("board='##/#.';pieces='dominoes';wrap='x'", "whole box"),
        ("board='2x2';pieces='dihexes';wrap='x'", "squares or cubes"),
        ("board='2x2';pieces='dominoes';colours='BW/W'", "for 3 cells, and there are 4"),
        (
            "board='2x2';pieces='dominoes';colours='BWB/W'",
            "line 3, column 12: the colours of the board: this is not where",
        ),
        ("board='2x2';pieces='dominoes';colours='BW/W1'", "`1` is not a colour"),
        ("board='2x2';[piece.A];shapes=[]", "at least one"),
        ("board='2x2';[piece.A];shapes='##'", "a list of shapes"),
        ("board='2x2';[piece.A];shape='#';shapes=['##']", "both a `shape` and `shapes`"),
        ("board='2x2';[piece.A];shapes=['#','##'];colours='B'", "each of the 2 shapes"),
        (&format!("board='2x2';[piece.A];shapes=[{}]", "'#',".repeat(65)), "the limit is 64"),
        ("lattice='sphere';board=[[1,0,0]];pieces='dominoes'", "[1, 0, 0] is not on the sphere lattice"),
        ("lattice='sphere';board='##';pieces='dominoes'", "this ball is off by one column"),
        ("board='pyramid-2';[piece.A];shape='#.#/.#.'", "squares, hexagons or one layer of balls"),
        ("board='pyramid-200';pieces='dominoes'", "too many cells"),
        ("board='2x2';pieces='polyabolos-3'", "no such lattice"),
    ] {
        let error =
            Puzzle::from_toml(&text.replace(';', "\n"), &Overrides::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(Shape::new(Lattice::Sphere, [Cell::new(0, 1, 1)]).is_ok());
}
