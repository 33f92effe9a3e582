//! Running a count's races to their end, while the caller looks on.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{Control, Counting};
use pavane_dlx::{Count, Stopped};

use crate::plan::{Plan, State, snapshot};
use crate::run::{Pool, Run};
use crate::{Driver, Error, Question, Report};

/// Those who look on are shown nothing of a shorter turn.
const UNSEEN_TURN: f64 = 2e6;

impl Driver<'_> {
    /// Counts the solutions.
    pub fn count(&self, question: impl Into<Question>) -> Result<Report, Error> {
        self.run_count(question.into(), false)
    }

    /// Counts the solutions, but stops where a sweep has outgrown the memory and a search would take far longer.
    pub fn count_within_memory(&self, question: impl Into<Question>) -> Result<Report, Error> {
        self.run_count(question.into(), true)
    }

    fn run_count(&self, question: Question, is_impatient: bool) -> Result<Report, Error> {
        let run = Run::new(self)?;
        run.controlled(|control| {
            let job = Job::new(&run, question.counting(&run.setup, control)?, State::default());
            Job { is_impatient, ..job }.finish(control)
        })
    }

    /// The number of classes of solutions under the symmetries of [`Question::distinct`].
    pub fn count_distinct(&self, question: impl Into<Question>) -> Result<Count, Error> {
        self.count(question.into().distinct().with_classes())?.counts.distinct.ok_or(Error::Inconsistent)
    }

    /// The number of those symmetries.
    pub fn count_symmetries(&self, question: impl Into<Question>) -> Result<Count, Error> {
        let question = question.into().distinct();
        let run = Run::new(self)?;
        run.controlled(|control| Ok(question.symmetric(&run.setup, control)?.order(control)?.into()))
    }
}

/// A count in progress, and the state that it was resumed from.
pub(crate) struct Job<'r, 'w> {
    pub(crate) counting: Counting,
    /// Whether it stops once a race [is out of memory](pavane_dlx::internal::Race::is_out_of_memory).
    pub(crate) is_impatient: bool,
    resumed: State,
    run: &'r Run<'w>,
    pool: Pool<'r, 'w>,
    /// How many of the choices the caller has heard.
    told: usize,
    /// The slot whose race is being timed, when that began, and the race's own time then.
    timed: (usize, Instant, f64),
}

impl<'r, 'w> Job<'r, 'w> {
    pub(crate) fn new(run: &'r Run<'w>, counting: Counting, resumed: State) -> Self {
        Self {
            counting,
            is_impatient: false,
            resumed,
            run,
            pool: Pool::new(run),
            told: 0,
            timed: (usize::MAX, Instant::now(), 0.0),
        }
    }

    pub(crate) fn finish(mut self, control: &mut Control) -> Result<Report, Error> {
        self.tell();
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
        if self.is_impatient && race.is_out_of_memory() {
            return Err(Stopped::Memory.into());
        }
        let mut watch = self.run.watch();
        let forecast = race.leader().forecast();
        watch.leader_builds = forecast.is_building;
        if watch.wants_news() {
            watch.note_solutions(self.counting.at_least());
        }
        if self.timed.0 != slot {
            self.timed = (slot, Instant::now(), race.spent());
        }
        let pace = self.timed.1.elapsed().as_secs_f64() / (race.spent() - self.timed.2);
        watch.expect_build(
            Duration::try_from_secs_f64(pace * forecast.left).ok().filter(|_| forecast.spent > 0.0),
        );
        // A snapshot costs as much as all the terms, so there is none for a turn that nobody would see.
        let is_seen = watch.is_due() || race.next_turn() > UNSEEN_TURN;
        self.pool.scene = None;
        if let Some(most) = watch.detail().filter(|_| is_seen && self.has_progress()) {
            let (plan, state) = self.snapshot(most);
            watch.save_if_due(&plan, || self.with_frontier(slot, state.clone()));
            self.pool.scene = Some((plan.into(), state));
        }
        drop(watch);
        let outcome = self.counting.turn(slot, &mut self.pool, control);
        self.tell();
        outcome.map_err(|halt| self.pool.error(halt))
    }

    fn tell(&mut self) {
        let choices = &self.counting.choices;
        choices[std::mem::replace(&mut self.told, choices.len())..].iter().for_each(|it| self.run.tell(it));
    }

    /// Whether there is anything that a file could hold. There is not while a demanded sweep first builds its graph.
    fn has_progress(&self) -> bool {
        self.counting.slots.first().and_then(|slot| slot.race()).is_none_or(|race| race.stored().is_some())
    }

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
        self.tell();
        let mut watch = self.run.watch();
        let (plan, state) = self.snapshot(watch.detail().unwrap_or(0));
        watch.note_solutions(self.counting.at_least());
        partial.at_least = watch.most_solutions.clone();
        partial.nodes = state.nodes;
        partial.is_exact = self.counting.slots.iter().all(|slot| !slot.in_total || slot.race().is_none());
        partial.was_building = watch.leader_builds
            && self.counting.slots[slot].race().is_some_and(|race| race.leader().term().is_none());
        let is_saved = watch.saver.is_some() && self.has_progress();
        let saved = if is_saved { watch.save(&plan, &self.with_frontier(slot, state)) } else { Ok(()) };
        saved.err().unwrap_or(Error::Stopped(partial))
    }
}
