//! The body of each question, and the position that it means.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use pavane_place::{Arrangement, PlacedPiece};
use pavane_solve::{Error, Packing};
use serde::Deserialize;

use super::failure::Failure;
use super::remark::Remark;
use super::table::{Placed, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    placed: Vec<Placed>,
    /// The labels that stay open. The default is those of `--leave`.
    open: Option<Vec<String>>,
    /// The identity of the puzzle that the page shows.
    puzzle: Option<String>,
    deal: Option<Deal>,
}

/// A position that breaks no rule.
pub struct Question {
    pub table: Arc<Table>,
    /// With no piece on the board.
    pub empty: Packing,
    pub packing: Packing,
    /// For a card.
    pub deal: Option<Deal>,
}

impl Question {
    pub fn pieces(&self) -> &[PlacedPiece] {
        self.packing.position().map_or(&[], Arrangement::pieces)
    }
}

impl FromRequest<Arc<Table>> for Question {
    type Rejection = Failure;

    async fn from_request(request: Request, table: &Arc<Table>) -> Result<Self, Failure> {
        let Json(body): Json<Body> = Json::from_request(request, table).await?;
        if body.puzzle.is_some_and(|identity| identity != table.identity) {
            return Err(Failure::new(StatusCode::PRECONDITION_FAILED, "the server now has another puzzle"));
        }
        let empty = table.leaving_open(body.open.as_deref())?;
        let packing = match empty.with_position(table.arrangement(&body.placed)?) {
            Err(Error::Refused(refusal)) => {
                return Err(Failure::Refusal(Remark::of_refusal(empty.puzzle().board(), &refusal)));
            }
            judged => judged?,
        };
        Ok(Self { table: table.clone(), empty, packing, deal: body.deal })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    pub grade: u8,
    pub seed: u64,
}
