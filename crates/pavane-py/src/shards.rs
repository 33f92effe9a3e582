//! A count in shards: the folder at the coordinator, and the plan at each worker.

use std::path::PathBuf;

use pavane_drive::{ShardFolder, ShardPlan, ShardResult};
use pavane_solve::Mode;
use pyo3::prelude::*;

use crate::background::run;
use crate::input::Input;
use crate::results::Count;
use crate::search::Search;

const DEFAULT_SHARDS: usize = 256;

#[pyclass(frozen, module = "pavane._native")]
pub struct Folder(ShardFolder);

#[pymethods]
impl Folder {
    /// Makes a plan, unless the folder has one for this input already.
    #[new]
    fn new(
        py: Python,
        search: &Search,
        input: &Input,
        total: bool,
        distinct: bool,
        path: PathBuf,
        shards: Option<usize>,
    ) -> PyResult<Self> {
        let input = input.0.clone();
        search.drive(py, move |driver| {
            let shards = match shards {
                Some(shards) => shards,
                None => ShardFolder::find(&path)?.map_or(DEFAULT_SHARDS, |folder| folder.plan().shards()),
            };
            Ok(Self(driver.split_into(input.ask(Mode::of_count(total, distinct), driver)?, shards, path)?))
        })
    }

    #[staticmethod]
    fn has_plan(py: Python, path: PathBuf) -> PyResult<bool> {
        run(py, move || Ok(ShardFolder::find(&path)?.is_some()))
    }

    fn plan(&self) -> Vec<u8> {
        self.0.plan().to_bytes()
    }

    fn shards(&self) -> usize {
        self.0.plan().shards()
    }

    fn missing(&self, py: Python) -> PyResult<Vec<usize>> {
        let folder = self.0.clone();
        run(py, move || Ok(folder.missing()?))
    }

    /// Saves a shard's result, and returns the nodes that it took.
    fn save(&self, py: Python, result: Vec<u8>) -> PyResult<u64> {
        let folder = self.0.clone();
        run(py, move || {
            let result = ShardResult::from_bytes(&result)?;
            Ok(folder.save(&result).map(|()| result.nodes())?)
        })
    }

    fn merge(&self, py: Python) -> PyResult<Count> {
        let folder = self.0.clone();
        run(py, move || Ok(folder.merge()?.into()))
    }
}

#[pyclass(frozen, module = "pavane._native")]
pub struct Plan(ShardPlan);

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python, data: Vec<u8>) -> PyResult<Self> {
        run(py, move || Ok(Self(ShardPlan::from_bytes(&data)?)))
    }

    fn work(&self, py: Python, search: &Search, shard: usize) -> PyResult<Vec<u8>> {
        let plan = self.0.clone();
        search.drive(py, move |driver| Ok(driver.work(&plan, shard)?.to_bytes()))
    }
}
