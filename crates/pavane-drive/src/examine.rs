//! Work on each class of solutions, on many threads, with the results in the order of the listing.
//!
//! The threads take turns at one listing, and each examines what it took. That suits work which costs more than finding
//! a solution does, and keeps the order the same for any number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use pavane_dlx::internal::{Budget, Control, Lift, NAP, Setup, Simplified};
use pavane_dlx::{Count, Engine, Limits, OptionId};

use crate::run::lock;
use crate::{Driver, Error, Listing, Progress, Question};

/// What the main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// The results that wait for earlier ones, and who takes them.
struct Queue<T, E, F> {
    early: BTreeMap<u64, Result<T, E>>,
    taken: u64,
    take: F,
    /// Set by the first error, or when the taker breaks off.
    ending: Option<Result<(), E>>,
}

impl<T, E, F: FnMut(T) -> ControlFlow<()>> Queue<T, E, F> {
    /// Says whether more results are wanted.
    fn push(&mut self, number: u64, result: Result<T, E>) -> bool {
        self.early.insert(number, result);
        while self.ending.is_none()
            && let Some(result) = self.early.remove(&self.taken)
        {
            self.taken += 1;
            self.ending = match result.map(&mut self.take) {
                Ok(ControlFlow::Continue(())) => None,
                Ok(ControlFlow::Break(())) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
        }
        self.ending.is_none()
    }
}

/// Stops the other threads when one panics, since they would wait for its result.
struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Relaxed);
    }
}

impl Driver<'_> {
    /// Has one solution of each class examined, and gives the results to `take`. Each thread has an examiner of its own.
    /// If the number of `classes` is known, it measures the progress, and a listing of another length is an error. It is
    /// no part of the stable API.
    #[doc(hidden)]
    pub fn examine<T: Send, E: From<Error> + Send, X>(
        &mut self,
        question: &Question,
        classes: Option<&Count>,
        examiner: impl Fn() -> X + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), E>
    where
        X: FnMut(Vec<OptionId>, &mut Control) -> Result<T, E>,
    {
        let (run, is_over, started) = (self.start()?, Arc::new(AtomicBool::new(false)), Instant::now());
        let budget = Budget::new(run.budget.limits().clone().and(&Limits::none().cancel(is_over.clone())));
        let (question, lift) = run.controlled(|control| simplified(question, &run.setup, control))?;
        // The whole tree is usually wanted, so `bits` need not wait to be shown a large subtree. On a burr that takes minutes.
        let engine = if run.setup.engine == Engine::Auto { Engine::Bits } else { run.setup.engine };
        let setup = Setup { engine, ..run.setup };
        let listing = Mutex::new((0..).zip(Listing::new(question, &setup, budget.limits().clone())?));
        let queue = Mutex::new(Queue { early: BTreeMap::new(), taken: 0, take, ending: None });
        let work = || {
            let (_guard, mut examine, mut control) = (StopOnPanic(&is_over), examiner(), budget.control());
            while !is_over.load(Relaxed) {
                let Some((number, solution)) = lock(&listing).next() else { break };
                // The listing cannot tell how long has passed between two of its solutions.
                let solution = solution.and_then(|solution| control.check().map(|_| solution));
                let result = solution.map_err(|stopped| Error::from(stopped).into());
                let result = result.and_then(|solution| examine(lift.solution(&solution), &mut control));
                let has_failed = result.is_err();
                is_over.fetch_or(!lock(&queue).push(number, result), Relaxed);
                if has_failed {
                    break;
                }
            }
        };

        std::thread::scope(|scope| {
            let (alive, all_ended) = channel::<()>();
            let spawn = |alive| {
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, || (work(), drop(alive))).is_ok()
            };
            if std::iter::repeat_n(alive, run.setup.cores).map(spawn).filter(|&is_running| is_running).count()
                == 0
            {
                work();
            }
            let _guard = StopOnPanic(&is_over);
            while all_ended.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                let examined = queue.try_lock().map(|queue| queue.taken + queue.early.len() as u64).ok();
                if let Some(examined) = examined {
                    let mut watch = run.watch();
                    watch.latest = progress(examined, classes, started);
                    watch.between_tasks(0.0, 0);
                }
            }
        });
        let Queue { taken, ending, .. } = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        ending.unwrap_or_else(|| match classes {
            Some(classes) if *classes != u128::from(taken) => Err(Error::Inconsistent.into()),
            _ => Ok(()),
        })
    }
}

/// A question with the same classes, and the way back from its solutions. A burr's thousands of cells are a few hundred
/// different ones, which the faster engine can take.
fn simplified(question: &Question, setup: &Setup, control: &mut Control) -> Result<(Question, Lift), Error> {
    if question.mirrored().is_none() && question.has_small_classes() {
        let (rest, lift) = question.whole.at(&question.subtree, control)?;
        if let Simplified::Smaller(smaller, inner) = rest.simplified(setup, control)?
            && smaller.group.is_some() == rest.group.is_some()
        {
            let mut question = Question::new(smaller.matrix.clone());
            question.whole = smaller;
            return Ok((question, lift.then(inner)));
        }
    }
    Ok((question.clone(), Lift::default()))
}

fn progress(examined: u64, classes: Option<&Count>, started: Instant) -> Progress {
    let share = classes.map_or(0.0, |classes| (examined as f64 / classes.to_f64().max(1.0)).min(1.0));
    let seconds_left = started.elapsed().as_secs_f64() * (1.0 - share) / share;
    let time_left = std::time::Duration::try_from_secs_f64(seconds_left).ok();
    Progress { share, examined: Some(examined), time_left, ..Progress::default() }
}
