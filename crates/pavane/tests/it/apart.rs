//! `--apart`. The moves that it prints are replayed on bare cells.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::run::{folder_with, pavane, pavane_in};

type Cell = [i64; 3];

const SEALED: &str = "drawing = '''\nAAA|AAA|AAA\nAAA|ABA|AAA\nAAA|AAA|AAA\n'''";
/// Of its ten assemblies one comes apart, at level 4.
const LATCH: &str = "gaps = true\ndrawing = '''\nCDDD|A##D|CCCD\nCBBB|AABC|CADD\nCCCC|CDBC|CDDC\n'''";

/// The pieces that slide, those that are held, a step, how many of them, and whether it joins.
type Move = (Vec<usize>, Vec<usize>, Cell, i64, bool);

/// Undoes the moves a step at a time. Nothing may collide, and each piece must end on its own.
fn replay(mut pieces: Vec<Vec<Cell>>, moves: &[Move]) {
    let mut clumps = vec![HashSet::<usize>::from_iter(0..pieces.len())];
    for (sliding, held, step, steps, joins) in moves.iter().rev() {
        let place = clumps.iter().position(|clump| clump.contains(&sliding[0])).unwrap();
        let rest = &clumps[place] - &HashSet::from_iter(sliding.iter().copied());
        assert_eq!(rest.len() + sliding.len(), clumps[place].len());
        assert!(!joins || rest == HashSet::from_iter(held.iter().copied()));
        let in_the_way: HashSet<Cell> = rest.iter().flat_map(|&piece| pieces[piece].clone()).collect();
        for taken in 0..if *joins { 20 } else { *steps } {
            for cell in sliding.iter().flat_map(|&piece| &pieces[piece]) {
                assert!(!in_the_way.contains(&[0, 1, 2].map(|axis| cell[axis] - step[axis] * (taken + 1))));
            }
        }
        for &piece in sliding {
            pieces[piece]
                .iter_mut()
                .for_each(|cell| (0..3).for_each(|axis| cell[axis] -= step[axis] * steps));
        }
        if *joins {
            clumps[place] = rest;
            clumps.push(sliding.iter().copied().collect());
        }
    }
    assert_eq!(clumps.len(), pieces.len());
}

fn replay_json(line: &str) {
    let solution: Value = serde_json::from_str(line).unwrap();
    let each = |key: &str| solution[key].as_array().unwrap().iter();
    let moves = each("moves").map(|it| {
        let by: Cell = serde_json::from_value(it["by"].clone()).unwrap();
        let [sliding, held] = ["slide", "held"].map(|key| serde_json::from_value(it[key].clone()).unwrap());
        (sliding, held, by.map(i64::signum), by.iter().sum::<i64>().abs(), it["joins"] == true)
    });
    let pieces = each("pieces").map(|piece| serde_json::from_value(piece["cells"].clone()).unwrap());
    replay(pieces.collect(), &moves.collect::<Vec<_>>());
}

fn replay_text(text: &str) {
    let mut cells = BTreeMap::<char, Vec<Cell>>::new();
    for (row, y) in text.lines().filter(|line| line.contains('|')).zip(0..) {
        for (layer, z) in row.split(" | ").zip(0..) {
            let covered = layer.chars().zip(0..).filter(|(label, _)| label.is_alphanumeric());
            covered.for_each(|(label, x)| cells.entry(label).or_default().push([x, y, z]));
        }
    }
    let named = |labels: &str| {
        let place = |label: &str| cells.keys().position(|known| known.to_string() == label).unwrap();
        labels.split_whitespace().map(place).collect()
    };
    let moves = text.lines().filter(|line| line.starts_with("move ")).map(|line| {
        let (who, how) = line.split_once(": ").unwrap().1.split_once(", going ").unwrap();
        let ((verb, who), (steps, way)) = (who.split_once(' ').unwrap(), how.split_once(' ').unwrap());
        let (sliding, held) = who.split_once(" to ").unwrap_or((who, ""));
        let ways = [["west", "east"], ["north", "south"], ["down", "up"]];
        let step = ways.map(|[back, on]| i64::from(way == on) - i64::from(way == back));
        (named(sliding), named(held), step, steps.parse().unwrap(), verb == "join")
    });
    replay(cells.values().cloned().collect(), &moves.collect::<Vec<_>>());
}

#[test]
fn every_printed_sequence_of_moves_can_be_made() {
    let folder = folder_with(&[("latch.toml", LATCH.as_bytes())]);
    let inputs = ["latch.toml", "latch.toml --with-symmetric", "3x3x3 --pieces soma", "2x3x10"];
    for input in inputs.into_iter().chain(["2x2x3 --pieces dominoes --copies any"]) {
        let solve = |flags| pavane_in(folder.path(), &format!("solve {input} --apart --all {flags}"));
        let (text, json) = (solve("--threads 1"), solve("--json"));
        text.ok().split("\n\n").for_each(replay_text);
        json.ok().lines().for_each(replay_json);
        assert_eq!(text.out, solve("--threads 3").out);
        if !input.contains("symmetric") {
            let count = pavane_in(folder.path(), &format!("count {input} --apart --json")).json();
            assert_eq!(count["comes_apart"], json.out.lines().count().to_string());
        }
    }
}

#[test]
fn a_sealed_cube_is_an_assembly_but_no_solution() {
    let folder = folder_with(&[("sealed.toml", SEALED.as_bytes())]);
    let run = |arguments| pavane_in(folder.path(), arguments);
    assert!(run("count sealed.toml --apart").ok().ends_with(", of which 0 come apart\n"));
    assert!(run("solve sealed.toml --unique").err.contains("does not slide apart"));
    for refused in [run("solve sealed.toml --apart"), run("solve sealed.toml --apart --unique")] {
        assert!(refused.status == 1 && refused.err.contains("no solution comes apart"), "{}", refused.err);
    }
    assert!(!pavane("solve 3x20 --unique").err.contains("assemblies"));
    assert_eq!(pavane("count 3x20 --apart --json").json()["comes_apart"], "2");
}

#[test]
fn pieces_in_one_group_need_not_be_parted() {
    let comes_apart = |shell: &str, core: &str| {
        let voxel = |side, cells: &str| format!("<voxel x='{side}' y='{side}' z='{side}'>{cells}</voxel>");
        let shapes =
            [voxel(3, &"#".repeat(27)), voxel(3, &format!("{0}_{0}", "#".repeat(13))), voxel(1, "#")];
        let file = format!(
            "<puzzle><shapes>{}</shapes><problems><problem><result id='0'/><shapes><shape id='1' {shell}</shape>\
             <shape id='2' {core}</shape></shapes></problem></problems></puzzle>",
            shapes.concat()
        );
        let folder = folder_with(&[("cage.xmpuzzle", file.as_bytes())]);
        pavane_in(folder.path(), "count cage.xmpuzzle --apart --json").json()["comes_apart"] == "1"
    };
    assert!(comes_apart("group='1'>", "group='1'>"));
    assert!(comes_apart("group='2'>", "><group group='1' count='1'/><group group='2' count='1'/>"));
    assert!(!comes_apart("group='1'>", "group='2'>") && !comes_apart("group='0'>", "group='0'>"));
}

#[test]
fn a_limit_on_positions_leaves_it_undecided() {
    let folder = folder_with(&[("latch.toml", LATCH.as_bytes())]);
    for command in ["count", "count --json", "solve", "solve --unique"] {
        let ran = pavane_in(folder.path(), &format!("{command} latch.toml --apart --max-positions 1"));
        assert!(ran.status == 3 && ran.err.contains("undecided"), "{command}: {}", ran.err);
        assert!(!ran.out.contains("comes_apart"));
    }
}

#[test]
fn the_moves_are_drawn_and_the_text_reads_back() {
    let folder = folder_with(&[("latch.toml", LATCH.as_bytes())]);
    let solved = pavane_in(folder.path(), "solve latch.toml --apart --unique --svg moves.svg");
    let svg = std::fs::read_to_string(folder.path().join("moves.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts =
        Vec::from_iter(document.descendants().filter(|node| node.is_text()).filter_map(|it| it.text()));
    let moves = Vec::from_iter(solved.ok().lines().filter(|line| line.starts_with("move ")));
    assert!(moves.len() > 2 && moves.iter().all(|sentence| texts.contains(sentence)), "{texts:?}");
    std::fs::write(folder.path().join("solution.txt"), &solved.out).unwrap();
    assert_eq!(pavane_in(folder.path(), "check latch.toml solution.txt").ok(), "a solution\n");
}

#[test]
fn every_card_can_be_built() {
    let folder = folder_with(&[("latch.toml", LATCH.as_bytes())]);
    let are_built = |flags| {
        let cards = pavane_in(folder.path(), &format!("cards latch.toml --seed 1 --json {flags}"));
        let is_built = |card| {
            std::fs::write(folder.path().join("card.json"), card).unwrap();
            pavane_in(folder.path(), "solve latch.toml --apart --from card.json").status == 0
        };
        cards.ok().lines().all(is_built)
    };
    assert!(are_built("--apart") && are_built(""));
}

#[test]
fn what_cannot_be_taken_apart_is_refused() {
    pavane("count data/dlx/queens-8.dlx --apart").refused(&["--apart", "DLX text"]);
    pavane("count 3x4x5 --wrap x --apart").refused(&["wraps"]);
    pavane("count 2x2..4 --pieces dominoes --apart").refused(&["one board"]);
    pavane("solve 1x2x65 --pieces dominoes --copies any --apart").refused(&["65 pieces", "limit is 64"]);
}
