//! What the server says of a position.

use std::collections::BTreeSet;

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
    for (position, words, cell) in
        [(&overlap[..], "overlaps", [0, 0, 0]), (&[domino(&served, false, 3)], "off the board", [4, 0, 0])]
    {
        let verdict = served.ask("check", position);
        assert!(verdict["refusal"].as_str().unwrap().contains(words), "{verdict}");
        assert_eq!(verdict["cells"], json!([cell]));
    }
}

#[test]
fn a_dead_end_has_no_hint() {
    let served = Served::new("3x20");
    // The F pentomino as drawn, at the left end, cuts off a corner.
    let position = [json!({ "piece": 0, "pose": 0, "at": [0, 0, 0] })];
    let (count, hint) = (served.ask("count", &position), served.ask("hint", &position));
    assert!(count["total"] == "0" && hint["outcome"] == "none", "{count} {hint}");
    for answer in [count, hint] {
        assert!(
            answer["reason"].as_str().unwrap().contains("marked") && answer["cells"][0].is_array(),
            "{answer}"
        );
    }
    assert_eq!(served.ask("solve", &position)["outcome"], "none");
}

#[test]
fn a_hint_and_then_solve_finish_a_puzzle_on_every_lattice() {
    let files = [
        "hexiamonds-4x9",
        "tetrahexes-4x7",
        "soma-sofa",
        "calendar",
        "kanoodle-pyramid",
        "iq-fit",
        "chessboard",
        "dominoes-torus",
    ];
    let files = files.map(|name| format!("data/puzzles/{name}.toml"));
    for arguments in files.iter().map(String::as_str).chain([
        "6x10",
        DOMINOES,
        "2x2x2 --pieces polyiamonds-2 --copies any",
        "5x5 --pieces pentominoes:X --copies 5 --wrap xy",
    ]) {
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
fn a_rule_is_stated_and_kept() {
    let served = Served::new(&format!("{DOMINOES} --gaps --rule no-touching"));
    assert!(served.get("/api/puzzle").ok().to_string().contains("no two pieces may touch"));
    let touching = [domino(&served, true, 0), domino(&served, true, 1)];
    assert!(served.ask("check", &touching)["refusal"].as_str().unwrap().contains("breaks a rule"));
    // The first alone, or with one of two that stand or two that lie at the far end.
    assert_eq!(served.ask("count", &touching[..1])["total"], "5");
}

#[test]
fn a_fault_line_is_the_reason_for_a_dead_end_unless_a_piece_could_still_cross_it() {
    let served = Served::new(&format!("{DOMINOES} --gaps --rule fault-free"));
    let dead_end = served.ask("count", &[domino(&served, true, 0)]);
    assert!(dead_end["reason"].as_str().unwrap().contains("straight cut"), "{dead_end}");
    assert_eq!(dead_end["cells"], json!([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]));
    // No one cut is to blame here, though the four cannot all be crossed.
    let empty = served.ask("count", &[]);
    assert!(empty["total"] == "0" && !empty["reason"].to_string().contains("straight cut"), "{empty}");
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

#[test]
fn a_request_chooses_the_open_cells_and_names_its_puzzle() {
    let served = Served::new("data/puzzles/calendar.toml --leave Dec,25");
    let ask = |question: &str, body: Value| served.post(&format!("/api/{question}"), &body.to_string());
    let solution = ask("solve", json!({ "placed": [], "open": ["Mar", "14"] })).ok()["add"].clone();
    assert_eq!(ask("count", json!({ "placed": solution, "open": ["14", "Mar"] })).ok()["solved"], true);
    ask("count", json!({ "placed": solution })).failed(422, "must stay open");
    ask("check", json!({ "placed": [], "open": ["Jan", "Feb"] })).failed(400, "both in `month`");

    let identity = |arguments| Served::new(arguments).get("/api/puzzle").ok()["identity"].clone();
    ask("check", json!({ "placed": [], "puzzle": identity("data/puzzles/calendar.toml") })).ok();
    for other in ["data/puzzles/calendar.toml --no-flips", "data/puzzles/calendar.toml --copies 0..1"] {
        ask("check", json!({ "placed": [], "puzzle": identity(other) })).failed(412, "another puzzle");
    }
    // Addresses hold it, so it must never change.
    assert_eq!(identity("6x10"), "9297ffa3a7");
}

#[test]
fn the_best_packing_holds_the_position() {
    let served = Served::new("3x4 --pieces tetrominoes:O --copies any --gaps");
    let best = served.ask("best", &[]);
    assert!(best["covered"] == 8 && best["bound"] == 8 && best["add"][1].is_object(), "{best}");
    let blocked = served.ask("best", &[json!({ "piece": 0, "pose": 0, "at": [1, 0, 0] })]);
    assert!(blocked["covered"] == 4 && blocked["bound"] == 4 && blocked["add"] == json!([]), "{blocked}");
}

#[test]
fn solve_prefers_a_solution_that_comes_apart() {
    // A shell seals a cube in, and the two other pieces fill the same board in layers.
    let file = "board = '3x3x3'\ncopies = '0..1'\n[piece.shell]\nshape = '###/###/###|###/#.#/###|###/###/###'\n\
        [piece.cube]\nshape = '#'\n[piece.lid]\nshape = '3x3x1'\n[piece.block]\nshape = '3x3x2'";
    let folder = folder_with(&[("box.toml", file.as_bytes())]);
    let served = Served::in_folder(folder.path(), "box.toml");
    let solution = served.ask("solve", &[])["add"].as_array().unwrap().clone();
    let parting = served.ask("apart", &solution);
    assert!(parting["outcome"] == "apart" && parting["moves"][0]["joins"] == true, "{parting}");

    let mut sealed = vec![json!({ "piece": 1, "pose": 0, "at": [1, 1, 1] })];
    sealed.extend(served.ask("solve", &sealed)["add"].as_array().unwrap().clone());
    assert_eq!(served.ask("apart", &sealed), json!({ "outcome": "locked" }));
    // The shell alone would be the only card of grade 1.
    let request = json!({ "placed": [], "deal": { "grade": 1, "seed": 1 } });
    assert_eq!(
        served.post("/api/card", &request.to_string()).ok(),
        json!({ "outcome": "none", "solvable": true })
    );
}

#[test]
fn the_motions_lead_to_every_pose() {
    for name in ["iq-fit", "kanoodle-pyramid", "chessboard"] {
        let puzzle = Served::new(&format!("data/puzzles/{name}.toml")).get("/api/puzzle").ok();
        for poses in
            puzzle["pieces"].as_array().unwrap().iter().map(|piece| piece["poses"].as_array().unwrap())
        {
            let mut reached = BTreeSet::from([0]);
            for _ in poses {
                let after = |&pose: &u64| poses[pose as usize]["after"].as_object().unwrap().values();
                reached.extend(Vec::from_iter(
                    reached.iter().flat_map(after).map(|next| next.as_u64().unwrap()),
                ));
            }
            assert_eq!(reached.len(), poses.len(), "{name}");
        }
    }
}

#[test]
fn a_piece_across_a_seam_keeps_to_the_colours_and_clear_of_itself() {
    let file = "board = '1x3'\nwrap = 'x'\ngaps = true\ncolours = 'W##'\n\
        [piece.A]\nshape = '##'\ncolours = 'WB'\n[piece.I]\nshape = '####'\ncopies = '0..1'";
    let folder = folder_with(&[("ring.toml", file.as_bytes())]);
    let served = Served::in_folder(folder.path(), "ring.toml");
    let refusal = |piece, x| {
        served.ask("check", &[json!({ "piece": piece, "pose": 0, "at": [x, 0, 0] })])["refusal"].clone()
    };
    assert_eq!(refusal(0, 3), Value::Null);
    assert!(refusal(0, 2).as_str().unwrap().contains("colours"));
    assert!(refusal(1, 0).as_str().unwrap().contains("overlaps itself"));
}

#[test]
fn a_card_has_one_completion() {
    let served = Served::new("data/puzzles/calendar.toml");
    let ask = |question: &str, body: Value| served.post(&format!("/api/{question}"), &body.to_string());
    let deal = |grade| json!({ "placed": [], "open": ["Mar", "14"], "deal": { "grade": grade, "seed": 7 } });
    let given = ask("card", deal(2)).ok()["given"].clone();
    let count = ask("count", json!({ "placed": given, "open": ["Mar", "14"] })).ok();
    assert!(count["total"] == "1" && count["solved"] == false, "{count}");
    ask("card", deal(6)).failed(400, "from 1 to 5");
    ask("card", json!({ "placed": [] })).failed(400, "`deal`");
}

#[test]
fn a_pose_has_its_own_colours_and_a_solution_keeps_them() {
    let puzzle = b"board = '2x2'\npiece.A = { shape = '##', colours = 'BW', copies = 2 }\n";
    let folder = crate::run::folder_with(&[("p.toml", puzzle)]);
    let served = Served::in_folder(folder.path(), "p.toml");
    for pose in 0..4 {
        let placed = [json!({ "piece": 0, "pose": pose, "at": [0, 0, 0] })];
        assert_eq!(served.ask("count", &placed)["total"], "2");
        assert_eq!(served.ask("solve", &placed)["add"].as_array().unwrap().len(), 1);
    }
}
