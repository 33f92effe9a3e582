//! A count in progress: formulas, and a race for each of their terms.

mod burnside;
mod formula;
mod planner;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::{Matrix, Refutation};
use crate::race::Race;
use crate::reduce::Lift;
use crate::run::{Control, Engine, Executor, Halt};
pub use formula::{Formula, Formulas};

/// The user is not told who leads a race that is shorter than this.
const QUIET_TIME: f64 = 5e7;

/// A count in progress.
pub struct Counting {
    /// The counts, from the values of the slots.
    pub formulas: Formulas,
    /// The problems whose counts the formulas need. The factors of the total come first.
    pub slots: Vec<Slot>,
    /// The most specialised engine that has finished a part of the total.
    pub engine: Engine,
    /// What was chosen and why, in the order in which it was.
    pub choices: Vec<String>,
    /// A short proof, if the total has been found to be 0 by one.
    pub refutation: Option<Refutation>,
}

/// A problem whose count the formulas need.
pub struct Slot {
    /// The problem.
    pub matrix: Arc<Matrix>,
    /// Whether it is a factor of the total.
    pub in_total: bool,
    /// How far its count has come.
    pub state: SlotState,
    /// The way back to the problem that was asked about, if that is known.
    lift: Option<Lift>,
    demanded: Engine,
    announced: Announced,
}

/// The leader that the user was last told of.
#[derive(Default)]
struct Announced {
    leader: String,
    /// The race's time then.
    time: f64,
}

/// How far a slot's count has come.
pub enum SlotState {
    /// The count is being raced for.
    Racing(Race<BigUint>),
    /// The count is known.
    Counted(BigUint),
}

impl Slot {
    /// A slot whose race has just begun.
    pub fn racing(matrix: Arc<Matrix>, in_total: bool, race: Race<BigUint>, demanded: Engine) -> Self {
        Self { state: SlotState::Racing(race), demanded, ..Self::counted(matrix, in_total, BigUint::ZERO) }
    }

    /// A slot whose count is known.
    pub fn counted(matrix: Arc<Matrix>, in_total: bool, count: BigUint) -> Self {
        Self {
            matrix,
            in_total,
            state: SlotState::Counted(count),
            lift: None,
            demanded: Engine::Auto,
            announced: Announced::default(),
        }
    }

    /// Its race, unless that is over.
    pub fn race(&self) -> Option<&Race<BigUint>> {
        if let SlotState::Racing(race) = &self.state { Some(race) } else { None }
    }

    /// Its count, once that is known.
    pub fn count(&self) -> Option<&BigUint> {
        if let SlotState::Counted(count) = &self.state { Some(count) } else { None }
    }

    /// A sentence on who has won or leads, unless that has been said.
    fn news(&mut self, has_won: bool) -> Option<String> {
        let SlotState::Racing(race) = &self.state else { return None };
        let chosen = if has_won { race.latest() } else { race.leader() };
        // An argument only ever has a moment in the lead.
        if !has_won && chosen.traits().is_argument {
            return None;
        }
        let leader = chosen.describe();
        let is_news = leader != self.announced.leader;
        self.announced = Announced { leader, time: race.spent() };
        let what = if self.in_total { "all solutions" } else { "symmetric solutions" };
        let items = self.matrix.item_count();
        let options = self.matrix.option_count();
        is_news.then(|| {
            format!("{what} ({items} items, {options} options): {}", race.explain(chosen, self.demanded))
        })
    }
}

impl Counting {
    /// The first slot whose race is not over.
    pub fn current(&self) -> Option<usize> {
        self.slots.iter().position(|slot| slot.race().is_some())
    }

    /// Gives one slot's race a turn.
    pub fn turn(
        &mut self,
        index: usize,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<(), Halt> {
        let slot = &mut self.slots[index];
        let SlotState::Racing(race) = &mut slot.state else { return Ok(()) };
        let Some(count) = race.turn(executor, control)? else {
            // The lead changes often at first, so it is told only when the race has doubled in length.
            if race.spent() >= (2.0 * slot.announced.time).max(QUIET_TIME) {
                self.announce(index);
            }
            return Ok(());
        };
        if slot.in_total {
            self.engine = self.engine.max(race.latest().engine());
        }
        let is_total_zero = slot.in_total && count.is_zero();
        if is_total_zero && let Some(lift) = &slot.lift {
            self.refutation = race.refutation(control).map(|refutation| lift.refutation(refutation));
        }
        self.choices.extend(slot.news(true));
        if is_total_zero {
            // With no solutions there are no symmetric ones, and every product of terms is 0.
            self.slots.iter_mut().for_each(|slot| slot.state = SlotState::Counted(BigUint::ZERO));
        }
        self.slots[index].state = SlotState::Counted(count);
        Ok(())
    }

    /// A lower bound on the total, from whichever candidates know most.
    pub fn at_least(&self) -> BigUint {
        let known = |race: &Race<BigUint>| {
            let of_terms =
                race.candidates().filter_map(|it| it.term()).map(|term| term.method.at_least(&term.done.sum));
            of_terms.max().unwrap_or_default()
        };
        let bounds: Vec<_> = self
            .slots
            .iter()
            .map(|slot| slot.count().cloned().or(slot.race().map(known)).unwrap_or_default())
            .collect();
        self.formulas.total.value(&bounds).unwrap_or_default()
    }

    /// Adds to the choices who leads a slot's race, unless that has been said.
    pub fn announce(&mut self, index: usize) {
        self.choices.extend(self.slots[index].news(false));
    }

    /// Runs every race to its end, and returns the number of classes if they were wanted, or else the total. After a stop it can go on.
    pub(crate) fn finish(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<BigUint, Halt> {
        for index in 0..self.slots.len() {
            while self.slots[index].race().is_some() {
                self.turn(index, executor, control)?;
            }
        }
        let values: Vec<_> = self.slots.iter().filter_map(Slot::count).cloned().collect();
        self.formulas
            .distinct
            .as_ref()
            .unwrap_or(&self.formulas.total)
            .value(&values)
            .ok_or(Halt::Inconsistent)
    }
}
