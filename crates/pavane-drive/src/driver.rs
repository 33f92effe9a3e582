//! The settings of a run, and the ways to start one.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use pavane_dlx::strategy::Settings;
use pavane_dlx::{Engine, Limits, OptionId, Simd};
use sysinfo::{MemoryRefreshKind, System};

use crate::plan::{Formula, Job, Plan, Planner, State, Task, Term};
use crate::run::{Visitor, Watch, run};
use crate::{Error, Listing, Progress, Question, Report};

type BoxedCallback<'a> = Box<dyn FnMut(&Progress) + Send + 'a>;

/// Answers questions on many threads. No setting changes an answer.
pub struct Driver<'a> {
    settings: Settings,
    threads: Option<usize>,
    limits: Limits,
    callback: Option<BoxedCallback<'a>>,
}

/// A quarter of the machine's memory, or of its container's. That leaves room for other programs, and for
/// a few more of this one.
static DEFAULT_MEMORY: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&total| total > 0)?;
    usize::try_from(system.cgroup_limits().map_or(total, |limits| limits.total_memory) / 4).ok()
});

impl Default for Driver<'_> {
    fn default() -> Self {
        let mut settings = Settings::default();
        settings.memory = DEFAULT_MEMORY.unwrap_or(settings.memory);
        Self { settings, threads: None, limits: Limits::none(), callback: None }
    }
}

impl<'a> Driver<'a> {
    /// A driver with no limits, which uses the rayon pool that it is called in, or else the global one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses a pool of its own with this many threads. 0 keeps to the current pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads).filter(|&threads| threads > 0), ..self }
    }

    /// Demands an engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Demands a vector backend.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.settings.simd = simd;
        self
    }

    /// Sets the most bytes that a sweep may take, on all threads together. The default is a quarter of the
    /// machine's memory.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Has a sweep count in another way, as a second check. With 1 it goes backwards, uses no symmetry
    /// and has other moduli, which is several times slower. Each number has moduli of its own.
    pub fn sweep_variant(mut self, variant: u32) -> Self {
        self.settings.variant = variant;
        self
    }

    /// Sets when to give up.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has `callback` told of the progress about ten times a second, from any of the threads.
    pub fn progress(self, callback: impl FnMut(&Progress) + Send + 'a) -> Self {
        Self { callback: Some(Box::new(callback)), ..self }
    }

    /// Counts the solutions.
    pub fn count(&mut self, question: impl Into<Question>) -> Result<Report, Error> {
        let (settings, own_pool, mut watch) = self.prepare()?;
        let (plan, mut state) = Planner::new(settings, &mut watch).plan(&question.into())?;
        execute(&plan, &mut state, settings, own_pool, &mut watch, None)?;
        plan.report(&state)
    }

    /// Shows every solution, as its options in ascending order, to `visitor`, from many threads and in
    /// no fixed order. After one call breaks off, calls that other threads have begun still end.
    pub fn visit(
        &mut self,
        question: impl Into<Question>,
        visitor: impl Fn(&[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let (settings, own_pool, mut watch) = self.prepare()?;
        let Question { whole, subtree, .. } = question.into();
        let terms = vec![Term::new(whole.matrix, None, true)];
        let plan = Plan { terms, total: Formula::Term(0), classes: None, choices: Vec::new() };
        let tasks = vec![Task { term: 0, job: Job::Search { subtree, weight: 1 } }];
        let mut state = State { sums: vec![Default::default()], tasks, ..State::default() };
        execute(&plan, &mut state, settings, own_pool, &mut watch, Some(&visitor))
    }

    /// Lists one solution of each class under the question's symmetries, or every solution if it has
    /// none. That is done on the calling thread, so the order is the same in every run.
    pub fn list(&self, question: impl Into<Question>) -> Result<Listing, Error> {
        Listing::new(question.into(), &self.settings, self.limits.clone())
    }

    /// Draws solutions independently, each exactly as likely as any other. A seed gives the same ones on
    /// every machine. There are none if the question has no solution.
    pub fn sample(
        &mut self,
        question: impl Into<Question>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Vec<OptionId>>, Error> {
        let (settings, _, mut watch) = self.prepare()?;
        crate::sample::sample(&question.into(), count, seed, &settings, &mut watch)
    }

    pub(crate) fn prepare(&mut self) -> Result<(Settings, bool, Watch<'_>), Error> {
        let mut settings = self.settings;
        settings.simd = settings.simd.resolve()?;
        settings.threads = self.threads.unwrap_or_else(rayon::current_num_threads);
        let callback = self.callback.as_mut().map(|callback| &mut **callback as _);
        Ok((settings, self.threads.is_some(), Watch::new(self.limits.clone(), callback)))
    }
}

pub(crate) fn execute(
    plan: &Plan,
    state: &mut State,
    settings: Settings,
    own_pool: bool,
    watch: &mut Watch,
    visitor: Option<Visitor>,
) -> Result<(), Error> {
    if !own_pool || settings.threads == 1 || state.tasks.is_empty() {
        return run(plan, state, settings, watch, visitor);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build()?;
    pool.install(|| run(plan, state, settings, watch, visitor))
}
