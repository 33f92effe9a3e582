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
use state::{Mark, SearchState};

/// A search of one [`Problem`], made by [`Problem::search`].
///
/// Each question starts from the beginning, under the settings then in force. Keep one search for many
/// questions: changing its assumptions is far cheaper than building another. To keep one in a struct, use [`OwnedSearch`].
///
/// A question that one of the [`limits`](Self::limits) ends gives an error, which says which limit it was.
///
/// ```
/// use pavane_dlx::{Limits, OptionId, Problem};
///
/// let problem = Problem::from_rows([[1, 0], [0, 1], [1, 1]])?;
/// let mut search = problem.search();
/// search.limits(Limits::none().nodes(1_000_000));
/// assert_eq!(search.count()?, 2);
///
/// search.push().assume([OptionId::new(2)])?;
/// assert_eq!(search.count()?, 1);
/// assert_eq!(search.pop().count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<'p, I, T> {
    problem: &'p Problem<I, T>,
    state: Held<'p>,
}

impl<'p, I, T> Search<'p, I, T> {
    pub(crate) fn new(problem: &'p Problem<I, T>) -> Self {
        Self { problem, state: Held::Own(SearchState::new(&problem.matrix).into()) }
    }

    /// Restricts later questions to the solutions that hold all these options, besides any that were assumed before.
    ///
    /// It fails, and changes nothing, if an option is unknown, barred or has no primary item, or if the assumed options clash.
    pub fn assume(&mut self, options: impl IntoIterator<Item = OptionId>) -> Result<&mut Self, Error<I>>
    where
        I: Clone,
    {
        self.state.restrict(options, []).map_err(|error| self.named(error))?;
        Ok(self)
    }

    /// Restricts later questions to the solutions that hold none of these options.
    ///
    /// It fails, and changes nothing, if an option is unknown or assumed.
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

    /// Sets when later questions give up. These limits replace any that were set before.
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

    /// Undoes [`shuffle`](Self::shuffle), so that solutions come in their usual order.
    pub fn unshuffle(&mut self) -> &mut Self {
        self.state.setup.seed = None;
        self
    }

    /// Demands an engine and a vector backend. The answers do not depend on them. It fails if this CPU lacks the backend.
    pub fn engine(&mut self, engine: Engine, simd: Simd) -> Result<&mut Self, Error> {
        self.state.set_engine(engine, simd)?;
        Ok(self)
    }

    /// How many nodes of the search tree the last question visited.
    pub fn nodes(&self) -> u64 {
        self.state.budget.nodes()
    }

    /// One solution, if there is any. It is the same in every run.
    pub fn first(&mut self) -> Result<Option<Solution<'p, T>>, Stopped> {
        Ok(self.state.first()?.map(|options| self.problem.solution(options)))
    }

    /// Finds one solution as `Ok`. If there is none it gives `Err`, which holds a short proof if one turned up. The outer result
    /// is an error only if a limit was reached.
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

    /// Explains why there is no solution, by a few items that cannot all be satisfied. It gives `None` if there is a solution.
    ///
    /// Under assumptions, the conflict is one of the problem that they leave. If a limit on time or nodes is reached when there
    /// is already known to be no solution, the result is a conflict that may not be [minimal](Conflict::is_minimal).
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

    /// Every solution, each found when it is asked for. If a limit is reached, the last element is an error. The iterator may
    /// outlive the search.
    pub fn solutions(&mut self) -> Solutions<'p, T> {
        Solutions { values: &self.problem.values, cursor: self.state.solutions() }
    }

    /// Calls `visitor` with every solution, until it returns [`ControlFlow::Break`]. Unlike [`solutions`](Self::solutions), this
    /// allocates nothing for each.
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

    /// Like [`visit`](Self::visit), with a rule of your own that cuts the search short.
    ///
    /// `keep` is called with each partial solution on the way, and with each whole one. If it returns `false`, the search does not
    /// go on from those options, so it should then refuse every larger set too. This runs on dancing links, whatever the engine.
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

    /// Draws `count` random solutions, each exactly as likely as any other. The draws are independent, so a solution may come
    /// twice. The list is empty if there is no solution.
    ///
    /// It fails with [`Stopped::Memory`] if the tables that it needs do not fit, and listing every solution would take too long.
    pub fn sample(&mut self, count: usize, seed: u64) -> Result<Vec<Solution<'p, T>>, Stopped> {
        let samples = self.state.summarise(Draw { count, seed })?;
        Ok(samples.into_iter().map(|options| self.problem.solution(options)).collect())
    }

    /// The `count` cheapest or dearest solutions with their costs, the best first. There are fewer if the problem has fewer.
    /// Which of those that tie are given may change from release to release.
    ///
    /// `Ok` means that no other solution is better. If a limit is reached first, the error holds the best that were found.
    ///
    /// ```
    /// let mut builder = pavane_dlx::Problem::builder();
    /// builder.primary(["trip"])?;
    /// for (way, fare) in [("train", 40), ("coach", 15), ("plane", 90)] {
    ///     let option = builder.option(way, ["trip"])?;
    ///     builder.cost(option, fare)?;
    /// }
    /// let problem = builder.build();
    /// let best = problem.search().best(pavane_dlx::Aim::Cheapest, 2)?;
    /// assert_eq!(best.iter().map(|(cost, _)| *cost).collect::<Vec<_>>(), [15, 40]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// that the solution is unique. What the search learns from a hard question is kept for the next.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stopped> {
        Ok(self.state.count_up_to(limit)?)
    }

    /// The number of the problem's *symmetries*: the ways to move its options that come of renaming its items, and each
    /// item's colours, so that kinds, bounds, costs and the options stay as they were. Equal options may swap too.
    ///
    /// Under assumptions, they are the symmetries of the problem that is left.
    pub fn count_symmetries(&mut self) -> Result<Count, Stopped> {
        Ok(self.state.count_symmetries(&self.problem.costs)?)
    }

    /// The number of solutions, if those that a [symmetry](Self::count_symmetries) of the problem turns into each other count as one.
    ///
    /// ```
    /// // Three items, covered by one pair and one single. The three ways differ only in the names of the items.
    /// let rows = [[1, 1, 0], [1, 0, 1], [0, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
    /// let problem = pavane_dlx::Problem::from_rows(rows)?;
    /// // Three singles make a fourth solution, and a second class.
    /// assert_eq!(problem.count(), 4);
    /// assert_eq!(problem.search().count_distinct()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(&mut self) -> Result<Count, Stopped> {
        Ok(self.state.count_distinct(&self.problem.costs)?)
    }

    /// One solution of each class that [`count_distinct`](Self::count_distinct) counts, each found when it is asked for. If a limit
    /// is reached, the last element is an error.
    pub fn distinct_solutions(&mut self) -> Solutions<'p, T> {
        Solutions { values: &self.problem.values, cursor: self.state.distinct_solutions(&self.problem.costs) }
    }
}

impl<I, T> fmt::Debug for Search<'_, I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mark { assumed, barred } = self.state.mark();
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
