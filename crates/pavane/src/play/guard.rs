//! What every request must pass, and what every response carries.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};

use super::access::Access;
use super::failure::Failure;

/// For the head of a request, and again for its body.
pub const READING_TIME: Duration = Duration::from_secs(3);
/// Ample for the largest board, full of pieces of one cell.
const BODY_BYTES: usize = 256 << 10;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // The next run on this port may serve another puzzle.
    ("cache-control", "no-store"),
];

struct Door {
    port: u16,
    access: Access,
}

pub fn protect(routes: Router, port: u16, access: Access) -> Router {
    let missing = async || Failure::new(StatusCode::NOT_FOUND, "there is nothing at this path");
    let wrong_method =
        async || Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this path takes another method");
    let guard = from_fn_with_state(Arc::new(Door { port, access }), guard);
    routes.fallback(missing).method_not_allowed_fallback(wrong_method).layer(guard)
}

async fn guard(State(door): State<Arc<Door>>, request: Request, next: Next) -> Response {
    let mut response = answer(&door, request, next).await.into_response();
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn answer(door: &Door, request: Request, next: Next) -> Result<Response, Failure> {
    check_source(request.headers(), door.port)?;
    if let Some(response) = door.access.intercept(&request) {
        return Ok(response);
    }
    Ok(next.run(read_whole(request).await?).await)
}

async fn read_whole(request: Request) -> Result<Request, Failure> {
    let too_large = || {
        let message = format!("the request is cut short, or has more than {} KiB", BODY_BYTES >> 10);
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let (head, body) = request.into_parts();
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(READING_TIME, to_bytes(body, BODY_BYTES)).await {
        Ok(body) => Ok(Request::from_parts(head, body.map_err(|_| too_large())?.into())),
        Err(_) => Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")),
    }
}

/// Host keeps out a site that points its own name at loopback, and Origin one that sends requests across.
fn check_source(headers: &HeaderMap, port: u16) -> Result<(), Failure> {
    let is_ours = |host: &&str| {
        let (name, number) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && number == port.to_string()
    };
    let hosts: Vec<_> = headers.get_all(HOST).iter().collect();
    let Some(host) =
        hosts.first().filter(|_| hosts.len() == 1).and_then(|host| host.to_str().ok()).filter(is_ours)
    else {
        let message = format!("the Host must be 127.0.0.1:{port} or localhost:{port}");
        return Err(Failure::new(StatusCode::FORBIDDEN, message));
    };
    if headers.get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Err(Failure::new(StatusCode::FORBIDDEN, "the Origin is not this page's"));
    }
    Ok(())
}
