//! Counts that a release left part-way still end with the right numbers.

use std::path::Path;

use crate::files::unpacked;
use crate::run::{Ran, pavane_in};

/// `auto` may count a search afresh by other means. The forced engines have only the stored sums to go on.
const SEARCH: &[&str] = &["auto", "bits", "links"];
const SWEEP: &[&str] = &["auto", "sweep"];

/// `known` is the total, and then the distinct solutions and those up to rotation where they apply.
#[track_caller]
fn assert_counts(ran: &Ran, known: &[u128], engine: &str) {
    ran.ok();
    let report = ran.json();
    for (name, count) in ["total", "distinct", "up_to_rotation"].into_iter().zip(known) {
        assert_eq!(report[name], count.to_string(), "{name}, with --engine {engine}");
    }
}

#[track_caller]
fn resume(name: &str, input: &str, engines: &[&str], known: &[u128]) {
    for engine in engines {
        let (folder, file) = (unpacked(), format!("{name}.checkpoint"));
        assert!(folder.path().join(&file).exists(), "without {file} the count would start afresh");
        let count = format!("count {input} --checkpoint {file} --engine {engine} --json");
        assert_counts(&pavane_in(folder.path(), &count), known, engine);
    }
}

/// Shard 0 is finished, shard 1 begun and shard 2 untouched.
#[track_caller]
fn finish(name: &str, input: &str, engines: &[&str], known: &[u128]) {
    let merge = |folder: &Path| pavane_in(folder, &format!("merge {name} --json"));
    for engine in engines {
        let folder = unpacked();
        let folder = folder.path();
        // `split` keeps the plan that is there, and refuses it if the problem has another fingerprint.
        pavane_in(folder, &format!("split {input} --shards 3 --out {name}")).ok();
        assert_eq!(merge(folder).json()["missing"], serde_json::json!([1, 2]));
        for shard in [1, 2] {
            pavane_in(folder, &format!("work {name} --shard {shard} --engine {engine}")).ok();
        }
        assert_counts(&merge(folder), known, engine);
    }
}

#[test]
fn squares() {
    resume("square", "6x10", SEARCH, &[9356, 2339, 4678]);
}

#[test]
fn cubes_with_mirror_twins() {
    resume("cube-twins", "2x4x4 --pieces tetracubes", SEARCH, &[11120, 695, 1390]);
}

#[test]
fn hexagons() {
    resume("hex", "polyhexes-34-hexagon.toml", SEARCH, &[147480, 12290, 24580]);
}

#[test]
fn triangles() {
    resume("triangle", "hexiamonds-4x10-long-hexagon.toml", SEARCH, &[3424, 856, 1712]);
}

#[test]
fn gaps() {
    resume("gaps", "4x5 --pieces tetrominoes --copies 0..2 --gaps", SEARCH, &[59425, 15021, 29838]);
}

#[test]
fn ranges_of_copies() {
    resume("ranges", "5x8 --pieces tetrominoes --copies 1..3", SEARCH, &[78146, 19543, 39086]);
}

#[test]
fn flat_mirror_twins() {
    resume("flat-twins", "4x10 --pieces one-sided-tetrominoes --copies 1..2", SEARCH, &[8260, 2065, 4130]);
}

#[test]
fn groups_of_labelled_cells() {
    resume("groups", "calendar.toml", SEARCH, &[25061, 25061, 25061]);
}

#[test]
fn labelled_cells_left_open() {
    resume("labels", "calendar.toml --leave Jan,25", SEARCH, &[216, 216, 216]);
}

#[test]
fn a_position() {
    resume("position", "6x10 --from position.txt", SEARCH, &[838]);
}

#[test]
fn a_burrtools_file() {
    resume("burrtools", "coloured.xmpuzzle", SEARCH, &[170234, 85117, 170234]);
}

/// The release read these as their mirror images, and so numbered their placements otherwise.
#[test]
fn chiral_burrtools_files() {
    resume("chiral-cubes", "chiral-cubes.xmpuzzle", SEARCH, &[10592; 3]);
    resume("chiral-prisms", "chiral-prisms.xmpuzzle", SEARCH, &[15994; 3]);
    resume("chiral-spheres", "chiral-spheres.xmpuzzle", SEARCH, &[19; 3]);
    finish("chiral-shards", "chiral-cubes.xmpuzzle", SEARCH, &[10592; 3]);
}

#[test]
fn chiral_burrtools_files_with_parts_from_elsewhere() {
    resume("chiral-board", "chiral-cubes.xmpuzzle --pieces tiles.toml", SEARCH, &[41; 3]);
    resume("chiral-pieces", "chiral-prisms.xmpuzzle --board 3x2x3", SEARCH, &[64453, 32263, 32263]);
    resume("chiral-and-set", "chiral-cubes.xmpuzzle --pieces tetrominoes:T --total", &["bits"], &[42200]);
}

/// The picture of such a board is now the other way up, and so must the position be.
#[test]
fn a_position_in_a_chiral_burrtools_file() {
    let folder = unpacked();
    let resume =
        "count chiral-cubes.xmpuzzle --from screw.txt --checkpoint chiral-position.checkpoint --json";
    let position = std::fs::read_to_string(folder.path().join("screw.txt")).unwrap();
    std::fs::write(folder.path().join("screw.txt"), Vec::from_iter(position.lines().rev()).join("\n"))
        .unwrap();
    assert_counts(&pavane_in(folder.path(), resume), &[1855], "auto");
}

#[test]
fn the_count_of_one_chiral_file_does_not_pass_for_anothers() {
    let folder = unpacked();
    for other in ["chiral-prisms.xmpuzzle", "chiral-cubes.xmpuzzle --total", "chiral-cubes.xmpuzzle --flips"]
    {
        let resume = format!("count {other} --checkpoint chiral-cubes.checkpoint");
        assert!(pavane_in(folder.path(), &resume).err.contains("for another problem"), "{other}");
    }
}

/// The release had every placement of these, and not only those that can matter.
#[test]
fn large_rectangles() {
    resume("panels", "panels.toml", SEARCH, &[2, 1, 1]);
}

#[test]
fn dlx_text() {
    resume("dlx", "dominating-queens.dlx", SEARCH, &[4860]);
}

#[test]
fn a_sweep() {
    resume("sweep", "3x30 --pieces one-sided-pentominoes", SWEEP, &[184, 46, 92]);
}

#[test]
fn a_variant_of_a_sweep() {
    resume("sweep-variant", "3x30 --pieces one-sided-pentominoes --sweep-variant 1", SWEEP, &[184, 46, 92]);
}

#[test]
fn classes_of_dlx_text() {
    resume("distinct", "queens.dlx --distinct", SEARCH, &[365596, 45752]);
}

#[test]
fn the_frontier_of_a_sweep() {
    let known = [112202208776036178000000, 14025276099356126574624, 28050552194141575409152];
    resume("frontier", "14x14 --pieces dominoes --copies any", SWEEP, &known);
}

#[test]
fn rules_weights_and_a_block_that_wraps() {
    resume("rules", "tatami.toml", SEARCH, &[2252, 563, 1126]);
    resume("weights", "weights.dlx", SEARCH, &[10573]);
    resume("wrapped", "3x3x3 --wrap xyz --pieces tricubes --copies any --total", &["auto"], &[58460115]);
}

#[test]
fn shards_of_a_search() {
    finish("search-shards", "2x5x6", SEARCH, &[2112, 264, 528]);
}

#[test]
fn shards_of_a_sweep() {
    finish("sweep-shards", "3x30 --pieces one-sided-pentominoes", SWEEP, &[184, 46, 92]);
}
