//! The settings of a run, and the ways to start one.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use pavane_dlx::internal::{
    Alone, Budget, Draw, Finding, Setup, Subtrees, TUNING, Task, Verdict, Wish, sample,
};
use pavane_dlx::{Count, Engine, Limits, OptionId, Simd};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::count::Job;
use crate::plan::{Plan, PlannedTerm, State};
use crate::run::{Pool, Run, Watch};
use crate::{Error, Listing, Progress, Question, Report};

type BoxedCallback<'a, T> = Box<dyn FnMut(&T) + Send + 'a>;

/// Answers questions on many threads. No setting changes an answer.
pub struct Driver<'a> {
    setup: Setup,
    threads: Option<usize>,
    limits: Limits,
    on_progress: Option<BoxedCallback<'a, Progress>>,
    on_choice: Option<BoxedCallback<'a, str>>,
    on_warning: Option<BoxedCallback<'a, str>>,
}

/// A quarter of the machine's memory, or of its container's or its Slurm job's. That leaves room for other
/// programs, and for a few more of this one.
static DEFAULT_MEMORY: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&total| total > 0)?;
    // A job's cgroup lies below the root, and a container may see its own as the root.
    let own = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux")).and_then(|pid| {
        let refresh = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, refresh);
        system.process(pid)?.cgroup_limits()
    });
    let cgroups = own.into_iter().chain(system.cgroup_limits());
    usize::try_from(cgroups.map(|limits| limits.total_memory).fold(total, u64::min) / 4).ok()
});

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(usize::MAX, usize::from));

impl Default for Driver<'_> {
    fn default() -> Self {
        let mut setup = Setup::default();
        setup.memory = DEFAULT_MEMORY.unwrap_or(setup.memory);
        Self {
            setup,
            threads: None,
            limits: Limits::none(),
            on_progress: None,
            on_choice: None,
            on_warning: None,
        }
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
        self.setup.engine = engine;
        self
    }

    /// Demands a vector backend.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.setup.simd = simd;
        self
    }

    /// Sets the most bytes that a sweep may take, or learnt clauses, on all threads together. The default is a quarter of the
    /// machine's memory.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.setup.memory = bytes;
        self
    }

    /// Lowers that limit, be it the default or not. It is no part of the stable API.
    #[doc(hidden)]
    pub fn memory_at_most(self, bytes: usize) -> Self {
        let bytes = bytes.min(self.setup.memory);
        self.memory(bytes)
    }

    /// Has a sweep count in another way, as a second check. With 1 it goes backwards, uses no symmetry
    /// and has other moduli, which is several times slower. Each number has moduli of its own.
    pub fn sweep_variant(mut self, variant: u32) -> Self {
        self.setup.variant = variant;
        self
    }

    /// Sets when to give up.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Gives up as soon as either these limits or its own say so. It is no part of the stable API.
    #[doc(hidden)]
    pub fn also_within(self, limits: &Limits) -> Self {
        Self { limits: self.limits.clone().and(limits), ..self }
    }

    /// A fresh budget with its limits, for work that comes before its own. It is no part of the stable API.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        Budget::new(self.limits.clone())
    }

    /// Its settings. It is no part of the stable API.
    #[doc(hidden)]
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Passes on a choice that was made for it. It is no part of the stable API.
    #[doc(hidden)]
    pub fn tell(&mut self, choice: &str) {
        self.on_choice.iter_mut().for_each(|callback| callback(choice));
    }

    /// Has `callback` told each of a count's [`Report::choices`] as it is made.
    pub fn choices(self, callback: impl FnMut(&str) + Send + 'a) -> Self {
        Self { on_choice: Some(Box::new(callback)), ..self }
    }

    /// Has `callback` told of trouble that does not end the run, such as a checkpoint that could not be saved.
    pub fn warnings(self, callback: impl FnMut(&str) + Send + 'a) -> Self {
        Self { on_warning: Some(Box::new(callback)), ..self }
    }

    /// Has `callback` told of the progress about ten times a second, from any of the threads.
    pub fn progress(self, callback: impl FnMut(&Progress) + Send + 'a) -> Self {
        Self { on_progress: Some(Box::new(callback)), ..self }
    }

    /// Counts the solutions.
    pub fn count(&mut self, question: impl Into<Question>) -> Result<Report, Error> {
        self.run_count(question.into(), false)
    }

    /// The same, but it stops where a sweep has outgrown the memory and a search would take far longer. It is no part
    /// of the stable API.
    #[doc(hidden)]
    pub fn count_unless_starved(&mut self, question: Question) -> Result<Report, Error> {
        self.run_count(question, true)
    }

    fn run_count(&mut self, question: Question, is_impatient: bool) -> Result<Report, Error> {
        let run = self.start()?;
        run.controlled(|control| {
            let mut job = Job::new(&run, question.counting(&run.setup, control)?, State::default());
            job.is_impatient = is_impatient;
            job.finish(control)
        })
    }

    /// The number of the symmetries that [`Question::distinct`] would count classes under.
    pub fn count_symmetries(&mut self, question: impl Into<Question>) -> Result<Count, Error> {
        let (mut question, run) = (question.into().distinct(), self.start()?);
        run.controlled(|control| {
            question.find_symmetries(&run.setup, control)?;
            let Some(group) = question.mirrored().map(|it| &it.group).or(question.group()) else {
                return Ok(1.into());
            };
            Ok::<_, Error>(group.found.clone().map_or_else(|| group.order(control), Ok)?.into())
        })
    }

    /// One solution that meets a wish, if there is any. What it finds in about half a second is the same in every
    /// run. It is no part of the stable API.
    #[doc(hidden)]
    pub fn find(&mut self, question: impl Into<Question>, wish: Wish) -> Result<Verdict, Error> {
        let (question, run) = (question.into(), self.start()?);
        run.controlled(|control| {
            let mut finding = Finding::new(&question.whole, &question.subtree, wish, &run.setup, control)?;
            while finding.spent() < TUNING.lone_finding {
                if let Some(verdict) = finding.turn(&mut Alone(run.setup), control)? {
                    return Ok(verdict);
                }
            }
            let mut pool = Pool::new(&run);
            finding.finish(&mut pool, control).map_err(|halt| pool.error(halt))
        })
    }

    /// A driver with the same settings and no callbacks. It is no part of the stable API.
    #[doc(hidden)]
    pub fn unwatched(&self) -> Driver<'static> {
        let Self { setup, threads, .. } = *self;
        Driver {
            setup,
            threads,
            limits: self.limits.clone(),
            on_progress: None,
            on_choice: None,
            on_warning: None,
        }
    }

    /// Shows every solution, as its options in ascending order, to `visitor`, from many threads and in
    /// no fixed order. After one call breaks off, calls that other threads have begun still end.
    pub fn visit(
        &mut self,
        question: impl Into<Question>,
        visitor: impl Fn(&[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let (Question { whole, subtree, .. }, run) = (question.into(), self.start()?);
        let method = Arc::new(Subtrees::new(whole.matrix.clone()));
        let plan = Plan::of_one(PlannedTerm { matrix: whole.matrix, method, in_total: true });
        let tasks = vec![(0, Task::Search { subtree, weight: 1_u8.into() })];
        let mut state = State { sums: vec![Default::default()], tasks, ..State::default() };
        run.controlled(|control| run.finish_tasks(&plan.into(), &mut state, Some(&visitor), control))
    }

    /// Lists one solution of each class under the question's symmetries, or every solution if it has
    /// none. That is done on the calling thread, so the order is the same in every run.
    pub fn list(&self, question: impl Into<Question>) -> Result<Listing, Error> {
        Listing::new(question.into(), &self.setup, self.limits.clone())
    }

    /// Draws solutions independently, each exactly as likely as any other. A seed gives the same ones on
    /// every machine whose memory allows the same engine. There are none if the question has no solution.
    pub fn sample(
        &mut self,
        question: impl Into<Question>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Vec<OptionId>>, Error> {
        let (Question { whole, subtree, .. }, run) = (question.into(), self.start()?);
        let samples =
            run.controlled(|control| sample(&whole, &subtree, Draw { count, seed }, &run.setup, control));
        samples?.ok_or(Error::NoUniformSample)
    }

    pub(crate) fn start(&mut self) -> Result<Run<'_>, Error> {
        let threads = self.threads.unwrap_or_else(rayon::current_num_threads);
        let cores = if threads > 1 { threads.min(*CORES) } else { 1 };
        let setup = Setup { simd: self.setup.simd.resolve()?, cores, ..self.setup };
        let budget = self.budget();
        let on_progress = self.on_progress.as_mut().map(|callback| &mut **callback as _);
        let on_choice = self.on_choice.as_mut().map(|callback| &mut **callback as _);
        let on_warning = self.on_warning.as_mut().map(|callback| &mut **callback as _);
        let watch = Watch::new(on_progress, on_choice, on_warning).into();
        Ok(Run { setup, threads, has_own_threads: self.threads.is_some(), budget, watch })
    }
}
