//! Long work on a thread of its own, so that the caller's is free to run Python's signal handlers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::Result;

const POLL_EVERY: Duration = Duration::from_millis(25);
/// How long cancelled work is waited for, so that it can save a checkpoint and release its files. A
/// stage that cannot be cancelled, such as reading a file, is then left to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// What a main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// A thread that sends `T`s. Dropping this cancels it.
pub struct Background<T> {
    receiver: Receiver<T>,
    cancel: Arc<AtomicBool>,
}

impl<T: Send + 'static> Background<T> {
    /// The work must end soon after `cancel` is set.
    pub fn spawn(cancel: Arc<AtomicBool>, work: impl FnOnce(Sender<T>) + Send + 'static) -> PyResult<Self> {
        let (sender, receiver) = channel();
        let thread = std::thread::Builder::new().name("pavane".to_owned()).stack_size(STACK_BYTES);
        thread.spawn(move || work(sender))?;
        Ok(Self { receiver, cancel })
    }

    /// Waits for the next message without the GIL, and calls `poll` now and then. An exception from
    /// that, or from a signal handler, cancels the work.
    pub fn receive(&mut self, py: Python, mut poll: impl FnMut() -> PyResult<()>) -> PyResult<T> {
        if let Ok(message) = self.receiver.try_recv() {
            return Ok(message);
        }
        loop {
            match self.wait(py, POLL_EVERY) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the search panicked, which is a fault in Pavane"));
                }
            }
            if let Err(error) = py.check_signals().and_then(|()| poll()) {
                self.cancel.store(true, Relaxed);
                let _ = self.wait(py, GRACE);
                return Err(error);
            }
        }
    }

    fn wait(&mut self, py: Python, time: Duration) -> std::result::Result<T, RecvTimeoutError> {
        let receiver = &mut self.receiver;
        py.detach(move || receiver.recv_timeout(time))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

/// Does work that watches a cancel flag, and calls `poll` on this thread meanwhile.
pub fn run_polling<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T> + Send + 'static,
    poll: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let mut background = Background::spawn(cancel.clone(), |sender| drop(sender.send(work(cancel))))?;
    Ok(background.receive(py, poll)??)
}

/// Does work that cannot be cancelled, but that the caller may stop waiting for.
pub fn run<T: Send + 'static>(py: Python, work: impl FnOnce() -> Result<T> + Send + 'static) -> PyResult<T> {
    run_polling(py, |_| work(), || Ok(()))
}

/// Does work as [`run`] does, unless it is quick: then it stays on this thread, since starting another takes longer
/// than a small job.
pub fn run_unless<T: Send + 'static>(
    py: Python,
    is_quick: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    if is_quick { Ok(work()?) } else { run(py, work) }
}
