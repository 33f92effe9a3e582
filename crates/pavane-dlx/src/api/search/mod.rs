//! Questions about a problem, under assumptions and limits.

mod distinct;
mod hard;

use std::ops::ControlFlow;

use crate::api::{Problem, Solution};
use crate::engines::learn::Learner;
use crate::engines::lister::Lister;
use crate::engines::walk::{Restarts, Tree, Walker, trial_work};
use crate::model::{Count, Error, OptionId, Simd, Subtree};
use crate::questions::{Aim, Counting, Optimising, Ranking, Wanted};
use crate::reduce::Subproblem;
use crate::run::{Alone, Budget, Engine, Event, Halt, Limits, Setup, Stopped};
use hard::lone_work;

const ACCEPTED: &str = "these restrictions were accepted before";

/// A search of one [`Problem`], made by [`Problem::search`].
///
/// Each question starts from the beginning, under the settings then in force. Keep one search for many
/// questions: changing its assumptions is far cheaper than building another.
pub struct Search<'p, I, T> {
    problem: &'p Problem<I, T>,
    walker: Walker,
    /// What lists the solutions where an engine is demanded that the walker lacks, and whether it is yet to start.
    lister: Option<Lister>,
    is_rewound: bool,
    /// What has been learnt in counts up to a limit, and whether that answered the last hard one.
    learner: Option<Box<Learner>>,
    learner_won: bool,
    subtree: Subtree,
    /// For each `push`, how many options were then assumed and barred.
    marks: Vec<(usize, usize)>,
    /// The limits, and the nodes of the last question.
    budget: Budget,
    setup: Setup,
    solution: Solution<'p, T>,
}

impl<'p, I, T> Search<'p, I, T> {
    pub(crate) fn new(problem: &'p Problem<I, T>) -> Self {
        Self {
            problem,
            walker: Walker::new(&problem.matrix),
            lister: None,
            is_rewound: true,
            learner: None,
            learner_won: false,
            subtree: Subtree::default(),
            marks: Vec::new(),
            budget: Budget::default(),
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
        let before = self.mark();
        self.subtree.taken.extend(taken);
        self.subtree.barred.extend(barred);
        if let Err(error) = self.walker.start(&self.subtree) {
            self.go_back_to(before);
            return Err(error.map_item(|item| self.problem.items[item.index()].clone()));
        }
        Ok(self)
    }

    fn mark(&self) -> (usize, usize) {
        (self.subtree.taken.len(), self.subtree.barred.len())
    }

    fn go_back_to(&mut self, (taken, barred): (usize, usize)) -> &mut Self {
        self.subtree.taken.truncate(taken);
        self.subtree.barred.truncate(barred);
        self.walker.start(&self.subtree).expect(ACCEPTED);
        self
    }

    /// Marks what is assumed and barred now, for [`pop`](Self::pop) to go back to.
    pub fn push(&mut self) -> &mut Self {
        self.marks.push(self.mark());
        self
    }

    /// Drops what was assumed and barred since the last [`push`](Self::push) that is not yet popped, or all if there
    /// is none.
    pub fn pop(&mut self) -> &mut Self {
        let mark = self.marks.pop().unwrap_or_default();
        self.go_back_to(mark)
    }

    /// Drops all that was assumed, barred and pushed.
    pub fn clear(&mut self) -> &mut Self {
        self.marks.clear();
        self.pop()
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
        self.setup.seed = Some(seed);
        self
    }

    /// Sets the engine and its vector backend. The answers do not depend on them.
    ///
    /// [`Engine::Learn`] keeps what it learns for all later questions, unless they are shuffled. So with that engine,
    /// the order of the solutions depends on the earlier questions too.
    pub fn engine(&mut self, engine: Engine, simd: Simd) -> Result<&mut Self, Error> {
        self.walker.set_engine(engine, simd)?;
        (self.setup.engine, self.setup.simd, self.lister) = (engine, simd, None);
        Ok(self)
    }

    /// The nodes visited for the last question.
    pub fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// Starts a question whose answer has an order, which earlier questions must not affect.
    fn rewind(&mut self) {
        self.walker.set_seed(self.setup.seed);
        self.lister.take_if(|_| self.setup.seed.is_some());
        self.restart();
    }

    fn restart(&mut self) {
        self.walker.restart();
        self.budget.reset();
        self.is_rewound = true;
    }

    /// The tries have one order only, so the walker stands in for them in a random one.
    fn is_walked(&self) -> bool {
        self.setup.engine != Engine::Learn
            && (self.setup.engine != Engine::Tries || self.setup.seed.is_some())
    }

    pub(crate) fn advance(&mut self) -> Result<Option<&Solution<'p, T>>, Stopped> {
        let (is_walked, control) = (self.is_walked(), &mut self.budget.control());
        let found = if is_walked {
            self.walker.find_next(control)?.then(|| self.walker.solution())
        } else {
            let lister = match &mut self.lister {
                Some(lister) => lister,
                none => none.insert(
                    Lister::new(&self.problem.matrix, &self.setup, control).map_err(Halt::into_limit)?,
                ),
            };
            if std::mem::take(&mut self.is_rewound) {
                lister.start(&self.subtree).expect(ACCEPTED);
            }
            lister.next(control)?
        };
        Ok(found.map(|options| self.solution.set(options)))
    }

    /// One solution, if there is any. Unless an engine is demanded, a hard problem is simplified, and then several
    /// kinds of search and of argument take turns. The result is the same in every run.
    pub fn first(&mut self) -> Result<Option<Solution<'p, T>>, Stopped> {
        self.rewind();
        if !self.is_walked() {
            return Ok(self.advance()?.cloned());
        }
        let (matrix, walker, control) = (&self.problem.matrix, &mut self.walker, &mut self.budget.control());
        let last_work = if self.setup.engine == Engine::Auto {
            walker.tally().work + lone_work(matrix)
        } else {
            u64::MAX
        };
        let event = match self.setup.seed {
            None => walker.find_until(last_work, control)?,
            Some(_) => Restarts::new(matrix, walker).find_until(walker, last_work, control)?,
        };
        let found = match event {
            Event::Solution => Some(walker.solution().to_vec()),
            Event::Finished => None,
            Event::Paused => self.race_for_first().map_err(Halt::into_limit)?,
        };
        Ok(found.map(|options| Solution { values: &self.problem.values, options }))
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

    /// The same, but `keep` is first shown each partial solution on the way, and each whole one. If it says no,
    /// every solution that holds those options is passed over. It runs on dancing links, whatever the engine.
    pub fn visit_pruning<B>(
        &mut self,
        mut keep: impl FnMut(&Solution<'p, T>) -> bool,
        mut visitor: impl FnMut(&Solution<'p, T>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Stopped> {
        let Setup { engine, simd, .. } = self.setup;
        self.walker.set_engine(Engine::Links, simd).expect(ACCEPTED);
        self.rewind();
        let (walker, control) = (&mut self.walker, &mut self.budget.control());
        // With no work allowed, the walker pauses at the next node that it has not looked at.
        let mut event = walker.find(0, 0);
        let outcome = loop {
            if let Err(stopped) = control.check() {
                break Err(stopped);
            }
            let current = self.solution.set(walker.solution());
            let nodes = match event {
                Event::Finished => break Ok(ControlFlow::Continue(())),
                Event::Solution => match visitor(current) {
                    ControlFlow::Continue(()) => 0,
                    broken => break Ok(broken),
                },
                Event::Paused if keep(current) => 1,
                Event::Paused => {
                    walker.skip_node();
                    0
                }
            };
            control.visited(nodes);
            event = walker.find(u64::MAX, nodes);
        };
        walker.set_engine(engine, simd).expect(ACCEPTED);
        outcome
    }

    /// The number of solutions, or `limit` if there are more. With a limit of 2, a result of 1 means
    /// that the solution is unique. What a hard question teaches it is kept for the next.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stopped> {
        self.restart();
        if self.setup.engine == Engine::Auto {
            return self.race_up_to(limit).map_err(Halt::into_limit);
        }
        let mut count = 0;
        while count < limit && self.advance()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The `count` cheapest or dearest solutions, with the proof that they are. Which of those that tie are given may
    /// change from release to release.
    pub fn best(&mut self, aim: Aim, count: usize) -> Ranking<Solution<'p, T>> {
        self.restart();
        let rest = Subproblem::default().left_by(&mut self.walker, &self.subtree).expect(ACCEPTED);
        let mut optimising = Optimising::new(rest, &self.problem.costs, (aim, count), &self.setup);
        let (crew, control) = (&mut Alone(self.setup), &mut self.budget.control());
        let outcome =
            std::iter::repeat_with(|| optimising.turn(crew, control)).find(|turn| *turn != Ok(false));
        let present = |options| Solution { values: &self.problem.values, options };
        optimising.ranking(outcome.transpose().map(drop).map_err(Halt::into_limit), present)
    }

    /// The number of solutions. Independent parts are counted apart, and each by search or by sweep,
    /// so the number may be far larger than could be listed.
    pub fn count(&mut self) -> Result<Count, Stopped> {
        self.restart();
        let (control, before) = (&mut self.budget.control(), self.walker.tally().solutions);
        // This walker is set up already, which spares a caller with many small questions most of their cost.
        if matches!(self.setup.engine, Engine::Auto | Engine::Links | Engine::Bits)
            && self.walker.count_for(trial_work(&self.problem.matrix), control)? == Event::Finished
        {
            return Ok((self.walker.tally().solutions - before).into());
        }
        let (rest, lift) =
            Subproblem::default().left_by(&mut self.walker, &self.subtree).map_err(Halt::into_limit)?;
        let counting = Counting::new((&rest, &lift), Wanted::Total, &self.setup, control);
        counting
            .and_then(|counting| counting.finish(&mut Alone(self.setup), control))
            .map(Count::from)
            .map_err(Halt::into_limit)
    }
}
