//! A plan and its results, as plain files in one folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use pavane_dlx::internal::NAP;

use super::plan::Results;
use super::{ShardPlan, ShardResult, finish};
use crate::plan::State;
use crate::run::Run;
use crate::store::{self, Claim, Document, Kind, Saver, load, require, v1};
use crate::{Driver, Error, Fault, Question, Report};

const PLAN: &str = "plan.pavane";
const RESULT: &str = "result";

/// A folder with a plan and the results so far. Many processes may use one at once.
#[derive(Clone, Debug)]
pub struct ShardFolder {
    path: PathBuf,
    plan: ShardPlan,
}

impl ShardFolder {
    /// Puts a plan in a folder, which is made if need be. A folder that holds another plan is refused with
    /// [`Fault::OtherPlan`].
    pub fn create(path: impl AsRef<Path>, plan: &ShardPlan) -> Result<Self, Error> {
        let path = path.as_ref();
        fs::create_dir_all(path).map_err(|error| Fault::Write(error).at(path))?;
        let is_new = store::write_new(&path.join(PLAN), &plan.to_bytes())?;
        if !is_new && Self::open(path)?.plan.checksum() != plan.checksum() {
            return Err(Fault::OtherPlan.at(path));
        }
        Ok(Self { path: path.to_owned(), plan: plan.clone() })
    }

    /// Opens a folder that holds a plan.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let absent = || Fault::Read(io::Error::new(ErrorKind::NotFound, format!("there is no {PLAN} in it")));
        Self::find(&path)?.ok_or_else(|| absent().at(path.as_ref()))
    }

    /// Opens a folder, or gives `None` if there is no such folder or it holds no plan.
    pub fn find(path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let plan = load(&path.as_ref().join(PLAN), ShardPlan::read)?;
        Ok(plan.map(|plan| Self { path: path.as_ref().to_owned(), plan }))
    }

    /// The plan that the folder holds.
    pub fn plan(&self) -> &ShardPlan {
        &self.plan
    }

    /// The shards that have no result yet, in ascending order. Every result is read and checked.
    pub fn missing(&self) -> Result<Vec<usize>, Error> {
        Ok(self.results()?.missing())
    }

    /// Saves a result atomically. If its shard has one already, the two must agree.
    pub fn save(&self, result: &ShardResult) -> Result<(), Error> {
        let mut known = Results::new(&self.plan);
        let path = self.file(result.shard, RESULT);
        known.add(result)?;
        if !store::write_new(&path, &result.to_bytes())? {
            load(&path, |bytes| known.add(&ShardResult::read(bytes)?))?;
        }
        Ok(())
    }

    /// The answer, from every file in the folder whose name ends in `.result`. See [`ShardPlan::merge`].
    pub fn merge(&self) -> Result<Report, Error> {
        self.results()?.report()
    }

    fn results(&self) -> Result<Results<'_>, Error> {
        let paths = fs::read_dir(&self.path).and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|error| Fault::Read(error).at(&self.path))?;
        // macOS leaves hidden companions of the files that it copies.
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        paths.retain(|path| path.extension().is_some_and(|end| end == RESULT) && !is_hidden(path));
        paths.sort();
        let mut known = Results::new(&self.plan);
        for path in paths {
            load(&path, |bytes| known.add(&ShardResult::read(bytes)?))?;
        }
        Ok(known)
    }

    fn result(&self, shard: usize) -> Result<Option<ShardResult>, Error> {
        load(&self.file(shard, RESULT), |bytes| {
            let result = ShardResult::read(bytes)?;
            Results::new(&self.plan).add(&result)?;
            require(result.shard == shard, "it holds the result of another shard").map(|()| result)
        })
    }

    fn resume(&self, bytes: &[u8], shard: usize) -> Result<State, Fault> {
        let mut document = Document::open(bytes, Kind::ShardCheckpoint)?;
        let owner: v1::Shard = document.record()?;
        if owner.plan != self.plan.checksum() {
            return Err(Fault::Foreign(owner.shard));
        }
        require(owner.shard == shard, "it holds the work of another shard")?;
        document.last_record::<v1::State>()?.decode(self.plan.whole())
    }

    fn file(&self, shard: usize, extension: &str) -> PathBuf {
        self.path.join(format!("shard-{shard}.{extension}"))
    }
}

impl Driver<'_> {
    /// Plans a count as [`split`](Self::split) does, and puts the plan in the folder `path`.
    ///
    /// If the folder already has a plan for this question with as many shards, that plan and its results are kept. Any
    /// other plan is refused with [`Fault::OtherPlan`].
    pub fn split_into(
        &self,
        question: impl Into<Question>,
        shards: usize,
        path: impl AsRef<Path>,
    ) -> Result<ShardFolder, Error> {
        let question = question.into();
        match ShardFolder::find(&path)? {
            Some(folder) if folder.plan.shards() == shards && folder.plan.is_for(&question) => Ok(folder),
            Some(_) => Err(Fault::OtherPlan.at(path.as_ref())),
            None => ShardFolder::create(path, &self.split(question, shards)?),
        }
    }

    /// Counts one shard as [`work`](Self::work) does, and saves its result in the folder.
    ///
    /// It saves its progress there at intervals of `every`, and resumes from that. It waits while another process is
    /// counting the same shard, and returns at once if the shard has a result already.
    pub fn work_in(&self, folder: &ShardFolder, shard: usize, every: Duration) -> Result<ShardResult, Error> {
        let run = Run::new(self)?;
        let start = folder.plan.start(shard)?;
        let path = folder.file(shard, "checkpoint");
        let claim = loop {
            match Claim::new(&path) {
                Err(Error::Stored { fault: Fault::InUse, .. }) => {
                    run.controlled(|control| control.check().map(drop))?
                }
                claim => break claim?,
            }
            std::thread::sleep(NAP);
        };
        let result = match folder.result(shard)? {
            Some(result) => result,
            None => {
                let state = load(&path, |bytes| folder.resume(bytes, shard))?.unwrap_or(start);
                let owner = v1::Shard { plan: folder.plan.checksum().to_owned(), shard };
                run.watch().saver = Some(Saver::of_shard(claim, owner, every));
                let result = run.controlled(|control| finish(&folder.plan, shard, state, &run, control))?;
                folder.save(&result).map(|()| result)?
            }
        };
        // With the result saved, a checkpoint that stays does no harm.
        let _ = fs::remove_file(path);
        Ok(result)
    }
}
