//! The questions that a short walk does not answer.

use super::Search;
use crate::engines::learn::Learner;
use crate::engines::walk::{Tree, Walker, trial_work};
use crate::model::{Matrix, OptionId, Subtree};
use crate::questions::Finding;
use crate::race::Wish;
use crate::reduce::{Lift, Subproblem};
use crate::run::{Alone, Control, Event, Halt, Setup, Stopped, TUNING};

/// How long a search's own walker goes on alone. It is set up already, which spares a caller with many small
/// questions most of their cost.
pub(super) fn lone_work(matrix: &Matrix) -> u64 {
    TUNING.lone_trials * trial_work(matrix)
}

/// The race for one solution of what a subtree leaves, and the way back from that.
fn finding(
    walker: &mut Walker,
    subtree: &Subtree,
    setup: &Setup,
    control: &mut Control,
) -> Result<(Finding, Lift), Halt> {
    let (rest, lift) = Subproblem::default().left_by(walker, subtree)?;
    Ok((Finding::new(&rest, &Subtree::default(), Wish::default(), setup, control)?, lift))
}

impl<I, T> Search<'_, I, T> {
    pub(super) fn race_for_first(&mut self) -> Result<Option<Vec<OptionId>>, Halt> {
        let control = &mut self.budget.control();
        let (finding, lift) = finding(&mut self.walker, &self.subtree, &self.setup, control)?;
        Ok(finding.finish(&mut Alone(self.setup), control)?.ok().map(|solution| lift.solution(&solution)))
    }

    /// The walker and the learner take ever longer turns, and whichever answered last has the longer. Both outlast
    /// the question, so they cannot be a race's own. Such a race joins them while there may be no solution at all.
    pub(super) fn race_up_to(&mut self, limit: u64) -> Result<u64, Halt> {
        let (matrix, control) = (&self.problem.matrix, &mut self.budget.control());
        let (mut walked, mut learnt, mut turn) = (0, 0, lone_work(matrix));
        let (mut is_started, mut doubter, mut may_be_none) = (false, None, true);
        loop {
            let share =
                |is_learner| if is_learner == self.learner_won { turn } else { turn / TUNING.loser_parts };
            let last_work = self.walker.tally().work.saturating_add(share(false));
            if count_on(&mut walked, limit, || self.walker.find_until(last_work, control))? {
                self.learner_won &= !is_started;
                return Ok(walked);
            }
            // Where solutions are many, learning has nothing to add.
            if walked <= TUNING.few_solutions {
                let learner = match &mut self.learner {
                    Some(learner) => learner,
                    none => none.insert(Learner::new(matrix, self.setup.memory, None, control)?.into()),
                };
                if !std::mem::replace(&mut is_started, true) {
                    learner.start(&self.subtree)?;
                }
                let last_work = learner.work().saturating_add(share(true));
                if count_on(&mut learnt, limit, || learner.find_until(last_work, control))? {
                    self.learner_won = true;
                    return Ok(learnt);
                }
            }
            may_be_none &= walked + learnt == 0;
            if may_be_none && turn > TUNING.doubt_after * trial_work(matrix) {
                let race = match &mut doubter {
                    Some(race) => race,
                    none => {
                        let walker = &mut Walker::within(matrix, control)?;
                        none.insert(finding(walker, &self.subtree, &self.setup, control)?.0)
                    }
                };
                while may_be_none && race.spent() < turn as f64 {
                    match race.turn(&mut Alone(self.setup), control)? {
                        Some(Err(_)) => return Ok(0),
                        verdict => may_be_none = verdict.is_none(),
                    }
                }
            }
            turn = turn.saturating_mul(2);
        }
    }
}

/// Adds solutions to a count until the search pauses. Says whether the count is final.
fn count_on(
    count: &mut u64,
    limit: u64,
    mut next: impl FnMut() -> Result<Event, Stopped>,
) -> Result<bool, Stopped> {
    while *count < limit {
        match next()? {
            Event::Solution => *count += 1,
            event => return Ok(event == Event::Finished),
        }
    }
    Ok(true)
}
