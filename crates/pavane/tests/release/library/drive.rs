//! The public items of `pavane-drive`.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pavane_drive::{
    Counts, Driver, Error, Estimate, Fault, Interval, Listing, MAX_SHARDS, Partial, Progress, Question,
    Report, ShardFolder, ShardPlan, ShardResult, Symmetry,
};

use super::AutoTraits;

fn counts() {
    implements!(Counts: AutoTraits, Clone, Debug, Default, PartialEq, Eq);
    let _: fn(Counts) -> pavane_dlx::Count = |it| it.total;
    let _: fn(Counts) -> Option<pavane_dlx::Count> = |it| it.up_to_rotation;
    let _: fn(Counts) -> Option<pavane_dlx::Count> = |it| it.distinct;
}

fn driver() {
    implements!(Driver<'static>: Send, Unpin, Default);
    fn count_with_checkpoint(
        it: &mut Driver<'_>,
        question: impl Into<Question>,
        path: impl AsRef<Path>,
        every: Duration,
    ) -> Result<Report, Error> {
        Driver::count_with_checkpoint(it, question, path, every)
    }
    fn new<'a>() -> Driver<'a> {
        Driver::new()
    }
    fn threads<'a>(it: Driver<'a>, threads: usize) -> Driver<'a> {
        Driver::threads(it, threads)
    }
    fn engine<'a>(it: Driver<'a>, engine: pavane_dlx::Engine) -> Driver<'a> {
        Driver::engine(it, engine)
    }
    fn simd<'a>(it: Driver<'a>, simd: pavane_dlx::Simd) -> Driver<'a> {
        Driver::simd(it, simd)
    }
    fn memory<'a>(it: Driver<'a>, bytes: usize) -> Driver<'a> {
        Driver::memory(it, bytes)
    }
    fn sweep_variant<'a>(it: Driver<'a>, variant: u32) -> Driver<'a> {
        Driver::sweep_variant(it, variant)
    }
    fn limits<'a>(it: Driver<'a>, limits: pavane_dlx::Limits) -> Driver<'a> {
        Driver::limits(it, limits)
    }
    fn progress<'a>(it: Driver<'a>, callback: impl FnMut(&Progress) + Send + 'a) -> Driver<'a> {
        Driver::progress(it, callback)
    }
    fn count<'a>(it: &mut Driver<'a>, question: impl Into<Question>) -> Result<Report, Error> {
        Driver::count(it, question)
    }
    fn visit<'a>(
        it: &mut Driver<'a>,
        question: impl Into<Question>,
        visitor: impl Fn(&[pavane_dlx::OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        Driver::visit(it, question, visitor)
    }
    fn list<'a>(it: &Driver<'a>, question: impl Into<Question>) -> Result<Listing, Error> {
        Driver::list(it, question)
    }
    fn sample<'a>(
        it: &mut Driver<'a>,
        question: impl Into<Question>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Vec<pavane_dlx::OptionId>>, Error> {
        Driver::sample(it, question, count, seed)
    }
    fn estimate(it: &mut Driver<'_>, question: impl Into<Question>) -> Result<Estimate, Error> {
        Driver::estimate(it, question)
    }
    fn split_into(
        it: &mut Driver<'_>,
        question: impl Into<Question>,
        shards: usize,
        path: impl AsRef<Path>,
    ) -> Result<ShardFolder, Error> {
        Driver::split_into(it, question, shards, path)
    }
    fn work_in(
        it: &mut Driver<'_>,
        folder: &ShardFolder,
        shard: usize,
        every: Duration,
    ) -> Result<ShardResult, Error> {
        Driver::work_in(it, folder, shard, every)
    }
    fn split(it: &mut Driver<'_>, question: impl Into<Question>, shards: usize) -> Result<ShardPlan, Error> {
        Driver::split(it, question, shards)
    }
    fn work(it: &mut Driver<'_>, plan: &ShardPlan, shard: usize) -> Result<ShardResult, Error> {
        Driver::work(it, plan, shard)
    }
}

fn error() {
    implements!(Error: Send, Sync, Unpin, Debug, std::error::Error, Display, From<pavane_dlx::Error>);
    implements!(Error: From<pavane_dlx::Stopped>, From<Fault>);
    let _: fn(Partial) -> Error = Error::Stopped;
    let _: fn(pavane_dlx::Error) -> Error = Error::Problem;
    let _: fn(usize) -> Error = Error::NotASymmetry;
    let _: fn(usize) -> Error = Error::TooManySymmetries;
    let _: fn(pavane_dlx::sweep::SweepError) -> Error = Error::Sweep;
    let _: Error = Error::NoUniformSample;
    let _: Error = Error::Inconsistent;
    let _: fn(Error) -> Option<Option<PathBuf>> =
        |it| if let Error::Stored { path, .. } = it { Some(path) } else { None };
    let _: fn(Error) -> Option<Fault> =
        |it| if let Error::Stored { fault, .. } = it { Some(fault) } else { None };
    let _: fn(Vec<usize>) -> Error = Error::MissingShards;
    let _: fn(Error) -> Option<usize> =
        |it| if let Error::NoSuchShard { shard, .. } = it { Some(shard) } else { None };
    let _: fn(Error) -> Option<usize> =
        |it| if let Error::NoSuchShard { shards, .. } = it { Some(shards) } else { None };
    let _: fn(usize) -> Error = Error::ShardCount;
}

fn estimate() {
    implements!(Estimate: AutoTraits, Clone, Debug, Default);
    let _: fn(Estimate) -> Interval = |it| it.total;
    let _: fn(Estimate) -> Interval = |it| it.nodes;
    let _: fn(Estimate) -> Interval = |it| it.seconds;
    let _: fn(Estimate) -> pavane_dlx::Engine = |it| it.engine;
    let _: fn(Estimate) -> Option<Counts> = |it| it.exact;
}

fn fault() {
    implements!(Fault: Send, Sync, Unpin, Debug, std::error::Error, Display);
    let _: fn(&'static str) -> Fault = Fault::WrongKind;
    let _: fn(u64) -> Fault = Fault::Newer;
    let _: fn(String) -> Fault = Fault::Damaged;
    let _: Fault = Fault::OtherQuestion;
    let _: Fault = Fault::OtherPlan;
    let _: fn(usize) -> Fault = Fault::Foreign;
    let _: fn(usize) -> Fault = Fault::Disagreement;
    let _: Fault = Fault::InUse;
    let _: fn(std::io::Error) -> Fault = Fault::Read;
    let _: fn(std::io::Error) -> Fault = Fault::Write;
}

fn interval() {
    implements!(Interval: AutoTraits, Clone, Copy, Debug, Default, PartialEq);
    let _: fn(Interval) -> f64 = |it| it.value;
    let _: fn(Interval) -> f64 = |it| it.low;
    let _: fn(Interval) -> f64 = |it| it.high;
    let _: fn(&Interval) -> bool = Interval::is_rough;
}

fn listing() {
    implements!(Listing: AutoTraits, Iterator<Item = Result<Vec<pavane_dlx::OptionId>, pavane_dlx::Stopped>>);
    let _: fn(&Listing, &[pavane_dlx::OptionId]) -> Vec<Vec<pavane_dlx::OptionId>> = Listing::class_of;
}

fn partial() {
    implements!(Partial: AutoTraits, Clone, Debug);
    let _: fn(Partial) -> pavane_dlx::Stopped = |it| it.reason;
    let _: fn(Partial) -> Option<pavane_dlx::Count> = |it| it.at_least;
    let _: fn(Partial) -> u64 = |it| it.nodes;
}

fn progress() {
    implements!(Progress: AutoTraits, Clone, Debug, Default);
    let _: fn(Progress) -> bool = |it| it.planning;
    let _: fn(Progress) -> f64 = |it| it.share;
    let _: fn(Progress) -> Option<pavane_dlx::Count> = |it| it.solutions;
    let _: fn(Progress) -> u64 = |it| it.nodes;
    let _: fn(Progress) -> Option<Duration> = |it| it.time_left;
}

fn question() {
    implements!(Question: AutoTraits, Clone, Debug, From<&'static pavane_dlx::Matrix>);
    implements!(Question: From<&'static pavane_dlx::Problem<String, String>>, From<&'static Question>);
    fn new(matrix: impl Into<Arc<pavane_dlx::Matrix>>) -> Question {
        Question::new(matrix)
    }
    fn assume(it: Question, options: impl IntoIterator<Item = pavane_dlx::OptionId>) -> Question {
        Question::assume(it, options)
    }
    fn bar(it: Question, options: impl IntoIterator<Item = pavane_dlx::OptionId>) -> Question {
        Question::bar(it, options)
    }
    fn symmetries(it: Question, symmetries: impl IntoIterator<Item = Symmetry>) -> Result<Question, Error> {
        Question::symmetries(it, symmetries)
    }
    fn symmetries_within(
        it: Question,
        symmetries: impl IntoIterator<Item = Symmetry>,
        bounds: impl IntoIterator<Item = (pavane_dlx::ItemId, RangeInclusive<u32>)>,
    ) -> Result<Question, Error> {
        Question::symmetries_within(it, symmetries, bounds)
    }
    let _: fn(Question, Vec<Vec<pavane_dlx::ItemId>>) -> Question = Question::sweep_orders;
    let _: fn(&Question) -> &pavane_dlx::Matrix = Question::matrix;
}

fn report() {
    implements!(Report: AutoTraits, Clone, Debug, Default);
    let _: fn(Report) -> Counts = |it| it.counts;
    let _: fn(Report) -> pavane_dlx::Engine = |it| it.engine;
    let _: fn(Report) -> u64 = |it| it.nodes;
    let _: fn(Report) -> Vec<String> = |it| it.choices;
    let _: fn(Report) -> Vec<String> = |it| it.notes;
}

fn shard_folder() {
    implements!(ShardFolder: AutoTraits, Clone, Debug);
    fn create(path: impl AsRef<Path>, plan: &ShardPlan) -> Result<ShardFolder, Error> {
        ShardFolder::create(path, plan)
    }
    fn open(path: impl AsRef<Path>) -> Result<ShardFolder, Error> {
        ShardFolder::open(path)
    }
    fn find(path: impl AsRef<Path>) -> Result<Option<ShardFolder>, Error> {
        ShardFolder::find(path)
    }
    let _: fn(&ShardFolder) -> &ShardPlan = ShardFolder::plan;
    let _: fn(&ShardFolder) -> Result<Vec<usize>, Error> = ShardFolder::missing;
    let _: fn(&ShardFolder, &ShardResult) -> Result<(), Error> = ShardFolder::save;
    let _: fn(&ShardFolder) -> Result<Report, Error> = ShardFolder::merge;
}

fn shard_plan() {
    implements!(ShardPlan: AutoTraits, Clone, Debug);
    let _: fn(&[u8]) -> Result<ShardPlan, Error> = ShardPlan::from_bytes;
    let _: fn(&ShardPlan) -> Vec<u8> = ShardPlan::to_bytes;
    let _: fn(&ShardPlan) -> usize = ShardPlan::shards;
    let _: fn(&ShardPlan) -> usize = ShardPlan::empty_shards;
    let _: fn(&ShardPlan) -> &[String] = ShardPlan::choices;
    let _: fn(&ShardPlan, &Question) -> bool = ShardPlan::is_for;
    fn merge(it: &ShardPlan, results: impl IntoIterator<Item: Borrow<ShardResult>>) -> Result<Report, Error> {
        ShardPlan::merge(it, results)
    }
}

fn shard_result() {
    implements!(ShardResult: AutoTraits, Clone, Debug);
    let _: fn(&[u8]) -> Result<ShardResult, Error> = ShardResult::from_bytes;
    let _: fn(&ShardResult) -> Vec<u8> = ShardResult::to_bytes;
    let _: fn(&ShardResult) -> usize = ShardResult::shard;
    let _: fn(&ShardResult) -> u64 = ShardResult::nodes;
    let _: fn(&ShardResult) -> f64 = ShardResult::work;
}

fn symmetry() {
    implements!(Symmetry: AutoTraits, Clone, Debug, PartialEq, Eq, Hash);
    fn rotation(images: impl IntoIterator<Item = pavane_dlx::OptionId>) -> Symmetry {
        Symmetry::rotation(images)
    }
    fn reflection(images: impl IntoIterator<Item = pavane_dlx::OptionId>) -> Symmetry {
        Symmetry::reflection(images)
    }
}

fn functions_and_constants() {
    const _: usize = MAX_SHARDS;
}
