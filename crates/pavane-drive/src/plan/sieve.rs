//! Dropping the subtrees that no walker can start on.
//!
//! Where entries have weights, a walker's untried branch may take an option that is too heavy for what is
//! left of an item. Such a branch holds no solution, and as a subtree of its own it would be refused.

use pavane_dlx::Matrix;
use pavane_dlx::walk::Subtree;
use rustc_hash::FxHashMap;

/// It holds the matrix only if that has weights.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<'a>(Option<&'a Matrix>);

impl<'a> Sieve<'a> {
    pub(crate) fn new(matrix: &'a Matrix) -> Self {
        let mut entries = matrix.options().flat_map(|(_, entries)| entries);
        Self(entries.any(|entry| entry.weight() > 1).then_some(matrix))
    }

    /// The subtree must come from a walker, so that it takes no option twice.
    pub(crate) fn keeps(&self, subtree: &Subtree) -> bool {
        let Some(matrix) = self.0 else { return true };
        let mut loads = FxHashMap::<_, u64>::default();
        subtree.taken.iter().flat_map(|&option| matrix.option(option)).all(|entry| {
            let (kind, load) = (matrix.kinds()[entry.item().index()], loads.entry(entry.item()).or_default());
            *load += u64::from(entry.weight());
            !kind.is_primary() || kind.bounds().1 == u32::MAX || *load <= kind.bounds().1.into()
        })
    }
}
