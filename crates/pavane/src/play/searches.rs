//! Searches that stop once nobody wants their answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::http::StatusCode;
use pavane_dlx::{Limits, Stopped};
use pavane_drive::Driver;
use pavane_solve::Error;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::failure::Failure;

/// For a solution, a card, or the moves that take an assembly apart.
pub const FINDING_TIME: Duration = Duration::from_secs(10);
/// How long the page waits for a search that is slow to notice its deadline.
const GRACE: Duration = Duration::from_millis(500);
/// For each search, since several tabs may ask at once.
const MEMORY: usize = 256 << 20;

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub fn driver(limits: Limits) -> Driver<'static> {
    Driver::new().memory(MEMORY).limits(limits)
}

/// Runs a search off the server's thread. `None` if the time ran out. Dropping the future cancels the search too.
pub async fn within<T: Send + 'static>(
    time: Duration,
    search: impl FnOnce(Limits) -> Result<T, Error> + Send + 'static,
) -> Result<Option<T>, Failure> {
    let flag = CancelOnDrop(Arc::default());
    let limits = Limits::none().cancel(flag.0.clone()).time(time).started();
    let Ok(ended) = timeout(time + GRACE, spawn_blocking(|| search(limits))).await else {
        return Ok(None);
    };
    match ended.map_err(|panic| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, panic))? {
        Err(error) if error.stopped() == Some(Stopped::Deadline) => Ok(None),
        result => Ok(Some(result?)),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::{TcpListener, TcpStream};
    use std::sync::mpsc::{Receiver, channel};

    use axum::Router;
    use axum::routing::get;

    use super::*;

    /// A server whose one search lasts until it is stopped. It tells when one starts, and why one ends.
    fn endless() -> (impl Fn() -> TcpStream, Receiver<Option<Stopped>>) {
        let (events, received) = channel();
        let search = move |limits: Limits| {
            events.send(None).unwrap();
            while limits.check(0).is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            let reason = limits.check(0).unwrap_err();
            let _ = events.send(Some(reason));
            Err::<(), _>(reason.into())
        };
        let handler = move || async move { within(Duration::from_secs(20), search).await.map(drop) };
        let routes = Router::new().route("/", get(handler));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(|| crate::play::server::serve(listener, routes));
        let ask = move || {
            let mut client = TcpStream::connect(address).unwrap();
            client.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
            client
        };
        (ask, received)
    }

    #[test]
    fn hanging_up_cancels_the_search() {
        let (ask, events) = endless();
        let client = ask();
        assert_eq!(events.recv().unwrap(), None);
        drop(client);
        assert_eq!(events.recv().unwrap(), Some(Stopped::Cancelled));
    }

    #[test]
    fn a_second_search_runs_beside_the_first() {
        let (ask, events) = endless();
        let _clients = [ask(), ask()];
        assert_eq!([events.recv().unwrap(), events.recv().unwrap()], [None, None]);
        assert!(events.recv_timeout(Duration::from_millis(50)).is_err());
    }

    #[test]
    fn a_search_that_overruns_is_not_waited_for() {
        let (release, released) = channel::<()>();
        let deaf = move |_| Ok(released.recv_timeout(Duration::from_secs(20)));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        assert_eq!(runtime.block_on(within(Duration::ZERO, deaf)).unwrap(), None);
        drop(release);
    }
}
