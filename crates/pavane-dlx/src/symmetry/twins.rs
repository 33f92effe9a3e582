//! Options that are interchangeable, and of which no solution holds two.
//!
//! They have the same cost and the same entries, but for colours that no other option has. Any permutation of them is a symmetry,
//! and to find that out for hundreds would take hours. Two of each set can stand for all of it: that keeps the classes of solutions,
//! and keeps each colour shared or not.

use std::sync::Arc;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::{Entry, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};

/// So many twins of a set stand for all of it.
const KEPT: usize = 2;

/// The sets of more than two twins, each ascending.
#[derive(Clone, Debug, Default)]
pub(crate) struct Twins(FxHashMap<OptionId, Arc<[OptionId]>>);

impl Twins {
    pub(crate) fn of(matrix: &Matrix, costs: &[i64], control: &mut Control) -> Result<Self, Stopped> {
        let mut users = FxHashMap::<Entry, u32>::default();
        for (_, entries) in matrix.options() {
            control.handle(entries.len())?;
            entries
                .iter()
                .filter(|entry| entry.colour().is_some())
                .for_each(|&entry| *users.entry(entry).or_default() += 1);
        }
        let is_shared = |entry: &Entry| users.get(entry).is_some_and(|&users| users > 1);
        let clashes = |entry: &Entry| {
            let upper = matrix.kinds()[entry.item().index()].bounds().1;
            !is_shared(entry) && upper != Kind::UNBOUNDED && entry.weight() > upper / 2
        };
        let mut sets = IndexMap::<_, Vec<OptionId>, FxBuildHasher>::default();
        for (option, entries) in matrix.options().filter(|(_, entries)| entries.iter().any(clashes)) {
            control.handle(entries.len())?;
            let key = |entry: &Entry| {
                (
                    entry.item(),
                    entry.weight(),
                    entry.colour().map(|colour| is_shared(entry).then_some(colour)),
                )
            };
            let mut keys: Vec<_> = entries.iter().map(key).collect();
            keys.sort_unstable();
            sets.entry((costs[option.index()], keys)).or_default().push(option);
        }
        Ok(Self::from_sets(sets.into_values().filter(|set| set.len() > KEPT).map(Arc::from)))
    }

    fn from_sets(sets: impl Iterator<Item = Arc<[OptionId]>>) -> Self {
        Self(sets.flat_map(|set| (0..set.len()).map(move |at| (set[at], set.clone()))).collect())
    }

    fn sets(&self) -> impl Iterator<Item = &[OptionId]> {
        self.0.iter().filter(|(option, set)| set[0] == **option).map(|(_, set)| &set[..])
    }

    /// Gives the options other ids, which must keep their order.
    pub(crate) fn renamed(&self, id: impl Fn(OptionId) -> OptionId) -> Self {
        Self::from_sets(self.sets().map(|set| set.iter().map(|&option| id(option)).collect()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The options that others stand for.
    pub(crate) fn spare(&self) -> Vec<OptionId> {
        self.sets().flat_map(|set| &set[KEPT..]).copied().collect()
    }

    /// The size of an option's set, or 0 if it is in none.
    pub(crate) fn size_of(&self, option: OptionId) -> usize {
        self.0.get(&option).map_or(0, |set| set.len())
    }

    /// How many times as many symmetries there are with the spare options.
    pub(crate) fn swaps(&self) -> BigUint {
        self.sets().flat_map(|set| KEPT + 1..=set.len()).product()
    }

    /// A solution with the first of each set in place of its own twin.
    pub(crate) fn first_like(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let mut first: Vec<_> =
            solution.iter().map(|option| self.0.get(option).map_or(*option, |set| set[0])).collect();
        first.sort_unstable();
        first
    }

    /// Every solution that differs from this one only in twins.
    pub(crate) fn all_like(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        let mut all = vec![solution.to_vec()];
        for (at, set) in
            solution.iter().enumerate().filter_map(|(at, option)| Some((at, self.0.get(option)?)))
        {
            let with = |like: &[OptionId], twin| [&like[..at], &[twin], &like[at + 1..]].concat();
            all = all.iter().flat_map(|like| set.iter().map(|&twin| with(like, twin))).collect();
        }
        all.iter_mut().for_each(|like| like.sort_unstable());
        all
    }
}
