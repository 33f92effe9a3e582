//! Who may see the puzzle: whoever has this run's token, and a browser that was given the user's key for one.

use anyhow::Result;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::key_file;
use super::secret::Secret;
use crate::outcome::note;

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
const REFUSAL: &str = "Open the whole address that pavane play printed, with its ?token=, in a browser that \
                       accepts cookies. Then this address will work too.";

pub struct Access {
    token: Secret,
    key: Secret,
    cookie_name: String,
}

impl Access {
    pub fn new() -> Result<Self> {
        let key = key_file::read_or_create().or_else(|error| {
            note(format!("a browser will need the printed address again after this run: {error:#}"));
            Secret::random()
        })?;
        // All ports share their cookies. With a name for each key, no server overwrites another's, and
        // cookies do not pile up as they would with a name for each port.
        let digest = format!("{:x}", Sha256::digest(key.to_string()));
        let cookie_name = format!("pavane-{}", &digest[..8]);
        Ok(Self { token: Secret::random()?, key, cookie_name })
    }

    pub fn address(&self, port: u16) -> String {
        format!("http://127.0.0.1:{port}/?token={}", self.token)
    }

    /// The answer to a request that is not to reach the routes.
    pub fn intercept(&self, request: &Request) -> Option<Response> {
        let fields = request.uri().query().unwrap_or_default().split('&');
        let token = fields.filter_map(|field| field.strip_prefix("token=")).next_back();
        let has_token = token.is_some_and(|token| self.token.matches(token.as_bytes()));
        let path = request.uri().path();
        if !has_token && !self.has_key(request) {
            return Some(refusal(path));
        }
        (path == "/" && token.is_some()).then(|| self.trade_token_for_key())
    }

    fn has_key(&self, request: &Request) -> bool {
        let prefix = format!("{}=", self.cookie_name);
        // Bytes, since the cookie of another program on this host need not be text.
        let headers = request.headers().get_all(COOKIE).iter();
        let cookies = headers.flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
        let mut keys = cookies.filter_map(|cookie| cookie.trim_ascii().strip_prefix(prefix.as_bytes()));
        keys.any(|key| self.key.matches(key))
    }

    /// The redirect takes the token out of the address bar, and browsers carry the fragment across it.
    fn trade_token_for_key(&self) -> Response {
        let Self { cookie_name, key, .. } = self;
        // A strict cookie would be held back when the visit starts from a link or from the launcher's file.
        let cookie = format!("{cookie_name}={key}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax");
        ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response()
    }
}

/// JSON for a program, and plain text for a person.
fn refusal(path: &str) -> Response {
    if path.starts_with("/api/") {
        Failure::new(StatusCode::FORBIDDEN, REFUSAL).into_response()
    } else {
        (StatusCode::FORBIDDEN, REFUSAL).into_response()
    }
}
