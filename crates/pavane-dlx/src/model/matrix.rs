//! A problem reduced to numbers, as the engines take it.

use crate::model::{Error, ItemId, OptionId};

/// The most items that a problem may have.
pub const MAX_ITEMS: usize = 10_000_000;
/// The most options that a problem may have.
pub const MAX_OPTIONS: usize = 50_000_000;
/// The most entries that all options together may have. With the other limits, it keeps every
/// index within 32 bits.
pub const MAX_ENTRIES: usize = 250_000_000;

/// What an item asks of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The weights of the chosen options on this item add up to a number within the bounds.
    Primary {
        /// The least that they may add up to, which is Knuth's `u`.
        lower: u32,
        /// The most that they may add up to, which is Knuth's `v`. [`Kind::UNBOUNDED`] stands for no bound.
        upper: u32,
    },
    /// At most one chosen option has this item, or else all that have it give it one colour.
    Secondary,
}

impl Kind {
    /// A primary item that is covered exactly once.
    pub const ONCE: Self = Self::Primary { lower: 1, upper: 1 };

    /// The upper bound of an item that has none: `u32::MAX`.
    pub const UNBOUNDED: u32 = u32::MAX;

    /// Whether the item is primary.
    pub fn is_primary(self) -> bool {
        self != Self::Secondary
    }

    /// The least and the most weight that the item takes, colours aside.
    pub fn bounds(self) -> (u32, u32) {
        match self {
            Self::Primary { lower, upper } => (lower, upper),
            Self::Secondary => (0, 1),
        }
    }

    /// The upper bound, to be compared with a sum of weights, which may pass `UNBOUNDED`.
    pub(crate) fn capacity(self) -> u64 {
        match self.bounds().1 {
            Self::UNBOUNDED => u64::MAX,
            upper => upper.into(),
        }
    }

    /// Whether this sum of weights is within the bounds.
    pub(crate) fn admits(self, load: u64) -> bool {
        (self.bounds().0.into()..=self.capacity()).contains(&load)
    }
}

/// One item of one option, with the weight or the colour that the option gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    item: ItemId,
    coloured: bool,
    /// The colour if `coloured`, and otherwise the weight.
    value: u32,
}

impl Entry {
    /// An entry that covers its item once, with no colour.
    pub fn plain(item: ItemId) -> Self {
        Self::weighted(item, 1)
    }

    /// An entry that counts `weight` times against the bounds of a primary item.
    pub fn weighted(item: ItemId, weight: u32) -> Self {
        Self { item, coloured: false, value: weight }
    }

    /// An entry that gives a secondary item a colour.
    pub fn coloured(item: ItemId, colour: u32) -> Self {
        Self { item, coloured: true, value: colour }
    }

    /// An entry with the same colour or weight on another item.
    pub fn on(self, item: ItemId) -> Self {
        Self { item, ..self }
    }

    /// The item.
    pub fn item(self) -> ItemId {
        self.item
    }

    /// How often the entry counts against its item's bounds.
    pub fn weight(self) -> u32 {
        if self.coloured { 1 } else { self.value }
    }

    /// The colour, if there is one.
    pub fn colour(self) -> Option<u32> {
        self.coloured.then_some(self.value)
    }
}

/// A problem whose items and options are only numbers. Each addition is checked, so a matrix is always valid.
///
/// Most callers use a [`Problem`](crate::Problem), which holds a matrix together with their own names and values. A solution is a
/// set of options that satisfies every item's [`Kind`], and in which every option has a primary item.
///
/// ```
/// use pavane_dlx::{Entry, Kind, Matrix};
///
/// let mut matrix = Matrix::new();
/// let cell = matrix.add_item(Kind::ONCE)?;
/// let edge = matrix.add_item(Kind::Secondary)?;
/// let option = matrix.add_option([Entry::plain(cell), Entry::coloured(edge, 7)])?;
/// assert_eq!(matrix.option(option)[1].colour(), Some(7));
/// # Ok::<(), pavane_dlx::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    kinds: Vec<Kind>,
    /// Where each option's entries end.
    ends: Vec<u32>,
    entries: Vec<Entry>,
    /// Scratch for finding an item that is twice in an option: the latest option, counted from 1,
    /// that was seen to have the item.
    last_use: Vec<u32>,
    features: Features,
}

/// What a matrix has that many lack. Knowing that it has none spares a pass over the entries.
#[derive(Clone, Copy, Debug, Default)]
struct Features {
    colours: bool,
    weights: bool,
    overfilled_items: bool,
}

impl Matrix {
    /// A matrix with no items, whose one solution is empty.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares an item.
    pub fn add_item(&mut self, kind: Kind) -> Result<ItemId, Error> {
        let item = ItemId::new(self.kinds.len());
        within(self.kinds.len(), MAX_ITEMS, "items")?;
        let (lower, upper) = kind.bounds();
        if lower > upper {
            return Err(Error::EmptyBounds(item));
        }
        self.kinds.push(kind);
        self.last_use.push(0);
        Ok(item)
    }

    /// Adds an option. After an error the matrix is as it was.
    pub fn add_option(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<OptionId, Error> {
        within(self.ends.len(), MAX_OPTIONS, "options")?;
        let start = self.entries.len();
        let features = self.features;
        if let Err(error) = entries.into_iter().try_for_each(|entry| self.add_entry(entry)) {
            self.entries.drain(start..).for_each(|entry| self.last_use[entry.item.index()] = 0);
            self.features = features;
            return Err(error);
        }
        self.ends.push(self.entries.len() as u32);
        Ok(OptionId::new(self.ends.len() - 1))
    }

    #[inline]
    fn add_entry(&mut self, entry: Entry) -> Result<(), Error> {
        within(self.entries.len(), MAX_ENTRIES, "entries in all options")?;
        let item = entry.item;
        let kind = self.kinds.get(item.index()).ok_or(Error::UnknownItem(item))?;
        match entry.weight() {
            _ if entry.coloured && kind.is_primary() => return Err(Error::ColourOnPrimary(item)),
            _ if entry.coloured => self.features.colours = true,
            0 => return Err(Error::BadWeight(item)),
            1 => {}
            _ if kind.is_primary() => self.features.weights = true,
            _ => return Err(Error::WeightOnSecondary(item)),
        }
        self.features.overfilled_items |= entry.weight() > kind.bounds().1;
        let count = self.ends.len() as u32 + 1;
        if std::mem::replace(&mut self.last_use[item.index()], count) == count {
            return Err(Error::TwiceInOption(item));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// The number of items.
    pub fn item_count(&self) -> usize {
        self.kinds.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// The number of entries in all options together.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.features.colours
    }

    /// Whether some entry has a weight above 1.
    pub(crate) fn has_weights(&self) -> bool {
        self.features.weights
    }

    /// How many options have each item, by its number.
    pub(crate) fn column_lengths(&self) -> Vec<usize> {
        let mut lengths = vec![0; self.kinds.len()];
        self.entries.iter().for_each(|entry| lengths[entry.item.index()] += 1);
        lengths
    }

    /// The weight of all options together on each item, by its number.
    pub(crate) fn supplies(&self) -> Vec<u64> {
        let mut supplies = vec![0; self.kinds.len()];
        self.entries.iter().for_each(|entry| supplies[entry.item.index()] += u64::from(entry.weight()));
        supplies
    }

    /// Whether the two have the same items and options, in the same order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.kinds, &self.ends, &self.entries) == (&other.kinds, &other.ends, &other.entries)
    }

    pub(crate) fn reserve_items(&mut self, items: usize) {
        self.kinds.reserve(items);
        self.last_use.reserve(items);
    }

    /// Makes room for so many more options and entries.
    pub(crate) fn reserve(&mut self, options: usize, entries: usize) {
        self.ends.reserve(options);
        self.entries.reserve(entries);
    }

    /// The kind of each item, by its number.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// An option's entries, in the order given. An unknown option has none.
    #[inline]
    pub fn option(&self, option: OptionId) -> &[Entry] {
        let Some(&end) = self.ends.get(option.index()) else { return &[] };
        let start = option.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..end as usize]
    }

    /// Every option with its entries.
    pub fn options(
        &self,
    ) -> impl ExactSizeIterator<Item = (OptionId, &[Entry])> + DoubleEndedIterator + Clone {
        (0..self.ends.len() as u32).map(|index| (OptionId(index), self.option(OptionId(index))))
    }

    /// Whether the option has a primary item. One that has none is never chosen.
    #[inline]
    pub fn has_primary(&self, option: OptionId) -> bool {
        self.option(option).iter().any(|entry| self.kinds[entry.item.index()].is_primary())
    }

    /// The options that a solution could hold: they have a primary item, and overfill none.
    pub fn usable_options(&self) -> impl Iterator<Item = (OptionId, &[Entry])> + Clone {
        self.options().filter(|&(option, _)| self.is_usable(option))
    }

    #[inline]
    pub(crate) fn is_usable(&self, option: OptionId) -> bool {
        self.has_primary(option) && self.overfilled_by(option).is_none()
    }

    #[inline]
    pub(crate) fn overfilled_by(&self, option: OptionId) -> Option<ItemId> {
        if !self.features.overfilled_items {
            return None;
        }
        let overfills = |entry: &&Entry| entry.weight() > self.kinds[entry.item.index()].bounds().1;
        self.option(option).iter().find(overfills).map(|entry| entry.item)
    }

    /// By item, the weight that these options put on it. Those that agree on its colour weigh as one.
    pub(crate) fn loads(&self, options: impl Iterator<Item = OptionId>) -> Vec<u64> {
        let mut loads = vec![0_u64; self.kinds.len()];
        let mut colours = vec![None; self.kinds.len()];
        for entry in options.flat_map(|option| self.option(option)) {
            let item = entry.item.index();
            if entry.colour().is_none() || colours[item] != entry.colour() {
                loads[item] += u64::from(entry.weight());
            }
            colours[item] = entry.colour();
        }
        loads
    }

    /// Whether these options keep every item within its bounds.
    pub(crate) fn admits(&self, options: &[OptionId]) -> bool {
        let loads = self.loads(options.iter().copied());
        self.kinds.iter().zip(loads).all(|(kind, load)| kind.admits(load))
    }

    /// Whether these options, which ascend, are a solution. It checks what a heuristic has found.
    pub(crate) fn is_solved_by(&self, options: &[OptionId]) -> bool {
        options.is_sorted_by(|a, b| a < b)
            && options.iter().all(|&option| self.has_primary(option))
            && self.admits(options)
    }

    /// The items that must be covered but are in no option. Any of them rules out every solution.
    pub fn unreachable_items(&self) -> impl Iterator<Item = ItemId> {
        let lengths = self.column_lengths();
        let unreachable = move |&item: &usize| self.kinds[item].bounds().0 > 0 && lengths[item] == 0;
        (0..self.kinds.len()).filter(unreachable).map(ItemId::new)
    }
}

impl AsRef<Matrix> for Matrix {
    fn as_ref(&self) -> &Matrix {
        self
    }
}

fn within(present: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if present < limit { Ok(()) } else { Err(Error::TooLarge { what, limit }) }
}
