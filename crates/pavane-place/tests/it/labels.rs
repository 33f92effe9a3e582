//! Named cells.

use pavane_place::{Cell, Overrides, Placements, Puzzle};

use crate::count::counts;
use crate::read;

const SMALL: &str = "board='2x3'\npieces='dominoes'\ncopies='any'\nlabels='''\nN # S\n1 2 3\n'''\n";

fn small() -> Puzzle {
    read(&format!("{SMALL}[groups]\npole=['N','S']\nday='1..3'"))
}

#[test]
fn choices_take_one_label_from_each_group() {
    let puzzle = small();
    assert_eq!(puzzle.board().groups().iter().map(|group| group.name()).collect::<Vec<_>>(), ["pole", "day"]);
    assert_eq!(
        puzzle.choices().map(|choice| choice.concat()).collect::<Vec<_>>(),
        ["N1", "N2", "N3", "S1", "S2", "S3"]
    );
    let totals = puzzle.choices().map(|choice| counts(&puzzle.leave_open(choice).unwrap())[0]);
    assert_eq!(totals.collect::<Vec<_>>(), [2, 0, 1, 1, 0, 2]);
    assert_eq!(read(&format!("{SMALL}groups={{pole='N, S', day=[1, '2..3']}}")), puzzle);
}

#[test]
fn leaving_a_cell_open_settles_its_group_alone() {
    let puzzle = small().leave_open([" s"]).unwrap();
    let board = puzzle.board();
    assert_eq!((board.left_open(), board.label(Cell::flat(2, 0))), (&[Cell::flat(2, 0)][..], Some("S")));
    assert_eq!((board.groups().len(), board.groups()[0].cells()), (1, &[2, 3, 4][..]));
    assert_eq!(puzzle.leave_open(["02"]), small().leave_open(["2", "S"]));
}

#[test]
fn symmetries_keep_each_group() {
    let order = |puzzle: Puzzle| puzzle.symmetries(&Placements::new(&puzzle).unwrap()).unwrap().len();
    assert_eq!((order(read(SMALL)), order(small())), (4, 2));
}

#[test]
fn bad_labels_are_explained() {
    for (labels, cause) in
        [(["N", "S"], "both in `pole`"), (["N", "n"], "twice"), (["N", "4"], "N, S, 1, 2 or 3")]
    {
        assert!(small().leave_open(labels).unwrap_err().message().contains(cause), "{labels:?}");
    }
    for (text, cause) in [
        (SMALL.replace("# ", ""), "line 5, column 1: this row has 2 labels for 3 cells"),
        (SMALL.replace('2', "n").replace("nx3", "2x3"), "line 6, column 3: two cells have the label `n`"),
        (format!("{SMALL}groups={{a='1..3',b=2}}"), "`2` is in the group `a` already"),
        (format!("{SMALL}groups.a='3..1'"), "backwards"),
        (format!("{SMALL}[groups]\ngaps=true"), "slipped under [groups]"),
    ] {
        let error = Puzzle::from_toml(&text, &Overrides::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
