//! All that the page is told of a puzzle. `page/types.js` describes the fields.

use anyhow::Result;
use pavane_draw::PALETTE;
use pavane_place::{Arrangement, Board, Body, Piece, Wrap};
use serde_json::{Value, json};

use super::figure::{ascent, figure, step};
use super::jigsaw::Jigsaw;
use super::motions::{Motions, motions};
use super::rules::{has_best_packing, rules};
use super::table::Table;

/// `name` serves if the puzzle has no title.
pub fn describe(
    table: &Table,
    name: &str,
    start: Option<&Arrangement>,
    jigsaw: Option<&Jigsaw>,
) -> Result<Value> {
    let puzzle = &table.whole;
    let board = table.whole.board();
    let lattice = table.whole.lattice();
    Ok(json!({
        "identity": table.identity,
        "title": puzzle.title().unwrap_or(name),
        "rules": if jigsaw.is_some() { "Put the picture together.".to_owned() } else { rules(puzzle) },
        "solid": !lattice.is_flat(),
        "balls": lattice.geometry().body == Body::Ball,
        "periods": periods(board),
        "locks": table.first.may_lock(),
        "packs": has_best_packing(puzzle),
        "steps": lattice.geometry().steps().map(|cell| step(lattice, cell)),
        "ascent": step(lattice, ascent(lattice)),
        "board": figure(lattice, board.cells(), |index| board.colour(index)),
        "markings": (0..board.size()).map(|index| marking(table, index)).collect::<Value>(),
        "groups": board.groups().iter().map(|group| group.name()).collect::<Value>(),
        "pieces": (0..puzzle.pieces().len()).map(|index| piece(table, index)).collect::<Value>(),
        "start": table.placed(start.into_iter().flat_map(Arrangement::pieces))?,
        "jigsaw": jigsaw.map(|jigsaw| jigsaw.fragments(lattice)),
    }))
}

/// Along each axis, the way round a board that wraps, or 0.
fn periods(board: &Board) -> [usize; 3] {
    let wraps = board.wrap().map_or([false; 3], Wrap::axes);
    std::array::from_fn(|axis| if wraps[axis] { board.shape().extent()[axis] } else { 0 })
}

fn marking(table: &Table, index: usize) -> Value {
    let whole = table.whole.board();
    let first = table.first.puzzle().board();
    let cell = whole.cells()[index];
    let kind = match first.index_of(cell) {
        None => "open",
        Some(index) if first.may_stay_empty(index) => "optional",
        Some(_) => "plain",
    };
    json!({ "kind": kind, "label": whole.label(cell), "group": whole.group_of(index) })
}

fn piece(table: &Table, index: usize) -> Value {
    let piece = &table.whole.pieces()[index];
    let swatch = PALETTE[index % PALETTE.len()];
    let poses = &table.poses[index];
    let pose = |(posed, after): (&Piece, Motions)| {
        let mut pose = figure(posed.shape().lattice(), posed.shape().cells(), |cell| posed.colour(cell));
        pose["after"] = after.into_iter().collect();
        pose
    };
    json!({
        "name": piece.name(),
        "fill": swatch.fill().to_string(),
        "ink": swatch.ink().to_string(),
        "least": piece.copies().min(),
        "most": piece.copies().max(),
        "poses": poses.iter().zip(motions(piece, poses)).map(pose).collect::<Value>(),
    })
}
