//! Named boards, `--board` and `--pieces FILE.toml`.

use crate::run::{folder_with, pavane, pavane_in};

const FILES: [(&str, &[u8]); 8] = [
    ("bars.toml", b"copies = 'any'\n[piece.D]\nshape = '##'\n"),
    ("combs.toml", b"lattice = 'hex'\ncopies = 'any'\n[piece.D]\nshape = '# #'\n"),
    ("own.toml", b"board = 'aztec-1'\n[piece.M]\nshape = '#'\ncopies = 4\n"),
    ("broken.toml", b"\n[piece.D]\nshape = '#k'\n"),
    ("ring.txt", b"###\n#.#\n###\n"),
    ("aztec-9", b"##\n"),
    ("list/tiles.toml", b"pieces = 'trominoes'\ncopies = 'any'\n"),
    ("list/counts.tsv", b"input\ttotal\n2x3 --pieces tiles.toml\t3\ntiles.toml --board aztec-1\t0\n"),
];

#[test]
fn named_boards_have_their_cells_and_their_symmetries() {
    let boards = [
        ("aztec-4", "polyominoes-1", 40, 8),
        ("hexagon-3", "polyhexes-1", 19, 12),
        ("hexagon-2", "polyiamonds-1", 24, 12),
        ("hexagon-3", "polyiamonds-1", 54, 12),
        ("triangle-5", "polyhexes-1", 15, 6),
        ("triangle-4", "polyiamonds-1", 16, 6),
        ("Triangle-5", "polyiamonds-1", 25, 6),
    ];
    for (name, pieces, cells, symmetries) in boards {
        let mut rules = pavane_place::Overrides::default();
        rules.pieces.push(pieces.to_owned());
        let puzzle = pavane_place::Puzzle::from_size(name, &rules).unwrap();
        let group = puzzle.symmetries(&pavane_place::Placements::new(&puzzle).unwrap()).unwrap();
        assert_eq!((puzzle.board().size(), group.len()), (cells, symmetries), "{name} {pieces}");
    }
    assert_eq!(pavane("count hexagon-2 --pieces polyiamonds-2 --copies any --total").ok(), "20 solutions\n");
}

#[test]
fn boards_and_pieces_come_from_anywhere() {
    let folder = folder_with(&FILES);
    let totals = [
        ("2x4 --pieces bars.toml", "5"),
        ("2x4 --pieces bars.toml --copies 3", "0"),
        ("2x2x2 --pieces bars.toml", "9"),
        ("2x2 --pieces bars.toml --pieces polyominoes-1 --copies any", "7"),
        ("triangle-4 --pieces combs.toml", "6"),
        ("aztec-9 --pieces bars.toml", "1"),
        ("bars.toml --board aztec-3", "64"),
        ("bars.toml --board ring.txt", "2"),
        ("own.toml", "1"),
        ("own.toml --pieces bars.toml", "2"),
        ("own.toml --pieces bars.toml --board 2x3", "3"),
    ];
    for (input, total) in totals {
        assert_eq!(
            pavane_in(folder.path(), &format!("count {input} --json")).json()["total"],
            total,
            "{input}"
        );
    }
    assert_eq!(pavane_in(folder.path(), "series bars.toml --board 2xn --n 4..5").ok(), "4 5\n5 8\n");
    assert_eq!(
        pavane_in(folder.path(), "count bars.toml --board 2x4..5 --total").ok(),
        "board,total\n2x4,5\n2x5,8\n"
    );
    assert!(pavane_in(folder.path(), "verify list/counts.tsv").ok().contains("2 passed"));
    assert_eq!(pavane("count data/puzzles/calendar.toml --board 2x2 --total").ok(), "0 solutions\n");
}

#[test]
fn faults_name_their_part() {
    let folder = folder_with(&FILES);
    let refused = |arguments: &str, words: &[&str]| pavane_in(folder.path(), arguments).refused(words);
    refused("count pyramid-4 --pieces soma", &["sphere lattice"]);
    refused("count tetrahedron-4 --pieces hexiamonds", &["sphere lattice"]);
    refused("count hexagon-3", &["hex or the triangle lattice"]);
    refused("count aztec-3 --pieces tetrahexes", &["square lattice"]);
    refused("count aztec-0", &["starts at 1"]);
    refused("count aztec-800", &["too many cells"]);
    refused("count aztec-99999999999999999999999", &["too many cells"]);
    refused("count 2x2 --pieces broken.toml", &["broken.toml: line 3"]);
    refused("count 2x2 --pieces missing.toml", &["missing.toml"]);
    refused("count combs.toml --board 2x2 --pieces own.toml", &["own.toml", "do not fit"]);
    refused("count bars.toml --board missing.txt", &["--board missing.txt"]);
    refused("count bars.toml --board broken.toml", &["broken.toml"]);
    refused("count 2x2 --board 3x3", &["a board already"]);
    refused("export 2x2 --pieces bars.toml --out bars.toml", &["overwrite"]);
    refused("export bars.toml --board ring.txt --out ring.txt", &["overwrite"]);
}

#[test]
fn a_size_serves_as_a_piece() {
    assert_eq!(pavane("count 4x4 --pieces 2x2 --pieces 1x1 --copies any --total").ok(), "35 solutions\n");
    assert_eq!(pavane("count 2x2x2 --pieces 1x1x2 --copies any --total").ok(), "9 solutions\n");
}
