//! Who runs tasks: the calling thread, or the threads of a driver.

use std::sync::Mutex;

use super::{CHECK_WORK, Control, Event, Halt, Setup, Term, Visitor};
use crate::util::lock;

/// Whoever runs tasks: this thread, or a driver's many.
pub trait Executor {
    /// Does about so much more work on a term, on all threads together. `Solution` means that the visitor broke
    /// off. After a limit has stopped it, the term is whole and can go on.
    fn run(
        &mut self,
        term: &mut Term,
        work: f64,
        visitor: Option<Visitor>,
        control: &mut Control,
    ) -> Result<Event, Halt>;

    /// How many threads it has.
    fn width(&self) -> usize {
        1
    }

    /// Does `own` on this thread, and meanwhile the jobs on its others.
    fn beside(&mut self, jobs: Vec<Job>, own: &mut dyn FnMut()) -> Result<(), Halt> {
        own();
        jobs.into_iter().for_each(|job| job());
        Ok(())
    }

    /// The settings of its runners.
    fn setup(&self) -> Setup;
}

impl dyn Executor + '_ {
    /// Does something to each of some parts, which the threads share out. After an error no further part is begun. The outer
    /// error is that of the threads.
    pub fn each<T: Send, E: Send>(
        &mut self,
        parts: &mut [T],
        control: &mut Control,
        work: impl Fn(&mut T, &mut Control) -> Result<(), E> + Sync,
    ) -> Result<Result<(), E>, Halt> {
        let helpers = self.width().min(parts.len()).saturating_sub(1);
        if helpers == 0 {
            return Ok(parts.iter_mut().try_for_each(|part| work(part, control)));
        }
        let waiting = Mutex::new(parts.iter_mut());
        let failure = Mutex::new(None);
        let next_part = || if lock(&failure).is_some() { None } else { lock(&waiting).next() };
        let take_parts = |control: &mut Control| {
            if let Err(error) = std::iter::from_fn(next_part).try_for_each(|part| work(part, control)) {
                lock(&failure).get_or_insert(error);
            }
        };
        let budget = control.budget();
        let jobs = (0..helpers).map(|_| Box::new(|| take_parts(&mut budget.control())) as Job).collect();
        self.beside(jobs, &mut || take_parts(control))?;
        Ok(lock(&failure).take().map_or(Ok(()), Err))
    }
}

/// Work for one thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The executor that runs everything on the calling thread.
pub struct OneThread(pub Setup);

impl Executor for OneThread {
    fn setup(&self) -> Setup {
        self.0
    }

    fn run(
        &mut self,
        term: &mut Term,
        work: f64,
        visitor: Option<Visitor>,
        control: &mut Control,
    ) -> Result<Event, Halt> {
        term.method.prepare(self, control)?;
        let last_work = term.done.work + work;
        while term.done.work < last_work {
            let Some(mut runner) = term.next_runner(&self.0, control)? else { break };
            let slice = CHECK_WORK.min((last_work - term.done.work).ceil() as u64);
            let event = runner.run(slice, visitor, control);
            term.done.add(runner.collect());
            match event {
                Ok(Event::Finished) => term.idle.push(runner),
                _ => term.paused.push(runner),
            }
            if event? == Event::Solution {
                return Ok(Event::Solution);
            }
        }
        Ok(if term.is_finished() { Event::Finished } else { Event::Paused })
    }
}
