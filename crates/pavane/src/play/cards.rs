//! A challenge: some pieces, with exactly one way to finish them.

use axum::Json;
use pavane_dlx::Limits;
use serde_json::json;

use super::failure::{Failure, Reply};
use super::no_answer::undecided;
use super::question::{Deal, Question};
use super::searches::{FINDING_TIME, driver, within};

/// The pieces that are `given` include those of the position.
pub async fn card(question: Question) -> Reply {
    let Deal { grade, seed } = question
        .deal
        .ok_or_else(|| Failure::bad_request("a card needs a `deal`, with a `grade` and a `seed`"))?;
    let packing = question.packing.clone();
    let search = move |limits: Limits| {
        let mut cards = packing.cards(Some(grade), seed, &driver(limits))?;
        Ok((cards.next().transpose()?, cards.is_solvable()))
    };
    Ok(Json(match within(FINDING_TIME, search).await? {
        Some((Some(card), _)) => {
            json!({ "outcome": "found", "given": question.table.placed(card.given.pieces())? })
        }
        Some((None, is_solvable)) => json!({ "outcome": "none", "solvable": is_solvable }),
        None => return undecided(),
    }))
}
