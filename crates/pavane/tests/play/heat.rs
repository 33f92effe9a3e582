//! The heat map's route.

use serde_json::{Value, json};

use crate::run::folder_with;
use crate::served::Served;

/// A bar lies at the left, in the middle or at the right of the four cells that are not left open.
const STRIP: &str =
    "board = '1x5'\nlabels = 'a b c d e'\n[piece.A]\nshape = '##'\n[piece.B]\nshape = '#'\ncopies = 2";

/// For each piece, the number of solutions in which it covers each cell.
fn counts(heat: &Value) -> Vec<Vec<u32>> {
    let total: f64 = heat["total"].as_str().unwrap().parse().unwrap();
    let chances: Vec<Vec<f64>> = serde_json::from_value(heat["chances"].clone()).unwrap();
    chances.iter().map(|cells| cells.iter().map(|chance| (chance * total).round() as u32).collect()).collect()
}

#[test]
fn the_map_is_of_the_solutions_that_remain_and_has_every_tile() {
    let folder = folder_with(&[("strip.toml", STRIP.as_bytes())]);
    let served = Served::in_folder(folder.path(), "strip.toml --leave a");
    assert_eq!(counts(&served.ask("heat", &[])), [[0, 1, 2, 2, 1], [0, 2, 1, 1, 2]]);
    let single = |column: i32| json!({ "piece": 1, "pose": 0, "at": [column, 0, 0] });
    assert_eq!(counts(&served.ask("heat", &[single(1)])), [[0, 0, 1, 2, 1], [0, 2, 1, 0, 1]]);

    let dead_end = served.ask("heat", &[single(1), single(3)]);
    assert!(dead_end["outcome"] == "none" && dead_end["reason"].is_string(), "{dead_end}");
}

#[test]
fn in_a_solid_each_piece_covers_its_size_in_every_solution() {
    let heat = Served::new("3x3x3 --pieces soma").ask("heat", &[]);
    assert_eq!(heat["total"], "11520");
    let mut sizes = Vec::from_iter(counts(&heat).iter().map(|cells| cells.iter().sum::<u32>()));
    sizes.sort_unstable();
    assert_eq!(sizes, [3, 4, 4, 4, 4, 4, 4].map(|size| size * 11520));
}

#[test]
fn a_map_that_is_out_of_reach_is_undecided() {
    let served = Served::new("20x20 --pieces pentominoes --copies any");
    assert_eq!(served.ask("heat", &[]), json!({ "outcome": "undecided" }));
}
