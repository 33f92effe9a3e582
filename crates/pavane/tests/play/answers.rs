//! What the server says of a position.

use serde_json::{Value, json};

use crate::run::folder_with;
use crate::served::Served;

const DOMINOES: &str = "2x4 --pieces dominoes --copies any";

/// A domino that stands or lies, with its first cell in this column of the top row.
fn domino(served: &Served, stands: bool, column: i32) -> Value {
    let puzzle = served.get("/api/puzzle").ok();
    let mut poses = puzzle["pieces"][0]["poses"].as_array().unwrap().iter();
    let pose = poses.position(|pose| (pose["tiles"][1]["at"] == json!([0, 1, 0])) == stands);
    json!({ "piece": 0, "pose": pose.unwrap(), "at": [column, 0, 0] })
}

#[test]
fn the_count_follows_the_position() {
    let served = Served::new(DOMINOES);
    let total = |placed: &[Value]| served.ask("count", placed)["total"].clone();
    assert_eq!(total(&[]), "5");
    assert_eq!(total(&[domino(&served, true, 0)]), "3");
    assert_eq!(total(&[domino(&served, false, 0)]), "2");

    let overlap = [domino(&served, true, 0), domino(&served, false, 0)];
    assert!(served.ask("check", &overlap)["refusal"].as_str().unwrap().contains("lies already"));
    assert!(
        served.ask("check", &[domino(&served, false, 3)])["refusal"]
            .as_str()
            .unwrap()
            .contains("off the board")
    );
}

#[test]
fn a_dead_end_has_no_hint() {
    let served = Served::new("3x20");
    // The F pentomino as drawn, at the left end, cuts off a corner.
    let position = [json!({ "piece": 0, "pose": 0, "at": [0, 0, 0] })];
    assert_eq!(served.ask("count", &position), json!({ "solved": false, "total": "0", "at_least": null }));
    let hint = served.ask("hint", &position);
    assert!(hint["outcome"] == "none" && hint["reason"].is_string(), "{hint}");
    assert_eq!(served.ask("solve", &position)["outcome"], "none");
}

#[test]
fn a_hint_and_then_solve_finish_a_puzzle_on_every_lattice() {
    let files = ["hexiamonds-4x9", "tetrahexes-4x7", "soma-sofa", "calendar"];
    let files = files.map(|name| format!("data/puzzles/{name}.toml"));
    for arguments in files.iter().map(String::as_str).chain(["6x10", DOMINOES]) {
        let served = Served::new(arguments);
        let mut position = served.ask("hint", &[])["add"].as_array().unwrap().clone();
        assert_eq!(position.len(), 1, "{arguments}");
        position.extend(served.ask("solve", &position)["add"].as_array().unwrap().clone());
        assert_eq!(served.ask("count", &position), json!({ "solved": true, "total": "1", "at_least": null }));
        assert_eq!(served.ask("hint", &position), json!({ "outcome": "found", "add": [] }));
    }
}

#[test]
fn a_count_that_is_out_of_reach_gives_no_total() {
    let answer = Served::new("20x20 --pieces pentominoes --copies any").ask("count", &[]);
    assert!(answer["total"].is_null() && answer["at_least"] != "0", "{answer}");
}

#[test]
fn a_piece_has_only_the_motions_that_the_rules_allow() {
    for (arguments, poses, motions) in [
        ("3x20", 8, &["turn", "flip"][..]),
        ("3x20 --no-flips", 4, &["turn"]),
        ("3x20 --no-turns", 1, &[]),
        ("3x4x5", 24, &["turn", "tip", "spin"]),
    ] {
        let first = &Served::new(arguments).get("/api/puzzle").ok()["pieces"][0];
        assert_eq!(first["poses"].as_array().unwrap().len(), poses, "{arguments}");
        assert_eq!(first["poses"][0]["after"].as_object().unwrap().keys().collect::<Vec<_>>(), motions);
    }
}

#[test]
fn play_starts_from_a_position() {
    let folder = folder_with(&[("start.txt", b"A...\nA...\n")]);
    let served = Served::in_folder(folder.path(), &format!("{DOMINOES} --from start.txt"));
    assert_eq!(served.get("/api/puzzle").ok()["start"], json!([domino(&served, true, 0)]));
    // Its pieces may be taken off again.
    assert_eq!(served.ask("count", &[])["total"], "5");
}

#[test]
fn a_coloured_piece_must_lie_the_right_way_round() {
    let file = "<puzzle><colors><color/><color/></colors>\
        <shapes><voxel x='2' y='1' z='1'>#2#</voxel><voxel x='2' y='1' z='1'>#1#</voxel></shapes>\
        <problems><problem><shapes><shape id='1'/></shapes><result id='0'/></problem></problems></puzzle>";
    let folder = folder_with(&[("bar.xmpuzzle", file.as_bytes())]);
    let served = Served::in_folder(folder.path(), "bar.xmpuzzle");
    let puzzle = served.get("/api/puzzle").ok();
    let colours = |figure: &Value| [0, 1].map(|tile| figure["tiles"][tile]["colour"].clone());
    assert_eq!(colours(&puzzle["board"]), [2, 0]);

    let as_drawn = [json!({ "piece": 0, "pose": 0, "at": [0, 0, 0] })];
    assert!(served.ask("check", &as_drawn)["refusal"].as_str().unwrap().contains("colours"));
    let hinted = served.ask("hint", &[])["add"][0].clone();
    assert_eq!(colours(&puzzle["pieces"][0]["poses"][hinted["pose"].as_u64().unwrap() as usize]), [0, 1]);
    assert_eq!(served.ask("count", &[hinted])["solved"], true);
}
