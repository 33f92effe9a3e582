//! Solutions, found as they are asked for.

use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

use pavane_solve::Mode;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::background::Background;
use crate::error::Result;
use crate::input::Input;
use crate::search::{Search, numbers};

/// Waking a thread for each solution is slow, so they are ordered in batches. No batch is larger than
/// all before it together, so a caller who wants one solution pays for one.
const LARGEST_BATCH: usize = 512;

/// A solution, or `None` after the last.
type Message = Result<Option<Vec<usize>>>;

#[pyclass(frozen, module = "pavane._native")]
pub struct Listing(Mutex<Stream>);

struct Stream {
    searcher: Background<Message>,
    orders: Sender<usize>,
    ordered: usize,
    received: usize,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(search: &Search, input: &Input, with_symmetric: bool, distinct: bool) -> PyResult<Self> {
        let settings = search.settings;
        let input = input.0.clone();
        let mode = Mode::of_listing(with_symmetric, distinct);
        let (orders, batches) = channel();
        let searcher = Background::spawn(move |cancel, sender: Sender<Message>| {
            let list = || {
                let mut wanted = batches.iter().flat_map(|batch| 0..batch);
                let driver = settings.driver(cancel);
                let mut listing = driver.list(input.ask(mode, &driver)?)?;
                while wanted.next().is_some() {
                    let Some(solution) = listing.next().transpose()? else { break };
                    let _ = sender.send(Ok(Some(numbers(&solution))));
                }
                Ok(None)
            };
            let _ = sender.send(list());
        })?;
        Ok(Self(Mutex::new(Stream { searcher, orders, ordered: 0, received: 0 })))
    }

    /// Not to be called again after it has given `None`, or raised.
    fn next(&self, py: Python) -> PyResult<Option<Vec<usize>>> {
        // Waiting for the lock with the GIL held could deadlock.
        let mut stream = self.0.try_lock().map_err(|_| PyValueError::new_err("another thread is listing"))?;
        if stream.received == stream.ordered {
            let batch = stream.received.clamp(1, LARGEST_BATCH);
            stream.ordered += batch;
            // A searcher that has ended has sent its last message already.
            let _ = stream.orders.send(batch);
        }
        stream.received += 1;
        Ok(stream.searcher.receive(py, || Ok(()))??)
    }
}
