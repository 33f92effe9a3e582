//! Connections: how many there may be, and how long each may last.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::guard::READING_TIME;

const CONNECTIONS: usize = 64;
/// A few tabs' worth, with those that are cancelled and have yet to stop. Any more wait for their turn.
const SEARCHES: usize = 8;
const HEADER_BYTES: usize = 64 << 10;
/// Time to read a request, search, and write to a client that is slow to listen.
const CONNECTION_TIME: Duration = Duration::from_secs(30);

/// Answers one request on each connection. When a client hangs up, its handler is dropped.
pub fn serve(listener: std::net::TcpListener, routes: Router) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.max_blocking_threads(SEARCHES).enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let seats = Arc::new(Semaphore::new(CONNECTIONS));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(READING_TIME);
        http.max_buf_size(HEADER_BYTES).keep_alive(false);
        loop {
            let seat = seats.clone().acquire_owned().await.map_err(io::Error::other)?;
            let Ok((stream, _)) = listener.accept().await else {
                // A lack of file descriptors passes as connections end.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            let service = TowerToHyperService::new(routes.clone());
            let connection = http.serve_connection(TokioIo::new(stream), service);
            tokio::spawn(async move {
                // A broken connection concerns only its client.
                let _ = timeout(CONNECTION_TIME, connection).await;
                drop(seat);
            });
        }
    })
}
