//! The replies of a search that finds nothing: there is nothing to find, or the time ran out.

use axum::Json;
use pavane_solve::Obstacle;
use serde_json::{Value, json};

use super::failure::Reply;
use super::fault_line::fault_line;
use super::question::Question;
use super::remark::Remark;

pub fn undecided() -> Reply {
    Ok(Json(json!({ "outcome": "undecided" })))
}

pub fn dead_end(question: &Question, obstacle: Option<Obstacle>) -> Reply {
    let mut reply = json!({ "outcome": "none" });
    explain(&mut reply, question, obstacle);
    Ok(Json(reply))
}

/// Adds the `reason` for a dead end, and the `cells` that it speaks of. A broken rule is the plainest reason, and comes first.
pub fn explain(reply: &mut Value, question: &Question, obstacle: Option<Obstacle>) {
    let is_begun = !question.pieces().is_empty();
    let broken_rule =
        fault_line(question.packing.puzzle(), question.pieces()).map(|cells| Remark::of_fault_line(&cells));
    let remark = broken_rule.or_else(|| Remark::of_obstacle(&obstacle?, is_begun));
    let (reason, cells) = remark.map(|remark| (remark.words, remark.cells)).unzip();
    reply["reason"] = reason.into();
    reply["cells"] = json!(cells.unwrap_or_default());
}
