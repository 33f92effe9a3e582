//! Work on each solution of a listing, on many threads.
//!
//! The threads take turns at two things: they search for a batch of solutions, and then they share those out. A search goes on
//! for no longer than the last batch took, so a solution that is found never waits long.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pavane_dlx::internal::{Control, Event};
use pavane_dlx::{Count, Limits, OptionId};

use crate::flat_lists::FlatLists;
use crate::run::{Run, lock};
use crate::{Driver, Error, Listing, Progress, Question};

/// For each thread, so many solutions keep the wait at the end of a batch short.
const BATCH_PER_THREAD: usize = 1024;

impl Driver<'_> {
    /// Calls `visitor` with every solution, as its options in ascending order, from many threads and in no fixed order.
    ///
    /// Once a call returns [`ControlFlow::Break`], no further call is begun, but those that other threads have begun
    /// still end.
    pub fn visit(
        &self,
        question: impl Into<Question>,
        visitor: impl Fn(&[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let mut listing = self.solutions(question)?;
        let mut workers = vec![(); listing.run.setup.cores];
        share_out(&mut listing, &mut workers, |(), _, solution, _, _| visitor(solution))
    }
}

/// Calls `show` with each solution and its number, until a call breaks off. Each of `workers` is the state of one
/// thread.
fn share_out<S: Send>(
    listing: &mut Listing,
    workers: &mut [S],
    show: impl Fn(&mut S, u64, &[OptionId], &Run, &mut Control) -> ControlFlow<()> + Sync,
) -> Result<(), Error> {
    let mut batch = Batch::default();
    let mut patience = Duration::ZERO;
    loop {
        let ending = batch.refill(listing, BATCH_PER_THREAD * workers.len(), patience);
        let began = Instant::now();
        let next = AtomicUsize::new(0);
        let is_broken = AtomicBool::new(false);
        let run = &listing.run;
        let busy = workers.len().min(batch.solutions.len());
        run.each(&mut workers[..busy], |worker, control| {
            while !is_broken.load(Relaxed)
                && let at = next.fetch_add(1, Relaxed)
                && at < batch.solutions.len()
            {
                control.check()?;
                if show(worker, batch.first + at as u64, &batch.solutions[at], run, control).is_break() {
                    is_broken.store(true, Relaxed);
                }
            }
            Ok::<_, Error>(())
        })?;
        if is_broken.into_inner() || ending? == Event::Finished {
            return Ok(());
        }
        patience = began.elapsed();
    }
}

#[derive(Default)]
struct Batch {
    /// How many solutions came before this batch.
    first: u64,
    solutions: FlatLists<OptionId>,
}

impl Batch {
    /// Takes up to `most` further solutions, and says how the listing then stands. Once it has one, it searches for no
    /// longer than `patience`. Those that came before an error are kept.
    fn refill(&mut self, listing: &mut Listing, most: usize, patience: Duration) -> Result<Event, Error> {
        self.first += self.solutions.len() as u64;
        self.solutions.clear();
        let began = Instant::now();
        while self.solutions.len() < most {
            match listing.step()? {
                Event::Solution => self.solutions.push(listing.solution().iter().copied()),
                Event::Paused if self.solutions.is_empty() || began.elapsed() < patience => {}
                event => return Ok(event),
            }
        }
        Ok(Event::Paused)
    }
}

/// Puts results that arrive in any order back into the order of the listing, and hands them to `take`.
struct Queue<T, E, F> {
    early: BTreeMap<u64, Result<T, E>>,
    taken: u64,
    take: F,
    /// Set by the first error, or when the taker breaks off.
    ending: Option<Result<(), E>>,
}

impl<T, E, F: FnMut(T) -> ControlFlow<()>> Queue<T, E, F> {
    fn push(&mut self, number: u64, result: Result<T, E>) {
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
    }
}

/// Has one solution of each class examined, and gives the results to `take` in the order of the listing. Each thread has an examiner
/// of its own. If the number of `classes` is known, it measures the progress, and a listing of another length is an error.
pub fn examine<T: Send, E: From<Error> + Send, X>(
    driver: &Driver,
    question: &Question,
    classes: Option<&Count>,
    examiner: impl Fn() -> X,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Result<(), E>
where
    X: FnMut(Vec<OptionId>, &mut Control) -> Result<T, E> + Send,
{
    let started = Instant::now();
    // It stops the examiners whose results nobody will take.
    let is_over = Arc::new(AtomicBool::new(false));
    let mut listing = driver.clone().also_within(&Limits::none().cancel(is_over.clone())).list(question)?;
    let mut examiners: Vec<_> = (0..listing.run.setup.cores).map(|_| examiner()).collect();
    let queue = Mutex::new(Queue { early: BTreeMap::new(), taken: 0, take, ending: None });
    let listed = share_out(&mut listing, &mut examiners, |examine, number, solution, run, control| {
        let result = examine(solution.to_vec(), control);
        let has_failed = result.is_err();
        let mut queue = lock(&queue);
        queue.push(number, result);
        is_over.fetch_or(queue.ending.is_some(), Relaxed);
        let examined = queue.taken + queue.early.len() as u64;
        let share = classes.map_or(0.0, |classes| (examined as f64 / classes.to_f64().max(1.0)).min(1.0));
        run.watch().latest = Progress { examined: Some(examined), ..Progress::at(share, started) };
        if has_failed || queue.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut queue = lock(&queue);
    if let Some(ending) = queue.ending.take() {
        return ending;
    }
    listed?;
    match classes {
        Some(classes) if *classes != u128::from(queue.taken) => Err(Error::Inconsistent.into()),
        _ => Ok(()),
    }
}
