//! Whether the pieces on the board come apart, and the moves that put them together.

use axum::Json;
use pavane_solve::{Error, Input};
use serde_json::{Value, json};

use super::failure::Reply;
use super::no_answer::undecided;
use super::question::Question;
use super::searches::{FINDING_TIME, within};

/// The moves are in the order of building, and name pieces by their places in the request.
pub async fn apart(question: Question) -> Reply {
    let apart = question.packing.apart()?;
    let options = Input::from(question.packing.clone()).taken()?;
    let assembly = question.packing.arrangement(&options)?;
    let search = move |limits| match apart.building(&options, &limits) {
        Err(Error::Undecided { .. } | Error::Apart(_)) => Ok(None),
        verdict => verdict.map(Some),
    };
    let Some(verdict) = within(FINDING_TIME, search).await?.flatten() else { return undecided() };
    let Some(building) = verdict else { return Ok(Json(json!({ "outcome": "locked" }))) };

    let place = |&part: &usize| question.pieces().iter().position(|piece| *piece == assembly.pieces()[part]);
    let places = |parts: &[usize]| Value::from_iter(parts.iter().map(place));
    let moves = building.moves.iter().map(|next| {
        json!({ "slide": places(&next.parts), "held": places(&next.held), "by": next.by(), "joins": next.joins })
    });
    Ok(Json(json!({ "outcome": "apart", "level": building.level, "moves": moves.collect::<Value>() })))
}
