//! The exports for BurrTools and for a 3D printer.

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn a_burrtools_file_counts_the_same() {
    let folder = folder_with(&[]);
    pavane_in(folder.path(), "export 3x20 --to xmpuzzle --out strip.xmpuzzle").ok();
    assert_eq!(pavane_in(folder.path(), "count strip.xmpuzzle --json").json()["distinct"], "2");
    pavane("export data/puzzles/calendar.toml --to xmpuzzle").refused(&["labelled cells"]);
    pavane("export data/dlx/queens-8.dlx --to xmpuzzle").refused(&["DLX text"]);
}

#[test]
fn each_piece_gets_a_file_of_its_own_within_the_folder() {
    let pieces = ["a", "A", "../up", "nul"].map(|name| format!("piece.'{name}'.shape = '#'\n")).concat();
    let folder = folder_with(&[("odd.toml", format!("board = '2x2'\n{pieces}").as_bytes())]);
    let export = |flags| pavane_in(folder.path(), &format!("export odd.toml --to stl {flags}"));
    export("--out parts --cell-size 8 --clearance 0.5").ok();
    for name in ["a", "A-2", "___up", "nul_"] {
        let cube = std::fs::read(folder.path().join(format!("parts/{name}.stl"))).unwrap();
        assert!(cube.len() == 84 + 12 * 50 && cube.windows(4).any(|bytes| bytes == 7.5_f32.to_le_bytes()));
    }
    export("--out all.stl").ok();
    assert_eq!(std::fs::read(folder.path().join("all.stl")).unwrap().len(), 84 + 4 * 12 * 50);
    assert_eq!(export("--out odd.toml").status, 2);
    pavane("export 6x10 --to stl --clearance -1").refused(&["clearance"]);
    pavane("export 6x10 --cell-size 5").refused(&["--to stl"]);
}

#[test]
fn one_file_has_every_copy_that_a_solution_may_need() {
    let folder = folder_with(&[]);
    let export =
        |flags: &str| pavane_in(folder.path(), &format!("export --pieces monominoes --to stl {flags}"));
    for (flags, cubes) in [("1x3 --copies 3", 3), ("2x2 --copies any", 4), ("2x2 --copies 0..2 --gaps", 2)] {
        export(&format!("{flags} --out x.stl")).ok();
        assert_eq!(
            std::fs::read(folder.path().join("x.stl")).unwrap().len(),
            84 + cubes * 12 * 50,
            "{flags}"
        );
    }
    export("200x200 --copies any --out x.stl").refused(&["too many", "folder"]);
    assert!(export("1x3 --copies 3 --out parts").err.contains("print 3 copies"));
}
