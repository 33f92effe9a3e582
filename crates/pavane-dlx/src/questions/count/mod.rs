//! A count in progress: formulas, and a race for each of their terms.

mod formula;
mod planner;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::{Matrix, Refutation};
use crate::race::Race;
use crate::reduce::Lift;
use crate::run::{Control, Crew, Engine, Halt, TUNING};
pub use formula::{Formula, Formulas};
pub use planner::Wanted;

/// A count in progress.
pub struct Counting {
    /// The counts, from the values of the slots.
    pub formulas: Formulas,
    /// The factors of the total come first.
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
    /// Its count, or the race for that.
    pub value: Result<BigUint, Race<BigUint>>,
    /// The way back to the problem that was asked about, if that is known.
    lift: Option<Lift>,
    demanded: Engine,
    /// Who was last said to lead, and the race's time then.
    announced: (String, f64),
}

impl Slot {
    /// One whose race has just begun.
    pub fn racing(matrix: Arc<Matrix>, in_total: bool, race: Race<BigUint>, demanded: Engine) -> Self {
        Self { value: Err(race), demanded, ..Self::counted(matrix, in_total, BigUint::ZERO) }
    }

    /// One whose count is known.
    pub fn counted(matrix: Arc<Matrix>, in_total: bool, count: BigUint) -> Self {
        Self {
            matrix,
            in_total,
            value: Ok(count),
            lift: None,
            demanded: Engine::Auto,
            announced: Default::default(),
        }
    }

    /// Its race, unless that is over.
    pub fn race(&self) -> Option<&Race<BigUint>> {
        self.value.as_ref().err()
    }

    /// A sentence on who has won or leads, unless that has been said.
    fn news(&mut self, has_won: bool) -> Option<String> {
        let race = self.value.as_ref().err()?;
        let chosen = if has_won { race.latest() } else { race.leader() };
        // An argument only ever has a moment in the lead.
        if !has_won && chosen.most_solutions() == 0 {
            return None;
        }
        let before = std::mem::replace(&mut self.announced, (chosen.describe(), race.spent())).0;
        let what = if self.in_total { "all solutions" } else { "symmetric solutions" };
        let (items, options) = (self.matrix.item_count(), self.matrix.option_count());
        let sentence =
            || format!("{what} ({items} items, {options} options): {}", race.explain(chosen, self.demanded));
        (before != self.announced.0).then(sentence)
    }
}

impl Counting {
    /// The first slot whose race is not over.
    pub fn current(&self) -> Option<usize> {
        self.slots.iter().position(|slot| slot.value.is_err())
    }

    /// Gives one slot's race a turn.
    pub fn turn(&mut self, index: usize, crew: &mut dyn Crew, control: &mut Control) -> Result<(), Halt> {
        let slot = &mut self.slots[index];
        let Err(race) = &mut slot.value else { return Ok(()) };
        let Some(count) = race.turn(crew, control)? else {
            // The lead changes often at first, so it is told only when the race has doubled in length.
            if race.spent() >= (2.0 * slot.announced.1).max(TUNING.quiet_time) {
                self.announce(index);
            }
            return Ok(());
        };
        if slot.in_total {
            self.engine = self.engine.max(race.latest().engine());
        }
        if let (true, Some(lift)) = (slot.in_total && count.is_zero(), &slot.lift) {
            self.refutation = race.refutation(control).map(|refutation| lift.refutation(refutation));
        }
        self.choices.extend(slot.news(true));
        if slot.in_total && count.is_zero() {
            // With no solutions there are no symmetric ones, and every product of terms is 0.
            self.slots.iter_mut().for_each(|slot| slot.value = Ok(BigUint::ZERO));
        }
        self.slots[index].value = Ok(count);
        Ok(())
    }

    /// Adds to the choices who leads a slot's race, unless that has been said.
    pub fn announce(&mut self, index: usize) {
        self.choices.extend(self.slots[index].news(false));
    }

    /// Runs every race to its end, and returns the number of classes if they were wanted, or else the total.
    pub(crate) fn finish(mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<BigUint, Halt> {
        for index in 0..self.slots.len() {
            while self.slots[index].value.is_err() {
                self.turn(index, crew, control)?;
            }
        }
        let values: Vec<_> = self.slots.into_iter().filter_map(|slot| slot.value.ok()).collect();
        self.formulas.distinct.unwrap_or(self.formulas.total).value(&values).ok_or(Halt::Inconsistent)
    }
}
