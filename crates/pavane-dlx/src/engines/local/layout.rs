//! A matrix as a local search reads it.

use rand::Rng;
use rustc_hash::FxHashMap;

use crate::model::{Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::{DrawSet, Lists};

/// A step looks at no more options than this, so that it stays short.
pub(super) const MOST_LOOKS: usize = 1024;
/// The class of an entry on an item that no option colours.
pub(super) const NO_CLASS: u32 = u32::MAX;

/// An entry of an option, with its colour turned into a class.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub item: u32,
    pub weight: u32,
    /// On an item that has colours, two entries agree just when they have the same class.
    pub class: u32,
}

pub(super) struct LocalLayout {
    /// By item, the least and the most weight.
    pub bounds: Vec<(i64, i64)>,
    /// By option, its entries, with those first whose items take the least. One that is not usable has none.
    pub uses: Lists<Use>,
    /// By item, its options.
    pub options: Lists<u32>,
    pub classes: usize,
}

impl LocalLayout {
    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let widen = |(lower, upper): (u32, u32)| {
            (i64::from(lower), if upper == Kind::UNBOUNDED { i64::MAX } else { upper.into() })
        };
        let bounds: Vec<_> = matrix.kinds().iter().map(|kind| widen(kind.bounds())).collect();
        let mut is_coloured = vec![false; matrix.item_count()];
        for entry in matrix.options().flat_map(|(_, entries)| entries) {
            is_coloured[entry.item().index()] |= entry.colour().is_some();
        }

        let mut classes = FxHashMap::default();
        let mut uses = Lists::default();
        let mut own = Vec::new();
        for (option, entries) in matrix.options() {
            control.handle(entries.len())?;
            for entry in if matrix.is_usable(option) { entries } else { &[] } {
                let item = entry.item();
                let next = classes.len() as u32;
                let class = match is_coloured[item.index()] {
                    true => *classes.entry((item, entry.colour().ok_or(option))).or_insert(next),
                    false => NO_CLASS,
                };
                own.push(Use { item: item.0, weight: entry.weight(), class });
            }
            own.sort_by_key(|it| bounds[it.item as usize].1);
            uses.push(own.drain(..));
        }
        let options = uses.regrouped(matrix.item_count(), |option, entry: Use| (entry.item as usize, option));
        Ok(Self { bounds, uses, options, classes: classes.len() })
    }

    /// The items that are faulty while no option is taken.
    pub fn needed_items(&self) -> DrawSet {
        let mut needed = DrawSet::new(self.bounds.len());
        (0..).zip(&self.bounds).for_each(|(item, &(lower, _))| needed.set(item, lower > 0));
        needed
    }
}

/// The options of a list that a step looks at. They start at a random one, which breaks ties.
pub(super) fn looks<'a, R: Rng>(options: &'a [u32], rng: &mut R) -> impl Iterator<Item = u32> + use<'a, R> {
    let (before, after) = options.split_at(rng.random_range(0..options.len().max(1)));
    after.iter().chain(before).copied().take(MOST_LOOKS)
}

pub(super) fn ascending(taken: &DrawSet) -> Vec<OptionId> {
    let mut solution: Vec<_> = taken.members.iter().copied().map(OptionId).collect();
    solution.sort_unstable();
    solution
}
