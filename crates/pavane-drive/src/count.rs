//! Running a count's races to their end, with progress and checkpoints between the turns.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Control, Counting};
use pavane_dlx::{Count, Stopped};

use crate::plan::{Plan, State, snapshot};
use crate::run::{Pool, Run};
use crate::{Driver, Error, Question, Report};

/// A turn with no more work than this is too short for a report or a save to fall within it.
const LONGEST_UNREPORTED_TURN: f64 = 2e6;

impl Driver<'_> {
    /// Counts every solution. If the question has symmetries, it also counts the classes of solutions that they make
    /// alike.
    pub fn count(&self, question: impl Into<Question>) -> Result<Report, Error> {
        self.run_count(question.into(), false)
    }

    /// Counts as [`count`](Self::count) does, but gives up with [`Stopped::Memory`] if a sweep has outgrown the memory
    /// and a search would take far longer.
    pub fn count_within_memory(&self, question: impl Into<Question>) -> Result<Report, Error> {
        self.run_count(question.into(), true)
    }

    fn run_count(&self, question: Question, stops_when_out_of_memory: bool) -> Result<Report, Error> {
        let run = Run::new(self)?;
        run.controlled(|control| {
            let count = RunningCount::new(&run, question.counting(&run.setup, control)?, State::default());
            RunningCount { stops_when_out_of_memory, ..count }.finish(control)
        })
    }

    /// Counts the solutions, taking those that a symmetry maps to each other as one. [`Question::distinct`] says which
    /// symmetries apply.
    pub fn count_distinct(&self, question: impl Into<Question>) -> Result<Count, Error> {
        self.count(question.into().distinct().with_classes())?.counts.distinct.ok_or(Error::Inconsistent)
    }

    /// The number of symmetries that [`count_distinct`](Self::count_distinct) uses, the identity included.
    pub fn count_symmetries(&self, question: impl Into<Question>) -> Result<Count, Error> {
        let question = question.into().distinct();
        let run = Run::new(self)?;
        run.controlled(|control| Ok(question.symmetric(&run.setup, control)?.order(control)?.into()))
    }
}

/// A count in progress, and the state that it was resumed from.
pub(crate) struct RunningCount<'r, 'w> {
    pub(crate) counting: Counting,
    /// Whether it stops once a race [is out of memory](pavane_dlx::internal::Race::is_out_of_memory).
    pub(crate) stops_when_out_of_memory: bool,
    resumed: State,
    run: &'r Run<'w>,
    pool: Pool<'r, 'w>,
    /// How many of the choices have been passed to the caller's callback.
    choices_told: usize,
    stopwatch: Option<Stopwatch>,
}

/// Compares the modelled time of one slot's race with the clock.
struct Stopwatch {
    slot: usize,
    started: Instant,
    /// The modelled time that the race had spent by `started`.
    spent_before: f64,
}

impl<'r, 'w> RunningCount<'r, 'w> {
    pub(crate) fn new(run: &'r Run<'w>, counting: Counting, resumed: State) -> Self {
        Self {
            counting,
            stops_when_out_of_memory: false,
            resumed,
            run,
            pool: Pool::new(run),
            choices_told: 0,
            stopwatch: None,
        }
    }

    pub(crate) fn finish(mut self, control: &mut Control) -> Result<Report, Error> {
        self.tell_new_choices();
        for slot in 0..self.counting.slots.len() {
            while self.counting.slots[slot].race().is_some() {
                match self.turn(slot, control) {
                    Err(Error::Stopped(partial)) => return Err(self.stop(slot, partial)),
                    outcome => outcome?,
                }
            }
        }
        let (plan, state) = self.snapshot(0);
        let report = Report { refutation: self.counting.refutation.take(), ..plan.report(&state)? };
        let mut watch = self.run.watch();
        if let Err(error) = watch.save(&plan, &state) {
            watch.warn(&error.to_string());
        }
        Ok(report)
    }

    /// Gives a race a turn, after saving if that is due.
    pub(crate) fn turn(&mut self, slot: usize, control: &mut Control) -> Result<(), Error> {
        let Some(race) = self.counting.slots[slot].race() else { return Ok(()) };
        if self.stops_when_out_of_memory && race.is_out_of_memory() {
            return Err(Stopped::Memory.into());
        }
        let mut watch = self.run.watch();
        let forecast = race.leader().forecast();
        watch.is_leader_building = forecast.is_building;
        if watch.needs_fresh_progress() {
            watch.note_solutions(self.counting.at_least());
        }
        self.stopwatch.take_if(|stopwatch| stopwatch.slot != slot);
        let start = || Stopwatch { slot, started: Instant::now(), spent_before: race.spent() };
        let Stopwatch { started, spent_before, .. } = *self.stopwatch.get_or_insert_with(start);
        let pace = started.elapsed().as_secs_f64() / (race.spent() - spent_before);
        let time_left = Duration::try_from_secs_f64(pace * forecast.left).ok();
        watch.expect_build(time_left.filter(|_| forecast.spent > 0.0));
        // A snapshot costs as much as all the terms, so there is none for a turn that nobody would see.
        let needs_snapshot = watch.is_due() || race.next_turn() > LONGEST_UNREPORTED_TURN;
        self.pool.baseline = None;
        if let Some(most) = watch.detail().filter(|_| needs_snapshot && self.has_progress()) {
            let (plan, state) = self.snapshot(most);
            watch.save_if_due(&plan, || self.with_frontier(slot, state.clone()));
            self.pool.baseline = Some((plan.into(), state));
        }
        drop(watch);
        let outcome = self.counting.turn(slot, &mut self.pool, control);
        self.tell_new_choices();
        outcome.map_err(|halt| self.pool.error(halt))
    }

    fn tell_new_choices(&mut self) {
        self.counting.choices[self.choices_told..].iter().for_each(|choice| self.run.tell(choice));
        self.choices_told = self.counting.choices.len();
    }

    /// Whether there is anything that a file could hold. There is not while a demanded sweep first builds its graph.
    fn has_progress(&self) -> bool {
        self.counting.slots.first().and_then(|slot| slot.race()).is_none_or(|race| race.stored().is_some())
    }

    /// The count as it stands, with up to `most` tasks from each runner.
    pub(crate) fn snapshot(&self, most: usize) -> (Plan, State) {
        let (plan, mut state) = snapshot(&self.counting, |race| race.stored()?.term(), most);
        state.nodes = self.resumed.nodes.saturating_add(self.run.budget.nodes());
        state.work = self.resumed.work + self.pool.work;
        (plan, state)
    }

    /// Copying a frontier costs too much for any snapshot but one that is saved.
    fn with_frontier(&self, slot: usize, state: State) -> State {
        let frontier = self.counting.slots[slot].race().and_then(|race| race.stored()?.frontier());
        State { frontier: frontier.map(|frontier| (slot, frontier)), ..state }
    }

    /// Saves what a limit has cut short, and says what is known.
    fn stop(mut self, slot: usize, mut partial: crate::Partial) -> Error {
        self.counting.announce(slot);
        self.tell_new_choices();
        let mut watch = self.run.watch();
        let (plan, state) = self.snapshot(watch.detail().unwrap_or(0));
        watch.note_solutions(self.counting.at_least());
        partial.at_least = watch.most_solutions.clone();
        partial.nodes = state.nodes;
        partial.is_exact = self.counting.slots.iter().all(|slot| !slot.in_total || slot.race().is_none());
        partial.was_building = watch.is_leader_building
            && self.counting.slots[slot].race().is_some_and(|race| race.leader().term().is_none());
        if watch.saver.is_some()
            && self.has_progress()
            && let Err(error) = watch.save(&plan, &self.with_frontier(slot, state))
        {
            return error;
        }
        Error::Stopped(partial)
    }
}
