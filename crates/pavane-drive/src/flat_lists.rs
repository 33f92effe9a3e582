//! Many short lists in one array, so that adding one allocates nothing of its own.

use std::ops::Index;

/// Lists numbered from 0, stored end to end.
///
/// These hold what users hand in or ask for, whose size has no limit yet. The core's own lists are bounded by
/// [`pavane_dlx::MAX_ENTRIES`], and so have offsets of half the width.
pub struct FlatLists<T> {
    values: Vec<T>,
    /// Where each list ends among the values. Any values after the last end belong to a list that is still open.
    ends: Vec<usize>,
}

impl<T> Default for FlatLists<T> {
    fn default() -> Self {
        Self { values: Vec::new(), ends: Vec::new() }
    }
}

impl<T> FlatLists<T> {
    /// Adds a value to the list that the next [`Self::push`] closes.
    #[inline]
    pub fn push_value(&mut self, value: T) {
        self.values.push(value);
    }

    /// Adds a list, which starts with any values that [`Self::push_value`] has added since the last one.
    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.ends.push(self.values.len());
    }

    /// Removes every list, and keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.ends.clear();
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no list.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The lists, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T> Index<usize> for FlatLists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.values[start..self.ends[list]]
    }
}
