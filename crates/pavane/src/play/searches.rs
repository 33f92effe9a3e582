//! Searches that stop once nobody wants their answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use pavane_dlx::Limits;

use super::failure::Failure;

/// Runs searches off the server's thread. A newer one cancels the last, so they never pile up.
#[derive(Default)]
pub struct Searches {
    latest: Mutex<Arc<AtomicBool>>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Searches {
    /// Dropping the future cancels the search too.
    pub async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(Limits) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let flag = CancelOnDrop(Arc::default());
        let last = std::mem::replace(
            &mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner),
            flag.0.clone(),
        );
        last.store(true, Relaxed);
        let limits = Limits::none().cancel(flag.0.clone());
        let ended = tokio::task::spawn_blocking(|| search(limits)).await;
        ended.map_err(|panic| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, panic))?
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};
    use std::sync::mpsc::{Receiver, channel};
    use std::time::Duration;

    use axum::Router;
    use axum::routing::get;
    use pavane_dlx::Stopped;

    use super::*;

    /// A server whose one search lasts until it is stopped. It tells when one starts, and why one ends.
    fn endless() -> (impl Fn() -> TcpStream, Receiver<Option<Stopped>>) {
        let (searches, (events, received)) = (Arc::new(Searches::default()), channel());
        let search = move |limits: Limits| {
            events.send(None).unwrap();
            let limits = limits.time(Duration::from_secs(20));
            while limits.check(0).is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            let reason = limits.check(0).unwrap_err();
            let _ = events.send(Some(reason));
            Err::<(), _>(pavane_solve::Error::from(reason).into())
        };
        let routes = Router::new().route("/", get(move || async move { searches.run(search).await }));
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
    fn a_newer_search_cancels_the_last() {
        let (ask, events) = endless();
        let (mut first, mut answer) = (ask(), String::new());
        assert_eq!(events.recv().unwrap(), None);
        let _second = ask();
        first.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 409") && answer.contains("a newer one"), "{answer}");
    }
}
