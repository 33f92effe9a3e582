//! The keywords that say how to search, and the driver that they make.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use pavane_dlx::{Engine, Limits};
use pavane_drive::Driver;
use pavane_drive::internal::recount_cores;
use pyo3::prelude::*;

use crate::error::Failure;

#[derive(Clone, Copy)]
pub struct Settings {
    pub deadline: Option<Instant>,
    /// `None` for one on each core.
    pub threads: Option<usize>,
    pub engine: Engine,
    /// The caller's `memory`.
    pub memory: Option<usize>,
    /// A cap on that or on the default, which a Dask worker sets.
    pub most_memory: Option<usize>,
}

impl Settings {
    /// A driver that stops once `cancel` is set.
    pub fn driver(self, cancel: Arc<AtomicBool>) -> Driver<'static> {
        self.driver_within(Limits::none().cancel(cancel))
    }

    pub(super) fn driver_within(self, mut limits: Limits) -> Driver<'static> {
        if let Some(deadline) = self.deadline {
            limits = limits.deadline(deadline);
        }
        // A number gives each call a pool of its own. Rayon's global one would hang in a forked child.
        let cores = recount_cores().unwrap_or(1);
        let mut driver =
            Driver::new().threads(self.threads.unwrap_or(cores)).engine(self.engine).limits(limits);
        if let Some(bytes) = self.memory {
            driver = driver.memory(bytes);
        }
        if let Some(bytes) = self.most_memory {
            driver = driver.memory_at_most(bytes);
        }
        driver
    }
}

#[pyfunction]
pub fn parse_memory(text: &str) -> PyResult<usize> {
    let bytes = parse_size::parse_size(text).map_err(|_| {
        Failure::input(format!("memory must be a size such as \"500MB\" or \"8GiB\", not {text:?}"))
    })?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}
