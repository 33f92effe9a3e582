//! What sizes, pictures and puzzle files mean.

use pavane_place::{Cell, Copies, Lattice, Note, Overrides, Puzzle, is_picture, looks_like_size};

use crate::{names, overriding, read, shape};

const CLEAN: &str = "pieces = ['pentominoes:F,Y']\nboard = '''\n.##\n##?\n'''\n[piece.hook]\nwalk = 'DR'\n";

fn board(lattice: &str, text: &str) -> Vec<Cell> {
    read(&format!("lattice='{lattice}'\npiece.A.shape=[[0,0]]\nboard='''\n{text}\n'''"))
        .board()
        .cells()
        .to_vec()
}

#[test]
fn ordinary_variations_read_as_the_clean_file() {
    let variations = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\n    "),
        CLEAN.replace('\n', "\n\t"),
        CLEAN.replace('\n', " \t\n"),
        CLEAN.replace("'''\n", "'''\n\n\n").replace("?\n", "?\n\n"),
        CLEAN.replace('\'', "\""),
        CLEAN.replace("'''\n.", "\"\"\"\\\n.").replace("'''", "\"\"\""),
        CLEAN.replace("pentominoes:F,Y", "Pentominoes: f, y").replace("board", "Board"),
        CLEAN.replace(".##\n##", "0XX\nXX"),
        CLEAN.replace('#', "O"),
        CLEAN.replace('#', "*"),
        CLEAN.replace('#', "█"),
        CLEAN.replace(".##\n##", "\u{a0}11_\n11"),
    ];
    for text in variations {
        assert_eq!(read(&text), read(CLEAN), "{text:?}");
    }
}

#[test]
fn sizes_are_layers_rows_and_columns() {
    let size = |text| Puzzle::from_size(text, &Overrides::default()).unwrap();
    assert_eq!(size("6x10").board().shape().extent(), [10, 6, 1]);
    assert_eq!(size("3x4x5").board().shape().extent(), [5, 4, 3]);
    for text in ["6X10", "6×10", "6 x 10", " 6*10 "] {
        assert!(looks_like_size(text));
        assert_eq!(size(text), size("6x10"));
    }
    assert_eq!(board("square", "10X10").len(), 100);
    assert_eq!(board("hex", "2x2"), board("hex", "# #\n # #"));
    assert_eq!(board("triangle", "2x2"), board("triangle", " ^v^v\n^v^v"));
    assert_eq!(board("triangle", "3x1"), board("triangle", "  ^v\n ^v\n^v"));
    assert!(!["6x10.toml", "box", "x", "-", "6x10/a", "1.2"].into_iter().any(looks_like_size));
}

#[test]
fn layers_lie_apart_or_side_by_side() {
    let expected = shape("##/#.|.#/..|#./..").cells().to_vec();
    for text in [
        "##\n#.\n\n.#\n..\n\n\n#",
        "##|.#|#.\n#.|..|..",
        "  ## |  # | #\n  #  |    |",
        "## | .#\n#. | ..\n\n#",
    ] {
        assert_eq!(board("cube", text), expected, "{text}");
    }
}

#[test]
fn hexagons_and_triangles_set_their_own_parity() {
    assert_eq!(board("hex", " # #\n#"), [Cell::flat(1, 0), Cell::flat(2, 0), Cell::flat(0, 1)]);
    assert_eq!(board("triangle", "v?\n^"), [Cell::flat(1, 0), Cell::flat(2, 0), Cell::flat(1, 1)]);
}

#[test]
fn the_board_and_the_sets_imply_the_lattice() {
    for (text, lattice, flips) in [
        ("board='2x2'\npieces='dominoes'", Lattice::Square, true),
        ("board='##|##'\npieces='dominoes'", Lattice::Cube, false),
        ("board=[[0,0,-1]]\npieces='dominoes'", Lattice::Cube, false),
        ("board='2x2'\npieces=['dominoes','soma']", Lattice::Cube, false),
        ("board='2x2'\npieces='dihexes'", Lattice::Hex, true),
        ("board='^v'\npiece.A.shape='^'", Lattice::Triangle, true),
    ] {
        assert_eq!((read(text).lattice(), read(text).pieces()[0].flips()), (lattice, flips), "{text}");
    }
}

#[test]
fn overrides_replace_top_level_keys_and_never_a_pieces_own() {
    let text = "board='4x4'\npieces='soma'\ncopies=2\npiece.A={walk='R',copies='0..3',flips=false}\npiece.B.walk='RR'";
    let overrides = overriding(|overrides| {
        overrides.pieces = vec!["trominoes:L".into(), "one-sided-tetrominoes:S".into()];
        (overrides.copies, overrides.flips, overrides.gaps) = (Some(Copies::ANY), Some(true), Some(true));
    });
    let puzzle = Puzzle::from_toml(text, &overrides).unwrap();
    let rules =
        puzzle.pieces().iter().map(|piece| format!("{} {} {}", piece.name(), piece.copies(), piece.flips()));
    assert_eq!(rules.collect::<Vec<_>>(), ["L any true", "S any false", "A 0..3 false", "B any true"]);
    assert!(puzzle.board().may_stay_empty(0) && puzzle.lattice() == Lattice::Square);
    let overrides = overriding(|overrides| overrides.flips = Some(true));
    for text in ["board='4x4'\npieces='one-sided-trominoes'", "board='4x4'\npieces='trominoes'\nturns=false"]
    {
        assert_eq!(
            Puzzle::from_toml(text, &overrides).unwrap_err().kind(),
            pavane_place::ErrorKind::Overruled
        );
    }
}

#[test]
fn a_drawing_gives_pieces_and_a_board() {
    let puzzle = read("drawing='''\n.XXO\n?XOO\n'''\npiece.O.copies=2");
    assert_eq!(names(&puzzle), "X O");
    assert_eq!(puzzle.pieces()[0].shape(), &shape("##/#."));
    assert_eq!(puzzle.pieces()[1].copies(), Copies::exactly(2));
    assert_eq!(puzzle.board().shape(), &shape(".###/####"));
    assert!(puzzle.board().may_stay_empty(3));
    assert_eq!(puzzle.notes(), [Note::SameShape(vec!["X".into(), "O".into()])]);
    assert_eq!(read("board='3x3'\ndrawing='AAB'").board().size(), 9);
    assert_eq!(read("lattice='triangle'\ndrawing='''\nBAA\n.A\n'''").board().shape(), &shape("v^v/.v"));
}

#[test]
fn a_bare_picture_is_a_board() {
    assert!(is_picture("\u{feff}##?\r\n#.#|X\n") && !is_picture("a b\na") && !is_picture(" \n"));
    let puzzle = Puzzle::from_picture("##\n##\n\n##\n", &Overrides::default()).unwrap();
    assert_eq!((puzzle.lattice(), puzzle.board().size(), puzzle.pieces().len()), (Lattice::Cube, 6, 12));
}
