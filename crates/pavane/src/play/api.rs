//! The page's questions about a position.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router};
use pavane_dlx::{Count, Limits, Stopped};
use pavane_drive::Driver;
use pavane_place::{Arrangement, PlacedPiece};
use pavane_solve::{Answer, Error, Packing};
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure::Failure;
use super::searches::Searches;
use super::table::{Placed, Table};

/// For a count, and failing that as long again to find one solution.
const COUNTING_TIME: Duration = Duration::from_secs(1);
const COUNTING_MEMORY: usize = 256 << 20;
const FINDING_TIME: Duration = Duration::from_secs(10);

struct Api {
    table: Table,
    /// Apart, because the page asks for a hint while the count is still under way.
    counting: Searches,
    finding: Searches,
}

type Shared = State<Arc<Api>>;
type Reply = Result<Json<Value>, Failure>;

pub fn routes(table: Table, scene: &Value) -> Router {
    Router::new()
        .route("/api/puzzle", get(([(CONTENT_TYPE, "application/json")], Bytes::from(scene.to_string()))))
        .route("/api/check", post(check))
        .route("/api/count", post(count))
        .route("/api/hint", post(hint))
        .route("/api/solve", post(solve))
        .with_state(Arc::new(Api { table, counting: Searches::default(), finding: Searches::default() }))
}

/// The body of each question: `{"placed": […]}`.
struct Position(Arrangement);

impl FromRequest<Arc<Api>> for Position {
    type Rejection = Failure;

    async fn from_request(request: Request, api: &Arc<Api>) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Body {
            placed: Vec<Placed>,
        }
        let body: Result<Json<Body>, JsonRejection> = Json::from_request(request, api).await;
        Ok(Self(api.table.arrangement(&body?.placed)?))
    }
}

async fn check(State(api): Shared, position: Result<Position, Failure>) -> Reply {
    let judged = position.and_then(|Position(position)| Ok(api.table.packing.with_position(position)?));
    let refusal = judged.err().map(Failure::into_refusal).transpose()?;
    Ok(Json(json!({ "refusal": refusal })))
}

async fn count(State(api): Shared, Position(position): Position) -> Reply {
    let is_empty = position.pieces().is_empty();
    let packing = api.table.packing.with_position(position)?;
    // An empty board has the same total with its symmetries, which make the count quicker.
    let whole = &api.table.packing;
    let counted = if is_empty && whole.position().is_none() { whole } else { &packing }.clone();
    let remaining = match api.counting.run(COUNTING_TIME, move |limits| tally(&counted, limits)).await? {
        Some(Some(remaining)) => Some(remaining),
        _ => {
            let packing = packing.clone();
            let answer = api.counting.run(COUNTING_TIME, move |limits| packing.solve(&limits)).await?;
            answer.map(|answer| match answer {
                Answer::Solved(_) => Remaining::AtLeast(1.into()),
                Answer::Unsolvable(_) => Remaining::Total(0.into()),
            })
        }
    };
    let (total, at_least) = match remaining {
        Some(Remaining::Total(count)) => (Some(count.to_string()), None),
        Some(Remaining::AtLeast(count)) => (None, Some(count.to_string())),
        None => (None, None),
    };
    Ok(Json(json!({ "solved": packing.is_solved(), "total": total, "at_least": at_least })))
}

enum Remaining {
    Total(Count),
    /// Never 0.
    AtLeast(Count),
}

fn tally(packing: &Packing, limits: Limits) -> Result<Option<Remaining>, Error> {
    match Driver::new().memory(COUNTING_MEMORY).limits(limits).count(packing.question()?) {
        Ok(report) => Ok(Some(Remaining::Total(report.counts.total))),
        Err(pavane_drive::Error::Stopped(partial)) if partial.reason != Stopped::Cancelled => {
            Ok(partial.at_least.filter(|count| *count > 0).map(Remaining::AtLeast))
        }
        Err(error) => Err(error.into()),
    }
}

async fn hint(State(api): Shared, Position(position): Position) -> Reply {
    advise(&api, position, Packing::hint, |_, piece| Vec::from_iter(piece)).await
}

async fn solve(State(api): Shared, Position(position): Position) -> Reply {
    let rest = |old: &[PlacedPiece], solution: Arrangement| {
        solution.pieces().iter().filter(|piece| !old.contains(piece)).cloned().collect()
    };
    advise(&api, position, Packing::solve, rest).await
}

/// `to_add` picks, from what `find` found, the pieces that are not on the board yet.
async fn advise<T: Send + 'static>(
    api: &Api,
    position: Arrangement,
    find: fn(&Packing, &Limits) -> Result<Answer<T>, Error>,
    to_add: fn(&[PlacedPiece], T) -> Vec<PlacedPiece>,
) -> Reply {
    let packing = api.table.packing.with_position(position.clone())?;
    Ok(Json(match api.finding.run(FINDING_TIME, move |limits| find(&packing, &limits)).await? {
        Some(Answer::Solved(found)) => {
            let add: anyhow::Result<Vec<_>> =
                to_add(position.pieces(), found).iter().map(|piece| api.table.placed(piece)).collect();
            let add = add.map_err(|error| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, error))?;
            json!({ "outcome": "found", "add": add })
        }
        Some(Answer::Unsolvable(reason)) => {
            json!({ "outcome": "none", "reason": reason.map(|reason| reason.to_string()) })
        }
        None => json!({ "outcome": "undecided" }),
    }))
}
