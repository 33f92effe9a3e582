//! Who runs tasks: the calling thread, or the threads of a driver.

use super::{Control, Event, Halt, Setup, TUNING, Term, Visitor};

/// Whoever runs tasks: this thread, or a driver's many.
pub trait Crew {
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

/// Work for one thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// This thread.
pub struct Alone(pub Setup);

impl Crew for Alone {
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
            let slice = TUNING.check_work.min((last_work - term.done.work).ceil() as u64);
            let event = runner.run(slice, visitor, control);
            term.done.add(runner.collect());
            if event == Ok(Event::Finished) { &mut term.idle } else { &mut term.paused }.push(runner);
            if event? == Event::Solution {
                return Ok(Event::Solution);
            }
        }
        Ok(if term.is_finished() { Event::Finished } else { Event::Paused })
    }
}
