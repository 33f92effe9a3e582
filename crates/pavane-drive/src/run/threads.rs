//! The one place where Pavane's searches start threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Instant;

use rayon::{Scope, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Asking the system for the cores takes longer than a small problem does, so it is asked at most this often.
const RECOUNT_EVERY_MILLIS: u64 = 50;

/// The cores that the process may use, as last counted, or 0 if the system does not say.
static CORES: LazyLock<AtomicUsize> = LazyLock::new(|| count_cores().into());

fn count_cores() -> usize {
    std::thread::available_parallelism().map_or(0, usize::from)
}

fn known_cores() -> Option<usize> {
    Some(CORES.load(Relaxed)).filter(|&cores| cores > 0)
}

/// The cores that the process may use, if the system says. They are counted again unless that has just been done, so a
/// long-lived process follows changes to its affinity.
pub fn recount_cores() -> Option<usize> {
    // A lock could be held by another thread at a fork, and the child would never get it.
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    static COUNTED_AT_MILLIS: AtomicU64 = AtomicU64::new(0);
    let now = EPOCH.elapsed().as_millis() as u64;
    if now >= COUNTED_AT_MILLIS.load(Relaxed) + RECOUNT_EVERY_MILLIS {
        COUNTED_AT_MILLIS.store(now, Relaxed);
        CORES.store(count_cores(), Relaxed);
    }
    known_cores()
}

/// The rayon pool that a driver works in.
#[derive(Clone, Default)]
pub(crate) enum Threads {
    /// The pool that the driver is called in, or else the global one.
    #[default]
    Current,
    /// A pool that is started when it is first needed, and that the driver's clones share.
    Own { count: usize, pool: Arc<OnceLock<ThreadPool>> },
}

impl Threads {
    /// 0 stands for the current pool.
    pub(crate) fn new(count: usize) -> Self {
        if count == 0 { Self::Current } else { Self::Own { count, pool: Arc::default() } }
    }

    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Current => rayon::current_num_threads(),
            Self::Own { count, .. } => *count,
        }
    }

    /// How many of the threads can run at once.
    pub(crate) fn cores(&self) -> usize {
        match self.count() {
            1 => 1,
            count => known_cores().map_or(count, |cores| cores.min(count)),
        }
    }

    /// Does work on this thread, which may start more on the others. The calling thread is only the first worker: once
    /// it runs out of tasks it just waits, so the pool needs a thread for every worker.
    pub(crate) fn in_scope<'s>(&self, work: impl FnOnce(&Scope<'s>)) -> Result<(), ThreadPoolBuildError> {
        let Self::Own { count, pool: own } = self else {
            rayon::in_place_scope(work);
            return Ok(());
        };
        let pool = match own.get() {
            Some(pool) => pool,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(*count).build()?;
                own.get_or_init(|| pool)
            }
        };
        pool.in_place_scope(work);
        Ok(())
    }
}
