//! The questions whose answer sums up all solutions: uniform samples, shares and polynomials.

mod polynomial;
mod samples;
mod shares;

use std::sync::Arc;

use super::Finding;
use super::plan::{Inquiry, Plan, Verdict};
use crate::model::{Matrix, OptionId};
use crate::race::Race;
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Engine, Executor, Halt, Setup, Stopped};
use crate::symmetry::{Cover, Permutation};
pub use polynomial::ByExponent;
pub use shares::ByOption;

/// A search is never given up before it has had this long.
const PATIENCE: f64 = 2e8;

/// What is wanted of all solutions.
pub trait Summary: Sized {
    /// The answer, for a part or for the whole.
    type Answer: Default;

    /// With no tables in the race, a search that expects to take longer is given up.
    const LONGEST_SEARCH: f64 = f64::INFINITY;
    /// Whether the answer depends on who wins the race, which then must not depend on the threads.
    const DEPENDS_ON_WINNER: bool = false;

    /// What is wanted of the next part.
    fn of_part(&mut self, part: &Matrix, lift: &Lift) -> Self;

    /// Whether a listing may pass over a solution's image under this symmetry.
    fn is_kept_by(&self, _: &Permutation) -> bool {
        true
    }

    /// The race for a part's answer.
    fn race(&self, part: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Race<Self::Answer>;

    /// Whether a part has solutions. It fails if the answer cannot be right.
    fn has_solutions(answer: &Self::Answer, part: &Matrix) -> Result<bool, Halt>;

    /// The whole problem's answer, from the options that are in every solution and the parts' answers.
    fn combine(
        &self,
        forced: &[OptionId],
        parts: &[(Lift, Self::Answer)],
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self::Answer, Stopped>;

    /// The whole problem's answer, if it has no solution.
    fn of_nothing(&self) -> Self::Answer {
        Self::Answer::default()
    }
}

/// A summary in progress. It is stopped for want of [memory](Stopped::Memory) if that rules out all that could answer in time.
pub struct Summarising<S: Summary> {
    plan: Plan<Racing<S>>,
    /// The search for one solution sees soonest that there is none, so it has half of the time until it finds one.
    finding: Option<Finding>,
    /// Whether the plan has run out of memory. The answer is then known only if there is no solution.
    is_out_of_reach: bool,
}

impl<S: Summary> Summarising<S> {
    /// Begins on a problem, whose `lift` leads back to the one that was asked about.
    pub fn new(problem: Subproblem, lift: Lift, summary: S, setup: &Setup) -> Self {
        let setup = &Setup { seed: None, ..*setup };
        let finding =
            (setup.engine == Engine::Auto).then(|| Finding::new(problem.clone(), lift.clone(), setup));
        Self { plan: Plan::new(problem, lift, summary, setup), finding, is_out_of_reach: false }
    }

    /// Takes a turn, and returns the answer if that is then known.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<S::Answer>, Halt> {
        let Plan { question, spent, .. } = &self.plan;
        if let Some(finding) = self.finding.as_mut().filter(|it| self.is_out_of_reach || it.spent() < *spent)
        {
            match finding.turn(executor, control)? {
                Some(Err(_)) => return Ok(Some(question.of_nothing())),
                Some(Ok(_)) => self.finding = None,
                None => {}
            }
            return Ok(None);
        }
        if self.is_out_of_reach {
            return Err(Stopped::Memory.into());
        }
        let verdict = self.plan.turn(executor, control);
        let Plan { question, forced, answered, setup, .. } = &self.plan;
        match verdict {
            // There may yet be no solution.
            Err(Halt::Stopped(Stopped::Memory)) => self.is_out_of_reach = true,
            Ok(Some(Ok(()))) => return Ok(Some(question.combine(forced, answered, setup, control)?)),
            Ok(Some(Err(_))) => return Ok(Some(question.of_nothing())),
            turn => drop(turn?),
        }
        Ok(None)
    }

    /// The part of its time that has passed, if the leaders' forecasts hold. `None` while there are none.
    pub fn share(&self) -> Option<f64> {
        let races = self.plan.running.iter().map(|part| part.state.inquiry.race.as_ref());
        let forecasts = races.map(|race| Some(race?.leader().forecast()).filter(|it| it.spent > 0.0));
        let left: f64 = forecasts.map(|forecast| Some(forecast?.left)).sum::<Option<_>>()?;
        (left > 0.0).then(|| self.plan.spent / (self.plan.spent + left))
    }

    /// The name of the leader of the race that has the next turn, and a sentence on why it leads.
    pub fn leader(&self) -> Option<(String, String)> {
        let Racing { race, part, setup, .. } = &self.plan.running.front()?.state.inquiry;
        let race = race.as_ref()?;
        let items = part.matrix.item_count();
        let options = part.matrix.option_count();
        let reason = race.explain(race.leader(), setup.engine);
        Some((race.leader().describe(), format!("{items} items, {options} options: {reason}")))
    }
}

struct Racing<S: Summary> {
    part: Subproblem,
    setup: Setup,
    summary: S,
    /// It is set up in the first turn.
    race: Option<Race<S::Answer>>,
    answer: S::Answer,
}

impl<S: Summary> Racing<S> {
    fn set_up(&self, control: &mut Control) -> Result<Race<S::Answer>, Halt> {
        let cover = self.cover(control)?;
        Ok(self.summary.race(&self.part, cover.as_ref(), &self.setup))
    }

    /// The cover of the symmetries that keep the summary, if the part has a group that is small enough to list.
    fn cover(&self, control: &mut Control) -> Result<Option<Arc<Cover>>, Halt> {
        let Some(group) = &self.part.group else { return Ok(None) };
        let Some(kept) = group.keeping(|it| self.summary.is_kept_by(it), control)? else { return Ok(None) };
        Ok(Some(Cover::new(&self.part.matrix, &kept.into(), None, &self.setup, control)?.into()))
    }
}

impl<S: Summary> Inquiry for Racing<S> {
    type Question = S;
    type Answer = S::Answer;

    fn begin(part: &Subproblem, lift: &Lift, whole: &mut S, setup: &Setup) -> Self {
        let summary = whole.of_part(&part.matrix, lift);
        Self { part: part.clone(), setup: *setup, summary, race: None, answer: S::Answer::default() }
    }

    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        let race = self.race.take().map_or_else(|| self.set_up(control), Ok)?;
        let race = self.race.insert(race);
        let forecast = race.leader().forecast();
        let has_tables = race.candidates().any(|candidate| candidate.engine() == Engine::Sweep);
        let is_too_long = forecast.spent > PATIENCE && forecast.left > S::LONGEST_SEARCH;
        // A search that is demanded goes on, however long it looks.
        if self.setup.engine == Engine::Auto && !has_tables && is_too_long {
            return Err(Stopped::Memory.into());
        }
        let answer = match S::DEPENDS_ON_WINNER {
            true => race.turn_reproducibly(executor, control)?,
            false => race.turn(executor, control)?,
        };
        let Some(answer) = answer else { return Ok(None) };
        let has_solutions = S::has_solutions(&answer, &self.part.matrix)?;
        self.answer = answer;
        Ok(Some(if has_solutions { Ok(()) } else { Err(None) }))
    }

    fn spent(&self) -> f64 {
        self.race.as_ref().map_or(0.0, Race::spent)
    }

    fn into_answer(self) -> S::Answer {
        self.answer
    }
}
