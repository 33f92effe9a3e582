//! The one place where Pavane's searches start threads.

use std::sync::{Arc, LazyLock, OnceLock};

use rayon::{Scope, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(usize::MAX, usize::from));

/// A driver's own pool, which is started when it is first needed, or else the current one.
#[derive(Clone, Default)]
pub(crate) struct Threads(Option<(usize, Arc<OnceLock<ThreadPool>>)>);

impl Threads {
    /// 0 stands for the current pool.
    pub(crate) fn new(count: usize) -> Self {
        Self((count > 0).then(|| (count, Arc::default())))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.as_ref().map_or_else(rayon::current_num_threads, |&(count, _)| count)
    }

    /// How many of them can run at once.
    pub(crate) fn cores(&self) -> usize {
        if self.count() > 1 { self.count().min(*CORES) } else { 1 }
    }

    /// Does work on this thread, which may start more on the others. The calling thread is only the first worker: once it has
    /// left its seat it waits, so the pool has a thread for every seat.
    pub(crate) fn in_scope<'s>(&self, work: impl FnOnce(&Scope<'s>)) -> Result<(), ThreadPoolBuildError> {
        let Some((count, own)) = &self.0 else {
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
