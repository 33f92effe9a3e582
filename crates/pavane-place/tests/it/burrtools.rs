//! `.xmpuzzle` files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use pavane_place::{Error, ErrorKind, Note, Overrides, Puzzle, limits};

use crate::count::counts;
use crate::names;

const TWO_COLOURS: &str = "<colors><color/><color/></colors>";

/// A 2x3 box, and dominoes to go in it.
fn file(head: &str, board: &str, domino: &str, problem: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<puzzle version='2'>{head}\n<shapes><voxel x='3' y='2' z='1'>{board}</voxel>\n\
         <voxel x='3' y='1' z='1'>{domino}</voxel></shapes>\n\
         <problems><problem maxHoles='2'><result id='0'/>{problem}</problem></problems></puzzle>"
    )
}

fn plain() -> String {
    file("", "######", "##_", &dominoes("count='3'"))
}

fn dominoes(copies: &str) -> String {
    format!("<shapes><shape id='1' {copies}/></shapes>")
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Puzzle, Error> {
    Puzzle::from_xmpuzzle(bytes.as_ref(), None, &Overrides::default())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = read(plain()).unwrap();
    assert_eq!(counts(&expected), [3, 2, 2]);
    let latin1 = [plain().as_bytes(), b"<!-- caf\xe9 \x01 -->"].concat();
    let spaced = format!("\u{feff}\r\n{}", plain().replace("######", "\r\n ###\r\n ###\r\n"));
    for bytes in [gzip(plain().as_bytes()), latin1, spaced.into()] {
        assert_eq!(read(bytes).as_ref(), Ok(&expected));
    }
}

#[test]
fn a_variable_cell_of_a_piece_is_left_out_with_a_note() {
    let puzzle = read(plain().replace("##_", "##+")).unwrap();
    assert_eq!(puzzle.pieces(), read(plain()).unwrap().pieces());
    assert_eq!(puzzle.notes(), [pavane_place::Note::VariableCells("S2".into())]);
}

#[test]
fn prisms_and_spheres_keep_their_neighbours() {
    let on_grid = |grid: u32, board: &str, piece: &str, copies: &str| {
        read(file(&format!("<gridType type='{grid}'/>"), board, piece, &dominoes(copies))).unwrap()
    };
    // The first triangle has its base at the bottom, so the two rows meet only in the middle. They make no hexagon.
    let waist = on_grid(1, "######", "##_", "count='3'");
    assert_eq!(waist.board().neighbours(1).collect::<Vec<_>>(), [2, 4, 0]);
    assert_eq!(counts(&waist), [0; 3]);
    assert_eq!(counts(&on_grid(1, "######", "###", "count='2'")), [1; 3]);
    // Two balls that touch the third are as far apart as the piece's two.
    let vee = on_grid(2, "#_#_#_", "#_#", "count='1'");
    assert_eq!(vee.board().neighbours(0).count(), 2);
    assert_eq!(pavane_place::Placements::new(&vee).unwrap().iter().collect::<Vec<_>>(), [(0, &[1, 2][..])]);
}

#[test]
fn colourings_of_the_same_cells_are_different_placements() {
    let [total, _, distinct] =
        counts(&read(file(TWO_COLOURS, "######", "#1#_", &dominoes("count='3'"))).unwrap());
    assert_eq!((total, distinct), (24, 7));
}

#[test]
fn colours_match_only_as_listed() {
    let total = |head, pair| {
        let problem = format!("{}<bitmap>{pair}</bitmap>", dominoes("count='3'"));
        counts(&read(file(head, "#2#####", "#1#_", &problem)).unwrap())[0]
    };
    assert_eq!(total(TWO_COLOURS, ""), 12);
    assert_eq!(total(TWO_COLOURS, "<pair piece='1' result='0'/>"), 12);
    assert_eq!(total(TWO_COLOURS, "<pair piece='0' result='1'/>"), 24);
    assert_eq!(total("<colors/>", ""), 24);
}

#[test]
fn a_colour_breaks_the_boards_symmetry() {
    assert_eq!(
        counts(&read(file(TWO_COLOURS, "#1#####", "##_", &dominoes("count='3'"))).unwrap()),
        [3, 3, 3]
    );
}

#[test]
fn holes_are_bounded_only_where_copies_have_a_range() {
    let puzzle = |copies| read(file("", "++++++", "##_", &dominoes(copies))).unwrap();
    assert_eq!((puzzle("min='0' max='3'").max_holes(), counts(&puzzle("min='0' max='3'"))[0]), (Some(2), 14));
    assert_eq!((puzzle("").max_holes(), counts(&puzzle(""))[0]), (None, 7));
}

#[test]
fn entries_and_problems_are_told_apart() {
    let second =
        "</problem><problem name='Two'><result id='0'/><shapes><shape id='1'/><shape id='1'/></shapes>";
    let text = file("", "######", "##_", &format!("{}{second}", dominoes("")));
    assert_eq!(read(&text).unwrap().notes(), [Note::SeveralProblems(2)]);
    let problem = |number| Puzzle::from_xmpuzzle(text.as_bytes(), Some(number), &Overrides::default());
    assert_eq!((problem(2).unwrap().title(), names(&problem(2).unwrap()).as_str()), (Some("Two"), "S2 S2-2"));
    assert!(
        [0, 3].into_iter().all(|number| problem(number).unwrap_err().message().contains("the file has 2"))
    );
}

#[test]
fn bad_files_are_explained() {
    for (from, to, cause) in [
        ("version='2'>", "><gridType type='3'/>", "rhombic"),
        ("version='2'>", "><gridType type='4'/>", "tetra-octa"),
        ("version='2'>", "><gridType type='2'/>", "x + y + z must be even"),
        ("result id='0'", "result id='4294967295'", "no result shape"),
        ("shape id='1'", "shape id='2'", "no shape with id 2"),
        ("##_", "##", "line 4, column 1: piece S2: there are too few symbols"),
        ("##_", "##__", "too many symbols"),
        ("##_", "___", "no cells"),
        ("y='2' z='1'", "y='99999' z='99999'", "the limit is"),
        ("count='3'", "min='2' max='1'", "backwards"),
        ("</puzzle>", "", "malformed"),
    ] {
        let error = read(plain().replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read(&gzip(plain().as_bytes())[..40]).unwrap_err().message().contains("gzip"));
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat((limits::FILE_BYTES >> 20) + 1);
    assert_eq!(read(bomb).unwrap_err().kind(), ErrorKind::Limit);
}
