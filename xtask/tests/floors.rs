//! Each folder of the core imports only those that its `lib.rs` lists before it.

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// What follows each `crate::` outside the comments. A name from the crate's root would hide its folder, so it counts as it is.
fn imports(source: &str) -> Vec<&str> {
    let code = source.lines().map(|line| line.split("//").next().unwrap());
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()).collect()
}

#[test]
fn no_import_of_the_core_points_upward() {
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/pavane-dlx/src");
    let root = fs::read_to_string(core.join("lib.rs")).unwrap();
    let modules = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let floors: Vec<_> = modules.filter(|name| core.join(name).is_dir()).collect();
    assert!(floors.len() > 10, "{floors:?}");
    for (level, floor) in floors.iter().enumerate() {
        for file in files_in(&core.join(floor)) {
            for import in imports(&fs::read_to_string(&file).unwrap()) {
                assert!(floors[..=level].contains(&import), "{} imports crate::{import}", file.display());
            }
        }
    }
}

#[test]
fn every_path_from_the_root_is_seen() {
    let source =
        "use crate::race::Race; // crate::api\nuse crate::{Error, run};\nlet most = crate::MAX_ITEMS;";
    assert_eq!(imports(source), ["race", "", "MAX_ITEMS"]);
}
