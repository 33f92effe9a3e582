//! The heat map: where each piece lies in the solutions that hold a position.

use std::time::Duration;

use axum::Json;
use pavane_dlx::Stopped;
use pavane_place::Board;
use pavane_solve::CellShares;
use serde_json::{Value, json};

use super::failure::Reply;
use super::no_answer::{dead_end, undecided};
use super::question::Question;
use super::searches::{driver, within};

/// Less than a hint has, since a map that is on show is asked for again after every move.
const MAPPING_TIME: Duration = Duration::from_secs(5);

/// `chances` has a list for each piece, with the share of the `total` in which that piece covers each tile of the board.
pub async fn heat(question: Question) -> Reply {
    let packing = question.packing.clone();
    let search = move |limits| match packing.count_by_cell(&driver(limits)) {
        Err(error) if error.stopped() == Some(Stopped::Memory) => Ok(None),
        shares => shares.map(Some),
    };
    let Some(shares) = within(MAPPING_TIME, search).await?.flatten() else { return undecided() };
    if shares.total() == 0 {
        return dead_end(&question, question.packing.obstacle());
    }
    let whole = &question.table.whole;
    let chances = (0..whole.pieces().len()).map(|piece| chances_on(whole.board(), &shares, piece));
    let total = shares.total().to_string();
    Ok(Json(json!({ "outcome": "found", "total": total, "chances": Value::from_iter(chances) })))
}

/// The board that was counted lacks the cells that stay open, which no piece covers.
fn chances_on(whole: &Board, shares: &CellShares, piece: usize) -> Vec<f64> {
    let counted = shares.puzzle().board();
    let chances = shares.chances(Some(piece));
    whole.cells().iter().map(|&cell| counted.index_of(cell).map_or(0.0, |index| chances[index])).collect()
}
