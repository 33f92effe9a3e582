//! The pipeline: components, preprocessing, and an inquiry into each part that is left.

use std::collections::VecDeque;

use crate::model::{OptionId, Refutation};
use crate::reduce::{Lift, Simplified, Subproblem};
use crate::run::{Control, Executor, Halt, Setup};

/// The outcome of a search that ran to its end. `Ok` holds the answer. `Err` means that there is no solution, and holds a short
/// proof of that if one was found.
pub type Verdict<T = Vec<OptionId>> = Result<T, Option<Refutation>>;

/// Takes turns until one has the answer.
pub fn finish<T, E>(mut turn: impl FnMut() -> Result<Option<T>, E>) -> Result<T, E> {
    loop {
        if let Some(answer) = turn()? {
            return Ok(answer);
        }
    }
}

/// The work on one part of a problem.
pub(super) trait Inquiry {
    /// What is asked, which all parts share.
    type Question;
    type Answer;

    /// Whether a part is simplified before its first turn. Otherwise that waits until the part has had as long as it costs.
    const SIMPLIFIES_FIRST: bool = true;

    fn begin(part: &Subproblem, lift: &Lift, question: &mut Self::Question, setup: &Setup) -> Self;

    /// Returns the verdict once it has one.
    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt>;

    /// The time that it has had.
    fn spent(&self) -> f64;

    /// What is kept of it, once it has found that there are solutions.
    fn into_answer(self) -> Self::Answer;
}

/// A part with its way back, which takes no options.
pub(super) struct PlannedPart<T> {
    pub problem: Subproblem,
    pub lift: Lift,
    pub state: T,
}

/// What a part that has had no turn needs next.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Split,
    Simplify,
    Begin,
}

pub(super) struct Running<I> {
    pub inquiry: I,
    /// Its time after which the part is simplified, unless that was tried.
    simplify_at: Option<f64>,
}

/// A question in progress. The parts take turns, since any one of them may have no solution.
///
/// At every moment, an error included, the forced options and the parts of the three lists make up the whole problem.
pub(super) struct Plan<I: Inquiry> {
    pub question: I::Question,
    pub setup: Setup,
    pub forced: Vec<OptionId>,
    /// The parts that have had no turn, the next one last. Most parts end in their first turn, so an inquiry is begun only then.
    pub waiting: Vec<PlannedPart<Next>>,
    /// The parts that are under way, the next one first.
    pub running: VecDeque<PlannedPart<Running<I>>>,
    pub answered: Vec<(Lift, I::Answer)>,
    /// The time of all inquiries.
    pub spent: f64,
}

impl<I: Inquiry> Plan<I> {
    pub(super) fn new(problem: Subproblem, lift: Lift, question: I::Question, setup: &Setup) -> Self {
        let mut plan = Self {
            question,
            // Planning for one core makes the turns the same however many there are.
            setup: Setup { cores: 1, ..*setup },
            forced: Vec::new(),
            waiting: Vec::new(),
            running: VecDeque::new(),
            answered: Vec::new(),
            spent: 0.0,
        };
        plan.add(problem, lift, Next::Split);
        plan
    }

    fn add(&mut self, problem: Subproblem, mut lift: Lift, state: Next) {
        self.forced.append(&mut lift.taken);
        self.waiting.push(PlannedPart { problem, lift, state });
    }

    /// Takes one step, and returns the verdict if every part is then answered or one has no solution.
    pub(super) fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        let refuted = match self.waiting.last().map(|part| part.state) {
            Some(Next::Split) => self.split(control).map(|()| None)?,
            Some(Next::Simplify) => self.simplify(control)?,
            Some(Next::Begin) | None => self.inquire(executor, control)?,
        };
        let is_answered = self.waiting.is_empty() && self.running.is_empty();
        Ok(refuted.or(is_answered.then_some(Ok(()))))
    }

    fn split(&mut self, control: &mut Control) -> Result<(), Halt> {
        let last = self.waiting.len() - 1;
        let components = self.waiting[last].problem.components(control)?;
        let whole = self.waiting.remove(last);
        self.waiting.reserve(components.len());
        self.answered.reserve(components.len());
        let next = if I::SIMPLIFIES_FIRST { Next::Simplify } else { Next::Begin };
        for (component, inner) in components.into_iter().rev() {
            self.add(component, whole.lift.then(inner), next);
        }
        Ok(())
    }

    fn simplify(&mut self, control: &mut Control) -> Result<Option<Verdict<()>>, Halt> {
        let last = self.waiting.len() - 1;
        let simplified = self.waiting[last].problem.simplified(&self.setup, control)?;
        let part = self.waiting.remove(last);
        if matches!(simplified, Simplified::Same) {
            self.waiting.push(PlannedPart { state: Next::Begin, ..part });
            return Ok(None);
        }
        Ok(self.replace(&part.lift, simplified))
    }

    /// Puts what simplifying has made of a part in its place.
    fn replace(&mut self, lift: &Lift, simplified: Simplified) -> Option<Verdict<()>> {
        match simplified {
            Simplified::Smaller(smaller, inner) => self.add(smaller, lift.then(inner), Next::Split),
            Simplified::Refuted(proof) => return Some(Err(Some(lift.refutation(proof)))),
            Simplified::Same => {}
        }
        None
    }

    /// Gives a turn to a part that has had none, or else to the next in line.
    fn inquire(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        if let Some(PlannedPart { problem, lift, .. }) = self.waiting.pop() {
            let inquiry = I::begin(&problem, &lift, &mut self.question, &self.setup);
            let simplify_at = (!I::SIMPLIFIES_FIRST).then(|| problem.simplifying_work());
            self.running.push_front(PlannedPart { problem, lift, state: Running { inquiry, simplify_at } });
        }
        let Some(PlannedPart { problem, state: Running { inquiry, simplify_at }, .. }) =
            self.running.front_mut()
        else {
            return Ok(None);
        };
        let before = inquiry.spent();
        let verdict = inquiry.turn(executor, control)?;
        self.spent += inquiry.spent() - before;
        let is_due = verdict.is_none() && simplify_at.take_if(|due| inquiry.spent() >= *due).is_some();
        let simplified = if is_due { problem.simplified(&self.setup, control)? } else { Simplified::Same };

        let part = self.running.pop_front().expect("it has just had its turn");
        match (verdict, simplified) {
            (Some(Ok(())), _) => self.answered.push((part.lift, part.state.inquiry.into_answer())),
            (Some(Err(proof)), _) => return Ok(Some(Err(proof.map(|proof| part.lift.refutation(proof))))),
            (None, Simplified::Same) => self.running.push_back(part),
            (None, simplified) => return Ok(self.replace(&part.lift, simplified)),
        }
        Ok(None)
    }
}

/// Makes a solution of the whole problem from the forced options and a solution of each part.
pub(super) fn compose<'a>(
    forced: &[OptionId],
    parts: impl IntoIterator<Item = (&'a Lift, &'a [OptionId])>,
    whole: &mut Vec<OptionId>,
) {
    forced.clone_into(whole);
    for (lift, solution) in parts {
        whole.extend(solution.iter().map(|&option| lift.option(option)));
    }
    whole.sort_unstable();
}
