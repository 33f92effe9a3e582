//! The routes of the page's questions.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::failure::{Failure, Reply};
use super::question::Question;
use super::table::Table;
use super::{advice, apart, cards, count, heat};

pub fn routes(table: Table, scene: &Value) -> Router {
    Router::new()
        .route("/api/puzzle", get(([(CONTENT_TYPE, "application/json")], Bytes::from(scene.to_string()))))
        .route("/api/check", post(check))
        .route("/api/count", post(count::count))
        .route("/api/heat", post(heat::heat))
        .route("/api/hint", post(advice::hint))
        .route("/api/solve", post(advice::solve))
        .route("/api/best", post(advice::best))
        .route("/api/apart", post(apart::apart))
        .route("/api/card", post(cards::card))
        .with_state(Arc::new(table))
}

async fn check(question: Result<Question, Failure>) -> Reply {
    match question {
        Ok(_) => Ok(Json(json!({ "refusal": null, "cells": [] }))),
        Err(Failure::Refusal(remark)) => Ok(Json(json!({ "refusal": remark.words, "cells": remark.cells }))),
        Err(failure) => Err(failure),
    }
}
