//! A solution, with the caller's own values.

use std::hash::{Hash, Hasher};

use crate::model::OptionId;

/// A set of options that solves a [`Problem`](crate::Problem), including any that were assumed.
///
/// Iterating over a solution gives the values of its options.
pub struct Solution<'p, T> {
    pub(crate) values: &'p [T],
    pub(crate) options: Vec<OptionId>,
}

impl<'p, T> Solution<'p, T> {
    /// The options' numbers, ascending.
    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    /// The options' values, in the order in which the options were added.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &'p T> + Clone {
        let values = self.values;
        self.options.iter().map(move |option| &values[option.index()])
    }
}

impl<T> Clone for Solution<'_, T> {
    fn clone(&self) -> Self {
        Self { values: self.values, options: self.options.clone() }
    }
}

/// Solutions of one problem are equal if they have the same options.
impl<T> PartialEq for Solution<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

impl<T> Eq for Solution<'_, T> {}

impl<T> Hash for Solution<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.options.hash(state);
    }
}

impl<'p, T> IntoIterator for &Solution<'p, T> {
    type Item = &'p T;
    type IntoIter = std::vec::IntoIter<&'p T>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.values()).into_iter()
    }
}

impl<'p, T> IntoIterator for Solution<'p, T> {
    type Item = &'p T;
    type IntoIter = std::vec::IntoIter<&'p T>;

    fn into_iter(self) -> Self::IntoIter {
        (&self).into_iter()
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Solution<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}
