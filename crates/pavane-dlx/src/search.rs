//! Questions about a problem, under assumptions and limits.

use std::ops::ControlFlow;

use crate::control::Budget;
use crate::plan::{Counting, Wanted};
use crate::reduce::Subproblem;
use crate::task::{Alone, Setup};
use crate::walk::{Event, Restarts, Subtree, Walker, trial_work};
use crate::{Count, Engine, Error, Halt, Limits, OptionId, Problem, Simd, Solution, Stopped};

/// A search of one [`Problem`], made by [`Problem::search`].
///
/// Each question starts from the beginning, under the settings then in force. Keep one search for many
/// questions: changing its assumptions is far cheaper than building another.
pub struct Search<'p, I, T> {
    problem: &'p Problem<I, T>,
    walker: Walker,
    subtree: Subtree,
    /// The limits, and the nodes of the last question.
    budget: Budget,
    seed: Option<u64>,
    setup: Setup,
    solution: Solution<'p, T>,
}

impl<'p, I, T> Search<'p, I, T> {
    pub(crate) fn new(problem: &'p Problem<I, T>) -> Self {
        Self {
            problem,
            walker: Walker::new(&problem.matrix),
            subtree: Subtree::default(),
            budget: Budget::default(),
            seed: None,
            setup: Setup::default(),
            solution: Solution { values: &problem.values, options: Vec::new() },
        }
    }

    /// Keeps to solutions that hold these options too. After an error nothing has changed.
    pub fn assume(&mut self, options: impl IntoIterator<Item = OptionId>) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        self.restrict(options, [])
    }

    /// Keeps to solutions that hold none of these options. After an error nothing has changed.
    pub fn bar(&mut self, options: impl IntoIterator<Item = OptionId>) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        self.restrict([], options)
    }

    fn restrict(
        &mut self,
        taken: impl IntoIterator<Item = OptionId>,
        barred: impl IntoIterator<Item = OptionId>,
    ) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        let before = (self.subtree.taken.len(), self.subtree.barred.len());
        self.subtree.taken.extend(taken);
        self.subtree.barred.extend(barred);
        if let Err(error) = self.walker.start(&self.subtree) {
            self.subtree.taken.truncate(before.0);
            self.subtree.barred.truncate(before.1);
            self.walker.start(&self.subtree).expect("these restrictions were accepted before");
            return Err(error.map_item(|item| self.problem.items[item.index()].clone()));
        }
        Ok(self)
    }

    /// Drops all that was assumed and barred.
    pub fn clear(&mut self) -> &mut Self {
        self.subtree.taken.clear();
        self.subtree.barred.clear();
        self.walker.start(&self.subtree).expect("the whole problem is a subtree");
        self
    }

    /// Sets when to give up.
    pub fn limits(&mut self, limits: Limits) -> &mut Self {
        self.budget.set_limits(limits);
        self
    }

    /// Finds solutions in a random order that depends on the seed alone. The order is not uniform: for
    /// that, see [`sweep::Sampler`](crate::sweep::Sampler).
    ///
    /// [`first`](Self::first) then also restarts now and again, which often solves a hard problem far sooner.
    pub fn shuffle(&mut self, seed: u64) -> &mut Self {
        self.seed = Some(seed);
        self
    }

    /// Sets the engine and its vector backend. The answers do not depend on them.
    pub fn engine(&mut self, engine: Engine, simd: Simd) -> Result<&mut Self, Error> {
        self.walker.set_engine(engine, simd)?;
        (self.setup.engine, self.setup.simd) = (engine, simd);
        Ok(self)
    }

    /// The nodes visited for the last question.
    pub fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// Starts a question whose answer has an order, which earlier questions must not affect.
    fn rewind(&mut self) {
        self.walker.set_seed(self.seed);
        self.restart();
    }

    fn restart(&mut self) {
        self.walker.restart();
        self.budget.reset();
    }

    pub(crate) fn advance(&mut self) -> Result<Option<&Solution<'p, T>>, Stopped> {
        let found = self.walker.find_next(&mut self.budget.control())?;
        Ok(found.then(|| self.current()))
    }

    fn current(&mut self) -> &Solution<'p, T> {
        self.walker.solution().clone_into(&mut self.solution.options);
        &self.solution
    }

    /// One solution, if there is any.
    pub fn first(&mut self) -> Result<Option<Solution<'p, T>>, Stopped> {
        self.rewind();
        if self.seed.is_none() {
            return Ok(self.advance()?.cloned());
        }
        let mut restarts = Restarts::new(&self.problem.matrix, &self.walker);
        let event = restarts.find(&mut self.walker, u64::MAX, &mut self.budget.control())?;
        Ok((event == Event::Solution).then(|| self.current().clone()))
    }

    /// Every solution, each found when it is asked for. An error is the last element.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Solution<'p, T>, Stopped>> {
        self.rewind();
        let mut stopped = false;
        std::iter::from_fn(move || {
            let next = if stopped { None } else { self.advance().map(Option::<&_>::cloned).transpose() };
            stopped |= matches!(next, Some(Err(_)));
            next
        })
    }

    /// Shows every solution to `visitor`, until that breaks off. Nothing is allocated for each.
    pub fn visit<B>(
        &mut self,
        mut visitor: impl FnMut(&Solution<'p, T>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Stopped> {
        self.rewind();
        while let Some(solution) = self.advance()? {
            if let ControlFlow::Break(value) = visitor(solution) {
                return Ok(ControlFlow::Break(value));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The number of solutions, or `limit` if there are more. With a limit of 2, a result of 1 means
    /// that the solution is unique.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stopped> {
        self.restart();
        let mut count = 0;
        while count < limit && self.walker.find_next(&mut self.budget.control())? {
            count += 1;
        }
        Ok(count)
    }

    /// The number of solutions. Independent parts are counted apart, and each by search or by sweep,
    /// so the number may be far larger than could be listed.
    pub fn count(&mut self) -> Result<Count, Stopped> {
        self.restart();
        let (control, before) = (&mut self.budget.control(), self.walker.tally().solutions);
        // This walker is set up already, which spares a caller with many small questions most of their cost.
        if self.setup.engine != Engine::Sweep
            && self.walker.count_for(trial_work(&self.problem.matrix), control)? == Event::Finished
        {
            return Ok((self.walker.tally().solutions - before).into());
        }
        let rest = self.walker.residual(&self.subtree).expect("these restrictions were accepted before");
        let counting = Counting::new(&Subproblem::new(rest.matrix), Wanted::Total, &self.setup, control);
        match counting.and_then(|counting| counting.total(&mut Alone(self.setup), control)) {
            Ok(total) => Ok(total.into()),
            Err(Halt::Stopped(stopped)) => Err(stopped),
            Err(halt) => unreachable!("the backend is checked, and nothing here is stored: {halt}"),
        }
    }
}
