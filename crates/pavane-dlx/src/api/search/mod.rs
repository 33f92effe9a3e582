//! Questions about a problem, under assumptions and limits.

mod cursor;
mod owned;
mod state;

use std::fmt;
use std::ops::ControlFlow;

use crate::api::{Problem, Solution};
use crate::engines::walk::Tree;
use crate::model::{Conflict, Cost, Count, Error, OptionId, Shares, Simd};
use crate::questions::{Aim, ByExponent, ByOption, Ranked, Unproven, Verdict};
use crate::race::Draw;
use crate::run::{Engine, Event, Limits, Setup, Stopped};
use cursor::Cursor;
use owned::Held;
pub use owned::OwnedSearch;
use state::SearchState;

/// A search of one [`Problem`], made by [`Problem::search`].
///
/// Each question starts from the beginning, under the settings then in force. Keep one search for many
/// questions: changing its assumptions is far cheaper than building another. An [`OwnedSearch`] keeps the problem too.
pub struct Search<'p, I, T> {
    problem: &'p Problem<I, T>,
    state: Held<'p>,
}

impl<'p, I, T> Search<'p, I, T> {
    pub(crate) fn new(problem: &'p Problem<I, T>) -> Self {
        Self { problem, state: Held::Own(SearchState::new(&problem.matrix).into()) }
    }

    /// Keeps to solutions that hold these options too. After an error nothing has changed.
    pub fn assume(&mut self, options: impl IntoIterator<Item = OptionId>) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        self.state.restrict(options, []).map_err(|error| self.named(error))?;
        Ok(self)
    }

    /// Keeps to solutions that hold none of these options. After an error nothing has changed.
    pub fn bar(&mut self, options: impl IntoIterator<Item = OptionId>) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        self.state.restrict([], options).map_err(|error| self.named(error))?;
        Ok(self)
    }

    fn named(&self, error: Error) -> Error<I>
    where
        I: Clone,
    {
        error.map_item(|item| self.problem.items[item.index()].clone())
    }

    /// Marks what is assumed and barred now, for [`pop`](Self::pop) to go back to.
    pub fn push(&mut self) -> &mut Self {
        let mark = self.state.mark();
        self.state.marks.push(mark);
        self
    }

    /// Drops what was assumed and barred since the last [`push`](Self::push) that is not yet popped, or all if there
    /// is none.
    pub fn pop(&mut self) -> &mut Self {
        let mark = self.state.marks.pop().unwrap_or_default();
        self.state.go_back_to(mark);
        self
    }

    /// Drops all that was assumed, barred and pushed.
    pub fn clear(&mut self) -> &mut Self {
        self.state.marks.clear();
        self.pop()
    }

    /// Sets when to give up.
    pub fn limits(&mut self, limits: Limits) -> &mut Self {
        self.state.limits = limits;
        self
    }

    /// Sets the most bytes that tables, learnt clauses and the search for symmetries may take. The default is 2 GiB.
    pub fn memory(&mut self, bytes: usize) -> &mut Self {
        self.state.set_memory(bytes);
        self
    }

    /// Finds solutions in a random order that depends on the seed alone. The order is not uniform: for that, see
    /// [`sample`](Self::sample).
    pub fn shuffle(&mut self, seed: u64) -> &mut Self {
        self.state.setup.seed = Some(seed);
        self
    }

    /// Goes back to the usual order.
    pub fn unshuffle(&mut self) -> &mut Self {
        self.state.setup.seed = None;
        self
    }

    /// Sets the engine and its vector backend. The answers do not depend on them.
    pub fn engine(&mut self, engine: Engine, simd: Simd) -> Result<&mut Self, Error> {
        self.state.set_engine(engine, simd)?;
        Ok(self)
    }

    /// The nodes visited for the last question.
    pub fn nodes(&self) -> u64 {
        self.state.budget.nodes()
    }

    /// One solution, if there is any. It is the same in every run.
    pub fn first(&mut self) -> Result<Option<Solution<'p, T>>, Stopped> {
        Ok(self.state.first()?.map(|options| self.problem.solution(options)))
    }

    /// One solution, or else a short proof that there is none, if one turns up.
    ///
    /// ```
    /// let problem = pavane_dlx::Problem::from_rows([[1, 1, 0], [0, 1, 1], [1, 0, 1]])?;
    /// let proof = problem.search().decide()?.unwrap_err().ok_or("no short proof")?;
    /// assert!(proof.words(|item| format!("column {item}")).contains("every option has an even weight"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decide(&mut self) -> Result<Verdict<Solution<'p, T>>, Stopped> {
        Ok(self.state.decide()?.map(|options| self.problem.solution(options)))
    }

    /// A few items that cannot all be satisfied, unless there is a solution. Under assumptions it is about the problem that is left.
    /// Once there is known to be none, a limit on time or nodes ends the work with a conflict that may not be minimal.
    ///
    /// ```
    /// let problem = pavane_dlx::Problem::from_rows([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]])?;
    /// let conflict = problem.search().conflict()?.ok_or("it has a solution")?;
    /// assert_eq!(conflict.items.iter().map(|item| item.index()).collect::<Vec<_>>(), [0, 1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&mut self) -> Result<Option<Conflict>, Stopped> {
        Ok(self.state.conflict()?)
    }

    /// Every solution, each found when it is asked for. An error is the last element. The iterator may outlive the search.
    pub fn solutions(&mut self) -> Solutions<'p, T> {
        Solutions { values: &self.problem.values, cursor: self.state.solutions() }
    }

    /// Shows every solution to `visitor`, until that breaks off. Nothing is allocated for each.
    pub fn visit<B>(
        &mut self,
        mut visitor: impl FnMut(&Solution<'p, T>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Stopped> {
        let mut cursor = self.state.solutions();
        let mut solution = self.problem.solution([]);
        while cursor.advance(Some(&mut solution.options))? {
            if let ControlFlow::Break(value) = visitor(&solution) {
                return Ok(ControlFlow::Break(value));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Shows solutions to `visitor`, but first shows `keep` each partial solution on the way, and each whole one. If that says no,
    /// every solution that holds those options is passed over. It runs on dancing links, whatever the engine.
    pub fn visit_pruning<B>(
        &mut self,
        mut keep: impl FnMut(&Solution<'p, T>) -> bool,
        mut visitor: impl FnMut(&Solution<'p, T>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Stopped> {
        const ACCEPTED: &str = "this backend was accepted before";
        let Setup { engine, simd, .. } = self.state.setup;
        self.state.walker().set_engine(Engine::Links, simd).expect(ACCEPTED);
        let budget = self.state.begin_ordered();
        let control = &mut budget.control();
        let walker = self.state.walker();
        let mut current = self.problem.solution([]);
        // With no work allowed, the walker pauses at the next node that it has not looked at.
        let mut event = walker.find(0, 0);
        let outcome = loop {
            if let Err(stopped) = control.check() {
                break Err(stopped);
            }
            walker.solution().clone_into(&mut current.options);
            let nodes = match event {
                Event::Finished => break Ok(ControlFlow::Continue(())),
                Event::Solution => match visitor(&current) {
                    ControlFlow::Continue(()) => 0,
                    broken => break Ok(broken),
                },
                Event::Paused if keep(&current) => 1,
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

    /// Draws solutions independently, each exactly as likely as any other. There are none if there is no solution. It is
    /// stopped for want of [memory](Stopped::Memory) if no tables fit, and a listing would take too long.
    pub fn sample(&mut self, count: usize, seed: u64) -> Result<Vec<Solution<'p, T>>, Stopped> {
        let samples = self.state.summarise(Draw { count, seed })?;
        Ok(samples.into_iter().map(|options| self.problem.solution(options)).collect())
    }

    /// The `count` cheapest or dearest solutions, with the proof that they are. Which of those that tie are given may
    /// change from release to release.
    pub fn best(&mut self, aim: Aim, count: usize) -> Result<Ranked<Solution<'p, T>>, Unproven> {
        let ranked = self.state.best(&self.problem.costs, aim, count)?;
        Ok(ranked.into_iter().map(|(cost, options)| (cost, self.problem.solution(options))).collect())
    }

    /// The number of solutions, which may be far larger than could be listed.
    ///
    /// After a limit has stopped it, the next call goes on from there, so a count can be run in slices. It starts afresh once the
    /// assumptions, the engine or the memory have changed.
    pub fn count(&mut self) -> Result<Count, Stopped> {
        Ok(self.state.count()?)
    }

    /// For each option, the number of solutions that hold it. That most often takes a few times as long as a [count](Self::count).
    ///
    /// ```
    /// let problem = pavane_dlx::Problem::from_rows([[1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]])?;
    /// let shares = problem.search().count_by_option()?;
    /// assert_eq!(shares.total(), 3);
    /// assert_eq!(shares.iter().map(|(_, count)| count).collect::<Vec<_>>(), [1, 1, 1, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by_option(&mut self) -> Result<Shares, Stopped> {
        Ok(self.state.summarise(ByOption(self.problem.matrix.option_count()))?)
    }

    /// Each cost that a solution has, ascending, with the number of those that have it.
    pub fn count_by_cost(&mut self) -> Result<Vec<(Cost, Count)>, Stopped> {
        let Problem { matrix, costs, .. } = self.problem;
        Ok(ByExponent::by_cost(self.state.summarise(ByExponent::of_costs(matrix, costs))?, costs))
    }

    /// The number of solutions, or `limit` if there are more. With a limit of 2, a result of 1 means
    /// that the solution is unique. What a hard question teaches it is kept for the next.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stopped> {
        Ok(self.state.count_up_to(limit)?)
    }

    /// The number of the problem's *symmetries*: the ways to move its options that come of renaming its items, and each
    /// item's colours, so that kinds, bounds, costs and the options stay as they were. Equal options may swap too.
    ///
    /// Under assumptions, here and in the two methods below, they are those of the problem that is left.
    pub fn count_symmetries(&mut self) -> Result<Count, Stopped> {
        Ok(self.state.count_symmetries(&self.problem.costs)?)
    }

    /// The number of classes of solutions under [those symmetries](Self::count_symmetries).
    pub fn count_distinct(&mut self) -> Result<Count, Stopped> {
        Ok(self.state.count_distinct(&self.problem.costs)?)
    }

    /// One solution of each of those classes, each found when it is asked for. An error is the last element.
    pub fn distinct_solutions(&mut self) -> Solutions<'p, T> {
        Solutions { values: &self.problem.values, cursor: self.state.distinct_solutions(&self.problem.costs) }
    }
}

impl<I, T> fmt::Debug for Search<'_, I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (assumed, barred) = self.state.mark();
        f.debug_struct("Search").field("assumed", &assumed).field("barred", &barred).finish_non_exhaustive()
    }
}

/// The iterator of [`Search::solutions`] and [`Search::distinct_solutions`].
pub struct Solutions<'p, T> {
    values: &'p [T],
    cursor: Cursor,
}

impl<'p, T> Iterator for Solutions<'p, T> {
    type Item = Result<Solution<'p, T>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut options = Vec::new();
        match self.cursor.advance(Some(&mut options)) {
            Ok(is_found) => is_found.then_some(Ok(Solution { values: self.values, options })),
            Err(halt) => Some(Err(halt.into())),
        }
    }
}

impl<T> std::iter::FusedIterator for Solutions<'_, T> {}

impl<T> fmt::Debug for Solutions<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
