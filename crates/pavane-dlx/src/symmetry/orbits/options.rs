//! The orbits of a problem's options.

use crate::model::{Entry, OptionId};
use crate::util::UnionFind;

pub(crate) struct OptionOrbits(UnionFind);

/// An orbit, as one item sees it.
pub(crate) struct Meeting {
    /// The item's first option in it.
    pub first: OptionId,
    /// How many of the item's options are in it, and how many options in all.
    pub shared: usize,
    pub length: usize,
}

impl OptionOrbits {
    /// Each generator is the images of so many options.
    pub fn new(options: usize, generators: impl Iterator<Item = impl Iterator<Item = usize>>) -> Self {
        let mut sets = UnionFind::new(options);
        generators.for_each(|images| images.enumerate().for_each(|(option, image)| sets.join(option, image)));
        Self(sets)
    }

    /// By option, the first of its orbit.
    pub fn firsts(mut self) -> Vec<OptionId> {
        let options = self.0.sizes.len();
        let mut by_root = vec![None; options];
        (0..options)
            .map(|option| *by_root[self.0.root(option)].get_or_insert(OptionId::new(option)))
            .collect()
    }

    /// Those that meet an item's column.
    pub fn meeting(&mut self, column: &[(OptionId, Entry)]) -> Vec<Meeting> {
        let mut rooted: Vec<_> =
            column.iter().map(|&(option, _)| (self.0.root(option.index()), option)).collect();
        rooted.sort_unstable();
        let meeting = |run: &[(usize, OptionId)]| Meeting {
            first: run[0].1,
            shared: run.len(),
            length: self.0.sizes[run[0].0] as usize,
        };
        rooted.chunk_by(|a, b| a.0 == b.0).map(meeting).collect()
    }
}
