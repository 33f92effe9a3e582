//! The way back from a reduced problem to the one that it was made from.

use crate::model::{ItemId, OptionId, Refutation};

/// What a reduced problem's items and options stand for. The default is themselves.
#[derive(Clone, Debug, Default)]
pub struct Lift {
    ids: Option<Ids>,
    /// The options that every solution holds besides, ascending and each once.
    pub(crate) taken: Vec<OptionId>,
    /// Whether options were set aside that only an argument rules in or out.
    pub(super) is_argued: bool,
}

/// For each item and option of the reduced problem, its id in the other.
#[derive(Clone, Debug)]
struct Ids {
    items: Vec<ItemId>,
    options: Vec<OptionId>,
}

impl Lift {
    pub(super) fn new(items: Vec<ItemId>, options: Vec<OptionId>) -> Self {
        Self { ids: Some(Ids { items, options }), ..Self::default() }
    }

    pub(crate) fn item(&self, item: ItemId) -> ItemId {
        self.ids.as_ref().map_or(item, |ids| ids.items[item.index()])
    }

    pub(crate) fn option(&self, option: OptionId) -> OptionId {
        self.ids.as_ref().map_or(option, |ids| ids.options[option.index()])
    }

    /// The options that a solution stands for, ascending.
    pub fn solution(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let mut lifted: Vec<_> =
            solution.iter().map(|&it| self.option(it)).chain(self.taken.iter().copied()).collect();
        lifted.sort_unstable();
        lifted
    }

    /// The solution of the reduced problem that stands for this one.
    pub(crate) fn reduced(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let Some(Ids { options, .. }) = &self.ids else { return solution.to_vec() };
        debug_assert!(options.is_sorted(), "no reduction changes the order of the options");
        solution.iter().filter_map(|option| options.binary_search(option).ok()).map(OptionId::new).collect()
    }

    /// A proof, over the items that it stands for.
    pub(crate) fn refutation(&self, refutation: Refutation) -> Refutation {
        let mut lifted = refutation.rename(|item| self.item(item));
        lifted.is_simplified |= self.is_argued;
        lifted
    }

    pub(crate) fn without_taken(&self) -> Self {
        Self { ids: self.ids.clone(), taken: Vec::new(), is_argued: self.is_argued }
    }

    /// The way back from a further reduction.
    pub(crate) fn then(&self, inner: Self) -> Self {
        let lift = |Ids { items, options }| Ids {
            items: items.into_iter().map(|it| self.item(it)).collect(),
            options: options.into_iter().map(|it| self.option(it)).collect(),
        };
        let taken = self.solution(&inner.taken);
        let is_argued = self.is_argued || inner.is_argued;
        Self { ids: inner.ids.map(lift).or_else(|| self.ids.clone()), taken, is_argued }
    }
}
