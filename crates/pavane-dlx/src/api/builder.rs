//! Putting a problem together from the caller's own values.

use std::hash::Hash;
use std::ops::{Bound, RangeBounds};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::api::Problem;
use crate::model::{Cost, Costs, Entry, Error, ItemId, Kind, Matrix, OptionId};

/// A problem under construction. Items are values of type `I`, and each option carries a `T`.
///
/// Items are declared before the options that use them. A call that fails adds no option, and no item
/// from the faulty one on.
#[derive(Clone, Debug)]
pub struct Builder<I, T> {
    matrix: Matrix,
    items: IndexSet<I, FxBuildHasher>,
    values: Vec<T>,
    costs: Costs,
    entries: Vec<Entry>,
}

/// How an option uses an item.
enum Use {
    Plain,
    Coloured(u32),
}

impl<I, T> Default for Builder<I, T> {
    fn default() -> Self {
        Self {
            matrix: Matrix::new(),
            items: IndexSet::default(),
            values: Vec::new(),
            costs: Costs::default(),
            entries: Vec::new(),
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

    /// Declares primary items that every solution covers a number of times in a range of any integers, such as `2..=2`,
    /// `0..=3` or `1..`.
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
        let kind = match (u32::try_from(lower.max(0)), u32::try_from(upper.min(u32::MAX.into()))) {
            (Ok(lower), Ok(upper)) => Kind::Primary { lower, upper },
            // The matrix refuses these bounds as empty.
            _ => Kind::Primary { lower: 1, upper: 0 },
        };
        self.declare(items, kind)
    }

    fn declare(&mut self, items: impl IntoIterator<Item = I>, kind: Kind) -> Result<&mut Self, Error<I>> {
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
        self.add(value, items.into_iter().map(|item| (item, Some(Use::Plain))))
    }

    /// Adds an option that covers `items`, and gives each of some secondary items a colour: a `char`, a
    /// `bool`, or an integer from 0 to `u32::MAX`.
    pub fn coloured_option<C: TryInto<u32>>(
        &mut self,
        value: T,
        items: impl IntoIterator<Item = I>,
        colours: impl IntoIterator<Item = (I, C)>,
    ) -> Result<OptionId, Error<I>> {
        let coloured =
            colours.into_iter().map(|(item, colour)| (item, colour.try_into().ok().map(Use::Coloured)));
        self.add(value, items.into_iter().map(|item| (item, Some(Use::Plain))).chain(coloured))
    }

    /// An item has no use if its colour was out of range.
    fn add(&mut self, value: T, uses: impl Iterator<Item = (I, Option<Use>)>) -> Result<OptionId, Error<I>> {
        // The caller's values are kept until the option is accepted, so that an error can hand one back.
        let mut named = Vec::with_capacity(uses.size_hint().0);
        self.entries.clear();
        for (item, usage) in uses {
            let Some(id) = self.items.get_index_of(&item).map(ItemId::new) else {
                return Err(Error::UnknownItem(item));
            };
            self.entries.push(match usage {
                Some(Use::Plain) => Entry::plain(id),
                Some(Use::Coloured(colour)) => Entry::coloured(id, colour),
                None => return Err(Error::BadColour(item)),
            });
            named.push(item);
        }
        let position = |id| self.entries.iter().position(|entry| entry.item() == id).unwrap_or(0);
        let added = self.matrix.add_option(self.entries.iter().copied());
        let option = added.map_err(|error| error.map_item(|id| named.swap_remove(position(id))))?;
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
        Problem {
            matrix: self.matrix.into(),
            items: self.items.into_iter().collect(),
            values: self.values,
            costs: self.costs,
            #[cfg(feature = "text")]
            colour_names: Vec::new(),
        }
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
