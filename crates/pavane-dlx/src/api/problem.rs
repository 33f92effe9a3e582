//! A problem with the caller's own items and values.

use std::sync::Arc;

use crate::api::{Builder, Search, Solution};
use crate::model::{Cost, Costs, Count, ItemId, Matrix, OptionId};
use crate::questions::Aim;

/// An exact-cover problem whose items are `I`s, and whose options each carry a `T`.
///
/// Make one with [`Problem::builder`] or [`Problem::from_rows`]. It never changes, so threads can share it. The methods here
/// answer the common questions, and [`search`](Self::search) adds assumptions, limits and a random order.
///
/// ```
/// let mut builder = pavane_dlx::Problem::builder();
/// builder.primary(['a', 'b'])?;
/// builder.option("both", ['a', 'b'])?;
/// builder.option("left", ['a'])?;
/// builder.option("right", ['b'])?;
/// let problem = builder.build();
///
/// assert_eq!(problem.count(), 2);
/// for solution in problem.solutions() {
///     println!("{:?}", solution.values().collect::<Vec<_>>());
/// }
/// # Ok::<(), pavane_dlx::Error<char>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem<I, T> {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) items: Vec<I>,
    pub(crate) values: Vec<T>,
    pub(crate) costs: Costs,
    /// The name of each colour, if the problem was read from text.
    #[cfg(feature = "text")]
    pub(crate) colour_names: Vec<String>,
}

/// A matrix as a problem. It takes an item for each of the matrix's, and a value for each option.
pub fn problem_of<I, T>(matrix: Arc<Matrix>, items: Vec<I>, values: Vec<T>, costs: Costs) -> Problem<I, T> {
    Problem {
        matrix,
        items,
        values,
        costs,
        #[cfg(feature = "text")]
        colour_names: Vec::new(),
    }
}

const UNLIMITED: &str = "a search with no limits is never stopped";

impl<I, T> Problem<I, T> {
    /// A [`Builder`] with no items or options yet.
    pub fn builder() -> Builder<I, T> {
        Builder::default()
    }

    /// The items, in the order of declaration.
    pub fn items(&self) -> &[I] {
        &self.items
    }

    /// The options' values, in the order of addition.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The options' costs.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    /// The options whose values pass a test, to [assume](Search::assume) or [bar](Search::bar).
    pub fn options_where(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = OptionId> {
        (0..self.values.len()).filter(move |&option| test(&self.values[option])).map(OptionId::new)
    }

    /// The problem as a [`Matrix`], in which items and options are only numbers.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The items that must be covered but are in no option. If there is one, there is no solution.
    pub fn unreachable_items(&self) -> impl Iterator<Item = &I> {
        self.matrix.unreachable_items().map(|item: ItemId| &self.items[item.index()])
    }

    /// The options that have no primary item, and so are never chosen.
    pub fn idle_options(&self) -> impl Iterator<Item = OptionId> {
        self.matrix.options().map(|(option, _)| option).filter(|&option| !self.matrix.has_primary(option))
    }

    /// A [`Search`] of this problem, which takes assumptions and limits, and can be asked many questions.
    pub fn search(&self) -> Search<'_, I, T> {
        Search::new(self)
    }

    /// One solution, if there is any.
    pub fn first(&self) -> Option<Solution<'_, T>> {
        self.search().first().expect(UNLIMITED)
    }

    /// A solution of the least cost, with that cost, or `None` if there is no solution. Costs are set by [`Builder::cost`].
    pub fn cheapest(&self) -> Option<(Cost, Solution<'_, T>)> {
        self.search().best(Aim::Cheapest, 1).expect(UNLIMITED).pop()
    }

    /// Every solution, each found when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_, T>> {
        self.search().solutions().map(|solution| solution.expect(UNLIMITED))
    }

    /// Makes a [`Solution`] of bare option numbers, such as those in an [`Unproven`](crate::Unproven), so that their values can be
    /// read. It does not check that they solve the problem.
    ///
    /// # Panics
    ///
    /// If the problem lacks one of them.
    pub fn solution(&self, options: impl Into<Vec<OptionId>>) -> Solution<'_, T> {
        let mut options = options.into();
        options.sort_unstable();
        assert!(
            options.last().is_none_or(|last| last.index() < self.values.len()),
            "the problem has no such option"
        );
        Solution { values: &self.values, options }
    }

    /// The number of solutions, which may be far larger than could be listed.
    pub fn count(&self) -> Count {
        self.search().count().expect(UNLIMITED)
    }
}

impl<I, T> From<&Problem<I, T>> for Arc<Matrix> {
    fn from(problem: &Problem<I, T>) -> Self {
        problem.matrix.clone()
    }
}

impl<I, T> AsRef<Matrix> for Problem<I, T> {
    fn as_ref(&self) -> &Matrix {
        &self.matrix
    }
}
