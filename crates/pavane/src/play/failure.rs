//! The answer to a request that cannot be met: a status, and `{"error": "why"}`.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pavane_solve::Error;
use serde_json::{Value, json};

use super::remark::Remark;

pub type Reply = Result<Json<Value>, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The request is well formed, but its position breaks a rule.
    Refusal(Remark),
    Other(StatusCode, String),
}

impl Failure {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self::Other(status, message.to_string())
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Inapplicable(_) => Self::bad_request(error),
            _ => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, message) = match self {
            Self::Refusal(remark) => (StatusCode::UNPROCESSABLE_ENTITY, remark.words),
            Self::Other(status, message) => (status, message),
        };
        (status, Json(json!({ "error": message }))).into_response()
    }
}
