//! Solutions, found as they are asked for.
//!
//! Those of a small problem are found on the caller's thread for a moment. After that a thread of its own finds them, in batches.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, TryLockError};
use std::time::{Duration, Instant};

use pavane_dlx::OptionId;
use pavane_solve::Mode;
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3::{PyTraverseError, PyVisit};

use crate::background::Background;
use crate::error::{Failure, IncompleteError, Result};
use crate::input::Input;
use crate::search::{MOMENT, Search, is_small};

/// No batch is larger than this, nor than all before it together. So a caller who wants one solution pays for one.
const LARGEST_BATCH: usize = 4096;

type Source = pavane_drive::Listing<'static>;

/// Solutions end to end, and how the listing ends after them if it does.
#[derive(Default)]
struct Batch {
    options: Vec<OptionId>,
    ends: Vec<usize>,
    ending: Option<Result<()>>,
}

enum Interruption {
    Paused,
    Failed(pavane_drive::Error),
}

impl From<pavane_drive::Error> for Interruption {
    fn from(error: pavane_drive::Error) -> Self {
        Self::Failed(error)
    }
}

impl Batch {
    /// Up to so many solutions. It does not search on once it has some, nor after a deadline.
    fn of(source: &mut Source, most: usize, deadline: Option<Instant>) -> Self {
        let mut batch = Self::default();
        while batch.ends.len() < most && batch.ending.is_none() {
            let is_enough = || !batch.ends.is_empty() || deadline.is_some_and(|it| Instant::now() >= it);
            match source.advance(|| if is_enough() { Err(Interruption::Paused) } else { Ok(()) }) {
                Ok(Some(solution)) => {
                    batch.options.extend(solution);
                    batch.ends.push(batch.options.len());
                }
                Ok(None) => batch.ending = Some(Ok(())),
                Err(Interruption::Failed(error)) => batch.ending = Some(Err(error.into())),
                Err(Interruption::Paused) => break,
            }
        }
        batch
    }
}

enum Finder {
    /// With the time that it may still take.
    Here(Box<Source>, Arc<AtomicBool>, Duration),
    /// With the way to order a batch of some size.
    Elsewhere(Background<Batch>, Sender<usize>),
    Complete,
    Stopped,
}

impl Finder {
    fn elsewhere(
        cancel: Arc<AtomicBool>,
        open: impl FnOnce() -> Result<Source> + Send + 'static,
    ) -> PyResult<Self> {
        let (orders, sizes) = channel();
        let serve = move |batches: Sender<Batch>| match open() {
            Ok(mut source) => {
                sizes.iter().for_each(|most| drop(batches.send(Batch::of(&mut source, most, None))))
            }
            Err(failure) => drop(batches.send(Batch { ending: Some(Err(failure)), ..Batch::default() })),
        };
        Ok(Self::Elsewhere(Background::spawn(cancel, serve)?, orders))
    }

    /// After an error it is stopped for good.
    fn next_batch(&mut self, py: Python, most: usize) -> PyResult<Batch> {
        let batch;
        *self = match std::mem::replace(self, Self::Stopped) {
            Self::Here(mut source, cancel, allowance) => {
                let start = Instant::now();
                batch = py.detach(|| Batch::of(&mut source, most, Some(start + allowance)));
                match allowance.checked_sub(start.elapsed()) {
                    Some(left) => Self::Here(source, cancel, left),
                    None => Self::elsewhere(cancel, move || Ok(*source))?,
                }
            }
            Self::Elsewhere(mut thread, orders) => {
                // A thread that has ended has sent its last batch already.
                let _ = orders.send(most);
                batch = thread.receive(py, || Ok(()))?;
                Self::Elsewhere(thread, orders)
            }
            Self::Complete | Self::Stopped => return Err(incomplete()),
        };
        Ok(batch)
    }
}

fn incomplete() -> PyErr {
    IncompleteError::new_err("this listing was stopped before its end, or another thread is using it")
}

struct Stream {
    finder: Finder,
    batch: Batch,
    /// How many of the batch it has given, and how many in all.
    given: usize,
    given_in_all: usize,
}

/// A generator would not do: after an exception it ends quietly, as if it had given every solution.
#[pyclass(frozen, module = "pavane._native")]
pub struct Listing {
    stream: Mutex<Stream>,
    /// The puzzle or the problem, which must outlive the listing.
    subject: Py<PyAny>,
    /// The key of each option. With none, the subject's `_solution` is given the options' numbers.
    keys: Option<Py<PyList>>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(
        search: &Search,
        input: &Input,
        modes: (bool, bool),
        subject: Py<PyAny>,
        keys: Option<Py<PyList>>,
    ) -> PyResult<Self> {
        let (with_symmetric, distinct) = modes;
        let input = input.0.clone();
        let is_quick = is_small(&input) && !distinct;
        let cancel = Arc::new(AtomicBool::new(false));
        let driver = search.settings.driver(cancel.clone());
        let mode = Mode::of_listing(with_symmetric, distinct);
        let open = move || Ok::<_, Failure>(driver.list(input.ask(mode, &driver)?)?);
        let finder = if is_quick {
            Finder::Here(open()?.into(), cancel, MOMENT)
        } else {
            Finder::elsewhere(cancel, open)?
        };
        let stream = Stream { finder, batch: Batch::default(), given: 0, given_in_all: 0 };
        Ok(Self { stream: stream.into(), subject, keys })
    }

    fn __iter__(listing: Py<Self>) -> Py<Self> {
        listing
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // Waiting for the lock with the GIL held could deadlock.
        let stream = &mut *self.stream.try_lock().map_err(|_: TryLockError<_>| incomplete())?;
        while stream.given == stream.batch.ends.len() {
            if let Some(ending) = stream.batch.ending.take() {
                stream.finder = if ending.is_ok() { Finder::Complete } else { Finder::Stopped };
                ending?;
            }
            if matches!(stream.finder, Finder::Complete) {
                return Ok(None);
            }
            stream.batch = stream.finder.next_batch(py, stream.given_in_all.clamp(1, LARGEST_BATCH))?;
            stream.given = 0;
            // `list(solutions)` runs no Python code between two solutions.
            py.check_signals().inspect_err(|_| *stream = Stream::stopped())?;
        }
        let start = stream.given.checked_sub(1).map_or(0, |before| stream.batch.ends[before]);
        let solution = self.converted(py, &stream.batch.options[start..stream.batch.ends[stream.given]]);
        stream.given += 1;
        stream.given_in_all += 1;
        solution.map(Some).inspect_err(|_| *stream = Stream::stopped())
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.subject)?;
        visit.call(&self.keys)
    }
}

impl Stream {
    fn stopped() -> Self {
        Self { finder: Finder::Stopped, batch: Batch::default(), given: 0, given_in_all: 0 }
    }
}

impl Listing {
    fn converted<'py>(&self, py: Python<'py>, options: &[OptionId]) -> PyResult<Bound<'py, PyAny>> {
        let Some(keys) = &self.keys else {
            let numbers = PyList::new(py, options.iter().map(|option| option.index()))?;
            return self.subject.bind(py).call_method1("_solution", (numbers,));
        };
        let keys = keys.bind(py);
        let key = |option: &OptionId| keys.get_item(option.index()).expect("each option has a key");
        Ok(PyList::new(py, options.iter().map(key))?.into_any())
    }
}
