//! The settings of a run.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex};

use pavane_dlx::internal::{Setup, lock};
use pavane_dlx::{Engine, Limits, Simd};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Progress;
use crate::run::{Callback, Callbacks, Threads};

/// Answers questions about exact-cover problems on many threads.
///
/// Make one with [`new`](Self::new), chain any settings, and then ask it as many questions as you like. Settings decide
/// how an answer is found, and never change a count. Clones share the threads and the callbacks.
#[derive(Clone)]
pub struct Driver<'a> {
    pub(crate) setup: Setup,
    /// The engine as it was chosen. The setup has the one that follows from it and the sweep's variant.
    engine: Engine,
    pub(crate) threads: Threads,
    pub(crate) limits: Limits,
    pub(crate) callbacks: Callbacks<'a>,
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

impl Default for Driver<'_> {
    fn default() -> Self {
        let mut setup = Setup::default();
        setup.memory = DEFAULT_MEMORY.unwrap_or(setup.memory);
        Self {
            setup,
            engine: setup.engine,
            threads: Threads::default(),
            limits: Limits::none(),
            callbacks: Callbacks::default(),
        }
    }
}

impl fmt::Debug for Driver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("engine", &self.setup.engine)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

impl<'a> Driver<'a> {
    /// A driver with no limits, which uses the rayon pool that it is called in, or else the global one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the driver a rayon pool of its own with this many threads. With 0 it uses the pool that it is called in,
    /// or else the global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::new(threads), ..self }
    }

    /// Chooses the engine. By default several take turns, and the one that expects to finish first gets most of the
    /// time.
    pub fn engine(mut self, engine: Engine) -> Self {
        // The winner of a race could pass off the first count as a second one.
        let must_sweep = engine == Engine::Auto && self.setup.variant != 0;
        self.setup.engine = if must_sweep { Engine::Sweep } else { engine };
        self.engine = engine;
        self
    }

    /// Chooses the vector instructions. The default is the best that the CPU has. If it lacks those chosen, every
    /// question fails.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.setup.simd = simd;
        self
    }

    /// Sets the most bytes that tables, learnt clauses and the search for symmetries may take, on all threads together. The
    /// default is a quarter of the machine's memory.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.setup.memory = bytes;
        self
    }

    /// Lowers the limit on [`memory`](Self::memory) to `bytes`, unless it is lower already.
    pub fn memory_at_most(self, bytes: usize) -> Self {
        let bytes = bytes.min(self.setup.memory);
        self.memory(bytes)
    }

    /// Makes a sweep count in another way, as an independent check of a result. The default is 0.
    ///
    /// With 1 the sweep goes backwards, uses no symmetry and has other moduli, which is several times slower. Each
    /// further number has moduli of its own. Any but 0 forces the sweep, unless another [engine](Self::engine) is chosen.
    pub fn sweep_variant(mut self, variant: u32) -> Self {
        self.setup.variant = variant;
        let engine = self.engine;
        self.engine(engine)
    }

    /// Sets when to give up. A question that reaches a limit ends with [`Error::Stopped`](crate::Error::Stopped), and a
    /// search for the best with [`Error::Unproven`](crate::Error::Unproven).
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds further limits to those that the driver has. It gives up as soon as any of them is reached.
    pub fn also_within(self, limits: &Limits) -> Self {
        Self { limits: self.limits.and(limits), ..self }
    }

    /// A clone whose time limit runs from now, and holds for all its questions together. Otherwise each question has
    /// the whole time.
    pub fn started(&self) -> Self {
        Self { limits: self.limits.started(), ..self.clone() }
    }

    /// Finds solutions in a random order that depends on the seed alone. The order is not uniform: for that, see
    /// [`sample`](Self::sample).
    pub fn shuffle(mut self, seed: u64) -> Self {
        self.setup.seed = Some(seed);
        self
    }

    /// Undoes [`shuffle`](Self::shuffle), so that solutions come in the usual order.
    pub fn unshuffle(mut self) -> Self {
        self.setup.seed = None;
        self
    }

    /// Calls `callback` with a sentence for each choice of method, as it is made. A count also returns those in
    /// [`Report::choices`](crate::Report::choices).
    pub fn choices(mut self, callback: impl FnMut(&str) + Send + 'a) -> Self {
        self.callbacks.on_choice = Some(shared(callback));
        self
    }

    /// Calls `callback` with a message about trouble that does not end the run, such as a checkpoint that could not be
    /// saved.
    pub fn warnings(mut self, callback: impl FnMut(&str) + Send + 'a) -> Self {
        self.callbacks.on_warning = Some(shared(callback));
        self
    }

    /// Calls `callback` with the progress about ten times a second, from any of the threads.
    pub fn progress(mut self, callback: impl FnMut(&Progress) + Send + 'a) -> Self {
        self.callbacks.on_progress = Some(shared(callback));
        self
    }

    /// A clone with the same settings and no callbacks.
    pub fn unwatched(&self) -> Driver<'static> {
        Driver {
            setup: self.setup,
            engine: self.engine,
            threads: self.threads.clone(),
            limits: self.limits.clone(),
            callbacks: Callbacks::default(),
        }
    }
}

fn shared<'a, T: ?Sized>(callback: impl FnMut(&T) + Send + 'a) -> Callback<'a, T> {
    let callback = Mutex::new(callback);
    Arc::new(move |news: &T| lock(&callback)(news))
}
