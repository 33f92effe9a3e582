//! Putting a problem together from the caller's own values.

use std::hash::Hash;
use std::ops::{Bound, RangeBounds};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::api::{Problem, problem_of};
use crate::model::{Cost, Costs, Entry, Error, ItemId, Kind, MAX_ITEMS, Matrix, OptionId};

/// A problem under construction. Items are values of type `I`, and each option carries a `T`.
///
/// Get one from [`Problem::builder`], declare the items, add the options that use them, and [`build`](Self::build).
///
/// ```
/// // Two meetings that each need a time, and cannot share one.
/// let mut builder = pavane_dlx::Problem::builder();
/// builder.primary(["plan", "review"])?.secondary(["9:00", "10:00"])?;
/// for meeting in ["plan", "review"] {
///     for time in ["9:00", "10:00"] {
///         builder.option((meeting, time), [meeting, time])?;
///     }
/// }
/// assert_eq!(builder.build().count(), 2);
/// # Ok::<(), pavane_dlx::Error<&str>>(())
/// ```
///
/// A builder can still be used after an error. An option that is refused is not added. If an item is refused, those before it in
/// the same call stay declared.
#[derive(Clone, Debug)]
pub struct Builder<I, T> {
    matrix: Matrix,
    items: IndexSet<I, FxBuildHasher>,
    values: Vec<T>,
    costs: Costs,
    /// The latest option's entries, and the caller's value for each, so that an error can hand one back.
    entries: Vec<Entry>,
    named: Vec<I>,
}

/// How an option uses an item. `None` is a number that does not fit 32 bits.
enum Use {
    Weighted(Option<u32>),
    Coloured(Option<u32>),
}

fn once<I>(item: I) -> (I, Use) {
    (item, Use::Weighted(Some(1)))
}

fn weighted<I>((item, weight): (I, impl TryInto<u32>)) -> (I, Use) {
    (item, Use::Weighted(weight.try_into().ok()))
}

fn coloured<I>((item, colour): (I, impl TryInto<u32>)) -> (I, Use) {
    (item, Use::Coloured(colour.try_into().ok()))
}

impl<I, T> Default for Builder<I, T> {
    fn default() -> Self {
        Self {
            matrix: Matrix::new(),
            items: IndexSet::default(),
            values: Vec::new(),
            costs: Costs::default(),
            entries: Vec::new(),
            named: Vec::new(),
        }
    }
}

impl<I: Eq + Hash, T> Builder<I, T> {
    /// Declares items that every solution covers exactly once.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error<I>> {
        self.declare(items, Kind::ONCE)
    }

    /// Declares items that a solution covers at most once, or else any number of times in one colour.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error<I>> {
        self.declare(items, Kind::Secondary)
    }

    /// Declares primary items that every solution covers a number of times within a range, such as `2..=2`,
    /// `0..=3` or `1..`. The range may be of any integer type.
    pub fn multiple<N: Copy + TryInto<i128>>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: impl RangeBounds<N>,
    ) -> Result<&mut Self, Error<I>> {
        let wide = |&end: &N| end.try_into().unwrap_or(i128::MAX);
        let lower = match times.start_bound().map(wide) {
            Bound::Included(lower) => lower,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let upper = match times.end_bound().map(wide) {
            Bound::Included(upper) => upper,
            Bound::Excluded(above) => above.saturating_sub(1),
            Bound::Unbounded => i128::MAX,
        };
        let kind = match (u32::try_from(lower.max(0)), u32::try_from(upper.min(Kind::UNBOUNDED.into()))) {
            (Ok(lower), Ok(upper)) => Kind::Primary { lower, upper },
            // The matrix refuses these bounds as empty.
            _ => Kind::Primary { lower: 1, upper: 0 },
        };
        self.declare(items, kind)
    }

    fn declare(&mut self, items: impl IntoIterator<Item = I>, kind: Kind) -> Result<&mut Self, Error<I>> {
        let items = items.into_iter();
        // An endless iterator must come to the limit on items, and not to that of the memory.
        let expected = items.size_hint().0.min(MAX_ITEMS);
        self.items.reserve(expected);
        self.matrix.reserve_items(expected);
        for item in items {
            if self.items.contains(&item) {
                return Err(Error::DeclaredTwice(item));
            }
            match self.matrix.add_item(kind) {
                Ok(_) => self.items.insert(item),
                Err(error) => return Err(error.map_item(|_| item)),
            };
        }
        Ok(self)
    }

    /// Adds an option that covers these items. Solutions that hold it give `value` back.
    pub fn option(&mut self, value: T, items: impl IntoIterator<Item = I>) -> Result<OptionId, Error<I>> {
        self.add(value, items.into_iter().map(once))
    }

    /// Adds an option that covers `items`, and gives each of some secondary items a colour: a `char`, a
    /// `bool`, or an integer from 0 to `u32::MAX`. Options can share such an item if they give it the same colour.
    ///
    /// ```
    /// // Two words that cross on one letter.
    /// let mut builder = pavane_dlx::Problem::builder();
    /// builder.primary(["across", "down"])?.secondary(["corner"])?;
    /// builder.coloured_option("cat", ["across"], [("corner", 'c')])?;
    /// builder.coloured_option("cow", ["down"], [("corner", 'c')])?;
    /// builder.coloured_option("dog", ["down"], [("corner", 'd')])?;
    /// assert!(builder.build().first().expect("there is one").values().eq(&["cat", "cow"]));
    /// # Ok::<(), pavane_dlx::Error<&str>>(())
    /// ```
    pub fn coloured_option<C: TryInto<u32>>(
        &mut self,
        value: T,
        items: impl IntoIterator<Item = I>,
        colours: impl IntoIterator<Item = (I, C)>,
    ) -> Result<OptionId, Error<I>> {
        self.add(value, items.into_iter().map(once).chain(colours.into_iter().map(coloured)))
    }

    /// Adds an option in which each item has a *weight*: it counts so many times against the item's bounds.
    ///
    /// ```
    /// let mut builder = pavane_dlx::Problem::builder();
    /// builder.multiple(["pence"], 8..=8)?;
    /// for coin in [1, 2, 5, 6] {
    ///     builder.weighted_option(coin, [("pence", coin)])?;
    /// }
    /// assert_eq!(builder.build().count(), 2);
    /// # Ok::<(), pavane_dlx::Error<&str>>(())
    /// ```
    pub fn weighted_option<W: TryInto<u32>>(
        &mut self,
        value: T,
        items: impl IntoIterator<Item = (I, W)>,
    ) -> Result<OptionId, Error<I>> {
        self.add(value, items.into_iter().map(weighted))
    }

    /// Adds an option with both [weights](Self::weighted_option) and [colours](Self::coloured_option).
    pub fn weighted_coloured_option<W: TryInto<u32>, C: TryInto<u32>>(
        &mut self,
        value: T,
        items: impl IntoIterator<Item = (I, W)>,
        colours: impl IntoIterator<Item = (I, C)>,
    ) -> Result<OptionId, Error<I>> {
        self.add(value, items.into_iter().map(weighted).chain(colours.into_iter().map(coloured)))
    }

    fn add(&mut self, value: T, uses: impl Iterator<Item = (I, Use)>) -> Result<OptionId, Error<I>> {
        self.entries.clear();
        self.named.clear();
        for (item, usage) in uses {
            let Some(id) = self.items.get_index_of(&item).map(ItemId::new) else {
                return Err(Error::UnknownItem(item));
            };
            self.entries.push(match usage {
                Use::Weighted(Some(weight)) => Entry::weighted(id, weight),
                Use::Coloured(Some(colour)) => Entry::coloured(id, colour),
                Use::Weighted(None) => return Err(Error::BadWeight(item)),
                Use::Coloured(None) => return Err(Error::BadColour(item)),
            });
            self.named.push(item);
        }
        let position = |id| self.entries.iter().position(|entry| entry.item() == id).unwrap_or(0);
        let added = self.matrix.add_option(self.entries.iter().copied());
        let option = added.map_err(|error| error.map_item(|id| self.named.swap_remove(position(id))))?;
        self.values.push(value);
        Ok(option)
    }

    /// Gives an option a cost, for [`Search::best`](crate::Search::best): an integer, or a [`Cost`] parsed from a decimal.
    pub fn cost(&mut self, option: OptionId, cost: impl Into<Cost>) -> Result<&mut Self, Error> {
        if option.index() >= self.values.len() {
            return Err(Error::UnknownOption(option));
        }
        self.costs.set(option, cost.into())?;
        Ok(self)
    }

    /// The finished problem.
    pub fn build(self) -> Problem<I, T> {
        problem_of(self.matrix.into(), self.items.into_iter().collect(), self.values, self.costs)
    }
}

impl Problem<usize, usize> {
    /// The problem of a matrix of 0 and 1, or of `bool`s. A row is an option and a column an item that is covered once.
    /// Each is known by its number, from 0.
    ///
    /// ```
    /// let problem = pavane_dlx::Problem::from_rows([[1, 1, 0], [0, 1, 1], [1, 0, 0]])?;
    /// assert!(problem.first().expect("there is one").values().eq(&[1, 2]));
    /// # Ok::<(), pavane_dlx::Error<usize>>(())
    /// ```
    pub fn from_rows<C: Copy + TryInto<u8>>(
        rows: impl IntoIterator<Item = impl AsRef<[C]>>,
    ) -> Result<Self, Error<usize>> {
        let mut builder = Self::builder();
        let mut width = 0;
        for (row, cells) in rows.into_iter().enumerate() {
            let cells = cells.as_ref();
            if row == 0 {
                width = cells.len();
                builder.primary(0..width)?;
            }
            let value = |column: usize| cells.get(column).and_then(|&cell| cell.try_into().ok());
            let is_bad = |&column: &usize| column >= width || !matches!(value(column), Some(0 | 1));
            if let Some(column) = (0..width.max(cells.len())).find(is_bad) {
                return Err(Error::BadCell { row, column });
            }
            builder.option(row, (0..width).filter(|&column| value(column) == Some(1)))?;
        }
        Ok(builder.build())
    }
}
