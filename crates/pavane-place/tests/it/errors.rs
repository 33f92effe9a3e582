//! Bad input gets one line that names the cause and its place.

use pavane_place::{ErrorKind, Overrides, Placements, Puzzle, Shape, looks_like_size};

use crate::read;

fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (text, place, cause) in cases {
        let error = Puzzle::from_toml(text, &Overrides::default()).expect_err(text);
        let found = error.position().map(|at| format!("{}:{}", at.line, at.column)).unwrap_or_default();
        assert!(found == *place && error.message().contains(cause), "{text}\n{error}");
        assert!(!error.to_string().contains('\n'));
    }
}

#[test]
fn bad_sizes() {
    for (text, cause) in [
        ("6x", "a side is missing"),
        ("0x5", "a side is 0"),
        ("6x10x", "a side is missing"),
        ("6x-1", "`-1` is not a positive"),
        ("60", "two sides or three"),
        ("1x2x3x4", "two sides or three"),
        ("100000x100000", "the limit is 1000000"),
        ("99999999999999999999x1", "the limit is 1000000"),
    ] {
        assert!(looks_like_size(text));
        let error = Puzzle::from_size(text, &Overrides::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn bad_pictures() {
    assert_refused(&[
        ("board='''\n  ##\n  #é\n'''", "3:4", "`é` is not part of a picture"),
        ("board='''\r\n##\r\n#\t#\r\n'''", "3:2", "tab"),
        ("board='##/#a'", "1:12", "`a` is not part"),
        ("board=\"##\\n#a\"", "1:7", "`a` is not part"),
        ("board='''\n# #\n# #\n'''", "2:3", "ambiguous"),
        ("board='''\n# . #\n'''", "2:3", "ambiguous"),
        ("board='''##\n         ##'''", "1:10", "line of its quotes"),
        ("board='''\n..\n'''", "1:7", "the board: there are no cells"),
        ("board=[]", "1:7", "no cells"),
        ("board='''\n##|##\n##\n'''", "3:1", "`|`"),
        ("board='''\n #|##\n #|##\n'''", "3:2", "first layer"),
        ("lattice='square'\nboard='''\n##\n\n##\n'''", "5:1", "another layer"),
        ("lattice='hex'\nboard='''\n# # #\n# # #\n# # #\n'''", "4:1", "off by one"),
        ("lattice='hex'\nboard='''\n # #\n # # #\n# # #\n'''", "3:2", "off by one"),
        ("board='''\n^v^\nv^^\n'''", "3:3", "should be `v`"),
        ("board='^#'", "1:9", "`^` or `v`"),
        ("lattice='triangle'\nboard='??'", "2:8", "direction"),
        ("board='2x2'\n[piece.A]\nshape='#?'", "3:9", "piece A: `?` is for boards"),
        ("drawing='AA0'", "1:12", "`0` is not a piece"),
    ]);
}

#[test]
fn bad_keys_and_names() {
    assert_refused(&[
        ("bord='2x2'", "1:1", "did you mean `board`?"),
        ("board='2x2'\npieces=['soma', 'pentominos']", "2:17", "did you mean `pentominoes`?"),
        ("board='2x2'\npieces='tangram'", "2:8", "choose from"),
        ("board='2x2'\npieces='polyominoes-30'", "2:8", "to polyominoes-10"),
        ("board='2x2'\npieces='one-sided-soma'", "2:8", "do not flip"),
        ("board='2x2'\npieces='pentominoes:Q'", "2:8", "F, I, L"),
        ("board='2x2'\npieces=['soma','soma']", "2:16", "listed twice"),
        ("board='2x2'\npieces=['dihexes','dominoes']", "2:8", "dominoes: square cells do not fit the hex"),
        ("board='2x2'\nlattice='hexagonal'", "2:9", "did you mean `hex`?"),
        ("[piece.A]\nwalk='R'\nboard='2x2'", "3:1", "slipped under [piece.A]"),
        ("board='2x2'\n[piece.A]\nwalk='R'\nflip=true", "4:1", "did you mean `flips`?"),
        ("board='2x2'\n[pieces.A]\nwalk='R'", "2:2", "with no `s`"),
        ("board='2x2'\n[piece]\nwalk='R'", "3:1", "[piece.A]"),
        ("board='2x2'\n[piece.A]\ncopies=2", "2:8", "needs a `shape`"),
        ("board='2x2'\n[piece.A]\nshape='RDR'", "3:1", "write `walk`"),
        ("board='2x2'\npieces='pentominoes'\npiece.X.walk='R'", "3:7", "named `X` already"),
        ("board='2x2'", "", "no pieces"),
        ("pieces='soma'", "", "no `board`"),
    ]);
}

#[test]
fn bad_values() {
    assert_refused(&[
        ("board=6x10", "1:7", "write \"6x10\""),
        ("board='2x2'\npieces='soma'\ncopies='3..1'", "3:8", "backwards"),
        ("board='2x2'\npieces='soma'\ncopies=-1", "3:8", "not a number of copies"),
        ("board='2x2'\npieces='soma'\ncopies=99999999999", "3:8", "too many copies"),
        ("board='2x2'\npieces='soma'\ngaps='yes'", "3:6", "true or false"),
        ("board='2x2'\npiece.A.walk='RDX'", "2:17", "`X` is not a step"),
        ("board='2x2'\npiece.A.walk='RF'", "2:14", "cube lattice"),
        ("board='2x2'\nlattice='hex'\npiece.A.walk='R'", "3:14", "squares and cubes"),
        ("board=[[0,0],[1,0,0]]", "1:14", "should have 2"),
        ("board=[[0,0],[0,0]]", "1:14", "listed twice"),
        ("board=[[0,0],[0,4294967296]]", "1:7", "too large"),
        ("board=[[0,0],[9000,9000]]", "1:7", "box around"),
        ("board='100000x2'\npieces='dihexes'", "1:7", "box around"),
    ]);
}

#[test]
fn input_beyond_a_limit_is_refused() {
    let puzzle = read("board='500x500'\npiece.A.shape='100x100'");
    assert_eq!(Placements::new(&puzzle).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Shape::from_walk(&"R".repeat(1_000_001)).unwrap_err().kind(), ErrorKind::Limit);
    // The bound that needs no counting is passed here, and the limit itself is not.
    assert_eq!(Placements::new(&read("board='120x120'\npiece.A.shape='119x120'")).unwrap().len(), 4);
}
