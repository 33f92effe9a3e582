//! Solutions, found as they are asked for.
//!
//! Those of a small problem are found on the caller's thread for a moment. After that a thread of its own finds them, in batches.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, TryLockError};
use std::time::{Duration, Instant};

use pavane_dlx::OptionId;
use pavane_drive::internal::FlatLists;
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

/// Some solutions, and how the listing ends after them if it does.
#[derive(Default)]
struct Batch {
    solutions: FlatLists<OptionId>,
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
        while batch.solutions.len() < most && batch.ending.is_none() {
            let is_enough = || !batch.solutions.is_empty() || deadline.is_some_and(|it| Instant::now() >= it);
            match source.advance(|| if is_enough() { Err(Interruption::Paused) } else { Ok(()) }) {
                Ok(Some(solution)) => batch.solutions.push(solution.iter().copied()),
                Ok(None) => batch.ending = Some(Ok(())),
                Err(Interruption::Failed(error)) => batch.ending = Some(Err(error.into())),
                Err(Interruption::Paused) => break,
            }
        }
        batch
    }
}

/// Where the next batch comes from.
enum Finder {
    /// The caller's thread, which may spend `time_left` more on it.
    Caller {
        source: Box<Source>,
        cancel: Arc<AtomicBool>,
        time_left: Duration,
    },
    /// A thread of its own, which answers each size sent to `orders` with a batch.
    Background {
        thread: Background<Batch>,
        orders: Sender<usize>,
    },
    Complete,
    Stopped,
}

impl Finder {
    fn in_background(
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
        Ok(Self::Background { thread: Background::spawn(cancel, serve)?, orders })
    }

    /// Finds up to `most` solutions. After an error the finder is stopped for good.
    fn next_batch(&mut self, py: Python, most: usize) -> PyResult<Batch> {
        let batch;
        *self = match std::mem::replace(self, Self::Stopped) {
            Self::Caller { mut source, cancel, time_left } => {
                let start = Instant::now();
                batch = py.detach(|| Batch::of(&mut source, most, Some(start + time_left)));
                match time_left.checked_sub(start.elapsed()) {
                    Some(time_left) => Self::Caller { source, cancel, time_left },
                    None => Self::in_background(cancel, move || Ok(*source))?,
                }
            }
            Self::Background { mut thread, orders } => {
                // A thread that has ended has sent its last batch already.
                let _ = orders.send(most);
                batch = thread.receive(py, || Ok(()))?;
                Self::Background { thread, orders }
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
    /// How many of the batch's solutions Python has had.
    given: usize,
    given_in_all: usize,
}

/// The iterator that `pavane.solutions` returns. A generator would not do: after an exception it ends quietly, as if it
/// had given every solution.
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
        with_symmetric: bool,
        distinct: bool,
        subject: Py<PyAny>,
        keys: Option<Py<PyList>>,
    ) -> PyResult<Self> {
        let input = input.0.clone();
        let is_quick = is_small(&input) && !distinct;
        let cancel = Arc::new(AtomicBool::new(false));
        let driver = search.settings.driver(cancel.clone());
        let mode = Mode::of_listing(with_symmetric, distinct);
        let open = move || Ok::<_, Failure>(driver.list(input.ask(mode, &driver)?)?);
        let finder = if is_quick {
            Finder::Caller { source: open()?.into(), cancel, time_left: MOMENT }
        } else {
            Finder::in_background(cancel, open)?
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
        while stream.given == stream.batch.solutions.len() {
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
        let solution = self.converted(py, &stream.batch.solutions[stream.given]);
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
