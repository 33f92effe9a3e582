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

async fn check(State(api): Shared, Position(position): Position) -> Reply {
    let refusal = match api.table.packing.with_position(position) {
        Ok(_) => None,
        Err(Error::Refused(refusal)) => Some(refusal.to_string()),
        Err(error) => return Err(error.into()),
    };
    Ok(Json(json!({ "refusal": refusal })))
}

async fn count(State(api): Shared, Position(position): Position) -> Reply {
    let is_empty = position.pieces().is_empty();
    let packing = api.table.packing.with_position(position)?;
    // An empty board has the same total with its symmetries, which make the count quicker.
    let whole = &api.table.packing;
    let counted = if is_empty && whole.position().is_none() { whole } else { &packing }.clone();
    let (total, at_least) = api.counting.run(move |limits| Ok(remaining(&counted, limits)?)).await?;
    let [total, at_least] = [total, at_least].map(|count| count.map(|count| count.to_string()));
    Ok(Json(json!({ "solved": packing.is_solved(), "total": total, "at_least": at_least })))
}

/// The total, or else a lower bound above 0, or else neither.
fn remaining(packing: &Packing, limits: Limits) -> Result<(Option<Count>, Option<Count>), Error> {
    let mut driver = Driver::new().memory(COUNTING_MEMORY).limits(limits.clone().time(COUNTING_TIME));
    let at_least = match driver.count(packing.question()?) {
        Ok(report) => return Ok((Some(report.counts.total), None)),
        Err(pavane_drive::Error::Stopped(partial)) if partial.reason != Stopped::Cancelled => {
            partial.at_least
        }
        Err(error) => return Err(error.into()),
    };
    if at_least.as_ref().is_some_and(|count| *count > 0) {
        return Ok((None, at_least));
    }
    Ok(match in_time(packing.solve(&limits.time(COUNTING_TIME)))? {
        Some(Answer::Solved(_)) => (None, Some(1.into())),
        Some(Answer::Unsolvable(_)) => (Some(0.into()), None),
        None => (None, None),
    })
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
    let search = move |limits: Limits| Ok(in_time(find(&packing, &limits.time(FINDING_TIME)))?);
    Ok(Json(match api.finding.run(search).await? {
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

/// `None` if the time ran out.
fn in_time<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.stopped() == Some(Stopped::Deadline) => Ok(None),
        result => result.map(Some),
    }
}
