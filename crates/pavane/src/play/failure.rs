//! The answer to a request that cannot be met: a status, and `{"error": "why"}`.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pavane_dlx::Stopped;
use pavane_solve::Error;
use serde_json::json;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    message: String,
    is_refusal: bool,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), is_refusal: false }
    }

    /// The request is well formed, but its position breaks a rule.
    pub fn refusal(message: impl ToString) -> Self {
        Self { is_refusal: true, ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, message) }
    }

    pub fn into_refusal(self) -> Result<String, Self> {
        if self.is_refusal { Ok(self.message) } else { Err(self) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(_) => Self::refusal(error),
            _ if error.stopped() == Some(Stopped::Cancelled) => {
                Self::new(StatusCode::CONFLICT, "the search gave way to a newer one")
            }
            _ => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}
